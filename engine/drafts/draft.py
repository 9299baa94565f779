"""A scenario being edited. It is plain data, so it can hold what is not playable yet."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import msgspec

from engine.core.setup import Plan
from engine.files.conform import conform

Data = dict[str, Any]
Place = tuple[str | int, ...]
"""The keys that lead to a value."""
Changes = Mapping[Place, Any]


def plain(value: object) -> Any:
    """As tables and lists, with no tuples, so that equal things compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


def value_at(data: Data, place: Place) -> Any:
    found: Any = data
    return reduce(getitem, place, found)


def _with(holder: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    copy = holder.copy()
    copy[place[0]] = _with(holder[place[0]], place[1:], value)
    return copy


class Draft:
    """`data` is replaced and never changed. `original` is what it began as, and `path` where it is saved."""

    def __init__(self, original: Plan, data: Data, path: Path | None = None, token: str = "") -> None:
        self.original, self.data, self.path = original, data, path
        self.token = token or secrets.token_hex(6)
        self.saved: Data | None = data
        """The last state that need not be kept: it is in a file, or nothing was done to it."""
        self.shelved: Data = {}
        """The numbers of parts that were switched off, for when they come back."""
        self._settled = data
        self._past: list[Data] = []
        self._future: list[Data] = []

    @property
    def unsaved(self) -> bool:
        return self.data != self.saved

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
        self.data = self._settled
        for place, value in changes.items():
            self.data = _with(self.data, place, plain(value))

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

    def plan(self) -> Plan:
        """The scenario as it stands. Raises `BadInput` if its parts do not fit together."""
        before, data = plain(self.original), dict(self.data)
        for key, table in data.items():
            # The source no longer vouches for numbers that were changed.
            if isinstance(table, dict) and "mark" in table and table != before[key]:
                data[key] = table | {"mark": "R"}
        data["options"] = [option for option in data["options"] if self._has(option["sets"])]
        data["id"] = self.path.stem[:80] if self.path and not data["id"] else data["id"] or "draft"
        plan: Plan = conform(data, type(self.original))
        return plan

    def _has(self, dotted: str) -> bool:
        """An option goes when its part does."""
        with suppress(LookupError, TypeError):
            return self[tuple(dotted.split("."))] is not None
        return False
