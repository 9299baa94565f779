"""A scenario: the parts that it names, with their numbers."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from engine.core.options import Option
from engine.skirmish.scenario.breakthrough import Breakthrough
from engine.skirmish.scenario.parts import Experience, FirstTurn, Part, Score, Table, TerrainSetUp, Time
from engine.skirmish.scenario.wall import Wall
from engine.skirmish.scenario.zones import Zone, Zones
from engine.skirmish.units import Name, Sentence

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
    terrain: TerrainSetUp = TerrainSetUp()
    first_turn: FirstTurn = FirstTurn()
    time: Time = Time()
    breakthrough: Breakthrough | None = None
    experience: Experience = Experience()
    options: tuple[Option, ...] = ()

    def __post_init__(self) -> None:
        for option in self.options:
            option.value_in(self)
        for x, y in (self.wall.start, self.wall.end) if self.wall else ():
            if not (0 <= x <= self.table.width and 0 <= y <= self.table.height):
                raise ValueError(f"the wall's end ({x:g}, {y:g}) is off the table")
        self.zones.lay_out(self.size, self.wall)

    @property
    def size(self) -> tuple[float, float]:
        return self.table.width, self.table.height

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The parts with behaviour, in the order in which they act."""
        return tuple(part for part in astuple(self) if isinstance(part, Part))

    @cached_property
    def zones_by_name(self) -> dict[str, Zone]:
        return {zone.name: zone for zone in self.zones.lay_out(self.size, self.wall)}
