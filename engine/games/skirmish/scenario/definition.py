"""A scenario: the parts that it names, with their numbers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from engine.core.options import Option
from engine.core.terrain import Piece
from engine.core.units import Name, Sentence
from engine.games.skirmish.scenario.hazards import Darkness, Meteors
from engine.games.skirmish.scenario.parts import (
    Breakthrough,
    Experience,
    FirstTurn,
    Score,
    Sky,
    Table,
    Tasks,
    TerrainSetUp,
    Time,
    Towers,
    Victory,
)
from engine.games.skirmish.scenario.treasure import (
    CarryingHome,
    DealtTokens,
    Depositing,
    PlacedTokens,
    Searching,
    Tokens,
)
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import Zone, Zones
from engine.geometry.areas import Area
from engine.geometry.shapes import Point
from engine.text.language import tr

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
        towers = self.towers.pieces() if self.towers else ()
        for x, y in (corner for tower in towers for corner in tower.corners):
            if not (0 <= x <= self.table.width and 0 <= y <= self.table.height):
                raise ValueError(tr("a tower reaches ({x:g}, {y:g}), which is off the table", x=x, y=y))
        self.zones.lay_out(self.size, self.wall, self.tower_areas)
        for fault in self._misfits():
            raise ValueError(fault)

    def _misfits(self) -> Iterator[str]:
        """What one part needs of another, and lacks here."""
        victory, tokens = self.victory or Victory(), self.has_tokens
        if self.depositing and not self.tower_areas:
            yield tr("[depositing] needs a tower; add [towers] or a [wall]")
        if self.searching and not self.tower_areas:
            yield tr("[searching] needs a tower; add [towers] or a [wall]")
        if victory.on_rout == "near_tower" and not self.tower_areas:
            yield tr("victory.on_rout needs a tower; add [towers] or a [wall]")
        if self.depositing and not tokens:
            yield tr("[depositing] needs tokens; add [dealt_tokens], [placed_tokens] or [searching]")
        if self.carrying_home and not tokens:
            yield tr("[carrying_home] needs tokens; add [dealt_tokens], [placed_tokens] or [searching]")
        if "tokens" in victory.last_round and not tokens:
            yield tr("victory.last_round counts tokens; add [dealt_tokens], [placed_tokens] or [searching]")
        if ("deposits" in victory.last_round or victory.on_rout == "more_deposits") and not self.depositing:
            yield tr("[victory] counts deposits, and there is no [depositing]")
        if victory.last_round and not self.time.round_cap:
            yield tr("victory.last_round needs a last round; add round_cap to [time]")
        if self.carrying_home and self.dealt_tokens:
            yield tr("[carrying_home] would be won at once by [dealt_tokens]")

    @property
    def has_tokens(self) -> bool:
        return bool(self.dealt_tokens or self.placed_tokens or self.searching)

    @property
    def centre(self) -> Point:
        return self.table.width / 2, self.table.height / 2

    @cached_property
    def tower_areas(self) -> tuple[Area, ...]:
        """The towers that start on the table. A tower's number is its place here."""
        return tuple(Area(piece.corners) for piece in self.pieces if piece.kind == "tower")

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """The terrain that goes down before the sides place any."""
        built = (piece for part in (self.wall, self.towers) if part for piece in part.pieces())
        return (*built, *self.terrain.fixed)

    @property
    def size(self) -> tuple[float, float]:
        return self.table.width, self.table.height

    @cached_property
    def zones_by_name(self) -> dict[str, Zone]:
        return {zone.name: zone for zone in self.zones.lay_out(self.size, self.wall, self.tower_areas)}
