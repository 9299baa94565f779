"""Chains of bases that shut a goal off. A path search is slow to find that there is no way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist

from engine.geometry.course import Course
from engine.geometry.shapes import EPS, Point, Shape, direction, turn

_Link = tuple[int, int, Point, Point]
"""Two numbers that are joined, and the line between them, which no way crosses."""


def is_cordoned(course: Course, goal: Shape, ends: Sequence[Point]) -> bool:
    """Whether it is plain that no way within the horizon leads to any of the `ends`, which lie in the `goal`.

    Round bases too close to pass between are linked, and so are those that reach out of the ground that such
    a way can cover. A ring of links parts the start from an end if it crosses the line to it an odd number
    of times.
    """
    start, discs = course.mover.centre, [solid for solid in course.solids if not solid.faces]
    # A forest of the links. A base's bits say for each end whether its way up to its parent is odd.
    parents, odds, shut = list(range(len(discs) + 1)), [0] * (len(discs) + 1), 0
    for one, other, a, b in _links(course, goal, discs):
        odd = _crossed(start, ends, a, b, goal)
        while parents[one] != one:
            one, odd = parents[one], odd ^ odds[one]
        while parents[other] != other:
            other, odd = parents[other], odd ^ odds[other]
        if one == other:
            shut |= odd
        else:
            parents[min(one, other)], odds[min(one, other)] = max(one, other), odd
    return shut == (1 << len(ends)) - 1


def _links(course: Course, goal: Shape, discs: Sequence[Shape]) -> Iterator[_Link]:
    """The last number stands for all the ground that is out of reach."""
    start, pad = course.mover.centre, course.mover.radius - 2 * EPS
    ux, uy = direction(start, goal.centre) if start != goal.centre else (1.0, 0.0)
    circles = sorted([(*disc.centre, disc.radius + pad) for disc in discs])
    widest = max([radius for _, _, radius in circles], default=0.0)
    for one, (x, y, radius) in enumerate(circles):
        for other in range(one + 1, len(circles)):
            to_x, to_y, more = circles[other]
            if to_x - x > radius + widest:
                break
            if dist((x, y), (to_x, to_y)) < radius + more:
                yield one, other, (x, y), (to_x, to_y)
        out = radius if (y - start[1]) * ux > (x - start[0]) * uy else -radius
        rim = x - uy * out, y + ux * out
        if dist(start, rim) + dist(rim, goal.centre) - goal.reach > course.horizon + 2 * EPS:
            yield one, len(circles), (x, y), rim


def _crossed(start: Point, ends: Sequence[Point], a: Point, b: Point, goal: Shape) -> int:
    """A bit for each end whose line from the start crosses that from a to b."""
    most = (goal.reach + EPS) * dist(start, goal.centre)
    one, other = turn(start, goal.centre, a), turn(start, goal.centre, b)
    if (one > most and other > most) or (one < -most and other < -most):
        return 0
    (x, y), bits = start, 0
    ax, ay, bx, by = a[0] - x, a[1] - y, b[0] - x, b[1] - y
    across = ax * by - ay * bx
    for number, (ex, ey) in enumerate(ends):
        left_a, left_b = (ex - x) * ay - (ey - y) * ax, (ex - x) * by - (ey - y) * bx
        if (
            (left_a > 0) != (left_b > 0)
            and across / (left_b - left_a) > 0
            and abs(across) < abs(left_b - left_a)
        ):
            bits |= 1 << number
    return bits
