"""Where a unit's bases stand, with what has been measured from there."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from math import fsum, hypot, inf

from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point, Shape, disc, gap, hull

_SERIALS = count()


def centre_of(shapes: Sequence[Shape]) -> Point:
    return fsum([shape.x for shape in shapes]) / len(shapes), fsum([shape.y for shape in shapes]) / len(
        shapes
    )


def gap_to(base: Shape, shapes: Sequence[Shape]) -> float:
    """From one base to the nearest of others."""
    best, x, y = inf, base.x, base.y
    for shape in shapes:
        if (least := hypot(shape.x - x, shape.y - y) - shape.reach - base.reach) < best:
            best = min(best, gap(base, shape)) if shape.faces or base.faces else least
    return best


class Footprint:
    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes, self._serial = shapes, next(_SERIALS)
        self._gaps: dict[int | Point, float] = {}

    @cached_property
    def ring(self) -> Shape:
        x, y = centre_of(self.shapes)
        return disc(x, y, max([hypot(shape.x - x, shape.y - y) + shape.reach for shape in self.shapes]))

    @cached_property
    def outline(self) -> Shape:
        """One convex shape that holds every base."""
        corners = hull(corner for shape in self.shapes for corner in shape.core)
        return Shape(corners, max(shape.radius for shape in self.shapes))

    def gap(self, other: Footprint) -> float:
        """The newer of the two keeps it, so that a unit that stands still gathers nothing."""
        new, old = (self, other) if self._serial > other._serial else (other, self)
        if (found := new._gaps.get(old._serial)) is None:
            # In one order whoever asks, so that even the rounding is the same after an undo.
            a, b = (self, other) if self.ring.centre < other.ring.centre else (other, self)
            found = new._gaps[old._serial] = a._measured(b)
        return found

    def _measured(self, other: Footprint) -> float:
        best, (x, y), radius = inf, other.ring.centre, other.ring.radius
        ranked = sorted([(hypot(s.x - x, s.y - y) - radius - s.reach, n) for n, s in enumerate(self.shapes)])
        for least, number in ranked:
            if least >= best:
                break
            best = min(best, gap_to(self.shapes[number], other.shapes))
        return best

    def away_from(self, point: Point) -> float:
        if (found := self._gaps.get(point)) is None:
            found = self._gaps[point] = gap_to(disc(*point, 0.0), self.shapes)
        return found


def footprint_of(state: Battle, unit: Unit) -> Footprint:
    """Its bases or, for passengers, their transport's hull."""
    memo = state.memo_of(state.units[unit.transport] if unit.transport else unit)
    key = "hull" if unit.transport else "bases"
    if (found := memo.get(key)) is None:
        # The transport may be a wreck that they have yet to leave.
        models = [state.models[f"{unit.transport}.1"]] if unit.transport else state.members(unit)
        found = memo[key] = Footprint([model.shape for model in models])
    return found
