"""Ground picked out in a colour: zones, and where a piece or a base may go."""

from __future__ import annotations

from collections.abc import Iterator

import pygame
import shapely
from pygame import Rect

from engine.geometry.regions import Region
from engine.geometry.shapes import Point
from scenes.graph.cached import Cached
from scenes.graph.canvas import Canvas
from scenes.ui.style import Colour, toned


def _polygons(region: Region) -> Iterator[shapely.Polygon]:
    """Largest first, so that an island is painted after the hole that it lies in."""
    parts = (part for part in shapely.get_parts(region) if isinstance(part, shapely.Polygon))
    yield from sorted((part for part in parts if not part.is_empty), key=lambda part: -part.envelope.area)


def _points(ring: shapely.LinearRing) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]


def rings(region: Region) -> Iterator[list[Point]]:
    for polygon in _polygons(region):
        yield from map(_points, (polygon.exterior, *polygon.interiors))


class Shading(Cached):
    """A see-through wash with a bright edge."""

    layer = 10

    def __init__(self, region: Region, colour: Colour, strength: int = 46, edge: int = 220) -> None:
        super().__init__()
        self.region, self._wash, self._edge = region, (*toned(colour), strength), (*toned(colour), edge)

    def area(self, canvas: Canvas) -> Rect:
        if self.region.is_empty:
            return Rect()
        west, south, east, north = self.region.bounds
        return canvas.bounds([(west, south), (east, north)], 3)

    def paint(self, canvas: Canvas) -> None:
        clear = (*self._wash[:3], 0)  # edges blend toward this, so it must not be black
        canvas.surface.fill(clear)
        for polygon in _polygons(self.region):
            canvas.fill(_points(polygon.exterior), self._wash)
            for hole in polygon.interiors:
                canvas.fill(_points(hole), clear)
        for ring in rings(self.region):
            pygame.draw.aalines(canvas.surface, self._edge, True, canvas.pixels(ring))
