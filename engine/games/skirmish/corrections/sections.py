"""The charts as a player reads them: sections of labelled values, each with its mark."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from engine.core.marks import Mark
from engine.core.terms import ground_name, item_name, short_name
from engine.games.skirmish.abilities import BEST_OF, CONDITIONS, SUMS, Perk
from engine.games.skirmish.charts import Charts, Table
from engine.games.skirmish.corrections.cells import HIGHEST, Cell, Keys, Need
from engine.games.skirmish.wording.abilities import ability_name, perk_text
from engine.games.skirmish.wording.chart_labels import COLUMNS, DICE, LABELS, TITLES
from engine.text.language import spoken, tr
from engine.text.words import sentence_case, signed

UNSURE: tuple[Mark, ...] = ("I", "B", "R")
_RULINGS = {
    ("interception", "longest_way"),
    ("ambush", "share"),
    ("ambush", "from_enemy"),
    ("warband", "base"),
    ("warband", "large_base"),
}
"""Values that are ours, in charts that are otherwise confirmed."""
_GRIDS = {
    "weapons": ("cost", "range", "strength", "short_strength", "strength_bonus", "first_turn_strength"),
    "protection": ("cost", "save", "weight"),
    "spells": ("difficulty", "range"),
    "weather": ("at_least", "to_hit", "missiles", "powder_need", "running"),
    "burden": ("initiative", "move"),
    "terrain": ("going", "sight", "cover"),
}
_AXES = {"melee": ("WS", "WS"), "wound": ("S", "T")}


class Line(NamedTuple):
    label: str
    mark: Mark
    cells: tuple[Cell, ...]


class Section(NamedTuple):
    """`lines` have one value each, and those of the `grid` one for each of its `columns`. A grid with
    `axes` is a table of one characteristic against another."""

    key: str
    title: str
    lines: tuple[Line, ...]
    columns: tuple[str, ...] = ()
    grid: tuple[Line, ...] = ()
    axes: str = ""

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in (*self.lines, *self.grid) for cell in line.cells]

    @property
    def mark(self) -> Mark:
        marks = [line.mark for line in (*self.lines, *self.grid)]
        return next((mark for mark in marks if mark in UNSURE), marks[0])


def sections_of(charts: Charts) -> list[Section]:
    found = (_section(charts, key, spoken(title)) for key, title in TITLES.items())
    return [section for section in found if section.cells]


def _section(charts: Charts, key: str, title: str) -> Section:
    table = getattr(charts, key)
    lines = tuple(_abilities(charts) if key == "abilities" else _values(charts, key))
    if isinstance(table, Table):
        own, other = map(short_name, _AXES[key])
        axes = tr("Down: the attacker's {own}. Across: the defender's {other}.", own=own, other=other)
        numbers = tuple(map(str, range(1, HIGHEST + 1)))
        return Section(key, title, lines, numbers, tuple(_needs(key, table, own, other)), axes)
    names = _GRIDS.get(key, ())
    grid = (
        Line(label, mark, tuple(Cell((*keys, name), f"{label}: {spoken(COLUMNS[name])}") for name in names))
        for keys, label, mark in (_entries(key, table) if names else ())
    )
    return Section(key, title, lines, tuple(spoken(COLUMNS[name]) for name in names), tuple(grid))


def _values(charts: Charts, key: str) -> Iterator[Line]:
    table = getattr(charts, key)
    for path, label in (({"dice": DICE} if hasattr(table, "dice") else {}) | LABELS.get(key, {})).items():
        cell = Cell(
            (key, *(int(step) if step.isdecimal() else step for step in path.split("."))), spoken(label)
        )
        if cell.is_in(charts):
            yield Line(cell.label, "R" if (key, path) in _RULINGS else table.mark, (cell,))


def _needs(key: str, table: Table, own: str, other: str) -> Iterator[Line]:
    def need(difference: int) -> Need:
        label = tr(
            "The attacker's {own} less the defender's {other}: {difference}",
            own=own,
            other=other,
            difference=signed(difference) if difference else 0,
        )
        return Need((key,), label, difference)

    for attacker in range(1, HIGHEST + 1):
        yield Line(str(attacker), table.mark, tuple(need(attacker - each) for each in range(1, HIGHEST + 1)))


def _entries(key: str, table: Any) -> Iterable[tuple[Keys, str, Mark]]:
    match key:
        case "terrain":
            return (
                ((key, "kinds", kind), sentence_case(ground_name(kind)), table.mark) for kind in table.kinds
            )
        case "weather":
            return (((key, "rows", n), spoken(row), table.mark) for n, row in enumerate(table.rows))
        case "burden":
            numbers = range(len(table.rows))
            return (((key, "rows", n), tr("A weight of {weight}", weight=n + 1), table.mark) for n in numbers)
        case "spells":
            return (((key, name), spoken(spell), spell.mark) for name, spell in table.items())
    return (((key, name), sentence_case(item_name(name)), item.mark) for name, item in table.items())


def _abilities(charts: Charts) -> Iterator[Line]:
    """Each number that a rule adds."""
    for key, ability in charts.abilities.items():
        perks: dict[Keys, Perk] = {(): ability} | {("also", n): perk for n, perk in enumerate(ability.also)}
        for place, perk in perks.items():
            for name in (name for name in (*SUMS, *BEST_OF) if getattr(perk, name)):
                what = perk_text(charts, Perk(**{each: getattr(perk, each) for each in (name, *CONDITIONS)}))
                label = f"{ability_name(charts, key)}: {what}"
                yield Line(label, ability.mark, (Cell(("abilities", key, *place, name), label),))
