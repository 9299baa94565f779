"""A base carried along a path: what it passes over, and where."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, fsum, hypot

from engine.geometry.shapes import EPS, Box, Point, Shape, Span, gap, grown, hull
from engine.geometry.sieves import ManyShapes

Path = tuple[Point, ...]
_BATCH = 40


def length(path: Sequence[Point]) -> float:
    return dist(path[0], path[1]) if len(path) == 2 else fsum(map(dist, path, path[1:]))


def cut(path: Sequence[Point], distance: float) -> Path:
    """The first `distance` inches of a path."""
    points = [path[0]]
    for a, b in pairwise(path):
        leg = dist(a, b)
        if distance < leg:
            if distance > 0:
                share = distance / leg
                points.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
            break
        points.append(b)
        distance -= leg
    return tuple(points)


def merged(spans: Iterable[Span]) -> list[Span]:
    """Spans in order, those that meet joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + EPS:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def leg_spans(shapes: Iterable[Shape], a: Point, b: Point, margin: float) -> list[Span]:
    """Where the straight leg from a to b is inside shapes grown by `margin`.

    A span that begins before a or ends after b is not trimmed.
    """
    x, y = a
    to_x, to_y = b
    size = hypot(to_x - x, to_y - y)
    if size == 0:
        return []
    ux, uy = (to_x - x) / size, (to_y - y) / size
    west, east = (x - margin, to_x + margin) if x < to_x else (to_x - margin, x + margin)
    south, north = (y - margin, to_y + margin) if y < to_y else (to_y - margin, y + margin)
    spans = []
    for shape in shapes.along(a, b, margin) if type(shapes) is ManyShapes else shapes:
        if shape.west > east or shape.east < west or shape.south > north or shape.north < south:
            continue
        aside, reach = (shape.x - x) * uy - (shape.y - y) * ux, shape.reach + margin
        if aside < reach and aside > -reach:
            span = shape.span(x, y, ux, uy, margin, 0.0, size)
            if span and span[0] < size and span[1] > 0.0:
                spans.append(span)
    return spans


def in_the_way(shapes: Iterable[Shape], a: Point, b: Point, margin: float) -> Shape | None:
    """The first of the shapes for which `leg_spans` would give a span."""
    if not (size := dist(a, b)):
        return None
    x, y = a
    to_x, to_y = b
    ux, uy = (to_x - x) / size, (to_y - y) / size
    west, east = (x - margin, to_x + margin) if x < to_x else (to_x - margin, x + margin)
    south, north = (y - margin, to_y + margin) if y < to_y else (to_y - margin, y + margin)
    for shape in shapes.along(a, b, margin) if type(shapes) is ManyShapes else shapes:
        if shape.west > east or shape.east < west or shape.south > north or shape.north < south:
            continue
        dx, dy, reach = shape.x - x, shape.y - y, shape.reach + margin
        aside = dx * uy - dy * ux
        if aside < reach and aside > -reach:
            if -(girth := shape.girth + margin) < aside < girth and 0.0 < dx * ux + dy * uy < size:
                return shape  # it passes abreast of the centre, and close by
            span = shape.span(x, y, ux, uy, margin, 0.0, size)
            if span and span[0] < size and span[1] > 0.0:
                return shape
    return None


def along(shapes: Iterable[Shape], a: Point, b: Point, margin: float) -> list[Shape]:
    """A quick sieve: all the shapes within `margin` of the leg from a to b, and perhaps some more."""
    if type(shapes) is ManyShapes:
        return shapes.along(a, b, margin)
    x, y = a
    size = dist(a, b)
    ux, uy = ((b[0] - x) / size, (b[1] - y) / size) if size else (1.0, 0.0)
    return [
        shape
        for shape in shapes
        if -(reach := shape.reach + margin) <= (shape.x - x) * uy - (shape.y - y) * ux <= reach
        and -reach <= (shape.x - x) * ux + (shape.y - y) * uy <= size + reach
    ]


def box_round(path: Sequence[Point], margin: float) -> Box:
    west, south = east, north = path[0]
    for x, y in path[1:]:
        west, east = x if x < west else west, x if x > east else east
        south, north = y if y < south else south, y if y > north else north
    return west - margin, south - margin, east + margin, north + margin


def crossings(mover: Shape, path: Sequence[Point], shapes: Iterable[Shape]) -> list[Span]:
    """The stretches of the path, in inches along it, on which the mover overlaps any of the shapes."""
    obstacles = [grown(shape, mover) for shape in shapes] if mover.faces else list(shapes)
    spans: list[Span] = []
    done = 0.0
    for a, b in pairwise(path):
        size = dist(a, b)
        for start, end in leg_spans(obstacles, a, b, mover.radius - EPS):
            spans.append((done + max(start, 0.0), done + min(end, size)))
        done += size
    return merged(spans) if len(spans) > 1 else spans


def crosses(mover: Shape, path: Sequence[Point], shapes: Sequence[Shape]) -> bool:
    """Whether there are any `crossings`."""
    if mover.faces or len(path) > 2:
        return bool(crossings(mover, path, shapes))
    return in_the_way(shapes, path[0], path[-1], mover.radius - EPS) is not None


def closest_pass(mover: Shape, path: Sequence[Point], shape: Shape) -> tuple[float, float]:
    """The least gap to `shape` on the way, and how far along the path the mover passes its centre."""
    best, done = (gap(mover.at(path[0]), shape), 0.0), 0.0
    for a, b in pairwise(path):
        size = dist(a, b)
        if size == 0:
            continue
        dx, dy = b[0] - a[0], b[1] - a[1]
        abreast = min(max(((shape.x - a[0]) * dx + (shape.y - a[1]) * dy) / size, 0.0), size)
        if shape.faces and not mover.faces and size > EPS:
            away = gap(Shape((a, b), mover.radius), shape)
        elif mover.faces or shape.faces:
            away = gap(Shape(hull(mover.at(a).core + mover.at(b).core), mover.radius), shape)
        else:
            away = shape.distance(a[0] + dx * abreast / size, a[1] + dy * abreast / size) - mover.radius
        best = min(best, (away, done + abreast))
        done += size
    return best


def is_screened(screens: Sequence[Shape], a: Point, b: Point, depth: float) -> bool:
    """Whether the line from a to b runs through more than `depth` inches of the shapes."""
    size, spans = dist(a, b), list[Span]()
    screens = screens if len(screens) <= _BATCH else along(screens, a, b, EPS)
    for first in range(0, len(screens), _BATCH):  # of hundreds, the first few usually settle it
        spans = merged(spans + leg_spans(screens[first : first + _BATCH], a, b, 0.0))
        if fsum([min(leave, size) - max(enter, 0.0) for enter, leave in spans]) > depth + EPS:
            return True
    return False
