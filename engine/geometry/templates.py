"""Templates that are laid over bases: the flame's teardrop, and a disc in many places at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import atan2, degrees, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.geometry.shapes import EPS, Point, Shape, direction, disc, posed, within


def rim_toward(base: Shape, point: Point) -> Point:
    """Where the line from a base's centre to a point elsewhere leaves the base."""
    ux, uy = direction(base.centre, point)
    span = base.span(base.x, base.y, ux, uy, 0.0)
    assert span is not None
    return base.x + ux * span[1], base.y + uy * span[1]


def teardrop(tip: Point, toward: Point, length: float, width: float) -> tuple[Shape, Shape]:
    """A round head, and the triangle between the tip and its two tangents to the head."""
    radius, heading = width / 2, degrees(atan2(toward[1] - tip[1], toward[0] - tip[0]))
    neck = length - radius
    along, across = neck - radius**2 / neck, radius * sqrt(neck**2 - radius**2) / neck
    head, *corners = posed(((neck, 0.0), (0.0, 0.0), (along, -across), (along, across)), *tip, heading)
    return disc(*head, radius), Shape(tuple(corners))


def touches(template: Iterable[Shape], base: Shape) -> bool:
    return any(within(part, base, 0.0) for part in template)


def touched_counts(centres: NDArray[np.float64], radius: float, bases: Sequence[Shape]) -> NDArray[np.int64]:
    """How many of the bases a disc touches, for each row of `centres`."""
    counts = np.zeros(len(centres), dtype=np.int64)
    for base in bases:
        away = np.hypot(centres[:, 0] - base.x, centres[:, 1] - base.y)
        if base.faces:
            near, core = away <= radius + base.reach + EPS, shapely.MultiPoint(base.core).convex_hull
            away[near] = shapely.distance(core, shapely.points(centres[near]))
        counts += away <= radius + base.radius + EPS
    return counts
