"""Convex shapes as a core plus a radius, and exact distances between them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import starmap
from math import cos, dist, fsum, hypot, inf, radians, sin, sqrt
from typing import Literal

EPS = 1e-6
"""The one tolerance, in inches. Closer than this is touching; deeper than this is overlapping."""

_FINE = 1e11
"""Corners of a hull are rounded to so many to the inch. `round` would do it by way of text."""

Point = tuple[float, float]
Span = tuple[float, float]
Box = tuple[float, float, float, float]
"""West, south, east, north."""
Face = tuple[float, float, float, float, float, float, float]
"""An edge of a core: its outward normal, its two ends and its length."""


def at_most(value: float, limit: float) -> bool:
    return value <= limit + EPS


def at_least(value: float, limit: float) -> bool:
    return value >= limit - EPS


def more_than(value: float, limit: float) -> bool:
    return value > limit + EPS


class Shape:
    """Everything within `radius` of a point, a segment or an anticlockwise convex polygon.

    It lies within `reach` of its centre, and holds all that is within `girth` of it. The sides of the box
    round it are kept too, as comparing with those is the quickest way to rule a shape out.
    """

    __slots__ = (
        "centre",
        "core",
        "east",
        "faces",
        "girth",
        "north",
        "radius",
        "reach",
        "south",
        "west",
        "x",
        "y",
    )

    def __init__(self, core: tuple[Point, ...], radius: float = 0.0) -> None:
        self.core = core
        self.radius = radius
        if len(core) == 1:
            self.x, self.y = x, y = self.centre = core[0]
            self.west, self.east = x - radius, x + radius
            self.south, self.north = y - radius, y + radius
            self.reach = self.girth = radius
            self.faces: tuple[Face, ...] = ()
        else:
            xs, ys = zip(*core, strict=True)
            self.x, self.y = self.centre = centre = fsum(xs) / len(core), fsum(ys) / len(core)
            self.west, self.east = min(xs) - radius, max(xs) + radius
            self.south, self.north = min(ys) - radius, max(ys) + radius
            self.reach = radius + max([dist(corner, centre) for corner in core])
            self.faces = _faces(core)
            self.girth = -self.distance(*centre) - EPS

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and (self.core, self.radius) == (other.core, other.radius)

    def __hash__(self) -> int:
        return hash((self.core, self.radius))

    def __repr__(self) -> str:
        return f"Shape({self.core}, {self.radius})"

    @property
    def bounds(self) -> Box:
        return self.west, self.south, self.east, self.north

    def at(self, point: Point) -> Shape:
        """The same shape with its centre on `point`."""
        if not self.faces:
            return Shape(((point[0], point[1]),), self.radius)
        dx, dy = point[0] - self.x, point[1] - self.y
        return Shape(tuple((x + dx, y + dy) for x, y in self.core), self.radius)

    def widened(self, margin: float) -> Shape:
        return Shape(self.core, self.radius + margin)

    def distance(self, x: float, y: float) -> float:
        """From a point to the outline; negative inside."""
        if not self.faces:
            return hypot(x - self.x, y - self.y) - self.radius
        height, nearest = -inf, self.faces[0]
        for face in self.faces:
            nx, ny, ax, ay, _, _, _ = face
            if (above := (x - ax) * nx + (y - ay) * ny) > height:
                height, nearest = above, face
        if height <= 0.0:
            return height - self.radius
        nx, ny, ax, ay, _, _, length = nearest
        if 0.0 <= (y - ay) * nx - (x - ax) * ny <= length:
            return height - self.radius
        least = inf
        for ax, ay in self.core:
            if (away := hypot(ax - x, ay - y)) < least:
                least = away
        return least - self.radius

    def nearest_on_core(self, x: float, y: float) -> Point:
        """The point of the core's outline that is nearest to (x, y)."""
        best, point = inf, self.core[0]
        for nx, ny, ax, ay, _, _, length in self.faces:
            along = min(max((y - ay) * nx - (x - ax) * ny, 0.0), length)
            px, py = ax - ny * along, ay + nx * along
            if (away := hypot(x - px, y - py)) < best:
                best, point = away, (px, py)
        return point

    def span(
        self, x: float, y: float, ux: float, uy: float, margin: float, low: float = -inf, high: float = inf
    ) -> Span | None:
        """Where the endless line from (x, y) along the unit vector enters and leaves this shape
        grown by `margin`, in inches along the line. One outside `low` to `high` may be missed."""
        radius = self.radius + margin
        if not self.faces:
            return _disc_span(self.x - x, self.y - y, ux, uy, radius)
        enter, leave = -inf, inf
        first = last = self.faces[0]
        for face in self.faces:
            nx, ny, ax, ay, _, _, _ = face
            room = radius - (x - ax) * nx - (y - ay) * ny
            rate = ux * nx + uy * ny
            if rate > 1e-12:
                if (along := room / rate) < leave:
                    if along <= low or along <= enter:
                        return None
                    leave, last = along, face
            elif rate < -1e-12:
                if (along := room / rate) > enter:
                    if along >= high or along >= leave:
                        return None
                    enter, first = along, face
            elif room <= 0.0:
                return None
        if radius <= 0.0:
            return enter, leave
        # So far the corners were mitred. Where the line meets a mitre, the rounded corner decides.
        nx, ny, ax, ay, bx, by, length = first
        if (along := (y + uy * enter - ay) * nx - (x + ux * enter - ax) * ny) < 0.0 or along > length:
            ax, ay = (ax, ay) if along < 0.0 else (bx, by)
            if not (rounded := _disc_span(ax - x, ay - y, ux, uy, radius)):
                return None
            enter = rounded[0]
        nx, ny, ax, ay, bx, by, length = last
        if (along := (y + uy * leave - ay) * nx - (x + ux * leave - ax) * ny) < 0.0 or along > length:
            ax, ay = (ax, ay) if along < 0.0 else (bx, by)
            if not (rounded := _disc_span(ax - x, ay - y, ux, uy, radius)):
                return None
            leave = rounded[1]
        return enter, leave


def _faces(core: tuple[Point, ...]) -> tuple[Face, ...]:
    faces: list[Face] = []
    for (ax, ay), (bx, by) in zip(core, (*core[1:], core[0]), strict=True):
        length = hypot(bx - ax, by - ay)
        ux, uy = (bx - ax) / length, (by - ay) / length
        faces.append((uy, -ux, ax, ay, bx, by, length))
        if len(core) == 2:  # a segment needs end caps to be closed
            faces.append((ux, uy, bx, by, bx, by, 0.0))
    return tuple(faces)


def _disc_span(dx: float, dy: float, ux: float, uy: float, radius: float) -> Span | None:
    aside = dx * uy - dy * ux
    if aside >= radius or -aside >= radius:
        return None
    middle, half = dx * ux + dy * uy, sqrt(radius * radius - aside * aside)
    return middle - half, middle + half


def disc(x: float, y: float, radius: float) -> Shape:
    return Shape(((x, y),), radius)


def posed(points: Iterable[Point], x: float, y: float, facing: float) -> tuple[Point, ...]:
    """Points turned anticlockwise about the origin by `facing` degrees, then shifted to (x, y)."""
    c, s = cos(radians(facing)), sin(radians(facing))
    return tuple([(x + px * c - py * s, y + px * s + py * c) for px, py in points])


def rectangle(length: float, width: float) -> tuple[Point, ...]:
    """The corners of a rectangle about the origin, its length along x."""
    x, y = length / 2, width / 2
    return (-x, -y), (x, -y), (x, y), (-x, y)


def hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """The convex hull, anticlockwise. Written out because shapely's call overhead is many times this."""
    ordered = sorted({((x * _FINE + 0.5) // 1 / _FINE, (y * _FINE + 0.5) // 1 / _FINE) for x, y in points})
    if len(ordered) < 3:
        return tuple(ordered)
    ring: list[Point] = []
    for chain in (ordered, ordered[::-1]):
        half: list[Point] = []
        for point in chain:
            while len(half) > 1 and turn(half[-2], half[-1], point) <= 0:
                half.pop()
            half.append(point)
        ring += half[:-1]
    # Nearly straight corners would give faces whose normals are rounding noise.
    index = 0
    while len(ring) > 2 and index < len(ring):
        a, b, c = ring[index - 1], ring[index], ring[(index + 1) % len(ring)]
        between = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) >= 0
        if hypot(b[0] - a[0], b[1] - a[1]) < 1e-9 or (between and turn(a, b, c) < 1e-9):
            del ring[index]
        else:
            index += 1
    return tuple(ring)


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive where a, b, c bend left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def grown(shape: Shape, mover: Shape) -> Shape:
    """The shape grown by the mover's core: the mover overlaps the shape exactly when its centre
    is within its own radius of the result."""
    if not mover.faces:
        return shape
    points = ((x - mx + mover.x, y - my + mover.y) for x, y in shape.core for mx, my in mover.core)
    return Shape(hull(points), shape.radius)


def gap(a: Shape, b: Shape) -> float:
    """Edge to edge; negative by the depth of an overlap."""
    if not a.faces:
        return (b.distance(a.x, a.y) if b.faces else dist(a.centre, b.centre) - b.radius) - a.radius
    if not b.faces:
        return a.distance(b.x, b.y) - b.radius
    if (apart := _beyond_a_face(a, b)) <= 0 and (apart := max(apart, _beyond_a_face(b, a))) <= 0:
        return apart - a.radius - b.radius
    # Two convex cores that do not meet are nearest at a corner of one.
    return min(min(starmap(a.distance, b.core)) - b.radius, min(starmap(b.distance, a.core)) - a.radius)


def _beyond_a_face(a: Shape, b: Shape) -> float:
    """The most that all of b's core lies outside one of a's faces."""
    most = -inf
    for nx, ny, ax, ay, _, _, _ in a.faces:
        least = inf
        for x, y in b.core:
            if (above := (x - ax) * nx + (y - ay) * ny) < least:
                least = above
        if least > most:
            most = least
    return most


def within(a: Shape, b: Shape, distance: float) -> bool:
    """Whether the gap is at most `distance`."""
    if dist(a.centre, b.centre) - a.reach - b.reach > distance + EPS:
        return False
    return not (a.faces or b.faces) or gap(a, b) <= distance + EPS


def overlaps(a: Shape, b: Shape) -> bool:
    return dist(a.centre, b.centre) < a.reach + b.reach and gap(a, b) < -EPS


def sticks_out(template: Shape, base: Shape) -> float:
    """How far a base reaches beyond a template; zero or less if it is wholly under it."""
    if not base.faces:
        return template.distance(base.x, base.y) + base.radius
    return max(starmap(template.distance, base.core)) + base.radius


def under(template: Shape, base: Shape) -> Literal["wholly", "partly", "not"]:
    """How much of a base a template covers. A base that only touches its rim is not under it."""
    if sticks_out(template, base) <= EPS:
        return "wholly"
    return "partly" if overlaps(template, base) else "not"


def direction(a: Point, b: Point) -> Point:
    """The unit vector from a toward b."""
    size = dist(a, b)
    return (b[0] - a[0]) / size, (b[1] - a[1]) / size
