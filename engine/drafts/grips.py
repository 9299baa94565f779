"""Grips, and the arithmetic of dragging them: the grid, turning, and bending an outline."""

from __future__ import annotations

from collections.abc import Sequence
from math import atan2, degrees
from typing import Literal, NamedTuple

from engine.core.errors import BadInput
from engine.core.units import LARGEST_TABLE
from engine.geometry.areas import outline_fault
from engine.geometry.shapes import Point
from engine.text.language import tr

Size = tuple[float, float]
GRID, ANGLE, _MOST_CORNERS, ARM = 0.25, 5, 64, 2.0


class Grip(NamedTuple):
    """`split` is the middle of an edge, which becomes a corner. `body` is anywhere on the thing."""

    kind: Literal["body", "corner", "split", "size", "turn", "end", "gate", "depth"]
    at: Point
    number: int = 0


def snap(value: float, least: float = -LARGEST_TABLE, most: float = LARGEST_TABLE) -> float:
    return max(least, min(round(value / GRID) * GRID, most))


def snapped(point: Point, size: Size) -> Point:
    """On the grid, and on the table."""
    return snap(point[0], 0, size[0]), snap(point[1], 0, size[1])


def shifted(points: Sequence[Point], start: Point, end: Point, size: Size) -> list[Point]:
    """Moved together by whole steps of the grid, and no further off the table."""
    shift = []
    for axis, values in enumerate(zip(*points, strict=True)):
        shift.append(snap(end[axis] - start[axis], min(0, -min(values)), max(0, size[axis] - max(values))))
    return rounded([(x + shift[0], y + shift[1]) for x, y in points])


def rounded(points: Sequence[Point]) -> list[Point]:
    return [(round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in points]


def turned_to(middle: Point, point: Point) -> float:
    """The angle that puts a turning grip, which stands to the left of the facing, toward a point."""
    return round((degrees(atan2(point[1] - middle[1], point[0] - middle[0])) - 90) / ANGLE) * ANGLE % 360


def edge_grips(outline: Sequence[Point], corner: Literal["corner", "size"]) -> list[Grip]:
    edges = list(enumerate(zip(outline, [*outline[1:], outline[0]], strict=True)))
    splits = [Grip("split", ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), index) for index, (a, b) in edges]
    return [*(Grip(corner, a, index) for index, (a, _) in edges), *splits * (len(outline) < _MOST_CORNERS)]


def bent(outline: Sequence[Point], grip: Grip, point: Point | None) -> list[Point]:
    """With a corner moved or added; with no point, taken out."""
    before = outline[: grip.number + (grip.kind == "split")]
    return sound([*before, *([point] if point else []), *outline[grip.number + 1 :]])


def sound(outline: Sequence[Point]) -> list[Point]:
    corners = rounded(outline)
    if len(corners) < 3:
        raise BadInput(tr("A shape needs three corners or more."))
    if max(abs(value) for corner in corners for value in corner) > LARGEST_TABLE or outline_fault(corners):
        raise BadInput(tr("A shape must enclose some ground, and its edges may not cross."))
    return corners


def position_text(point: Point) -> str:
    return "{:g}″, {:g}″".format(*rounded([point])[0])
