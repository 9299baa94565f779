"""The mat: textured ground, the terrain's shadows, quarter lines and inch ticks."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, floor
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from engine.core.terrain import Board
from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.moods import Palette
from scenes.table.photos import middle_of
from scenes.table.scenery.litter import GRAIN, STREWN, VARIETIES, flock, litter_image
from scenes.ui.style import FAINT, INK, MUTED, NIGHT, SMALLEST_TYPE, WHITE, lettering, mix

_TEXELS = 480
"""Along the table's longer side. Only soft colour and shadows are scaled up, under the detail."""
_FRAME = 0.9
_MOON_POOLS = (0.2, 0.18, 0.06), (0.82, 0.75, 0.03)
_SHADOW_LENGTHS = {"impassable": 0.55, "platform": 0.4, "obstacle": 0.18}


def _noise(rng: np.random.Generator, size: tuple[int, int], cells: int) -> NDArray[np.float32]:
    coarse = rng.integers(0, 256, (cells, max(2, cells * size[1] // size[0]), 1)).repeat(3, axis=2)
    smooth = pygame.transform.smoothscale(pygame.surfarray.make_surface(coarse).convert(32), size)
    blurred = pygame.transform.box_blur(smooth, max(1, size[0] // cells // 3))
    return np.asarray(pygame.surfarray.array_red(blurred), np.float32) / np.float32(255)


@lru_cache(maxsize=4)
def ground(palette: Palette, size: tuple[int, int]) -> Surface:
    rng = np.random.default_rng(7)
    height = sum(
        _noise(rng, size, cells) * part for cells, part in ((6, 0.45), (17, 0.3), (60, 0.17), (200, 0.16))
    )
    light = np.clip(_noise(rng, size, 7) - 0.55, 0, 1) * 0.9
    x, y = (np.linspace(0, 1, side, dtype=np.float32) for side in size)
    pools = (
        np.outer(np.exp(-((x - a) ** 2) / spread), np.exp(-((y - b) ** 2) / spread))
        for a, b, spread in _MOON_POOLS
    )
    moonlight = sum(pools) * 0.22 if palette.moons else 0
    channels = []
    for low, high, lit, moon in zip(
        palette.ground_low, palette.ground_high, palette.light, palette.moons or INK, strict=True
    ):
        level = low + (high - low) * height
        level = level + (lit - level) * light
        channels.append(np.clip(level + (moon - level) * moonlight - GRAIN / 2, 0, 255).astype(np.uint8))
    return pygame.surfarray.make_surface(np.dstack(channels)).convert(32)


class Mat(Node):
    layer = -1

    def __init__(self, board: Board, palette: Palette, picture: Surface | None = None) -> None:
        """A player's own `picture` takes the place of the ground and of what is strewn on it."""
        super().__init__()
        self._picture = picture and middle_of(picture, board.size[0] / board.size[1])
        self._size, self._palette = board.size, palette
        self._density = _TEXELS / max(board.size)
        width, height = (round(side * self._density) for side in board.size)
        self._texture = ground(palette, (width, height)).copy()
        self._shade = Surface((width, height), depth=32)
        self._shade.fill(WHITE)
        self._cast_shadows(board)

    def _cast_shadows(self, board: Board) -> None:
        canvas = Canvas(self._shade, complex(0, -self._shade.height), complex(self._density), 1)
        for feature in board.features:
            far = 0.35 if feature.rules.sight == "screens" else _SHADOW_LENGTHS.get(feature.rules.going, 0)
            if feature.rules.going == "impassable" and feature.rules.sight == "clear":  # water lies low
                far = 0.15 * (feature.rules.cover != "none")
            for step in range(4 * bool(far)):
                canvas.moved((far * step / 3, -far * step / 2.5)).fill(feature.area.outline, (128, 122, 146))
        self._shade = pygame.transform.box_blur(self._shade, 2)
        if not self._picture:
            self._texture.blit(self._shade, (0, 0), special_flags=pygame.BLEND_MULT)

    def paint(self, canvas: Canvas) -> None:
        width, height = self._size
        canvas.surface.fill(NIGHT)
        canvas.fill(
            _box(-_FRAME, -_FRAME, width + _FRAME, height + _FRAME), mix(NIGHT, self._palette.stone, 0.11)
        )
        if not self._picture or self._picture.get_flags() & pygame.SRCALPHA:
            self._stretch(canvas, self._texture)
        if self._picture:
            self._stretch(canvas, self._picture)
            self._stretch(canvas, self._shade, pygame.BLEND_MULT)
        else:
            self._strew(canvas)
        line = mix(self._palette.ground_high, WHITE, 0.16)
        canvas.dashes([(width / 2, 0), (width / 2, height)], line)
        canvas.dashes([(0, height / 2), (width, height / 2)], line)
        canvas.stroke(_box(0, 0, width, height), INK, closed=True)
        self._paint_ticks(canvas)

    def _stretch(self, canvas: Canvas, texture: Surface, blend: int = 0) -> None:
        """Only the texels in view are scaled up."""
        (left, top), (right, bottom) = canvas.pixel((0, self._size[1])), canvas.pixel((self._size[0], 0))
        across, down = (right - left) / texture.width, (bottom - top) / texture.height
        view = canvas.surface.get_clip()
        x, y = floor((view.left - left) / across), floor((view.top - top) / down)
        part = Rect(x, y, ceil(view.width / across) + 2, ceil(view.height / down) + 2)
        if part := part.clip(texture.get_rect()):
            size = round(part.width * across), round(part.height * down)
            scaled = pygame.transform.smoothscale(texture.subsurface(part), size)
            canvas.surface.blit(
                scaled, (round(left + part.x * across), round(top + part.y * down)), special_flags=blend
            )

    def _strew(self, canvas: Canvas) -> None:
        surface, view = canvas.surface, canvas.surface.get_clip()
        (left, top), (right, bottom) = canvas.pixel((0, self._size[1])), canvas.pixel((self._size[0], 0))
        table = Rect(round(left), round(top), round(right - left), round(bottom - top))
        surface.set_clip(seen := table.clip(view))
        tile = flock()
        for x in range(seen.left - (seen.left - table.left) % tile.width, seen.right, tile.width):
            for y in range(seen.top - (seen.top - table.top) % tile.height, seen.bottom, tile.height):
                surface.blit(tile, (x, y), special_flags=pygame.BLEND_RGB_ADD)
        rng = Random(3)
        for litter in STREWN[self._palette.scenery]:
            images = [
                litter_image(litter, number, self._palette, canvas.scale) for number in range(VARIETIES)
            ]
            west, north = left - images[0].width / 2, top - images[0].height / 2
            surface.fblits(
                (
                    images[number % VARIETIES],
                    (west + rng.random() * table.width, north + rng.random() * table.height),
                )
                for number in range(round(litter.density * self._size[0] * self._size[1]))
            )
        surface.set_clip(view)

    def _paint_ticks(self, canvas: Canvas) -> None:
        """The numbers are left out where the frame is too narrow for them to be read."""
        pixels = round(canvas.scale * 0.64)
        for axis in (0, 1):
            for inch in range(int(self._size[axis]) + 1):
                numbered = inch % 6 == 0
                for edge, out in ((0.0, -1), (self._size[1 - axis], 1)):
                    foot, tip, figure = (
                        (inch, edge + out * far) if axis == 0 else (edge + out * far, inch)
                        for far in (0.05, 0.2 if numbered else 0.3, 0.52)
                    )
                    canvas.stroke([foot, tip], FAINT if numbered else mix(NIGHT, FAINT, 0.6))
                    if numbered and 0 < inch < self._size[axis] and pixels >= SMALLEST_TYPE:
                        canvas.sprite(lettering(str(inch), pixels, MUTED), figure)


def _box(west: float, south: float, east: float, north: float) -> list[Point]:
    return [(west, south), (east, south), (east, north), (west, north)]
