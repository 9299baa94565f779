"""The six deployment maps: each side's zone, its own edge, and which way it faces.

Red has the south, the west or the south-west, and Blue lies opposite.
"""

from __future__ import annotations

from functools import lru_cache
from math import atan2, cos, degrees, hypot, pi, sin
from typing import Literal, NamedTuple

import shapely

from engine.core.decisions import Refusal, refuse
from engine.core.state import Side
from engine.geometry.areas import Area
from engine.geometry.shapes import EPS, Point, Shape, more_than

MapName = Literal["long_edges", "short_edges", "corners", "quarters", "short_wedges", "long_wedges"]
HEADINGS: dict[str, Point] = {"south": (0, -1), "west": (-1, 0), "north": (0, 1), "east": (1, 0)}
"""The way to each edge."""
_EDGES = tuple(HEADINGS)
_SHOULDER = 0.4
"""How deep a wedge is at its ends, as a share of its depth at the tip."""
_ARC = 12
_NARROWEST = 1.0


class Map(NamedTuple):
    """Zones along the long edges are `deep` inches deep. The others keep clear of the line between the
    sides, or of the centre. The long edges are the south and the north, whatever the table's shape."""

    name: MapName
    size: tuple[float, float]
    deep: float
    from_line: float
    from_centre: float

    @property
    def centre(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    @property
    def is_diagonal(self) -> bool:
        return self.name in ("corners", "quarters")

    @property
    def axis(self) -> Point:
        """The way from Red to Blue."""
        width, depth = self.size
        if self.is_diagonal:
            return depth / hypot(width, depth), width / hypot(width, depth)
        return (1.0, 0.0) if self.name in ("short_edges", "short_wedges") else (0.0, 1.0)

    def facing(self, side: Side) -> float:
        return round(degrees(atan2(self.axis[1], self.axis[0])) + 180 * (side != "red"), 1)

    def own_edge(self, side: Side) -> str:
        """Of the two that meet in a corner, the longer."""
        return _EDGES[(self.axis[0] > self.axis[1]) + 2 * (side != "red")]

    def home_corner(self, side: Side) -> Point:
        """One end of its own edge."""
        edge = self.own_edge(side)
        return self.size[0] * (edge == "east"), self.size[1] * (edge == "north")

    def flanks(self, side: Side) -> tuple[str, str]:
        return ("west", "east") if self.own_edge(side) in ("south", "north") else ("south", "north")

    def gap_to_edge(self, edge: str, base: Shape) -> float:
        (width, depth), (west, south, east, north) = self.size, base.bounds
        return {"west": west, "south": south, "east": width - east, "north": depth - north}[edge]

    # The zones

    @property
    def has_room(self) -> bool:
        """Whether the table is large enough for there to be zones."""
        (x, y), line, hub = self.centre, self.from_line + _NARROWEST, self.from_centre + _NARROWEST
        return {
            "long_edges": self.deep < y,
            "short_edges": line <= x,
            "corners": line <= self.along(self.centre),
            "quarters": hub <= min(x, y),
            "short_wedges": hub <= x,
            "long_wedges": hub <= y,
        }[self.name]

    def outline(self, side: Side) -> tuple[Point, ...]:
        width, depth = self.size
        if self.name == "long_edges":
            south, north = (0.0, self.deep) if side == "red" else (depth - self.deep, depth)
            return (0.0, south), (width, south), (width, north), (0.0, north)
        return tuple((x, y) if side == "red" else (width - x, depth - y) for x, y in self._reds())

    def _reds(self) -> list[Point]:
        (width, depth), (x, y), hub = self.size, self.centre, self.from_centre
        if self.name == "short_edges":
            return [(0.0, 0.0), (x - self.from_line, 0.0), (x - self.from_line, depth), (0.0, depth)]
        if self.name == "corners":
            share = 1 - self.from_line / self.along(self.centre)
            return [(0.0, 0.0), (width * share, 0.0), (0.0, depth * share)]
        if self.name == "quarters":
            angles = (pi / 2 * n / _ARC for n in range(_ARC + 1))
            return [(0.0, 0.0), (x, 0.0), *((x - hub * sin(a), y - hub * cos(a)) for a in angles), (0.0, y)]
        if self.name == "short_wedges":
            end = _SHOULDER * (x - hub)
            return [(0.0, 0.0), (end, 0.0), (x - hub, y), (end, depth), (0.0, depth)]
        end = _SHOULDER * (y - hub)
        return [(0.0, 0.0), (width, 0.0), (width, end), (x, y - hub), (0.0, end)]

    def zone(self, side: Side) -> Area:
        return _zone(self, side)

    def check(self, side: Side, base: Shape) -> Refusal | None:
        """Why a base cannot deploy there. The circle is measured, as its outline has corners."""
        if self.name != "long_edges":
            if self.name in ("short_edges", "corners"):
                middle, way = self.along(self.centre), 1 if side == "red" else -1
                away = min(way * (middle - self.along(point)) for point in base.core) - base.radius
                limit = self.from_line
                template = "{measured} from the middle line; models deploy more than {limit} from it."
            else:
                away, limit = base.distance(*self.centre), self.from_centre
                template = "{measured} from the centre; models deploy more than {limit} from it."
            if away >= 0 and not more_than(away, limit):
                return refuse("mission", template, away, limit)
        zone = self.zone(side)
        if self.name == "quarters":
            zone = self._replace(from_centre=0.0).zone(side)
        if (over := zone.overhang(base)) > EPS:
            return refuse("mission", "A base is {excess} outside your zone.", over)
        return None

    # The table as the sides face each other across it

    def along(self, point: Point) -> float:
        """How far toward Blue."""
        return point[0] * self.axis[0] + point[1] * self.axis[1]

    @property
    def _across(self) -> Point:
        return (self.axis[1], -self.axis[0]) if self.axis[1] else (0.0, 1.0)

    def lane(self, point: Point) -> float:
        """How far to the side."""
        return point[0] * self._across[0] + point[1] * self._across[1]

    def ahead(self, side: Side, point: Point) -> float:
        """How far from the side's own end of the table."""
        return self.along(point) if side == "red" else self.along(self.size) - self.along(point)

    def point(self, side: Side, lane: float, ahead: float) -> Point:
        along = ahead if side == "red" else self.along(self.size) - ahead
        return lane * self._across[0] + along * self.axis[0], lane * self._across[1] + along * self.axis[1]

    def lanes(self, side: Side) -> tuple[float, float]:
        """The first and the last in which the zone has some depth."""
        found = [self.lane(corner) for corner in self.outline(side)]
        thin = (max(found) - min(found)) / 5 * self.is_diagonal
        return min(found) + thin, max(found) - thin

    def span(self, side: Side, lane: float) -> tuple[float, float]:
        """How far ahead the zone begins and ends in a lane, or in the nearest one that it has."""
        if self.name == "long_edges":
            return 0.0, self.deep
        first, last = self.lanes(side)
        lane = min(max(lane, first + 0.01), last - 0.01)
        line = shapely.LineString([self.point(side, lane, ahead) for ahead in (-1, self.along(self.size))])
        ends = shapely.get_coordinates(line.intersection(self.zone(side).polygon)).tolist()
        found = [self.ahead(side, (x, y)) for x, y in ends]
        return min(found), max(found)


@lru_cache(maxsize=64)
def _zone(map_: Map, side: Side) -> Area:
    return Area(map_.outline(side))
