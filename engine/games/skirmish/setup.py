"""Everything that is settled before the first die is rolled."""

from __future__ import annotations

from msgspec import Struct

from engine.core.errors import BadInput, unknown
from engine.core.marks import Mark, Rule
from engine.core.options import Option, Value
from engine.core.players import HUMAN, Seed
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.core.terrain import Board, Piece
from engine.core.units import Name
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Force
from engine.games.skirmish.kit import kit_of
from engine.games.skirmish.playable import check_scenario
from engine.games.skirmish.scenario.definition import Scenario
from engine.geometry.packing import pack
from engine.rules.sketch import sketched_terrain
from engine.text.language import later, named, spoken, tr


class Setup(Struct, frozen=True):
    """The scenario and charts have their options applied already."""

    scenario: Scenario
    charts: Charts
    forces: dict[Side, Force]
    seats: dict[Side, Name]
    seed: Seed

    def __post_init__(self) -> None:
        if len(self.forces) != len(SIDES) or len(self.seats) != len(SIDES):
            raise ValueError(tr("a game needs a force and a seat for both red and blue"))

    @property
    def humans(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if self.seats[side] == HUMAN)

    @property
    def size(self) -> tuple[float, float]:
        return self.scenario.size

    @property
    def pieces(self) -> list[Piece]:
        """The terrain that is there before the sides place any. What is rolled for is of its average size."""
        return [*self.scenario.pieces, *sketched_terrain(self.scenario.book, self.size)]

    @property
    def options(self) -> list[tuple[Option, Value]]:
        """Every option with its value in this game."""
        holders = self.scenario, self.charts
        return [(option, option.value_in(holder)) for holder in holders for option in holder.options]

    def mark_of(self, rule: str) -> Mark | None:
        """The mark of the chart or scenario table that a refusal names; `ruling` names none."""
        if rule in ("ruling", "placing"):
            return "R" if rule == "ruling" else self.scenario.terrain.mark
        tables = (getattr(holder, rule, None) for holder in (self.charts, self.scenario))
        marks = (table.mark for table in tables if isinstance(table, Rule))
        return next(marks, None) or self.scenario.book.mark_of(rule)

    def warnings(self) -> list[str]:
        """What the players should know before they start."""
        notes, wall = [], self.scenario.wall
        for side in SIDES:
            if wall and (wide := [each for each in self.forces[side].fighters if wall.too_wide(each.base)]):
                whose, names, why = side_name(side), ", ".join(map(spoken, wide)), wall.too_wide(wide[0].base)
                notes.append(tr("{side}'s {names} cannot pass. {why}", side=whose, names=names, why=why))
        return notes

    def check(self) -> None:
        """Raise `BadInput` if this game cannot be played."""
        check_scenario(self.scenario, self.charts)
        for force in self.forces.values():
            self._check_equipment(force)
            check_room(self.scenario, self.charts, force)

    def _check_equipment(self, force: Force) -> None:
        known = [*self.charts.weapons, *self.charts.protection]
        for fighter in force.fighters:
            place = f"{force.name}, {fighter.name}"
            for item in fighter.equipment:
                if item not in known:
                    raise unknown(later("equipment", "unknown"), item, known, place)
            self.charts.check_rules(fighter.traits, place)
            for spell in fighter.spells if self.charts.magic.pools else ():
                if spell not in self.charts.spells:
                    raise unknown(later("spell", "unknown"), spell, self.charts.spells, place)
            if not kit_of(fighter, self.charts).grips:
                raise BadInput(tr("a model needs a close-combat weapon"), place=place)


def check_room(scenario: Scenario, charts: Charts, force: Force) -> None:
    """Raise `BadInput` unless the force fits in every zone."""
    board = Board(scenario.size, charts.terrain)
    solid = [board.feature(piece) for piece in scenario.pieces]
    solid = [feature for feature in solid if feature.rules.going in ("impassable", "obstacle")]
    bases = sorted((fighter.base.at(0, 0) for fighter in force.fighters), key=lambda base: -base.reach)
    for zone in scenario.zones_by_name.values():
        placed = pack(bases, (zone.area, board.area), [feature.area for feature in solid])
        if len(placed) < len(bases):
            raise BadInput(
                tr(
                    "the {zone} zone has room for only {placed} of the {count} models of {force}",
                    zone=zone,
                    placed=len(placed),
                    count=len(bases),
                    force=named("force", force.name),
                ),
                place="zones",
            )
