"""The places where a shortest path may bend, or end in contact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import chain, islice, product
from math import acos, atan2, ceil, cos, dist, pi, sin, tau

from engine.geometry.course import Course
from engine.geometry.shapes import EPS, Point, Shape, direction
from engine.geometry.sieves import near

ARC_STEP = pi / 6
"""Rounded corners are walked in straight legs that turn this much, 2.3% longer than the arc."""
_MOST_SHAPES, _MOST_BENDS, _MOST_TURNS = 150, 600, 150
"""For one search: the shapes of each kind, the bends round solids, and the turns at rough ground."""


Waypoint = tuple[float, float, float, float, float, float]
"""A point, and the two directions in which its obstacle's outline leaves it: back, and on. It is a plain
tuple, as a search makes and unpacks thousands."""


def open_ground(x: float, y: float) -> Waypoint:
    """Where a path may bend any way."""
    return x, y, 0.0, 0.0, 0.0, 0.0


def corners(shape: Shape, pad: float) -> list[Waypoint]:
    """The corners of a polygon that just encloses the shape grown by `pad`.

    Its sides lie exactly on the grown sides, which is what lets a base through a gap that barely fits it.
    """
    radius = shape.radius + pad
    arcs = [(shape.x, shape.y, 0.0, tau)] if not shape.faces else []
    for index, face in enumerate(shape.faces):
        before = shape.faces[index - 1]
        start = atan2(before[1], before[0])
        arcs.append((face[2], face[3], start, (atan2(face[1], face[0]) - start) % tau))
    return [
        (x + dx, y + dy, back_x, back_y, on_x, on_y)
        for x, y, start, sweep in arcs
        for dx, dy, back_x, back_y, on_x, on_y in _arc(radius, start, sweep)
    ]


@lru_cache(maxsize=1024)
def _arc(radius: float, start: float, sweep: float) -> list[Waypoint]:
    """The corners that stand for an arc round the origin."""
    steps = max(1, ceil(sweep / ARC_STEP - EPS)) if radius > 0 else 1
    step, found = sweep / steps, []
    out = radius / cos(step / 2)
    for index in range(steps):
        a, middle, b = start + index * step, start + (index + 0.5) * step, start + (index + 1) * step
        found.append((out * cos(middle), out * sin(middle), sin(a), -cos(a), -sin(b), cos(b)))
    return found


def rim(shape: Shape, pad: float, spacing: float) -> Iterable[Point]:
    """Points at most `spacing` apart on the outline of the shape grown by `pad`."""
    (x, y), radius = shape.centre, shape.radius + pad
    if shape.faces:
        return _round_the_faces(shape, radius, spacing)
    return [(x + dx, y + dy) for dx, dy in _circle(radius, spacing)]


def _round_the_faces(shape: Shape, radius: float, spacing: float) -> Iterator[Point]:
    for index, (nx, ny, ax, ay, bx, by, length) in enumerate(shape.faces):
        before = shape.faces[index - 1]
        start = atan2(before[1], before[0])
        sweep = (atan2(ny, nx) - start) % tau
        steps = ceil(sweep * radius / spacing)
        for step in range(steps):
            angle = start + sweep * step / steps
            yield ax + radius * cos(angle), ay + radius * sin(angle)
        steps = ceil(length / spacing)
        for step in range(steps):
            share = step / steps
            yield ax + (bx - ax) * share + nx * radius, ay + (by - ay) * share + ny * radius


@lru_cache(maxsize=64)
def _circle(radius: float, spacing: float) -> list[Point]:
    steps = max(8, ceil(tau * radius / spacing))
    return [(radius * cos(tau * index / steps), radius * sin(tau * index / steps)) for index in range(steps)]


def wedges(target: Shape, course: Course) -> Iterator[Point]:
    """Points where the base touches both the target and a neighbour: the ends of every opening,
    however narrow. The target is grown by the base's core already. Some of the points are not free."""
    pad = course.mover.radius
    for solid in course.solids:
        if dist(solid.centre, target.centre) > solid.reach + target.reach + 2 * pad or solid == target:
            continue
        points = [*_sides_meet(solid, target, pad), *_sides_meet(target, solid, pad)]
        for a, b in product(target.core, solid.core):
            points += _circles_meet(a, target.radius + pad, b, solid.radius + pad)
        yield from (point for point in points if abs(target.distance(*point) - pad) < EPS)


def _sides_meet(shape: Shape, other: Shape, pad: float) -> Iterator[Point]:
    """Where a shape's straight sides cross another's outline, both grown by `pad`.

    The sides run on past their corners, as a base that leaves a tight passage can only go straight on.
    """
    out = shape.radius + pad
    for nx, ny, ax, ay, _, _, length in shape.faces:
        x, y = ax + nx * out, ay + ny * out
        for along in other.span(x, y, -ny, nx, pad) or ():
            if -out <= along <= length + out:
                yield x - ny * along, y + nx * along


def _circles_meet(a: Point, radius: float, b: Point, other: float) -> Iterator[Point]:
    apart = dist(a, b)
    if abs(radius - other) + EPS < apart < radius + other:
        toward = atan2(b[1] - a[1], b[0] - a[0])
        spread = acos(max(-1.0, min(1.0, (radius**2 + apart**2 - other**2) / (2 * radius * apart))))
        for angle in (toward - spread, toward + spread):
            yield a[0] + radius * cos(angle), a[1] + radius * sin(angle)


def _fords(shape: Shape, pad: float, spacing: float) -> Iterator[Waypoint]:
    """Points along the sides of slow ground, where a path may turn to cross it more squarely."""
    for nx, ny, ax, ay, bx, by, length in shape.faces:
        steps = ceil(length / spacing)
        for step in range(1, steps):
            yield open_ground(
                ax + (bx - ax) * step / steps + nx * pad, ay + (by - ay) * step / steps + ny * pad
            )


def squeeze(one: Shape, other: Shape, pad: float) -> Iterator[Waypoint]:
    """Points through the gap beside a round base, if it is too tight for the enclosing polygons."""
    if one.faces or (not other.faces and other.centre < one.centre):  # the same points either way round
        one, other = other, one
    x, y, radius = one.x, one.y, one.radius + pad
    if one.faces or dist(other.centre, one.centre) > other.reach + pad + radius * 1.1:
        return
    spare = other.distance(x, y) - pad - radius
    if -EPS <= spare < radius * 0.08:
        ux, uy = direction((x, y), other.nearest_on_core(x, y))
        mx, my = x + ux * (radius + spare / 2), y + uy * (radius + spare / 2)
        for along in (-0.5 * radius, 0.5 * radius):
            yield open_ground(mx - uy * along, my + ux * along)


def _squeezes(course: Course) -> Iterator[Waypoint]:
    pad = course.mover.radius
    for base in (solid for solid in course.solids if not solid.faces):
        for other in near(course.solids, base.centre, 1.2 * (base.reach + 2 * pad)):
            if other.faces or other.centre > base.centre:
                yield from squeeze(base, other, pad)


def shores(part: Shape, pad: float, spacing: float) -> list[Waypoint]:
    """Where a path may turn at the edge of slow ground."""
    return [*[open_ground(x, y) for x, y, _, _, _, _ in corners(part, pad)], *_fords(part, pad, spacing)]


def waypoints(course: Course, ford_spacing: float) -> list[Waypoint]:
    """The free bends within the course's horizon; of too many, the nearest."""
    pad, start = course.mover.radius, course.mover.centre

    def nearest(shapes: Iterable[Shape]) -> list[Shape]:
        return nsmallest(_MOST_SHAPES, shapes, key=lambda shape: dist(shape.centre, start) - shape.reach)

    def free(found: Iterable[Waypoint]) -> Iterator[Waypoint]:
        return (w for w in found if dist(w[:2], start) <= course.horizon and course.is_free(w[:2]))

    bends = chain(*(corners(solid, pad) for solid in nearest(course.solids)), _squeezes(course))
    turns = chain(
        *(corners(part, pad) for part in nearest(chain(*course.hurdles))),
        *(shores(part, pad, ford_spacing) for part in nearest(course.slow)),
    )
    tried = _thinned(list(free(turns)), _MOST_BENDS)
    useful = [turn for turn in tried if not course.is_deep_in_slow_ground(turn[:2])]
    return [*islice(free(bends), _MOST_BENDS), *_thinned(useful, _MOST_TURNS)]


def _thinned(found: list[Waypoint], most: int) -> list[Waypoint]:
    return found[:: len(found) // most + 1]
