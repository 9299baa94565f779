"""A dragged base slides off obstacles, and a crowd pushes itself apart. The rules check both."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import dist

import pymunk

from engine.geometry.shapes import Point, Shape, grown

_STEPS = 6
_ELBOW_ROOM = 0.04


class Crowd:
    def __init__(self, radii: Sequence[float], obstacles: Iterable[Shape]) -> None:
        space = self._space = pymunk.Space()
        space.collision_slop, space.collision_bias, space.damping = 0.0, 0.2, 0.0
        for obstacle in obstacles:
            space.add(_static_shape(space, obstacle.core, obstacle.radius))
        self._bodies = [pymunk.Body(1, float("inf")) for _ in radii]
        for body, radius in zip(self._bodies, radii, strict=True):
            space.add(body, pymunk.Circle(body, radius + _ELBOW_ROOM))

    def settle(self, wishes: Sequence[Point]) -> list[Point]:
        for body, wish in zip(self._bodies, wishes, strict=True):
            body.position = wish
        for _ in range(_STEPS):
            self._space.step(1)
        return [(body.position.x, body.position.y) for body in self._bodies]


def _static_shape(space: pymunk.Space, core: tuple[Point, ...], radius: float) -> pymunk.Shape:
    if len(core) == 1:
        return pymunk.Circle(space.static_body, radius, core[0])
    if len(core) == 2:
        return pymunk.Segment(space.static_body, core[0], core[1], radius)
    return pymunk.Poly(space.static_body, core, radius=radius)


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
            self._space.add(_static_shape(self._space, core, radius))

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
