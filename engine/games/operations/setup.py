"""Everything that is settled before the first die is rolled."""

from __future__ import annotations

from msgspec import Struct

from engine.core.errors import BadInput, unknown
from engine.core.marks import Mark, Rule
from engine.core.options import Option, Value
from engine.core.players import HUMAN, Seed, side_of
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.core.terrain import Piece
from engine.core.units import Name
from engine.games.operations.armies import Army
from engine.games.operations.building.units import overfull
from engine.games.operations.editions.charts import CHARTS, EditionRules
from engine.games.operations.fitting import misfits, open_ground
from engine.games.operations.maps import Map
from engine.games.operations.playable import check_abilities, check_rules
from engine.games.operations.rules import MOST_PLAYERS, Operation
from engine.games.operations.teams import check_teams
from engine.text.language import later, named, tr

_EVEN = 0.85
"""The least share of the larger side's points that passes without a warning."""


def players_of(side: Side, count: int) -> list[str]:
    """`red`, then `red2`, `red3` and `red4`."""
    return [f"{side}{number if number > 1 else ''}" for number in range(1, count + 1)]


class Setup(Struct, frozen=True):
    """`forces` and `seats` go by player. The scenario has its options applied already."""

    scenario: Operation
    charts: EditionRules
    forces: dict[str, Army]
    seats: dict[str, Name]
    seed: Seed

    def __post_init__(self) -> None:
        counts = {side: sum(player.startswith(side) for player in self.seats) for side in SIDES}
        expected = {player for side in SIDES for player in players_of(side, counts[side])}
        if not all(1 <= count <= MOST_PLAYERS for count in counts.values()):
            raise ValueError(tr("each side has 1 to {most_players} players", most_players=MOST_PLAYERS))
        if not set(self.seats) == set(self.forces) == expected:
            raise ValueError(tr("each player needs an army and a seat"))

    @property
    def humans(self) -> tuple[str, ...]:
        return tuple(player for player, seat in self.seats.items() if seat == HUMAN)

    @property
    def is_apocalypse(self) -> bool:
        return len(self.seats) > len(SIDES)

    @property
    def size(self) -> tuple[float, float]:
        table, agreed = self.scenario.table, self.scenario.teams.points
        armies = [(side_of(player), agreed or army.size) for player, army in self.forces.items()]
        points = max(sum(size for own, size in armies if own == side) for side in SIDES)
        return table.width or (
            table.small_width if points <= table.small_up_to else table.large_width
        ), table.depth

    @property
    def pieces(self) -> list[Piece]:
        return self.scenario.table.pieces(self.size)

    @property
    def map(self) -> Map:
        return self.scenario.mission.map_on(self.size)

    @property
    def options(self) -> list[tuple[Option, Value]]:
        return [(option, option.value_in(self.scenario)) for option in self.scenario.options]

    def mark_of(self, rule: str) -> Mark | None:
        tables = (getattr(holder, rule, None) for holder in (self.scenario, self.charts))
        mark = next((table.mark for table in tables if isinstance(table, Rule)), None)
        return "R" if rule == "ruling" else mark or self.scenario.book.mark_of(rule)

    def warnings(self) -> list[str]:
        notes = [note for army in self.forces.values() for note in check_teams(army, self.scenario.teams)]
        notes += [
            tr(
                "{army}: {crowded} A unit that does not fit starts on foot.",
                army=named("force", army.name),
                crowded=crowded,
            )
            for army in self.forces.values()
            for crowded in overfull(army)
        ]
        red, blue = (
            sum(army.total for player, army in self.forces.items() if side_of(player) == side)
            for side in SIDES
        )
        if min(red, blue) < _EVEN * max(red, blue):
            notes.insert(
                0, tr("The sides are uneven in points: Red has {red} and Blue {blue}.", red=red, blue=blue)
            )
        return [*self.misfits(), *notes]

    def misfits(self) -> list[str]:
        notes = list[str]()
        for side in SIDES:
            armies = [army for player, army in self.forces.items() if side_of(player) == side]
            ground = open_ground(self.map.zone(side), self.pieces, self.charts.terrain)
            notes += misfits(side_name(side), armies, ground)
        return notes

    def check_editions(self) -> None:
        for army in self.forces.values():
            if army.edition != self.scenario.edition:
                cause = tr(
                    "this army is for edition {edition}, and the game for {self_edition}",
                    edition=army.edition,
                    self_edition=self.scenario.edition,
                )
                raise BadInput(cause, place=army.name)

    def check(self) -> None:
        """Raise `BadInput` if this game cannot be played."""
        for piece in self.scenario.table.terrain:
            if piece.kind not in self.charts.terrain.kinds:
                raise unknown(
                    later("kind of terrain", "unknown"),
                    piece.kind,
                    self.charts.terrain.kinds,
                    f"terrain, {piece.name}",
                )
        if not isinstance(self.charts, CHARTS[self.scenario.edition]):
            raise BadInput(
                tr("the core rules are not those of edition {edition}", edition=self.scenario.edition),
                place="edition",
            )
        if not self.map.has_room:
            cause = tr(
                "a table of {width:g}″ × {depth:g}″ has no room for the zones of the map “{map}”",
                width=self.size[0],
                depth=self.size[1],
                map=self.map.name,
            )
            raise BadInput(cause, place="mission.deployment")
        check_rules(self.scenario, self.charts)
        self.check_editions()
        for army in self.forces.values():
            check_abilities(army)
            check_teams(army, self.scenario.teams)
