"""A scenario: the parts that it names, with their numbers."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from engine.core.options import Option
from engine.core.units import Name, Sentence
from engine.games.skirmish.scenario.breakthrough import Breakthrough
from engine.games.skirmish.scenario.hazards import Darkness, Meteors
from engine.games.skirmish.scenario.parts import (
    Experience,
    FirstTurn,
    Part,
    Score,
    Sky,
    Table,
    Tasks,
    TerrainSetUp,
    Time,
    Towers,
)
from engine.games.skirmish.scenario.treasure import (
    CarryingHome,
    DealtTokens,
    Depositing,
    PlacedTokens,
    Searching,
    Tokens,
)
from engine.games.skirmish.scenario.victory import Victory
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import Zone, Zones
from engine.geometry.areas import Area
from engine.geometry.shapes import Point
from engine.text.language import later, tr

Mood = Literal["amethyst", "countryside"]


class Scenario(Struct, frozen=True, dict=True):
    id: Name
    name: Name
    zones: Zones
    score: Score
    summary: Sentence = ""
    mood: Mood = "amethyst"
    table: Table = Table()
    wall: Wall | None = None
    towers: Towers | None = None
    terrain: TerrainSetUp = TerrainSetUp()
    darkness: Darkness | None = None
    meteors: Meteors | None = None
    sky: Sky = Sky()
    tokens: Tokens = Tokens()
    dealt_tokens: DealtTokens | None = None
    placed_tokens: PlacedTokens | None = None
    depositing: Depositing | None = None
    searching: Searching | None = None
    carrying_home: CarryingHome | None = None
    tasks: Tasks | None = None
    first_turn: FirstTurn = FirstTurn()
    time: Time = Time()
    breakthrough: Breakthrough | None = None
    victory: Victory | None = None
    experience: Experience = Experience()
    options: tuple[Option, ...] = ()

    def __post_init__(self) -> None:
        for option in self.options:
            option.value_in(self)
        for x, y in (self.wall.start, self.wall.end) if self.wall else ():
            if not (0 <= x <= self.table.width and 0 <= y <= self.table.height):
                raise ValueError(tr("the wall's end ({x:g}, {y:g}) is off the table", x=x, y=y))
        for x, y in (
            corner for piece in (self.towers.pieces() if self.towers else ()) for corner in piece.corners
        ):
            if not (0 <= x <= self.table.width and 0 <= y <= self.table.height):
                raise ValueError(tr("a tower reaches ({x:g}, {y:g}), which is off the table", x=x, y=y))
        self.zones.lay_out(self.size, self.wall, self.tower_areas)
        if fault := next((fault for fault, holds in self._misfits().items() if holds), None):
            raise ValueError(tr(fault))

    def _misfits(self) -> dict[str, object]:
        """The ways in which one part may lack another, and whether each does here."""
        victory, towers, none = self.victory or Victory(), self.tower_areas, not self.has_tokens

        by_deposits = "deposits" in victory.last_round or victory.on_rout == "more_deposits"
        return {
            later("[depositing] needs a tower; add [towers] or a [wall]"): self.depositing and not towers,
            later("[searching] needs a tower; add [towers] or a [wall]"): self.searching and not towers,
            later("victory.on_rout needs a tower; add [towers] or a [wall]"): victory.on_rout == "near_tower"
            and not towers,
            later(
                "[depositing] needs tokens; add [dealt_tokens], [placed_tokens] or [searching]"
            ): self.depositing and none,
            later(
                "[carrying_home] needs tokens; add [dealt_tokens], [placed_tokens] or [searching]"
            ): self.carrying_home and none,
            later(
                "victory.last_round counts tokens; add [dealt_tokens], [placed_tokens] or [searching]"
            ): "tokens" in victory.last_round and none,
            later("[victory] counts deposits, and there is no [depositing]"): by_deposits
            and not self.depositing,
            later("victory.last_round needs a last round; add round_cap to [time]"): victory.last_round
            and not self.time.round_cap,
            later("[carrying_home] would be won at once by [dealt_tokens]"): self.carrying_home
            and self.dealt_tokens,
        }

    @property
    def has_tokens(self) -> bool:
        return bool(self.dealt_tokens or self.placed_tokens or self.searching)

    @property
    def centre(self) -> Point:
        return self.table.width / 2, self.table.height / 2

    @cached_property
    def tower_areas(self) -> tuple[Area, ...]:
        """The towers that start on the table. A tower's number is its place here."""
        return tuple(
            Area(piece.corners) for part in self.parts for piece in part.pieces() if piece.kind == "tower"
        )

    @property
    def size(self) -> tuple[float, float]:
        return self.table.width, self.table.height

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The parts with behaviour, in the order in which they act."""
        return tuple(part for part in astuple(self) if isinstance(part, Part))

    @cached_property
    def watching_moves(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if type(part).model_moved is not Part.model_moved)

    @cached_property
    def giving_verdicts(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if type(part).verdict is not Part.verdict)

    @cached_property
    def zones_by_name(self) -> dict[str, Zone]:
        return {zone.name: zone for zone in self.zones.lay_out(self.size, self.wall, self.tower_areas)}
