"""Deployment zones. They come in opposite pairs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import atan2, degrees, inf
from typing import Literal, NamedTuple

import shapely
from msgspec import Struct

from engine.core.decisions import Refusal, refuse
from engine.core.marks import Rule
from engine.core.state import Side
from engine.core.terms import zone_name
from engine.core.units import LARGEST_TABLE, Inches, Name, Outline
from engine.games.skirmish.scenario.role_zones import RoleZone, one_area
from engine.games.skirmish.scenario.wall import Wall
from engine.geometry.areas import Area, outline_fault
from engine.geometry.shapes import Point, Shape, at_least, gap, more_than
from engine.rules.now import Now
from engine.text.language import tr

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")

_QUARTERS = {"south-west": (0, 0), "north-east": (1, 1), "north-west": (0, 1), "south-east": (1, 0)}
"""In opposite pairs."""


ROLES = "attacker", "defender"
_KINDS_THAT_USE: dict[object, tuple[str, ...]] = {
    "distance": ("wall", "quarters", "edges", "corners"),
    "edges": ("quarters",),
    **dict.fromkeys((*ROLES, "first"), ("roles",)),
}


def is_unused(key: object, kind: str) -> bool:
    """Whether zones of this kind pay no heed to one of the table's values."""
    return kind not in _KINDS_THAT_USE.get(key, (kind,))


class Zone(NamedTuple):
    """`borders` are the lines that the zone is measured from."""

    name: str
    opposite: str
    area: Area
    borders: tuple[Shape, ...] = ()

    def spoken(self) -> str:
        return zone_name(self.name)


class DrawnZone(Struct, frozen=True):
    name: Name
    outline: Outline

    def __post_init__(self) -> None:
        if fault := outline_fault(self.outline):
            raise ValueError(tr(fault))


class Zones(Rule, frozen=True):
    """Where the sides deploy, by `kind`:

    `wall`: the two halves, at least `distance` from the wall's line.
    `quarters`: opposite quarters, more than `distance` from `all` their `edges` or the `inner` two.
    `edges`: within `distance` of opposite table edges.
    `corners`: the two quarters that have no tower, within `distance` of the table's edge.
    `drawn`: the two `areas`.
    `roles`: the `attacker` and the `defender` each have their own, and `first` deploys first.
    """

    kind: Literal["wall", "quarters", "edges", "corners", "drawn", "roles"]
    distance: Inches = 0
    edges: Literal["all", "inner"] = "all"
    areas: tuple[DrawnZone, ...] = ()
    scouts: bool = False
    attacker: RoleZone = RoleZone("south edge", 8)
    defender: RoleZone = RoleZone("the centre", 9)
    first: Literal["defender", "attacker", "roll_off"] = "defender"

    def __post_init__(self) -> None:
        if self.kind == "drawn" and not len(self.areas) == len({area.name for area in self.areas}) == 2:
            raise ValueError(tr("drawn zones need two areas with different names"))

    def lay_out(
        self, table: tuple[float, float], wall: Wall | None, towers: Sequence[Area]
    ) -> tuple[Zone, ...]:
        """Raises ValueError if a zone has no ground."""
        zones: list[tuple[str, Area, tuple[Shape, ...]]]
        if self.kind == "drawn":
            zones = [(area.name, Area(area.outline), ()) for area in self.areas]
        elif self.kind == "quarters":
            zones = [(name, *self._quarter(table, corner)) for name, corner in _QUARTERS.items()]
        elif self.kind == "edges":
            zones = [(name, area, ()) for name, area in self._strips(table).items()]
        elif self.kind == "corners":
            zones = [(name, self._ell(table, _QUARTERS[name]), ()) for name in _without_towers(table, towers)]
        elif wall is None:
            raise ValueError(tr("these zones are measured from a wall, and the scenario has no [wall]"))
        else:
            zones = [(*self._beyond(wall, way, table), ()) for way in (1, -1)]
        return tuple(
            Zone(name, zones[n ^ 1][0], area, borders) for n, (name, area, borders) in enumerate(zones)
        )

    def sketched(self, now: Now) -> tuple[Zone, ...]:
        """The zones of the two roles, where Red attacks. One that is not known before play is the table."""
        rules: tuple[tuple[RoleZone, Side], ...] = (self.attacker, "red"), (self.defender, "blue")
        areas = (one_area(rule.region(now.for_side(side))) or now.state.board.area for rule, side in rules)
        return tuple(Zone(ROLES[n], ROLES[1 - n], area) for n, area in enumerate(areas))

    def _quarter(self, table: tuple[float, float], corner: tuple[int, int]) -> tuple[Area, tuple[Shape, ...]]:
        x, y, far = table[0] / 2, table[1] / 2, self.distance
        near = far if self.edges == "all" else 0.0
        if min(x, y) - far - near < 0.1:
            raise ValueError(tr("no ground in a quarter is more than {far:g}″ from its edges", far=far))
        lines = [[(x, 0.0), (x, y)], [(0.0, y), (x, y)]]
        lines += [[(0.0, 0.0), (x, 0.0)], [(0.0, 0.0), (0.0, y)]] * (self.edges == "all")
        borders = tuple(Shape(_mirrored(line, table, corner)) for line in lines)
        return Area(_mirrored(_box(near, near, x - far, y - far), table, corner)), borders

    def _strips(self, table: tuple[float, float]) -> dict[str, Area]:
        (x, y), deep = table, self._depth(table)
        boxes = {
            "south": (0, 0, x, deep),
            "north": (0, y - deep, x, y),
            "west": (0, 0, deep, y),
            "east": (x - deep, 0, x, y),
        }
        return {name: Area(_box(*bounds)) for name, bounds in boxes.items()}

    def _ell(self, table: tuple[float, float], corner: tuple[int, int]) -> Area:
        x, y, deep = table[0] / 2, table[1] / 2, self._depth(table)
        return Area(_mirrored([(0, 0), (x, 0), (x, deep), (deep, deep), (deep, y), (0, y)], table, corner))

    def _depth(self, table: tuple[float, float]) -> float:
        if not 0.1 <= self.distance < min(table) / 2:
            raise ValueError(
                tr(
                    "zones along the edges need a distance from 0.1″ to under {table:g}″",
                    table=min(table) / 2,
                )
            )
        return self.distance

    def _beyond(self, wall: Wall, way: int, table: tuple[float, float]) -> tuple[str, Area]:
        far, near = 4.0 * LARGEST_TABLE, way * self.distance
        corners = (-far, near), (far, near), (far, way * far), (-far, way * far)
        ground = shapely.Polygon([wall.point(*corner) for corner in corners]).intersection(
            shapely.box(0, 0, *table)
        )
        if not isinstance(ground, shapely.Polygon) or ground.area < 0.01:
            raise ValueError(
                tr("no ground on the table is {distance:g}″ from the wall", distance=self.distance)
            )
        (x, y), (gate_x, gate_y) = wall.point(0, way), wall.gate
        name = _COMPASS[round(degrees(atan2(y - gate_y, x - gate_x)) / 45) % 8]
        return name, Area([(x, y) for x, y in ground.exterior.coords[:-1]])

    def check(self, zone: Zone, base: Shape, wall: Wall | None) -> Refusal | None:
        """Why a base on the table is not wholly in the zone."""
        away = min([gap(base, border) for border in zone.borders]) if zone.borders else inf
        if not more_than(away, self.distance) and zone.area.within(base, self.distance):
            template = "{measured} from the quarter's edge; models deploy more than {limit} from its edges."
            if self.edges != "all":
                template = (
                    "{measured} from the quarter's edge; models deploy more than {limit} from its "
                    "inner edges."
                )
            return refuse("zones", template, max(away, 0.0), self.distance)
        if zone.area.holds(base):
            return None
        if self.kind == "wall" and wall and wall.offset(base.centre) * wall.offset(zone.area.hull.centre) > 0:
            away = max(0.0, min(abs(wall.offset(point)) for point in base.core) - base.radius)
            if not at_least(away, self.distance):
                template = "{measured} from the wall; models deploy at least {limit} from it."
                return refuse("zones", template, away, self.distance)
        template = "{excess} outside your {zone} zone; a base deploys wholly inside it."
        return refuse("zones", template, zone.area.overhang(base), zone=zone)


def _box(west: float, south: float, east: float, north: float) -> list[Point]:
    return [(west, south), (east, south), (east, north), (west, north)]


def _mirrored(
    points: Iterable[Point], table: tuple[float, float], corner: tuple[int, int]
) -> tuple[Point, ...]:
    """Points of the south-west quarter, as they lie in another."""
    return tuple((abs(corner[0] * table[0] - x), abs(corner[1] * table[1] - y)) for x, y in points)


def _without_towers(table: tuple[float, float], towers: Sequence[Area]) -> list[str]:
    taken = {(tower.hull.x > table[0] / 2, tower.hull.y > table[1] / 2) for tower in towers}
    free = [name for name, corner in _QUARTERS.items() if corner not in taken]
    for pair in (list(_QUARTERS)[:2], list(_QUARTERS)[2:]):
        if set(pair) <= set(free):
            return pair
    raise ValueError(tr("corner zones need two opposite quarters that have no tower"))
