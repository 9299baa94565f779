"""Cheapest paths from one start, on a visibility graph that is built only as far as it is asked."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from math import dist, hypot, inf
from typing import NamedTuple

from msgspec import Struct

from engine.geometry.course import Course
from engine.geometry.shapes import EPS, Point
from engine.geometry.sweep import Path
from engine.geometry.waypoints import Waypoint, open_ground, waypoints


class Route(NamedTuple):
    path: Path
    cost: float


class Stop(Struct, frozen=True):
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
        self._stops = [Stop(open_ground(*self.start), (self.start,), 0.0)]
        self._open: dict[Waypoint, int] | None = None
        self._patience = course.patience
        # The cost, a tie-break, from which stop, whether the cost is exact, and to where.
        self._queue: list[tuple[float, int, int, bool, Waypoint]] = []

    def to(self, goal: Point) -> Route | None:
        """The cheapest way to a point, if there is one within the horizon."""
        straight = dist(self.start, goal)
        if not straight <= self.course.horizon + EPS or not self.course.is_free(goal):
            return None
        direct = self.course.cost(self.start, goal)
        if direct <= straight + EPS:
            return Route((self.start, goal), direct)
        stops = self.stops(min(direct, self.course.horizon))
        return self._cheapest(stops, goal)

    def stops(self, budget: float) -> list[Stop]:
        """The start and every waypoint that costs at most `budget`, with perhaps some more.

        When the course's patience runs out, the dearest are missing.
        """
        if self._open is None:
            self._open = {each: n for n, each in enumerate(waypoints(self.course, self._ford_spacing))}
            self._look_on(0, self._open)
        queue, remaining = self._queue, self._open
        while queue and queue[0][0] <= budget and self._patience:
            cost, index, origin, exact, waypoint = heappop(queue)
            if waypoint not in remaining:
                continue
            before = self._stops[origin]
            point = waypoint[:2]
            if not exact:
                # A leg is queued at its straight length and only tested when it would be used.
                self._patience -= 1
                real = before.cost + self.course.cost(before.path[-1], point)
                if real > cost + EPS:
                    if real <= self.course.horizon:
                        heappush(queue, (real, index, origin, True, waypoint))
                    continue
            del remaining[waypoint]
            self._stops.append(Stop(waypoint, (*before.path, point), cost))
            self._look_on(len(self._stops) - 1, remaining)
        return self._stops

    def _look_on(self, origin: int, remaining: dict[Waypoint, int]) -> None:
        for waypoint, cost in legs_from(self._stops[origin], remaining):
            if cost <= self.course.horizon:
                heappush(self._queue, (cost, remaining[waypoint], origin, False, waypoint))

    def _cheapest(self, stops: Iterable[Stop], goal: Point) -> Route | None:
        best, route = self.course.horizon + EPS, None
        ranked = [(stop.cost + dist(stop.path[-1], goal), stop) for stop in stops]
        for least, stop in sorted(ranked, key=lambda leg: leg[0]):
            if least >= best:
                break
            cost = stop.cost + self.course.cost(stop.path[-1], goal)
            if cost < best and cost != inf:
                best, route = cost, Route((*stop.path, goal), cost)
        return route


def legs_from(stop: Stop, waypoints: Iterable[Waypoint]) -> list[tuple[Waypoint, float]]:
    """The waypoints that a shortest path could go on to, each with the least that it would cost."""
    (x, y, back_x, back_y, on_x, on_y), cost, legs = stop.waypoint, stop.cost, []
    for waypoint in waypoints:
        wx, wy, w_back_x, w_back_y, w_on_x, w_on_y = waypoint
        dx, dy = wx - x, wy - y
        # A shortest path only grazes obstacles, so skip legs that point into either one.
        if (dx * back_y - dy * back_x) * (dx * on_y - dy * on_x) < -1e-9:
            continue
        size = hypot(dx, dy)
        if size < 1.0 or (dx * w_back_y - dy * w_back_x) * (dx * w_on_y - dy * w_on_x) >= -1e-9:
            legs.append((waypoint, cost + size))
    return legs
