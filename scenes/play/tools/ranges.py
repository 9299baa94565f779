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
from scenes.graph.cached import Cached
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import MARKS
from scenes.ui.style import INK, SMALLEST_TYPE, Colour, width_of

COLOURS: dict[Harm, Colour] = {"charge": (255, 138, 76), "fire": (150, 224, 255)}
_STEP, _TOOTH = 13, 6
"""In layout units: a dash with its gap, and the height of a tooth."""
_TYPE, _NAME_HEIGHT = SMALLEST_TYPE + 1, 22
_HINT = 680, 250
"""The room round the pointer where its hint may lie."""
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
            corners = shapely.get_coordinates(part) @ np.array([1, 1j])
            so_far = np.cumsum(abs(np.diff(corners, prepend=corners[0])))
            along = np.linspace(0, part.length, round(part.length / step) + 1)
            yield [(spot.real, spot.imag) for spot in np.interp(along, so_far, corners).tolist()]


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
        elif number % (2 if usual else 3) == 0 and a != b:
            way = (b - a) / abs(b - a) * tooth
            canvas.fill([(z.real, z.imag) for z in (a, a + way * (0.6 + 1.2j), a + 1.2 * way)], colour)


def paint_threat(canvas: Canvas, start: Point, end: Point, harm: Harm) -> None:
    """From an enemy to what it threatens: a solid arrow for a charge, and a dashed line for fire."""
    if harm == "charge":
        canvas.arrow([start, end], COLOURS[harm], 2.5)
    else:
        for beads in _beads(shapely.LineString([start, end]), _STEP * canvas.unit / canvas.scale):
            paint_line(canvas, beads, harm)


class _Lines(Cached):
    """Hundreds of smooth dashes are too slow to draw in every frame."""

    def __init__(self, pieces: list[_Piece]) -> None:
        super().__init__()
        self._pieces = pieces

    def area(self, canvas: Canvas) -> Rect:
        points = [point for points, _ in self._pieces for point in points]
        return canvas.bounds(points, 2 * _TOOTH) if points else Rect()

    def paint(self, canvas: Canvas) -> None:
        for points, reach in self._pieces:
            paint_line(canvas, points, reach.harm, reach.usual)


class Ranges(Node, ABC):
    """Works out its lines once for each thing pointed at, and lays them out once for each view of them."""

    layer = MARKS - 2

    def __init__(self) -> None:
        super().__init__()
        self._found: tuple[Hashable, list[tuple[Reach, Region]]] = None, []
        self._view: Hashable = None
        self._lines = _Lines([])
        self.names: list[tuple[str, Point, Colour]] = []

    @abstractmethod
    def subject(self) -> Hashable:
        """Equal for as long as the ranges are the same, and None if there are none to show."""

    @abstractmethod
    def reaches(self) -> list[Reach]: ...

    @abstractmethod
    def ground(self) -> tuple[Point, Point, list[Shape]]:
        """The table's size, the place that is pointed at, and the bases that a name should not cover."""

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
            self._view, self._lines, self.names = view, _Lines([]), []
            if outlines:
                self._lay_out(canvas, outlines)
        self._lines.draw(canvas)
        for name, at, colour in self.names:
            canvas.label(name, at, colour, size=_TYPE)

    def _lay_out(self, canvas: Canvas, outlines: list[tuple[Reach, Region]]) -> None:
        (size, pointed, bases), clip = self.ground(), canvas.surface.get_clip()
        window = shapely.box(*_inches(canvas, clip.bottomleft), *_inches(canvas, clip.topright))
        seen = window.intersection(shapely.box(0, 0, *size))
        covered = [canvas.bounds([base.bounds[:2], base.bounds[2:]]) for base in bases]
        hint = Rect(0, 0, *(side * canvas.unit for side in _HINT)).move_to(center=canvas.pixel(pointed))
        pieces, taken = list[_Piece](), list[Rect]()
        for reach, outline in outlines:
            parts = list(_beads(outline.intersection(seen), _STEP * canvas.unit / canvas.scale))
            pieces += [(part, reach) for part in parts]
            name, along = spoken(reach), [point for part in parts for point in part]
            taken.append(_place_of(canvas, name, along, hint, taken, covered))
            self.names.append((name, _inches(canvas, taken[-1].center), COLOURS[reach.harm]))
        self._lines = _Lines(pieces)


def _place_of(
    canvas: Canvas, name: str, along: list[Point], hint: Rect, taken: list[Rect], bases: list[Rect]
) -> Rect:
    """On its line or, if that is out of view, in a column by the model. Panels lie over the view's edges."""
    clip, unit = canvas.surface.get_clip(), canvas.unit
    middle = clip.inflate(-0.16 * clip.width, -0.2 * clip.height)
    pill = Rect(0, 0, width_of(name, round(_TYPE * unit), True) + 14 * unit, _NAME_HEIGHT * unit)
    spots = [pill.move_to(center=canvas.pixel(point)) for point in along] or [
        pill.move_to(center=(hint.centerx, hint.centery + row * pill.height)).clamp(middle)
        for row in range(-14, 15)
    ]
    return min(
        spots,
        key=lambda spot: (
            spot.collidelist(taken) >= 0,
            not middle.contains(spot),
            spot.colliderect(hint),
            spot.collidelist(bases) >= 0,
            dist(spot.center, clip.center),
        ),
    )


def _inches(canvas: Canvas, pixel: tuple[int, int]) -> Point:
    at = (complex(pixel[0], -pixel[1]) - canvas.origin) / canvas.turn
    return at.real, at.imag
