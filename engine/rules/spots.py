"""The ground that a place stands for: one spot, or several."""

from __future__ import annotations

from math import cos, sin, tau

import shapely
from msgspec import Struct

from engine.geometry.areas import Area
from engine.geometry.caching import cached_property
from engine.geometry.regions import footprint
from engine.geometry.shapes import EPS, Point, Shape, at_most, disc, gap, sticks_out, within


class Round:
    """A point, a disc, a line or a base, measured exactly. It answers what an `Area` does."""

    def __init__(self, shape: Shape) -> None:
        self.hull, self.parts = shape, (shape,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Round) and self.hull == other.hull

    def __hash__(self) -> int:
        return hash(self.hull)

    @cached_property
    def polygon(self) -> shapely.Polygon:
        """For drawing and for bots. A point or a line is given a little width."""
        found = footprint(self.hull, 0.0 if self.hull.radius else 0.01)
        assert isinstance(found, shapely.Polygon)
        return found

    @property
    def outline(self) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in self.polygon.exterior.coords[:-1])

    def gap(self, shape: Shape) -> float:
        return gap(self.hull, shape)

    def within(self, shape: Shape, distance: float) -> bool:
        return within(self.hull, shape, distance)

    near = within

    def overlaps(self, shape: Shape) -> bool:
        return self.gap(shape) < -EPS

    def overhang(self, shape: Shape) -> float:
        return sticks_out(self.hull, shape)

    def holds(self, shape: Shape) -> bool:
        return self.overhang(shape) <= EPS


Ground = Area | Round


class Spot(Struct, frozen=True):
    """`number` tells it from the others of its place. For terrain, `piece` is its number on the board."""

    number: int
    ground: Ground
    piece: int | None = None

    @property
    def centre(self) -> Point:
        return self.ground.hull.centre


def reaches(ground: Ground, base: Shape, distance: float = 0.0, wholly: bool = False) -> bool:
    """Whether a base, or with `wholly` all of it, is within a distance of some ground."""
    if not wholly:
        return ground.within(base, distance)
    return at_most(farthest(ground, base), distance) if distance else ground.holds(base)


def farthest(ground: Ground, base: Shape) -> float:
    """How far from the ground the farthest part of a base is."""
    return max([ground.gap(disc(x, y, 0.0)) for x, y in base.core]) + base.radius


def clock(hour: int) -> Point:
    """A direction as on a clock that lies on the table, with 12 to the north."""
    return sin(tau * hour / 12), cos(tau * hour / 12)
