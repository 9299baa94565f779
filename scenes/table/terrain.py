"""Terrain pieces, painted inside the exact outlines that the rules use."""

from __future__ import annotations

from cmath import phase
from functools import lru_cache
from math import degrees

import pygame
from pygame import Surface

from engine.core.terrain import Feature
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, rectangle
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.figures.shapes import path_of
from scenes.table.moods import Palette
from scenes.table.scenery.brush import Brush
from scenes.table.scenery.country import COUNTRY
from scenes.table.scenery.war import WAR
from scenes.table.tokens import svg_image

_SETS = {"country": COUNTRY, "war": WAR}
_LOOKALIKES = {"impassable": "rock", "difficult": "marsh", "obstacle": "low_wall", "platform": "ruin"}
"""A kind that a user's chart adds looks like a shipped kind that plays alike."""


@lru_cache(maxsize=256)
def _drawing(kind: str, outline: tuple[Point, ...], palette: Palette, name: str, facing: int) -> str:
    brush = Brush(Area(outline), palette, name, facing)
    _SETS[palette.scenery][kind](brush)
    return "".join(brush.svg)


@lru_cache(maxsize=32)
def _picture(
    drawing: str, outline: tuple[Point, ...], origin: complex, turn: complex, size: tuple[int, int]
) -> Surface:
    """Cut to the outline. It is kept, as a piece that is being dragged or listed is painted every frame."""
    matrix = turn.real, -turn.imag, -turn.imag, -turn.real, origin.real, -origin.imag
    pose = f'<g transform="matrix({" ".join(f"{n:.4f}" for n in matrix)})">'
    picture = svg_image(f"{pose}{drawing}</g>", size)
    stencil = f'{pose}<path d="{path_of(complex(*corner) for corner in outline)}Z" fill="#fff"/></g>'
    picture.blit(svg_image(stencil, size), special_flags=pygame.BLEND_RGBA_MIN)
    return picture


class TerrainNode(Node):
    def __init__(self, feature: Feature, palette: Palette) -> None:
        piece = feature.piece
        super().__init__(piece.at, piece.facing)
        self.feature, self._palette = feature, palette
        self._area = Area(rectangle(*piece.size) if piece.size else piece.outline)

    def distance(self, point: Point) -> float:
        return min(part.distance(*point) for part in self._area.parts)

    def paint(self, canvas: Canvas) -> None:
        if box := canvas.bounds(self._area.outline):
            piece, rules, _ = self.feature
            kind = piece.kind if piece.kind in COUNTRY else _LOOKALIKES.get(rules.going, "crop_field")
            facing = round(degrees(phase(canvas.turn)))
            outline = tuple(self._area.outline)
            drawing = _drawing(kind, outline, self._palette, piece.name, facing)
            origin = canvas.origin - complex(box.left, -box.top)
            origin = complex(round(origin.real, 1), round(origin.imag, 1))
            canvas.touched.append(
                canvas.surface.blit(_picture(drawing, outline, origin, canvas.turn, box.size), box)
            )
