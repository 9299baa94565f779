"""A wall with two towers at its middle, and the gate between them."""

from __future__ import annotations

import re
from math import atan2, degrees, dist
from typing import NamedTuple

from engine.core.decisions import Refusal, refuse
from engine.core.marks import Rule
from engine.core.terrain import Piece
from engine.core.units import Length, Position
from engine.geometry.bases import Base
from engine.geometry.shapes import Point, Shape, more_than, posed
from engine.text.language import figure, tr


class Wall(Rule, frozen=True):
    start: Position
    end: Position
    thickness: Length = 1
    tower_size: Length = 4
    gate_width: Length = 1

    def __post_init__(self) -> None:
        if dist(self.start, self.end) <= 2 * self.tower_size + self.gate_width:
            raise ValueError(tr("the wall is too short for its two towers and the gate"))

    @property
    def gate(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def facing(self) -> float:
        return degrees(atan2(self.end[1] - self.start[1], self.end[0] - self.start[0]))

    def point(self, along: float, left: float) -> Point:
        """A point measured from the gate: along the wall toward its end, and to its left."""
        return posed([(along, left)], *self.gate, self.facing)[0]

    def offset(self, point: Point) -> float:
        """How far a point is to the left of the wall's line."""
        return self.place(point)[1]

    def place(self, point: Point) -> Point:
        """The inverse of `point`."""
        (ax, ay), (bx, by), size = self.start, self.end, dist(self.start, self.end)
        dx, dy = point[0] - (ax + bx) / 2, point[1] - (ay + by) / 2
        ux, uy = (bx - ax) / size, (by - ay) / size
        return dx * ux + dy * uy, dy * ux - dx * uy

    @property
    def mouths(self) -> tuple[Shape, ...]:
        """The two openings of the passage."""
        half, depth = self.gate_width / 2, self.tower_size / 2
        return tuple(Shape((self.point(-half, left), self.point(half, left))) for left in (depth, -depth))

    def pieces(self) -> tuple[Piece, ...]:
        tower = (self.gate_width + self.tower_size) / 2
        # Each stretch starts inside its tower and overshoots its end, so no crack is left at either.
        far = dist(self.start, self.end) / 2 + self.thickness / 2
        stretch, block = (far - tower, self.thickness), (self.tower_size, self.tower_size)
        walls = [
            Piece("Wall", "high_wall", stretch, at=self.point(way * (far + tower) / 2, 0), facing=self.facing)
            for way in (-1, 1)
        ]
        towers = [
            Piece("Dice Tower", "tower", block, at=self.point(way * tower, 0), facing=self.facing)
            for way in (-1, 1)
        ]
        return (*walls, *towers)

    def bars(self, start: Point, goal: Point) -> bool:
        """Whether the goal is in the passage or across the wall from the start."""
        inside = dist(goal, self.gate) < self.tower_size / 2
        return inside or self.offset(start) * self.offset(goal) < 0

    def too_wide(self, base: Base) -> Refusal | None:
        if not more_than(base.width, self.gate_width):
            return None
        template = "A {base} base is {excess} too wide for the {limit} gate."
        return refuse("wall", template, base.width, self.gate_width, base=_Size(base))


class _Size(NamedTuple):
    base: Base

    def spoken(self) -> str:
        return re.sub(r"[\d.]+", lambda size: figure(float(size[0])), str(self.base)).replace(
            "oval", tr("oval")
        )
