"""Regions for shading. Their curves are approximate, so no rule is ever decided on one."""

from __future__ import annotations

from collections.abc import Iterable
from math import atan2, ceil, cos, dist, pi, radians, sin, tau

import shapely
from shapely.geometry.base import BaseGeometry

from engine.geometry.course import Course
from engine.geometry.paths import Router, Stop
from engine.geometry.shapes import Point, Shape

Region = BaseGeometry

_RAY_STEP = radians(5)
_FINEST_STEP = radians(0.4)


def footprint(shape: Shape, margin: float = 0.0) -> Region:
    """The ground that a shape covers, grown by `margin`."""
    core = shapely.MultiPoint(shape.core).convex_hull
    return core.buffer(shape.radius + margin, quad_segs=12) if shape.radius + margin else core


def without(region: Region, holes: Iterable[Region]) -> Region:
    return region.difference(shapely.union_all(list(holes)))


def reachable(router: Router, budget: float) -> Region:
    """The ground that the router's base can cover for `budget`: a fan of rays from every bend."""
    course = router.course
    fans: list[Region] = []
    for stop in router.stops(budget):
        if stop.cost < budget:
            fans.append(shapely.LineString(stop.path) if len(stop.path) > 1 else shapely.Point(stop.path[0]))
            if (fan := _fan(course, stop, budget - stop.cost)) is not None:
                fans.append(fan)
    west, south, east, north = course.mover.bounds
    half_width = course.mover.radius or min(east - west, north - south) / 2
    return shapely.union_all(shapely.buffer(fans, half_width, quad_segs=5)).simplify(0.01)


def _fan(course: Course, stop: Stop, budget: float) -> Region | None:
    origin = stop.path[-1]
    start, sweep = 0.0, tau
    if len(stop.path) > 1:
        # Past a bend, only the wedge that the obstacle hid from the leg before is new.
        heading = atan2(origin[1] - stop.path[-2][1], origin[0] - stop.path[-2][0])
        _, _, back_x, back_y, on_x, on_y = stop.waypoint
        if on_x or on_y:
            turns = [(atan2(y, x) - heading + pi) % tau - pi for x, y in ((back_x, back_y), (on_x, on_y))]
            start, sweep = heading, min(turns, key=abs)
        else:
            start, sweep = heading - pi / 2, pi
    if abs(sweep) < 1e-6:
        sweep = 1e-6

    def tip(angle: float) -> Point:
        ux, uy = cos(angle), sin(angle)
        far = course.stride(origin, (ux, uy), budget)
        return origin[0] + ux * far, origin[1] + uy * far

    def between(a: float, p: Point, b: float, q: Point) -> list[Point]:
        if abs(b - a) < _FINEST_STEP or abs(dist(origin, p) - dist(origin, q)) < 0.5:
            return [q]
        middle = (a + b) / 2
        point = tip(middle)
        return between(a, p, middle, point) + between(middle, point, b, q)

    wide = len(stop.path) > 1 and sweep == pi
    steps = ceil(abs(sweep) / (_RAY_STEP * (3 if wide else 1)))
    tips = [tip(start)]
    for step in range(1, steps + 1):
        a, b = start + sweep * (step - 1) / steps, start + sweep * step / steps
        tips += [tip(b)] if wide else between(a, tips[-1], b, tip(b))
    ring = tips if sweep == tau else [origin, *tips]
    fan = shapely.make_valid(shapely.Polygon(ring))
    return None if fan.is_empty else fan


def nearest_spot(region: Region, point: Point) -> Point:
    x, y = shapely.shortest_line(region, shapely.Point(point)).coords[0]
    return x, y
