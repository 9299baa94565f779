"""Deployment zones. They come in opposite pairs."""

from __future__ import annotations

from math import atan2, degrees
from typing import Literal, NamedTuple

import shapely
from msgspec import Struct

from engine.core.decisions import Refusal, refuse
from engine.core.marks import Rule
from engine.geometry.areas import Area, outline_fault
from engine.geometry.shapes import Shape, at_least
from engine.skirmish.scenario.wall import Wall
from engine.skirmish.units import LARGEST_TABLE, Inches, Name, Outline

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Zone(NamedTuple):
    name: str
    opposite: str
    area: Area


class DrawnZone(Struct, frozen=True):
    name: Name
    outline: Outline

    def __post_init__(self) -> None:
        if fault := outline_fault(self.outline):
            raise ValueError(fault)


class Zones(Rule, frozen=True):
    """`wall`: the two halves, at least `distance` from the wall's line. `drawn`: the two `areas`."""

    kind: Literal["wall", "drawn"]
    distance: Inches = 0
    areas: tuple[DrawnZone, ...] = ()
    scouts: bool = False

    def __post_init__(self) -> None:
        if self.kind == "drawn" and not len(self.areas) == len({area.name for area in self.areas}) == 2:
            raise ValueError("drawn zones need two areas with different names")

    def lay_out(self, table: tuple[float, float], wall: Wall | None) -> tuple[Zone, ...]:
        """Raises ValueError if a zone has no ground."""
        if self.kind == "drawn":
            pair = [(area.name, Area(area.outline)) for area in self.areas]
        elif wall is None:
            raise ValueError("these zones are measured from a wall, and the scenario has no [wall]")
        else:
            pair = [self._beyond(wall, way, table) for way in (1, -1)]
        return tuple(Zone(name, pair[1 - index][0], area) for index, (name, area) in enumerate(pair))

    def _beyond(self, wall: Wall, way: int, table: tuple[float, float]) -> tuple[str, Area]:
        far, near = 4.0 * LARGEST_TABLE, way * self.distance
        corners = (-far, near), (far, near), (far, way * far), (-far, way * far)
        ground = shapely.Polygon([wall.point(*corner) for corner in corners]).intersection(
            shapely.box(0, 0, *table)
        )
        if not isinstance(ground, shapely.Polygon) or ground.area < 0.01:
            raise ValueError(f"no ground on the table is {self.distance:g}″ from the wall")
        (x, y), (gate_x, gate_y) = wall.point(0, way), wall.gate
        name = _COMPASS[round(degrees(atan2(y - gate_y, x - gate_x)) / 45) % 8]
        return name, Area([(x, y) for x, y in ground.exterior.coords[:-1]])

    def check(self, zone: Zone, base: Shape, wall: Wall | None) -> Refusal | None:
        """Why a base on the table is not wholly in the zone."""
        if zone.area.holds(base):
            return None
        if self.kind == "wall" and wall and wall.offset(base.centre) * wall.offset(zone.area.hull.centre) > 0:
            away = max(0.0, min(abs(wall.offset(point)) for point in base.core) - base.radius)
            if not at_least(away, self.distance):
                template = "{measured} from the wall; models deploy at least {limit} from it."
                return refuse("zones", template, away, self.distance)
        template = "{excess} outside your {zone} zone; a base deploys wholly inside it."
        return refuse("zones", template, zone.area.overhang(base), zone=zone.name)
