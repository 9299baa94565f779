"""Random shapes, and the same shapes as shapely sees them."""

from random import Random

import shapely

from engine.geometry.bases import Base
from engine.geometry.shapes import Shape, hull

BASES = [Base.parse(text) for text in ("25", "40", "20 square", "25x50", "60x35 oval")]


def core(shape):
    return shapely.MultiPoint(shape.core).convex_hull


def apart(a, b):
    """The exact gap, where the cores do not meet."""
    return core(a).distance(core(b)) - a.radius - b.radius


def swept(shape, a, b):
    """The ground under a shape that goes straight from a to b."""
    return Shape(hull(shape.at(a).core + shape.at(b).core), shape.radius)


def clear(a, b, slack=2e-6):
    """Whether two shapes at most touch."""
    if a.radius + b.radius:
        return apart(a, b) >= -slack
    return not core(a).buffer(-slack).intersects(core(b))


def any_base(rng: Random, low=0.0, high=6.0):
    return rng.choice(BASES).at(rng.uniform(low, high), rng.uniform(low, high), rng.uniform(0, 360))


def any_rock(rng: Random, low=0.0, high=6.0):
    x, y = rng.uniform(low, high), rng.uniform(low, high)
    return Shape(hull((x + rng.uniform(-1.5, 1.5), y + rng.uniform(-1.5, 1.5)) for _ in range(6)))
