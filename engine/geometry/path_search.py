"""The cheapest path to one goal. The search heads for it, and looks only at obstacles that it runs into."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count, repeat
from math import dist, inf

from engine.geometry.cordons import is_cordoned
from engine.geometry.course import Course
from engine.geometry.paths import Route, Stop, legs_from
from engine.geometry.shapes import EPS, Point, Shape, disc, grown
from engine.geometry.sieves import near
from engine.geometry.waypoints import Waypoint, corners, open_ground, rim, shores, squeeze, wedges

_BERTHS_APART = 0.2
_FORDS_APART = 1.0
_GRAZE = 0.05
_BEFORE_DOUBT, _A_CROWD = 20, 20
"""After trying so many legs, a search asks whether there can be a way at all. Among so many solids there is
often none, and it asks at once."""


def to_contact(
    course: Course, target: Shape, accept: Callable[[Point], bool], gaps: Sequence[float] = ()
) -> Route | None:
    """The cheapest way to an accepted point where the base touches the target or is one of `gaps` off."""
    start, pad, target = course.mover.centre, course.mover.radius, grown(target, course.mover)
    nearest = _approach(target, pad, start)
    cost = inf if gaps else course.cost(start, nearest)
    is_straight = cost <= min(dist(start, nearest), course.horizon) + EPS
    if is_straight and course.is_free(nearest) and accept(nearest):
        return Route((start, nearest), cost)
    out = pad + max(gaps, default=0.0)
    beside = course.toward(target.widened(out), around=True)
    berths = [*rim(target, pad, _BERTHS_APART), *wedges(target, beside)]
    for apart in gaps:
        berths += [_approach(target, pad + apart, start), *rim(target, pad + apart, 2 * _BERTHS_APART)]
    if not (berths := beside.free_of(berths)):
        return None

    is_open = beside.is_free(nearest)

    def ends(origin: Point) -> list[Point]:
        closest = _approach(target, pad, origin)
        found = [closest, *berths] if beside.is_free(closest) else berths
        if target.faces or gaps or origin == start:  # from the start, the target is yet to be met
            return found
        # A berth on the far side of a round target cannot be walked to straight.
        (x, y), (cx, cy) = origin, target.centre
        return [(bx, by) for bx, by in found if (bx - cx) * (x - bx) + (by - cy) * (y - by) > -_GRAZE]

    def to_go(point: Point) -> float:
        least = (
            target.distance(*point) if target.faces else dist(point, target.centre) - target.radius
        ) - out
        return least if is_open else max(least, min(map(dist, berths, repeat(point))) - _BERTHS_APART)

    if to_go(start) > course.horizon + EPS:
        return None
    course = course.toward(goal := target.widened(out))
    is_hopeless = partial(is_cordoned, course, goal, [nearest, *berths] if is_open else berths)
    return _Search(course, goal, ends, to_go).run(accept, is_hopeless)


def to_point(course: Course, goal: Point) -> Route | None:
    """The cheapest way to a point, if there is one within the horizon."""
    if not course.is_free(goal):
        return None
    course = course.toward(spot := disc(*goal, 0.0))
    search = _Search(course, spot, lambda _: [goal], partial(dist, goal))
    return search.run(lambda _: True, partial(is_cordoned, course, spot, [goal]))


class _Search:
    """A*. A leg is queued at its straight length and tested only when it would be used; whatever
    is then found in its way adds its own waypoints. `to_go` must never be too much. It gives up when
    the course's patience runs out."""

    def __init__(
        self,
        course: Course,
        goal: Shape,
        ends: Callable[[Point], list[Point]],
        to_go: Callable[[Point], float],
    ) -> None:
        self._course, self._goal, self._ends, self._to_go = course, goal, ends, to_go
        self._limit = course.horizon + EPS
        self._stops: list[Stop] = []
        self._met: set[int] = set()
        self._known: set[Waypoint] = set()
        self._open: dict[Waypoint, float | None] = {}
        """The waypoints not yet reached. How far is to go from each is worked out when a leg leads to it."""
        self._order = count()
        # The least in all, a tie-break, the cost so far, from where, to where, and whether it is tested.
        self._queue: list[tuple[float, int, float, Stop, Waypoint | Point, bool]] = []

    def run(self, accept: Callable[[Point], bool], is_hopeless: Callable[[], bool]) -> Route | None:
        course, queue = self._course, self._queue
        self._reach(Stop(open_ground(*course.mover.centre), (course.mover.centre,), 0.0))
        refused: set[Point] = set()
        patience = course.patience
        doubt = patience - (_BEFORE_DOUBT if len(course.solids) < _A_CROWD else 1)
        while queue and patience:
            least, _, cost, before, end, tested = heappop(queue)
            bend = end if len(end) == 6 else None
            if bend not in self._open if bend else end in refused:
                continue
            origin, point = before.path[-1], end[:2]
            if not tested:
                if (patience := patience - 1) == doubt and is_hopeless():
                    return None
                if bend and not course.is_free(point):
                    del self._open[bend]
                    self._meet(course.solids_at(point))
                    continue
                if barrier := course.barrier(origin, point):
                    if id(barrier) not in self._met:
                        self._meet((barrier,))
                    continue
                if (extra := before.cost + course.going(origin, point) - cost) > EPS:
                    self._meet(course.hindrances(origin, point))
                    cost, least = cost + extra, least + extra
                    if least <= self._limit:
                        heappush(queue, (least, next(self._order), cost, before, end, True))
                    continue
            if bend:
                del self._open[bend]
                self._reach(Stop(bend, (*before.path, point), cost))
            elif accept(point):
                return Route((*before.path, point), cost)
            else:
                refused.add(point)
        return None

    def _reach(self, stop: Stop) -> None:
        self._stops.append(stop)
        origin = stop.path[-1]
        so_far, queue, order = stop.cost, self._queue, self._order
        for end in self._ends(origin):
            if (cost := so_far + dist(origin, end)) <= self._limit:
                heappush(queue, (cost, next(order), cost, stop, end, False))
        self._look_on((stop,), self._open)

    def _look_on(self, stops: Iterable[Stop], waypoints: Iterable[Waypoint]) -> None:
        opened, limit, queue, order = self._open, self._limit, self._queue, self._order
        for stop in stops:
            for waypoint, cost in legs_from(stop, waypoints):
                if (to_go := opened[waypoint]) is None:
                    to_go = opened[waypoint] = self._to_go(waypoint[:2])
                if (least := cost + to_go) <= limit:
                    heappush(queue, (least, next(order), cost, stop, waypoint, False))

    def _meet(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if id(shape) not in self._met:
                self._met.add(id(shape))
                if found := self._opened(self._bends_at(shape)):
                    self._look_on(self._stops, found)

    def _opened(self, waypoints: Iterable[Waypoint]) -> list[Waypoint]:
        """Take in those that are neither known nor too far out of the way."""
        start, end, found = self._course.mover.centre, self._goal.centre, []
        most = self._limit + self._goal.reach + EPS
        for waypoint in waypoints:
            point = waypoint[:2]
            if dist(start, point) + dist(point, end) <= most and waypoint not in self._known:
                self._known.add(waypoint)
                self._open[waypoint] = None
                found.append(waypoint)
        return found

    def _bends_at(self, shape: Shape) -> list[Waypoint]:
        course, pad = self._course, self._course.mover.radius
        if shape.faces and id(shape) in map(id, course.slow):
            return [w for w in shores(shape, pad, _FORDS_APART) if not course.is_deep_in_slow_ground(w[:2])]
        found = corners(shape, pad)
        centre, reach = shape.centre, shape.reach + 2 * pad
        for other in near(course.solids, centre, 1.2 * reach):
            if dist(centre, other.centre) < 1.1 * (reach + other.reach) and other is not shape:
                found += squeeze(shape, other, pad)
        return found


def _approach(target: Shape, pad: float, origin: Point) -> Point:
    """The point of the target's outline, grown by `pad`, that is nearest to `origin`."""
    x, y = target.nearest_on_core(*origin)
    away = dist((x, y), origin)
    if away < EPS:
        return origin
    share = (target.radius + pad) / away
    return x + (origin[0] - x) * share, y + (origin[1] - y) * share
