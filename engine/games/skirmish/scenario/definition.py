"""A scenario: its tables of numbers, and its rules."""

from __future__ import annotations

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.errors import folded
from engine.core.options import Option
from engine.core.terrain import Piece
from engine.core.units import Name, PictureName, Sentence
from engine.games.skirmish.forces import USUAL_CORE, Core
from engine.games.skirmish.scenario.parts import (
    Creature,
    Experience,
    FirstTurn,
    Roles,
    Routing,
    Score,
    Sky,
    Table,
    Tasks,
    TerrainSetUp,
    Time,
    Towers,
)
from engine.games.skirmish.scenario.treasure import TokenRules
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import Zone, Zones
from engine.geometry.areas import Area
from engine.geometry.shapes import Point
from engine.rules.book import Book, Endings, Errands, Places, Rules
from engine.rules.sketch import sketch
from engine.rules.word import Word
from engine.text.language import tr

Mood = Literal["amethyst", "countryside"]


class Scenario(Struct, frozen=True, dict=True):
    id: Name
    name: Name
    zones: Zones
    score: Score
    summary: Sentence = ""
    source: Sentence = ""
    mood: Mood = "amethyst"
    core: Core = USUAL_CORE
    table: Table = Table()
    wall: Wall | None = None
    towers: Towers | None = None
    terrain: TerrainSetUp = TerrainSetUp()
    sky: Sky = Sky()
    roles: Roles | None = None
    first_turn: FirstTurn = FirstTurn()
    time: Time = Time()
    routing: Routing = Routing()
    tokens: TokenRules = TokenRules()
    tasks: Tasks | None = None
    experience: Experience = Experience()
    models: Annotated[tuple[Creature, ...], Meta(max_length=20)] = ()
    places: Places = ()
    rules: Rules = ()
    errands: Errands = ()
    endings: Endings = ()
    options: tuple[Option, ...] = ()
    mat: PictureName = ""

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
        if self.zones.kind != "roles":
            self.zones.lay_out(self.size, self.wall, self.tower_areas)
        by_role = {self.zones.kind, self.first_turn.goes, self.routing.tests} & {
            "roles",
            "attacker",
            "defender",
        }
        if by_role and not self.roles:
            raise ValueError(tr("an attacker and a defender need [roles], to say who is which"))

    @cached_property
    def book(self) -> Book:
        return Book(self.places, self.rules, self.errands, self.endings)

    @property
    def scores_in_play(self) -> bool:
        """The points for winning come only afterwards."""
        chart = self.score
        lines = chart.tokens, chart.tasks, chart.casualties, chart.heroes
        return bool(self.book.score_lines) or any(line.points(1) for line in lines)

    @property
    def terrain_kinds(self) -> set[str]:
        """All that it may put on the table."""
        laid = {what.partition(":")[2] for what in self.book.given if what.startswith("terrain:")}
        return laid | {piece.kind for piece in (*self.pieces, *self.terrain.loose)}

    @cached_property
    def has_tokens(self) -> bool:
        return "tokens" in self.book.given

    @cached_property
    def closing_rule(self) -> str:
        """The key of the rule that closes the boundary in, which is also the cause of the losses to it."""
        for rule in self.book.rules:
            if any(isinstance(word, Word) and "closing" in word.gives() for word in rule.walk()):
                return rule.key
        return ""

    @property
    def centre(self) -> Point:
        return self.table.width / 2, self.table.height / 2

    @cached_property
    def tower_areas(self) -> tuple[Area, ...]:
        """The towers that start on the table."""
        return tuple(Area(piece.corners) for piece in self.pieces if piece.kind == "tower")

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """The terrain that goes down before any rule or side places more."""
        built = (piece for part in (self.wall, self.towers) if part for piece in part.pieces())
        return (*built, *self.terrain.fixed)

    @property
    def size(self) -> tuple[float, float]:
        return self.table.width, self.table.height

    @cached_property
    def zones_by_name(self) -> dict[str, Zone]:
        """Zones by role are drawn in each game. These are as they would lie in an average one."""
        if self.zones.kind == "roles":
            zones = self.zones.sketched(sketch(self.book, self.size, self.pieces))
        else:
            zones = self.zones.lay_out(self.size, self.wall, self.tower_areas)
        return {zone.name: zone for zone in zones}

    def creature(self, name: str) -> Creature | None:
        return next((creature for creature in self.models if folded(creature.name) == folded(name)), None)
