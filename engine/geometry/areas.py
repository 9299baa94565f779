"""Outlines of terrain and zones, convex or not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist, inf

import shapely

from engine.geometry.caching import cached_property
from engine.geometry.faults import BadShape
from engine.geometry.shapes import EPS, Point, Shape, gap, hull, sticks_out, turn


class Area:
    """A simple polygon, kept as convex parts so that the closed forms apply to it."""

    def __init__(self, outline: Sequence[Point]) -> None:
        # A point given twice would make its corner look straight.
        self.outline = tuple(point for i, point in enumerate(outline) if point != outline[i - 1])
        ring = self.outline
        turns = [turn(ring[i - 2], ring[i - 1], ring[i]) for i in range(len(ring))]
        if min(turns) >= 0 or max(turns) <= 0:
            self.parts: tuple[Shape, ...] = (Shape(hull(ring)),)
        else:
            self.parts = _triangles(ring)
        self.hull = self.parts[0] if len(self.parts) == 1 else Shape(hull(ring))
        self.bounds = self.hull.bounds
        self._hash = hash(ring)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Area) and self.outline == other.outline

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline)

    @cached_property
    def healed(self) -> shapely.Polygon:
        """For drawing. An area that goes round something has a slit in its outline, not to be seen."""
        return self.polygon.buffer(0.002, join_style="mitre")

    @cached_property
    def _edges(self) -> tuple[Shape, ...]:
        ring = self.outline
        return tuple(Shape((ring[i - 1], ring[i])) for i in range(len(ring)))

    def gap(self, shape: Shape) -> float:
        """Edge to edge; negative where they overlap."""
        if len(self.parts) == 1:
            return gap(self.hull, shape)
        least = inf
        for at_least, number in sorted(
            [(dist(part.centre, shape.centre) - part.reach, n) for n, part in enumerate(self.parts)]
        ):
            if at_least - shape.reach >= least:
                break
            least = min(least, gap(self.parts[number], shape))
        return least

    def near(self, shape: Shape, distance: float = 0.0) -> bool:
        """A quick test that is true whenever the gap is at most `distance`, and sometimes when not."""
        west, south, east, north = self.bounds
        reach = shape.reach + distance + EPS
        return west - reach <= shape.x <= east + reach and south - reach <= shape.y <= north + reach

    def overlaps(self, shape: Shape) -> bool:
        west, south, east, north = self.bounds
        x, y, reach = shape.x, shape.y, shape.reach
        if not (west - reach < x < east + reach and south - reach < y < north + reach):
            return False
        return not self._is_beyond_a_face(x, y, reach) and self.gap(shape) < -EPS

    def _is_beyond_a_face(self, x: float, y: float, distance: float) -> bool:
        for nx, ny, ax, ay, _, _, _ in self.hull.faces:  # noqa: SIM110 (a generator would cost twice as much)
            if (x - ax) * nx + (y - ay) * ny > distance:
                return True
        return False

    def within(self, shape: Shape, distance: float) -> bool:
        if self._is_beyond_a_face(shape.x, shape.y, shape.reach + distance + 2 * EPS):
            return False
        return self.gap(shape) <= distance + EPS

    def overhang(self, shape: Shape) -> float:
        """How far the shape sticks out of the area; zero or less if it is wholly inside."""
        if len(self.parts) == 1:
            return sticks_out(self.hull, shape)
        outside = min([part.distance(shape.x, shape.y) for part in self.parts])
        if outside > EPS:
            return outside + shape.reach
        return -min(gap(edge, shape) for edge in self._edges)

    def may_hold(self, point: Point) -> bool:
        """A quick test that is true of every point inside, and of some more where the area is not convex."""
        return not self._is_beyond_a_face(point[0], point[1], EPS)

    def holds(self, shape: Shape) -> bool:
        """Whether the shape lies wholly inside."""
        west, south, east, north = self.bounds
        x, y = shape.centre
        if y < south - EPS or y > north + EPS or not west - EPS <= x <= east + EPS:
            return False
        for nx, ny, ax, ay, _, _, _ in self.hull.faces:
            if (x - ax) * nx + (y - ay) * ny > EPS:
                return False
        if len(self.parts) > 1 and not shape.faces:  # usually one part holds it all
            for part in self.parts:
                if part.distance(x, y) + shape.radius <= 0:
                    return True
        return self.overhang(shape) <= EPS

    def grid(self, step: float) -> Iterator[Point]:
        """Points `step` apart that cover the area's bounding box, row by row."""
        west, south, east, north = self.bounds
        for row in range(int((north - south) / step) + 1):
            for column in range(int((east - west) / step) + 1):
                yield west + column * step, south + row * step


def _triangles(ring: Sequence[Point]) -> tuple[Shape, ...]:
    found = shapely.constrained_delaunay_triangles(shapely.polygons(ring))
    corners = shapely.get_coordinates(found).reshape(-1, 4, 2).tolist()
    return tuple(Shape(hull((x, y) for x, y in triangle)) for triangle in corners)


def outline_fault(outline: Sequence[Point]) -> str | None:
    """Why the points do not make an area, if they do not."""
    if len(outline) < 3:
        return BadShape("an outline needs at least 3 points").template
    polygon = shapely.Polygon(outline)
    if not polygon.is_valid:
        return BadShape("the outline crosses itself or has no width").template
    return BadShape("the outline encloses no ground").template if polygon.area < 0.01 else None
