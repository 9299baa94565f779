"""A scenario being edited. It is plain data, so it can hold what is not playable yet."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.core.options import Option
from engine.core.setup import Plan
from engine.files.conform import conform

Data = dict[str, Any]
Place = tuple[str | int, ...]
"""The keys that lead to a value."""
Changes = Mapping[Place, Any]


def plain(value: object) -> Any:
    """As tables with all their keys, and lists, so that equal things compare equal."""
    if isinstance(value, Struct):
        config, keys = value.__struct_config__, value.__struct_encode_fields__
        kind = {config.tag_field: config.tag} if config.tag else {}
        return kind | dict(zip(keys, map(plain, astuple(value)), strict=True))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(plain, value)]
    return str(value) if isinstance(value, str) else value


def value_at(data: Data, place: Place) -> Any:
    found: Any = data
    return reduce(getitem, place, found)


def _with(holder: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    copy = holder.copy()
    copy[place[0]] = _with(holder[place[0]], place[1:], value)
    return copy


def changed(data: Data, changes: Changes) -> Data:
    for place, value in changes.items():
        data = _with(data, place, plain(value))
    return data


def _marked(table: Any, originals: list[Any]) -> Any:
    """The source no longer vouches for what was changed."""
    is_changed = isinstance(table, dict) and "mark" in table and table not in originals
    return table | {"mark": "R"} if is_changed else table


def _applies(option: Option, plan: Plan) -> bool:
    """An option goes when a value that it sets does."""
    with suppress(ValueError):
        option.value_in(plan)
        return True
    return False


class Worksheet:
    """Plain data with a history. `data` is replaced and never changed."""

    def __init__(self, data: Data) -> None:
        self.data = self._settled = data
        self._past: list[Data] = []
        self._future: list[Data] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def __getitem__(self, place: Place) -> Any:
        return value_at(self.data, place)

    def try_out(self, changes: Changes) -> None:
        """Show changes in place of those last tried, as a drag does. They are no step until `settle`."""
        self.data = changed(self._settled, changes)

    def settle(self) -> None:
        if self.data != self._settled:
            self._past.append(self._settled)
            self._settled, self._future = self.data, []

    def change(self, changes: Changes) -> None:
        self.try_out(changes)
        self.settle()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[Data], target: list[Data]) -> None:
        if source:
            target.append(self._settled)
            self.data = self._settled = source.pop()


class Draft(Worksheet):
    """`original` is the scenario that it began as, and `path` where it is saved."""

    def __init__(self, original: Plan, data: Data, path: Path | None = None, token: str = "") -> None:
        super().__init__(data)
        self.original, self.path = original, path
        self.token = token or secrets.token_hex(6)
        self.saved: Data | None = data
        """The last state that need not be kept: it is in a file, or nothing was done to it."""
        self.shelved: Data = {}
        """The numbers of parts that were switched off, for when they come back."""

    @property
    def unsaved(self) -> bool:
        return self.data != self.saved

    def plan(self) -> Plan:
        """The scenario as it stands. Raises `BadInput` if its parts do not fit together."""
        before, data = plain(self.original), dict(self.data)
        for key, value in data.items():
            is_list = isinstance(value, list)
            data[key] = [_marked(e, before[key]) for e in value] if is_list else _marked(value, [before[key]])
        data["id"] = self.path.stem[:80] if self.path and not data["id"] else data["id"] or "draft"
        plan: Any = conform(data | {"options": []}, type(self.original))
        options = conform(self.data["options"], tuple[Option, ...], "options")
        whole: Plan = replace(plan, options=tuple(option for option in options if _applies(option, plan)))
        return whole
