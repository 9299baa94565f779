"""Whether some straight line joins two shapes.

If any free line exists, it can be slid and turned until it grazes two things, so it is enough to
try the common tangents of the corners and discs that stand between the two shapes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import dist, fsum, hypot, sqrt

from engine.geometry.shapes import EPS, Point, Shape, within
from engine.geometry.sweep import along, in_the_way, is_screened

Line = tuple[float, float, float, float]
"""A point and a unit vector."""
Disc = tuple[float, float, float]

_EFFORT, _SCREEN, _FEWEST_LINES = 100_000, 4, 50
"""Lines tried times the shapes in the way, of which a screen counts for several. Past a few dozen shapes
this leaves out some lines that graze two of them."""


def sight_line(
    a: Shape,
    b: Shape,
    blockers: Sequence[Shape],
    screens: Sequence[Shape] = (),
    depth: float = 0.0,
    bases: Sequence[Shape] = (),
) -> tuple[Point, Point] | None:
    """A line from a to b that touches no blocker or base, and has at most `depth` inches in screens."""
    if within(a, b, 0.0):
        return a.centre, b.centre
    width = max(a.reach, b.reach) + 3 * EPS
    blockers, screens = along(blockers, a.centre, b.centre, width), along(screens, a.centre, b.centre, width)
    if bases:
        blockers += along(bases, a.centre, b.centre, width)
    apart = dist(a.centre, b.centre)
    ux, uy = (b.x - a.x) / apart, (b.y - a.y) / apart
    if line := _if_free((a.x, a.y, ux, uy), a, b, blockers, screens, depth):
        return line
    if _walled_off(a, b, blockers) or _screened_off(a, b, screens, depth):
        return None
    if not (a.faces or b.faces) and apart > 1.1 * (a.radius + b.radius):
        if not (corners := _loophole(a, b, blockers)):
            return None
        u, v = (fsum(offsets) / len(corners) for offsets in zip(*corners, strict=True))
        size = hypot(apart, v - u)
        wx, wy = (ux * apart - uy * (v - u)) / size, (uy * apart + ux * (v - u)) / size
        if line := _if_free((a.x - uy * u, a.y + ux * u, wx, wy), a, b, blockers, screens, depth):
            return line
    blockers = [shape for shape in blockers if in_the_way((shape,), a.centre, b.centre, width)]
    screens = [shape for shape in screens if in_the_way((shape,), a.centre, b.centre, width)]
    most = max(_FEWEST_LINES, _EFFORT // (1 + len(blockers) + _SCREEN * len(screens)))
    near, far = a.reach + EPS, b.reach + EPS
    for x, y, ux, uy in islice(_candidates(a, b, blockers, screens, width), most):
        meets = abs((a.x - x) * uy - (a.y - y) * ux) < near and abs((b.x - x) * uy - (b.y - y) * ux) < far
        if meets and (line := _if_free((x, y, ux, uy), a, b, blockers, screens, depth)):
            return line
    return None


def _walled_off(a: Shape, b: Shape, blockers: Sequence[Shape]) -> bool:
    """Whether one blocker spans the whole corridor between two discs: the usual case, and quick."""
    if a.faces or b.faces:
        return False
    wide = [shape for shape in blockers if shape.reach >= min(a.radius, b.radius) + EPS]
    if not wide:
        return False
    left, right = _outer_tangents(a, b)
    return any(in_the_way((shape,), *left, EPS) and in_the_way((shape,), *right, EPS) for shape in wide)


def _screened_off(a: Shape, b: Shape, screens: Sequence[Shape], depth: float) -> bool:
    """Whether one screen is too deep right across the corridor between two shapes."""
    apart, half = dist(a.centre, b.centre), max(a.reach, b.reach) + EPS
    if not screens or apart <= 2 * half + depth:
        return False
    ux, uy, slant = (b.x - a.x) / apart, (b.y - a.y) / apart, 2 * half / (apart - 2 * half)
    for screen in screens:
        left, right = (screen.span(a.x - uy * off, a.y + ux * off, ux, uy, 0.0) for off in (half, -half))
        if left and right:
            # It holds the trapezium between these four points, which a slanting line may leave sooner.
            starts, ends = (
                [max(left[0], half), max(right[0], half)],
                [min(left[1], apart - half), min(right[1], apart - half)],
            )
            least = min(ends[0] - starts[0], ends[1] - starts[1])
            if least > (depth + 2 * EPS) * (1 + slant * abs(ends[0] - ends[1]) / (2 * half)):
                return True
    return False


def _loophole(a: Shape, b: Shape, blockers: Sequence[Shape]) -> list[Point]:
    """The corners of a polygon that holds every free line between two discs, as how far the line passes
    to the left of each centre. A round blocker that can be passed on one side only cuts a piece off it."""
    apart = dist(a.centre, b.centre)
    ux, uy = (b.x - a.x) / apart, (b.y - a.y) / apart
    slant = 1 / sqrt(1 - ((a.radius + b.radius + EPS) / apart) ** 2)
    near, far = (a.radius + EPS) * slant, (b.radius + EPS) * slant
    corners = [(-near, -far), (near, -far), (near, far), (-near, far)]
    for shape in blockers:
        ahead, left = (shape.x - a.x) * ux + (shape.y - a.y) * uy, (shape.y - a.y) * ux - (shape.x - a.x) * uy
        if shape.faces or not a.radius + EPS < ahead < apart - b.radius - EPS:
            continue
        share, side = ahead / apart, 1 if left > 0 else -1
        if abs(left) + shape.radius > near + (far - near) * share:
            room = [abs(left) - shape.radius - side * (u + (v - u) * share) for u, v in corners]
            if not (corners := _clipped(corners, room)):
                break
    return corners


def _clipped(corners: list[Point], room: list[float]) -> list[Point]:
    """The part of a convex polygon where `room`, which is given at its corners, is not negative."""
    kept = []
    for index, (x, y) in enumerate(corners):
        (px, py), before, here = corners[index - 1], room[index - 1], room[index]
        if (before < 0) != (here < 0):
            share = before / (before - here)
            kept.append((px + (x - px) * share, py + (y - py) * share))
        if here >= 0:
            kept.append((x, y))
    return kept


def _outer_tangents(a: Shape, b: Shape) -> Iterator[tuple[Point, Point]]:
    for x, y, ux, uy in _tangents((a.x, a.y, a.radius), (b.x, b.y, b.radius), (1,)):
        along = (b.x - x) * ux + (b.y - y) * uy
        yield (x, y), (x + ux * along, y + uy * along)


def _if_free(
    line: Line, a: Shape, b: Shape, blockers: Sequence[Shape], screens: Sequence[Shape], depth: float
) -> tuple[Point, Point] | None:
    x, y, ux, uy = line
    if not (in_a := a.span(x, y, ux, uy, EPS / 2)) or not (in_b := b.span(x, y, ux, uy, EPS / 2)):
        return None
    start, end = (in_a[1], in_b[0]) if in_a[0] < in_b[0] else (in_a[0], in_b[1])
    p, q = (x + ux * start, y + uy * start), (x + ux * end, y + uy * end)
    # Touching blocks, so that no line slips through the seam between two pieces.
    if in_the_way(blockers, p, q, EPS):
        return None
    return None if screens and is_screened(screens, p, q, depth) else (p, q)


def _candidates(
    a: Shape, b: Shape, blockers: Sequence[Shape], screens: Sequence[Shape], width: float
) -> Iterator[Line]:
    corridor = Shape((a.centre, b.centre), width)
    discs = [(x, y, end.radius) for end in (a, b) for x, y in end.core]
    for shape in (*blockers, *screens):
        discs += [
            (x, y, shape.radius + 3 * EPS) for x, y in shape.core if corridor.distance(x, y) <= shape.radius
        ]
    discs = list(dict.fromkeys(discs))  # the parts of one piece share corners
    if screens:  # the thinnest way through a screen need not graze anything
        ends = [(x, y) for end in (a, b) for x, y in end.core]
        discs += [(x, y, 0.0) for end in (a, b) if end.radius for x, y in end.core]
        for screen in screens:
            for nx, ny, *_ in screen.faces:
                for x, y in ends:
                    yield x, y, nx, ny
                for x, y, radius in discs:
                    yield x - ny * radius, y + nx * radius, nx, ny
                    yield x + ny * radius, y - nx * radius, nx, ny
    for first, second in combinations(discs, 2):
        yield from _tangents(first, second, (1, -1))


def _tangents(first: Disc, second: Disc, kinds: tuple[int, ...]) -> Iterator[Line]:
    """Common tangents, each from its point on the first disc: outer ones for 1, inner for −1."""
    (x, y, radius), (x2, y2, radius2) = first, second
    apart = hypot(x2 - x, y2 - y)
    if apart < EPS:
        return
    vx, vy = (x2 - x) / apart, (y2 - y) / apart
    for kind in kinds:
        c = (radius - kind * radius2) / apart
        if abs(c) <= 1:
            for s in (sqrt(1 - c * c), -sqrt(1 - c * c)):
                nx, ny = vx * c - vy * s, vy * c + vx * s
                yield x + nx * radius, y + ny * radius, -ny, nx
