"""A base carried along a path: what it passes over, and where."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, hypot

from engine.geometry.shapes import EPS, Point, Shape, Span, gap, grown, hull

Path = tuple[Point, ...]


def length(path: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(path))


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
    size = hypot(b[0] - x, b[1] - y)
    if size == 0:
        return []
    ux, uy = (b[0] - x) / size, (b[1] - y) / size
    spans = []
    for shape in shapes:
        dx, dy, reach = shape.x - x, shape.y - y, shape.reach + margin
        if -reach < dx * uy - dy * ux < reach and -reach < dx * ux + dy * uy < size + reach:
            span = shape.span(x, y, ux, uy, margin)
            if span and span[0] < size and span[1] > 0:
                spans.append(span)
    return spans


def crossings(mover: Shape, path: Sequence[Point], shapes: Iterable[Shape]) -> list[Span]:
    """The stretches of the path, in inches along it, on which the mover overlaps any of the shapes."""
    obstacles = [grown(shape, mover) for shape in shapes]
    spans: list[Span] = []
    done = 0.0
    for a, b in pairwise(path):
        size = dist(a, b)
        for start, end in leg_spans(obstacles, a, b, mover.radius - EPS):
            spans.append((done + max(start, 0.0), done + min(end, size)))
        done += size
    return merged(spans)


def closest_pass(mover: Shape, path: Sequence[Point], shape: Shape) -> tuple[float, float]:
    """The least gap to `shape` on the way, and how far along the path the mover passes its centre."""
    best, done = (gap(mover.at(path[0]), shape), 0.0), 0.0
    for a, b in pairwise(path):
        size = dist(a, b)
        if size == 0:
            continue
        swept = Shape(hull(mover.at(a).core + mover.at(b).core), mover.radius)
        along = ((shape.x - a[0]) * (b[0] - a[0]) + (shape.y - a[1]) * (b[1] - a[1])) / size
        best = min(best, (gap(swept, shape), done + min(max(along, 0.0), size)))
        done += size
    return best
