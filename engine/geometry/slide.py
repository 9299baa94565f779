"""A dragged base slides off what it is pushed into. This only proposes; the rules check the result."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

import pymunk

from engine.geometry.settle import static_shape
from engine.geometry.shapes import Point, Shape, grown

_CLEARANCE = 1e-4
_PUSHES = 24


class Slider:
    """Finds free ground near the pointer for one base."""

    def __init__(self, mover: Shape, table: tuple[float, float], obstacles: Iterable[Shape]) -> None:
        west, south, east, north = mover.bounds
        self._low = mover.x - west, mover.y - south
        self._high = table[0] - east + mover.x, table[1] - north + mover.y
        self._space = pymunk.Space()
        for obstacle in obstacles:
            core, radius = grown(obstacle, mover).core, obstacle.radius + mover.radius
            self._space.add(static_shape(self._space, core, radius))

    def settle(self, point: Point, play: float) -> Point:
        """The point pushed clear of every obstacle, or unchanged if that takes more than `play` inches."""
        x, y = point
        for _ in range(_PUSHES):
            x, y = min(max(x, self._low[0]), self._high[0]), min(max(y, self._low[1]), self._high[1])
            hit = self._space.point_query_nearest((x, y), 0.0, pymunk.ShapeFilter())
            if hit is None or hit.distance >= 0:
                return (x, y) if dist((x, y), point) <= play else point
            x += hit.gradient.x * (_CLEARANCE - hit.distance)
            y += hit.gradient.y * (_CLEARANCE - hit.distance)
        return point
