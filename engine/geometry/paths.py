"""Cheapest paths from one start, on a visibility graph that is built only as far as it is asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import heappop, heappush
from math import dist, hypot, inf
from typing import NamedTuple

from engine.geometry.course import Course
from engine.geometry.shapes import EPS, Point, Shape, grown
from engine.geometry.sweep import Path
from engine.geometry.waypoints import Waypoint, rim, waypoints, wedges


class Route(NamedTuple):
    path: Path
    cost: float


class Stop(NamedTuple):
    """A waypoint that has been reached, and the cheapest way to it."""

    waypoint: Waypoint
    path: Path
    cost: float


class Router:
    """Answers many questions about one base's paths; each reuses the search of those before."""

    def __init__(self, course: Course, ford_spacing: float = 1.0) -> None:
        self.course = course
        self.start = course.mover.centre
        self._ford_spacing = ford_spacing
        self._stops = [Stop(Waypoint(*self.start), (self.start,), 0.0)]
        self._open: dict[int, Waypoint] | None = None
        self._queue: list[tuple[float, int, int, bool]] = []  # cost, waypoint, from stop, cost is exact

    def to(self, goal: Point) -> Route | None:
        """The cheapest way to a point, if there is one within the horizon."""
        straight = dist(self.start, goal)
        if not straight <= self.course.horizon + EPS or not self.course.is_free(goal):
            return None
        direct = self.course.cost(self.start, goal)
        if direct <= straight + EPS:
            return Route((self.start, goal), direct)
        stops = self.stops(min(direct, self.course.horizon))
        return self._cheapest((stop, goal) for stop in stops)

    def explored(self) -> Router:
        """Finish the search. From then on the router never changes, so it can be shared."""
        self.stops(inf)
        return self

    def head_on(self, target: Shape, accept: Callable[[Point], bool]) -> Route | None:
        """The straight way into contact, if nothing bars or slows it. Needs no search."""
        course = self.course
        goal = _approach(grown(target, course.mover), course.mover.radius, self.start)
        if course.is_free(goal):
            cost = course.cost(self.start, goal)
            if cost <= min(dist(self.start, goal), course.horizon) + EPS and accept(goal):
                return Route((self.start, goal), cost)
        return None

    def to_contact(
        self, target: Shape, accept: Callable[[Point], bool], gaps: Sequence[float] = ()
    ) -> Route | None:
        """The cheapest way to an accepted point where the base touches the target, or is one of
        `gaps` from it."""
        course = self.course
        pad = course.mover.radius
        target = grown(target, course.mover)
        reach = course.horizon + pad + max(gaps, default=0.0) + 2 * EPS
        stops = [
            stop
            for stop in self.stops(course.horizon)
            if stop.cost + target.distance(*stop.path[-1]) <= reach
        ]
        if not stops:
            return None
        berths = [*rim(target, pad, 0.2), *wedges(target, course)]
        for apart in gaps:
            berths += [_approach(target, pad + apart, self.start), *rim(target, pad + apart, 0.4)]
        berths = [berth for berth in berths if course.is_free(berth)]
        legs = [(stop, berth) for stop in stops for berth in berths]
        legs += [(stop, _approach(target, pad, stop.path[-1])) for stop in stops]
        return self._cheapest(legs, cache(lambda point: course.is_free(point) and accept(point)))

    def stops(self, budget: float) -> list[Stop]:
        """The start and every waypoint that costs at most `budget`, with perhaps some more."""
        if self._open is None:
            self._open = dict(enumerate(waypoints(self.course, self._ford_spacing)))
            self._look_on(0, self._open)
        queue, remaining = self._queue, self._open
        while queue and queue[0][0] <= budget:
            cost, index, origin, exact = heappop(queue)
            if (waypoint := remaining.get(index)) is None:
                continue
            before = self._stops[origin]
            point = waypoint.x, waypoint.y
            if not exact:
                # A leg is queued at its straight length and only tested when it would be used.
                real = before.cost + self.course.cost(before.path[-1], point)
                if real > cost + EPS:
                    if real <= self.course.horizon:
                        heappush(queue, (real, index, origin, True))
                    continue
            del remaining[index]
            self._stops.append(Stop(waypoint, (*before.path, point), cost))
            self._look_on(len(self._stops) - 1, remaining)
        return self._stops

    def _look_on(self, origin: int, remaining: dict[int, Waypoint]) -> None:
        (x, y, back_x, back_y, on_x, on_y), _, cost = self._stops[origin]
        left = self.course.horizon - cost
        for index, (wx, wy, w_back_x, w_back_y, w_on_x, w_on_y) in remaining.items():
            dx, dy = wx - x, wy - y
            # A shortest path only grazes obstacles, so skip legs that point into either one.
            if (dx * back_y - dy * back_x) * (dx * on_y - dy * on_x) < -1e-9:
                continue
            size = hypot(dx, dy)
            grazes = (dx * w_back_y - dy * w_back_x) * (dx * w_on_y - dy * w_on_x) >= -1e-9
            if size <= left and (grazes or size < 1.0):
                heappush(self._queue, (cost + size, index, origin, False))

    def _cheapest(
        self, legs: Iterable[tuple[Stop, Point]], accept: Callable[[Point], bool] | None = None
    ) -> Route | None:
        best, route = self.course.horizon + EPS, None
        ranked = [(stop.cost + dist(stop.path[-1], goal), stop, goal) for stop, goal in legs]
        for least, stop, goal in sorted(ranked, key=lambda leg: leg[0]):
            if least >= best:
                break
            if accept and not accept(goal):
                continue
            cost = stop.cost + self.course.cost(stop.path[-1], goal)
            if cost < best and cost != inf:
                best, route = cost, Route((*stop.path, goal), cost)
        return route


def _approach(target: Shape, pad: float, origin: Point) -> Point:
    """The point of the target's outline, grown by `pad`, that is nearest to `origin`."""
    x, y = target.nearest_on_core(*origin)
    away = dist((x, y), origin)
    if away < EPS:
        return origin
    share = (target.radius + pad) / away
    return x + (origin[0] - x) * share, y + (origin[1] - y) * share
