"""The table as one base meets it: obstacles grown by the base, so that the base is a point."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, inf

from engine.geometry.areas import Area
from engine.geometry.shapes import EPS, Point, Shape, direction, disc, grown, sticks_out
from engine.geometry.sieves import near, with_sieve
from engine.geometry.sweep import along, in_the_way, leg_spans, merged

_EFFORT, _PLAIN_LEG, _ROUGH_LEG, _FEWEST_LEGS = 200_000, 20, 4, 150
"""What a search may spend, and what a leg costs by itself and for each part of rough ground, where a solid
counts for 1. It comes to about a tenth of a second."""
_SHALLOW = 0.01


class Course:
    """What each straight leg costs one base at one facing.

    `solids` cannot be crossed. Each inch over `slow` ground costs `slow_extra` more, and stepping
    onto one of the `hurdles` costs `hurdle_cost`. Only things within `horizon` of the mover are kept.
    The base goes no farther out of the disc `inside` than it already is.
    """

    def __init__(
        self,
        mover: Shape,
        table: tuple[float, float],
        solids: Iterable[Shape],
        *,
        slow: Iterable[Area] = (),
        slow_extra: float = 0.0,
        hurdles: Iterable[Area] = (),
        hurdle_cost: float = 0.0,
        horizon: float = inf,
        inside: Shape | None = None,
    ) -> None:
        self.mover = mover
        self.horizon = horizon
        self.solids = self._in_range(solids)
        self.slow = self._in_range([part for area in slow for part in area.parts]) if slow else ()
        self.hurdles = [parts for area in hurdles if (parts := self._in_range(area.parts))]
        self._fences = with_sieve([part for parts in self.hurdles for part in parts]) if self.hurdles else ()
        self._rough = with_sieve([*self.slow, *self._fences]) if self._fences else self.slow
        self.slow_extra = slow_extra
        self.hurdle_cost = hurdle_cost
        self._margin = mover.radius - EPS
        west, south, east, north = mover.bounds
        self.limits = (mover.x - west, mover.y - south, table[0] - east + mover.x, table[1] - north + mover.y)
        self._rounds = _rounds(mover, inside) if inside else []

    @property
    def patience(self) -> int:
        """How many legs a search may try. Each is slower on a crowded table, so there it may try fewer."""
        return max(_FEWEST_LEGS, _EFFORT // (_PLAIN_LEG + len(self.solids) + _ROUGH_LEG * len(self._rough)))

    def _in_range(self, shapes: Iterable[Shape]) -> Sequence[Shape]:
        mover = self.mover
        centre, reach = mover.centre, mover.reach + self.horizon
        kept = [shape for shape in shapes if dist(shape.centre, centre) - shape.reach < reach]
        return with_sieve([grown(shape, mover) for shape in kept] if mover.faces else kept)

    def starting_at(self, point: Point) -> Course:
        """The same course for a like base that stands near by."""
        course = self._copy()
        course.mover = self.mover.at(point)
        return course

    def toward(self, goal: Shape, *, around: bool = False) -> Course:
        """The same course, less the solids that no way to the goal passes or, with `around`, that a base
        centred in the goal cannot touch."""
        start, end, pad = self.mover.centre, goal.centre, self.mover.radius + 2 * EPS
        course = self._copy()
        if around:
            kept = [s for s in self.solids if dist(s.centre, end) <= s.reach + pad + goal.reach]
        else:
            most = self.horizon + goal.reach + 2 * pad
            kept = [
                s for s in self.solids if dist(start, s.centre) + dist(s.centre, end) - 2 * s.reach <= most
            ]
        course.solids = with_sieve(kept)
        return course

    def _copy(self) -> Course:
        """Written out, as a copy by way of `__dict__` is slower to use, and so is its original."""
        course = object.__new__(type(self))
        course.mover, course.horizon, course.solids = self.mover, self.horizon, self.solids
        course.slow, course.hurdles = self.slow, self.hurdles
        course._fences, course._rough = self._fences, self._rough
        course.slow_extra, course.hurdle_cost = self.slow_extra, self.hurdle_cost
        course._margin, course.limits, course._rounds = self._margin, self.limits, self._rounds
        return course

    def is_on_table(self, point: Point) -> bool:
        west, south, east, north = self.limits
        return west - EPS <= point[0] <= east + EPS and south - EPS <= point[1] <= north + EPS

    def is_free(self, point: Point) -> bool:
        """Whether the base, centred there, is on the table and overlaps nothing solid."""
        x, y = point
        west, south, east, north = self.limits
        if not (west - EPS <= x <= east + EPS and south - EPS <= y <= north + EPS):
            return False
        for ring in self._rounds:
            if ring.distance(x, y) > EPS:
                return False
        return not self.solids_at(point)

    def free_of(self, points: list[Point]) -> list[Point]:
        """The points that are free. For many, this is quicker than `is_free`."""
        west, south, east, north = self.limits
        west, south, east, north = west - EPS, south - EPS, east + EPS, north + EPS
        margin = self._margin
        for solid in self.solids:
            centre, far = solid.centre, solid.reach + margin
            points = [
                p for p in points if dist(centre, p) >= far or (solid.faces and solid.distance(*p) >= margin)
            ]
        for ring in self._rounds:
            points = [point for point in points if ring.distance(*point) <= EPS]
        return [point for point in points if west <= point[0] <= east and south <= point[1] <= north]

    def solids_at(self, point: Point) -> list[Shape]:
        """What the base would overlap there."""
        (x, y), margin, found = point, self._margin, []
        west, south, east, north = x - margin, y - margin, x + margin, y + margin
        for solid in near(self.solids, point, margin):
            if solid.west > east or solid.east < west or solid.south > north or solid.north < south:
                continue
            if (solid.distance(x, y) if solid.faces else dist(solid.centre, point) - solid.radius) < margin:
                found.append(solid)
        return found

    def is_deep_in_slow_ground(self, point: Point) -> bool:
        """Whether the going is the same all round a point, so that no path gains by turning there."""
        deep = self._margin - _SHALLOW
        return any(
            dist(part.centre, point) < part.reach + deep and part.distance(*point) < deep
            for part in near(self.slow, point, deep)
        )

    def cost(self, a: Point, b: Point) -> float:
        """The cost of going straight from a to b; infinite if something solid is in the way."""
        return inf if in_the_way(self.solids, a, b, self._margin) else self.going(a, b)

    def is_clear(self, a: Point, b: Point) -> bool:
        """Whether nothing bars or slows the way from a to b."""
        return not (
            in_the_way(self.solids, a, b, self._margin) or in_the_way(self._rough, a, b, self._margin)
        )

    def barrier(self, a: Point, b: Point) -> Shape | None:
        """Something solid between a and b."""
        return in_the_way(self.solids, a, b, self._margin)

    def hindrances(self, a: Point, b: Point) -> list[Shape]:
        """The slow ground and hurdles between a and b."""
        passed = along(self._rough, a, b, self._margin)
        return [part for part in passed if in_the_way((part,), a, b, self._margin)]

    def going(self, a: Point, b: Point) -> float:
        """The cost of going straight from a to b, solids aside."""
        size = cost = dist(a, b)
        if self.slow and (spans := leg_spans(self.slow, a, b, self._margin)):
            for start, end in merged(spans) if len(spans) > 1 else spans:
                cost += ((end if end < size else size) - (start if start > 0 else 0.0)) * self.slow_extra
        for parts in self.hurdles if self._fences and in_the_way(self._fences, a, b, self._margin) else ():
            if spans := leg_spans(parts, a, b, self._margin):
                cost += self.hurdle_cost * sum(start >= 0 for start, _ in merged(spans))
        return cost

    def stride(self, a: Point, direction: Point, budget: float, most: float = inf) -> float:
        """How far the base gets from a along a unit vector, for at most `budget` and `most` inches."""
        west, south, east, north = self.limits
        (x, y), (ux, uy), far = a, direction, budget if budget < most else most
        if not -1e-9 <= ux <= 1e-9 and (room := ((east if ux > 0 else west) - x) / ux) < far:
            far = room
        if not -1e-9 <= uy <= 1e-9 and (room := ((north if uy > 0 else south) - y) / uy) < far:
            far = room
        for ring in self._rounds:
            span = ring.span(*a, *direction, EPS / 2)
            far = min(far, span[1] if span else 0.0)
        if far <= 0:
            return 0.0
        b = x + ux * far, y + uy * far
        for start, _ in leg_spans(self.solids, a, b, self._margin):
            if start - 2 * EPS < far:
                far = start - 2 * EPS
        if self._rough and far > 0 and (afforded := self._afforded(a, b, budget)) < far:
            far = afforded
        return far if far > 0 else 0.0

    def _afforded(self, a: Point, b: Point, budget: float) -> float:
        """How far from a toward b the budget lasts, solids aside."""
        if not in_the_way(self._rough, a, b, self._margin):
            return budget
        marks: list[tuple[float, float, float]] = []  # where, change in the cost of an inch, toll
        for start, end in merged(leg_spans(self.slow, a, b, self._margin)):
            marks += [(max(start, 0.0), self.slow_extra, 0.0), (end, -self.slow_extra, 0.0)]
        for parts in self.hurdles:
            spans = merged(leg_spans(parts, a, b, self._margin))
            marks += [(start, 0.0, self.hurdle_cost) for start, _ in spans if start >= 0]
        done, rate = 0.0, 1.0
        for where, change, toll in sorted(marks):
            if (where - done) * rate >= budget:
                break
            budget -= (where - done) * rate + toll
            done, rate = where, rate + change
            if budget < 0:
                return done - 2 * EPS
        return done + budget / rate

    def afforded(self, path: Sequence[Point], budget: float) -> float:
        """How many inches of a path the base gets along, before the budget ends or something stops it."""
        done = 0.0
        for a, b in pairwise(path):
            if dist(a, b) > budget or (cost := self.cost(a, b)) > budget:
                return done + min(dist(a, b), self.stride(a, direction(a, b), budget))
            budget -= cost
            done += dist(a, b)
        return done


def _rounds(mover: Shape, inside: Shape) -> list[Shape]:
    """The discs that the base's centre must stay in: one for each corner of its core."""
    radius = inside.radius - mover.radius + max(0.0, sticks_out(inside, mover))
    return [disc(inside.x - x + mover.x, inside.y - y + mover.y, radius) for x, y in mover.core]
