"""One value of the charts: reading it, and putting what was typed in its place."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from engine.core.dice import chance, totals
from engine.core.errors import BadInput
from engine.core.terms import notation
from engine.core.units import Modifier
from engine.files.conform import conform
from engine.games.skirmish.charts import Charts, Melee, Row, Table
from engine.games.skirmish.wording.chart_labels import CHOICES
from engine.text.language import figure, spoken, tr

Keys = tuple[str | int, ...]
HIGHEST = 10
"""The highest characteristic that the tables show."""
_NO_ROLL, _ANY_LOWER = "–", -99


def _child(node: Any, key: str | int) -> Any:
    return getattr(node, str(key)) if isinstance(node, Struct) else node[key]


def value_at(charts: Charts, keys: Keys) -> Any:
    return reduce(_child, keys, charts)


def _with(node: Any, keys: Keys, value: object) -> Any:
    if not keys:
        return value
    key, child = keys[0], _with(_child(node, keys[0]), keys[1:], value)
    if isinstance(node, Struct):
        return replace(node, **{str(key): child})
    if isinstance(node, dict):
        return node | {key: child}
    return tuple(child if place == key else item for place, item in enumerate(node))


@dataclass(frozen=True)
class Cell:
    """`keys` lead to it from the charts."""

    keys: Keys
    label: str

    @property
    def home(self) -> Keys:
        """The table, or the entry of a list, that a file must give whole to change it."""
        return self.keys[: 1 + (self.keys[0] in ("weapons", "protection", "spells", "abilities"))]

    def value(self, charts: Charts) -> Any:
        return value_at(charts, self.keys)

    def is_in(self, charts: Charts) -> bool:
        """A user's own chart may have another shape."""
        try:
            self.value(charts)
        except (AttributeError, LookupError):
            return False
        return True

    def _type(self, charts: Charts) -> Any:
        holder = value_at(charts, self.keys[:-1])
        return next(field.type for field in fields(holder) if field.name == self.keys[-1])

    def choices(self, charts: Charts) -> tuple[object, ...]:
        """Empty for a value that is typed."""
        kind = self._type(charts)
        return (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else ()

    def text(self, charts: Charts) -> str:
        value = self.value(charts)
        if isinstance(value, tuple):
            return ", ".join(map(str, value))
        if isinstance(value, str | bool):
            return spoken(CHOICES.get(str(value)) or notation(value))
        return figure(value).replace("-", "−")

    def parsed(self, charts: Charts, text: str) -> Any:
        is_list = isinstance(self.value(charts), tuple)
        return conform(re.findall(r"[^\s,;]+", text) if is_list else text, self._type(charts))

    def changed(self, charts: Charts, value: Any) -> Any:
        """Its `home`, with this value."""
        return _with(value_at(charts, self.home), self.keys[len(self.home) :], value)


@dataclass(frozen=True)
class Need(Cell):
    """What a table of rows needs at one `difference` of two characteristics. None is no roll at all."""

    difference: int

    def _table(self, charts: Charts) -> Table:
        table: Table = value_at(charts, self.keys)
        return table

    def value(self, charts: Charts) -> int | None:
        return self._table(charts).need(self.difference)

    def chance(self, charts: Charts) -> float:
        table, need = self._table(charts), self.value(charts)
        return chance(
            table.dice, need and max(need, table.always_misses + 1 if isinstance(table, Melee) else 0)
        )

    def choices(self, charts: Charts) -> tuple[object, ...]:
        return ()

    def text(self, charts: Charts) -> str:
        return _NO_ROLL if (need := self.value(charts)) is None else f"{need}+"

    def parsed(self, charts: Charts, text: str) -> int | None:
        table = self._table(charts)
        if text.strip() in (_NO_ROLL, "-", "−") and not isinstance(table, Melee):
            return None
        need: int = conform(text, Modifier)
        (lowest, _), *_, (highest, _) = totals(table.dice) * 2
        if not lowest <= need <= highest:
            raise BadInput(
                tr(
                    "{dice} show {lowest} to {highest}",
                    dice=notation(table.dice),
                    lowest=lowest,
                    highest=highest,
                )
            )
        return need

    def changed(self, charts: Charts, value: int | None) -> Table:
        table = self._table(charts)
        needs = {each: table.need(each) for each in range(HIGHEST - 1, -HIGHEST, -1)} | {
            self.difference: value
        }
        runs = [(need, min(run)) for need, run in groupby(needs, key=needs.__getitem__)]
        if any(need is None for need, _ in runs[:-1]) or runs[0][0] is None:
            raise BadInput(tr("“no roll” can only be at the weak end of the table, so work from its edge"))
        rows = (
            Row(last if last > 1 - HIGHEST else _ANY_LOWER, need) for need, last in runs if need is not None
        )
        return replace(table, rows=tuple(rows))
