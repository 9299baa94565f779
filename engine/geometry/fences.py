"""Lines of sight that one blocker plainly cuts. The full search is slow to say no."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import dist, hypot

from engine.geometry.shapes import EPS, Point, Shape, direction

_LONGEST = 12


class Fences:
    """The longest diagonals of the largest blockers. Whatever crosses one passes through its blocker."""

    def __init__(self, blockers: Sequence[Shape]) -> None:
        chords = sorted((pair for shape in blockers for pair in _diagonals(shape)), key=lambda ab: -dist(*ab))
        self._fences = [(*a, *direction(a, b), dist(a, b)) for a, b in chords[:_LONGEST]]

    def cut(self, a: Shape, b: Shape) -> bool:
        """Whether one stands right across every line between two shapes."""
        reach = (a.reach if a.reach > b.reach else b.reach) + 2 * EPS
        (ax, ay), (bx, by) = a.centre, b.centre
        for x, y, ux, uy, length in self._fences:
            one, other = (ay - y) * ux - (ax - x) * uy, (by - y) * ux - (bx - x) * uy
            if (one > reach and other < -reach) or (one < -reach and other > reach):
                share = one / (one - other)
                crossing = (ax + (bx - ax) * share - x) * ux + (ay + (by - ay) * share - y) * uy
                margin = reach * hypot(bx - ax, by - ay) / abs(one - other)
                if margin < crossing < length - margin:
                    return True
        return False


def _diagonals(shape: Shape) -> list[tuple[Point, Point]]:
    return sorted(combinations(shape.core, 2), key=lambda pair: -dist(*pair))[:2]
