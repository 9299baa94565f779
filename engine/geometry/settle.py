"""A crowd of bases pushes itself apart and off what it overlaps. This only proposes; the rules check it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import pymunk

from engine.geometry.shapes import Point, Shape

_STEPS = 6
_ELBOW_ROOM = 0.04


class Crowd:
    def __init__(self, radii: Sequence[float], obstacles: Iterable[Shape]) -> None:
        space = self._space = pymunk.Space()
        space.collision_slop, space.collision_bias, space.damping = 0.0, 0.2, 0.0
        for obstacle in obstacles:
            space.add(static_shape(space, obstacle.core, obstacle.radius))
        self._bodies = [pymunk.Body(1, float("inf")) for _ in radii]
        for body, radius in zip(self._bodies, radii, strict=True):
            space.add(body, pymunk.Circle(body, radius + _ELBOW_ROOM))

    def settle(self, wishes: Sequence[Point]) -> list[Point]:
        for body, wish in zip(self._bodies, wishes, strict=True):
            body.position = wish
        for _ in range(_STEPS):
            self._space.step(1)
        return [(body.position.x, body.position.y) for body in self._bodies]


def static_shape(space: pymunk.Space, core: tuple[Point, ...], radius: float) -> pymunk.Shape:
    if len(core) == 1:
        return pymunk.Circle(space.static_body, radius, core[0])
    if len(core) == 2:
        return pymunk.Segment(space.static_body, core[0], core[1], radius)
    return pymunk.Poly(space.static_body, core, radius=radius)
