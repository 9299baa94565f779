"""The places that a unit's models have taken so far, as a formation is drawn up."""

from __future__ import annotations

from collections.abc import Iterator
from math import cos, dist, sin, tau

from engine.geometry.shapes import Point, Shape, gap, overlaps

SPARE = 0.02
"""Inches kept in hand, so that rounding never tips a proposal over a limit."""
_RINGS = ((0.4, 6), (0.8, 8), (1.25, 10), (1.8, 12), (2.5, 12), (3.3, 14), (4.3, 14))
_AROUND = [
    (far * cos(tau * n / count + far), far * sin(tau * n / count + far))
    for far, count in _RINGS
    for n in range(count)
]


def around(point: Point) -> Iterator[Point]:
    """The point, then others farther and farther from it."""
    yield point
    for dx, dy in _AROUND:
        yield point[0] + dx, point[1] + dy


class Ranks:
    def __init__(self, coherency: float) -> None:
        self.bases: dict[str, Shape] = {}
        self._coherency = coherency - SPARE

    def is_taken(self, spot: Point, radius: float) -> bool:
        """Whether a base of at least this radius would overlap there. It is quick; False settles nothing."""
        radius -= SPARE / 10
        for other in self.bases.values():  # noqa: SIM110
            if dist(other.centre, spot) < radius + other.radius:
                return True
        return False

    def has_room(self, base: Shape) -> bool:
        centre, reach = base.centre, base.reach
        for other in self.bases.values():
            if dist(other.centre, centre) < reach + other.reach and overlaps(base, other):
                return False
        return True

    def is_near(self, base: Shape) -> bool:
        """Whether a base would be in coherency with those so far."""
        centre, reach = base.centre, base.reach + self._coherency
        for other in reversed(self.bases.values()):
            if dist(other.centre, centre) <= reach + other.reach and gap(base, other) <= self._coherency:
                return True
        return not self.bases
