"""Setting rule options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar, cast

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import fields

from engine.core.errors import BadInput, folded, pick, unknown
from engine.core.options import Option, Value, value_text
from engine.core.paths import alike_at, leaf_at, meanings, short_paths
from engine.core.setup import WithOptions
from engine.files.conform import conform
from engine.text.language import later, tr

T = TypeVar("T")
Holder = TypeVar("Holder", bound=WithOptions)


def _inner(table: Any, key: str | int) -> Any:
    """A table that is at its default may have been left out."""
    return table.setdefault(key, {}) if isinstance(table, dict) else table[key]


def with_values(holder: T, values: Mapping[str, object]) -> T:
    """A scenario, charts or a force with values set by their paths. They pass a file's checks."""
    whole = cast(Struct, holder)
    data = {field.encode_name: getattr(whole, field.name) for field in fields(whole)}
    written = set[object]()
    for path, value in values.items():
        for leaf in (not meanings(holder, path) and alike_at(holder, path)) or [leaf_at(holder, path)]:
            *tables, last = leaf.keys
            if tables and (table := str(tables[0])) not in written:  # the others need not be read again
                written.add(table)
                data[table] = msgspec.json.decode(msgspec.json.encode(data[table]))
            reduce(_inner, tables, cast(Any, data))[last] = (
                value.item() if isinstance(value, np.generic) else value
            )
    return conform(data, type(holder))


def with_option(holder: Holder, option: Option, value: Value) -> Holder:
    """The scenario or charts with one option set."""
    place = tr("option {key}", key=option.key)
    try:
        if option.means and all(isinstance(choice, bool) for choice in option.choices):
            value = conform(value, bool)
        changed = with_values(holder, option.settings(value))
    except BadInput as fault:
        raise BadInput(fault.cause, place=place) from None
    if not option.free:
        now = value_text(option.value_in(changed))
        pick(later("value", "unknown"), now, map(value_text, option.choices), place)
    return changed


class Settings:
    """What `--set` gave: named options, and any value by its path. Each holder takes its own.

    A path may begin with its holder's name, `scenario` or `charts`. A force's must begin with its player.
    """

    def __init__(self, values: Mapping[str, Value] | None) -> None:
        self._values = dict(values or {})
        self._takers: dict[str, str] = {}
        self._options: list[str] = []
        self._holders: list[tuple[str, object]] = []

    def named(self, holder: Holder, name: str) -> Holder:
        """With its named options set."""
        options = {folded(option.key): option for option in holder.options}
        self._options += [option.key for option in holder.options]
        for key, value in self._values.items():
            if folded(key) in options and self._takers.setdefault(key, f"{name} option") == f"{name} option":
                holder = with_option(holder, options[folded(key)], value)
        return holder

    def by_path(self, holder: T, name: str, *, is_a_force: bool = False) -> T:
        """With the values set that it has a path to, unless another kind of holder has taken them."""
        self._holders.append((f"{name}." * is_a_force, holder))
        own = {}
        for key in self._values:
            first, _, rest = key.partition(".")
            path = rest if folded(first) == folded(name) else "" if is_a_force else key
            if self._takers.get(key, name) == name and (meanings(holder, path) or alike_at(holder, path)):
                own[key], self._takers[key] = path, name
        try:
            return (
                with_values(holder, {path: self._values[key] for key, path in own.items()}) if own else holder
            )
        except BadInput as fault:
            raise BadInput(fault.cause, place=tr("option {key}", key=", ".join(own))) from None

    def given(self, *keys: str) -> Value | None:
        """The value of the first of these keys that was set, for what must be known before any holder."""
        values = {folded(key): value for key, value in self._values.items()}
        return next((values[folded(key)] for key in keys if folded(key) in values), None)

    def are_about(self, name: str) -> bool:
        return any(folded(key.partition(".")[0]) == folded(name) for key in self._values)

    def check_all_taken(self) -> None:
        for key in (key for key in self._values if key not in self._takers):
            paths = (start + path for start, holder in self._holders for path in short_paths(holder))
            raise unknown(later("option", "unknown"), key, self._options, also=paths)


def parse_settings(settings: Iterable[str]) -> dict[str, Value]:
    """Options as typed: `KEY=VALUE`."""
    options: dict[str, Value] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(
                tr("“{setting}” needs the form KEY=VALUE, such as criticals=false", setting=setting),
                place="--set",
            )
        options[key.strip()] = value.strip()
    return options


def check_choices(holder: WithOptions) -> None:
    """Every value that an option offers must be one that it can take."""
    for option in holder.options:
        for choice in option.choices:
            with_option(holder, option, choice)
