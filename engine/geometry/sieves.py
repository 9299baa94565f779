"""Picking out the few shapes that matter, on a table that has hundreds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import dist

import numpy as np
from numpy.typing import NDArray

from engine.geometry.caching import cached_property
from engine.geometry.shapes import EPS, Point, Shape

_FEW = 120
"""Up to so many, a plain loop is quicker than numpy."""


class ManyShapes(tuple[Shape, ...]):
    """Shapes that numpy sifts by their bounding circles, so a search may give some that do not match."""

    @cached_property
    def _circles(self) -> NDArray[np.float64]:
        return np.array([(shape.x, shape.y, shape.reach + EPS) for shape in self]).T.copy()

    def near(self, point: Point, margin: float) -> list[Shape]:
        xs, ys, reaches = self._circles
        return self._where(np.hypot(xs - point[0], ys - point[1]) <= reaches + margin)

    def along(self, a: Point, b: Point, margin: float) -> list[Shape]:
        if not (size := dist(a, b)):
            return self.near(a, margin)
        xs, ys, reaches = self._circles
        ux, uy = (b[0] - a[0]) / size, (b[1] - a[1]) / size
        dx, dy, reaches = xs - (a[0] + b[0]) / 2, ys - (a[1] + b[1]) / 2, reaches + margin
        return self._where(
            (abs(dx * uy - dy * ux) <= reaches) & (abs(dx * ux + dy * uy) <= size / 2 + reaches)
        )

    def _where(self, kept: NDArray[np.bool_]) -> list[Shape]:
        return [self[number] for number in kept.nonzero()[0].tolist()]


def with_sieve(shapes: Sequence[Shape]) -> Sequence[Shape]:
    return ManyShapes(shapes) if len(shapes) > _FEW else shapes


def near(shapes: Iterable[Shape], point: Point, margin: float) -> Iterable[Shape]:
    return shapes.near(point, margin) if type(shapes) is ManyShapes else shapes
