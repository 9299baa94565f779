"""Charge and fire ranges on the table. A charge is a solid line with teeth, and fire is dashed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from math import dist

import numpy as np
import shapely
from pygame import Rect

from engine.core.threats import Harm, Reach
from engine.geometry.regions import Region
from engine.geometry.shapes import Point, Shape
from engine.text.language import spoken
from engine.text.locales import language
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import MARKS
from scenes.ui.style import INK, SMALLEST_TYPE, Colour, width_of

COLOURS: dict[Harm, Colour] = {"charge": (255, 138, 76), "fire": (150, 224, 255)}
_STEP, _TOOTH = 13, 6
"""In layout units: a dash with its gap, and the height of a tooth."""
_TYPE, _NAME_HEIGHT = SMALLEST_TYPE + 1, 22
_Piece = tuple[list[Point], Reach]


def _outline(reach: Reach) -> Region:
    """Clockwise round the ground in reach."""
    cores = [shapely.MultiPoint(base.core).convex_hull for base in reach.bases]
    grown = shapely.buffer(cores, [base.radius + reach.inches for base in reach.bases], quad_segs=24)
    parts = shapely.get_parts(shapely.normalize(shapely.union_all(grown)))
    return shapely.MultiLineString([part.exterior.coords for part in parts])


def _beads(line: Region, step: float) -> Iterator[list[Point]]:
    """Points evenly along each part of a line."""
    for part in shapely.get_parts(line):
        if part.length > step:
            along = np.linspace(0, part.length, round(part.length / step) + 1)
            spots = shapely.get_coordinates(shapely.line_interpolate_point(part, along))
            yield [(x, y) for x, y in spots.tolist()]


def paint_line(canvas: Canvas, points: Sequence[Point], harm: Harm, usual: bool = True) -> None:
    """Through points that are a dash apart. The teeth are on the left of its way."""
    colour, tooth = COLOURS[harm], _TOOTH * canvas.unit / canvas.scale
    if harm == "charge":
        canvas.trail([*points[:-1:2], points[-1]], colour, 2 if usual else 1)
    for number, (a, b) in enumerate(pairwise(complex(*point) for point in points)):
        if harm == "fire":
            dash = [(z.real, z.imag) for z in (a, a + 0.55 * (b - a))]
            canvas.stroke(dash, INK, 3.5)
            canvas.stroke(dash, colour, 2)
        elif number % (2 if usual else 4) == 0 and a != b:
            way = (b - a) / abs(b - a) * tooth
            canvas.fill([(z.real, z.imag) for z in (a, a + way * (0.6 + 1.2j), a + 1.2 * way)], colour)


def paint_threat(canvas: Canvas, start: Point, end: Point, harm: Harm) -> None:
    """From an enemy to what it threatens: a solid arrow for a charge, and a dashed line for fire."""
    if harm == "charge":
        canvas.arrow([start, end], COLOURS[harm], 2.5)
    else:
        for beads in _beads(shapely.LineString([start, end]), _STEP * canvas.unit / canvas.scale):
            paint_line(canvas, beads, harm)


class Ranges(Node, ABC):
    """Works out its lines once for each thing pointed at, and lays them out once for each view of them."""

    layer = MARKS - 2

    def __init__(self) -> None:
        super().__init__()
        self._found: tuple[Hashable, list[tuple[Reach, Region]]] = None, []
        self._view: Hashable = None
        self.pieces: list[_Piece] = []
        self.names: list[tuple[str, Point, Colour]] = []

    @abstractmethod
    def subject(self) -> Hashable:
        """Equal for as long as the ranges are the same, and None if there are none to show."""

    @abstractmethod
    def reaches(self) -> list[Reach]: ...

    @abstractmethod
    def ground(self) -> tuple[Point, list[Shape]]:
        """The table's size, and the bases that a name should not cover."""

    def outlines(self) -> list[tuple[Reach, Region]]:
        subject = self.subject()
        if (key := subject and (subject, language())) != self._found[0]:
            self._found = key, [(reach, _outline(reach)) for reach in self.reaches()] if subject else []
            self._view = None
        return self._found[1]

    def paint(self, canvas: Canvas) -> None:
        outlines = self.outlines()
        if (
            view := (canvas.origin, canvas.turn, canvas.unit, tuple(canvas.surface.get_clip()))
        ) != self._view:
            self._view, self.pieces, self.names = view, [], []
            if outlines:
                self._lay_out(canvas, outlines)
        for points, reach in self.pieces:
            paint_line(canvas, points, reach.harm, reach.usual)
        for name, at, colour in self.names:
            canvas.label(name, at, colour, size=_TYPE)

    def _lay_out(self, canvas: Canvas, outlines: list[tuple[Reach, Region]]) -> None:
        (size, bases), clip = self.ground(), canvas.surface.get_clip()
        window = shapely.box(*_inches(canvas, clip.bottomleft), *_inches(canvas, clip.topright))
        seen = window.intersection(shapely.box(0, 0, *size))
        # Panels lie over the edges of the view.
        middle = clip.inflate(-0.16 * clip.width, -0.2 * clip.height)
        covered = [
            canvas.bounds([(west, south), (east, north)])
            for west, south, east, north in (b.bounds for b in bases)
        ]
        taken: list[Rect] = []
        for reach, outline in outlines:
            parts = list(_beads(outline.intersection(seen), _STEP * canvas.unit / canvas.scale))
            self.pieces += [(part, reach) for part in parts]
            name = spoken(reach)
            pill = Rect(
                0,
                0,
                width_of(name, round(_TYPE * canvas.unit), True) + 14 * canvas.unit,
                _NAME_HEIGHT * canvas.unit,
            )
            spots = [pill.move_to(center=canvas.pixel(point)) for part in parts for point in part]
            spots = [spot for spot in spots if middle.contains(spot)] or spots
            spots.sort(key=lambda spot: dist(spot.center, clip.center))
            free = [spot for spot in spots if spot.collidelist(taken) < 0]
            if not free:  # the line is out of view, so its name goes by its model
                x, y = canvas.pixel(reach.bases[0].centre)
                rows = (
                    pill.move_to(center=(x, y - row * pill.height)).clamp(middle)
                    for row in (*range(2, 9), *range(-2, -9, -1))
                )
                free = [spot for spot in rows if spot.collidelist(taken) < 0] or [pill.clamp(middle)]
            taken.append(next((spot for spot in free if spot.collidelist(covered) < 0), free[0]))
            self.names.append((name, _inches(canvas, taken[-1].center), COLOURS[reach.harm]))


def _inches(canvas: Canvas, pixel: tuple[int, int]) -> Point:
    at = (complex(pixel[0], -pixel[1]) - canvas.origin) / canvas.turn
    return at.real, at.imag
