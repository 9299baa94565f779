"""What is strewn over the ground: flock, tufts, stones, cracks and craters. None of it counts in play."""

from __future__ import annotations

from cmath import rect
from collections.abc import Callable
from functools import lru_cache
from math import ceil, tau
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from engine.geometry.areas import Area
from engine.geometry.shapes import rectangle
from scenes.table.figures.shapes import blend, lit
from scenes.table.moods import Palette
from scenes.table.scenery.brush import Brush
from scenes.table.tokens import from_svg
from scenes.ui.style import INK

GRAIN = 16
"""The most that flock adds to each channel."""
_TILE = 192


def _near(brush: Brush, most: float) -> complex:
    return rect(brush.rng.uniform(0, most), brush.rng.uniform(0, tau))


def _tuft(brush: Brush) -> None:
    roots = [_near(brush, 0.2) - 0.1j for _ in range(2)]
    blades = [
        (at + lean * 0.3, at + lean + brush.rng.uniform(0.14, 0.28) * 1j)
        for at in roots
        for lean in (-0.14, -0.04, 0.05, 0.15)
    ]
    brush.lines(([z - brush.light * 0.04 for z in blade] for blade in blades), INK, 0.05, 0.14)
    brush.lines(blades, brush.palette.grass, 0.035, 0.3)


def _patch(brush: Brush) -> None:
    for _ in range(26):
        tint = brush.rng.choice((brush.palette.grass, brush.palette.leaves, lit(brush.palette.leaves, -0.4)))
        brush.blob(_near(brush, 0.95), brush.rng.uniform(0.06, 0.2), tint, 0.08, 3)


def _stones(brush: Brush) -> None:
    stone = blend(brush.palette.stone, brush.palette.ground_high, 0.65)
    for size in (0.13, 0.08, 0.06):
        brush.boulder(_near(brush, 0.3), size * brush.rng.uniform(0.7, 1.1), stone)


def _flowers(brush: Brush) -> None:
    for _ in range(6):
        brush.disc(_near(brush, 0.4), 0.04, lit(brush.palette.light, 0.45), 0.6)


def _crack(brush: Brush) -> None:
    for _ in range(3):
        way = rect(0.27, brush.rng.uniform(0, tau))
        crack = [0j, *(way * n + _near(brush, 0.13) for n in range(1, 5))]
        brush.lines([[z - brush.light * 0.035 for z in crack]], brush.palette.grass, 0.03, 0.14)
        brush.lines([crack], INK, 0.035, 0.3)


def _crater(brush: Brush) -> None:
    size = brush.rng.uniform(0.55, 1)
    for share in (1.45, 1.25):
        brush.blob(0j, size * share, INK, 0.06, 13)
    brush.blob(brush.light * 0.05, size * 1.05, brush.palette.grass, 0.16, 13)
    brush.disc(0j, size * 0.76, INK, 0.26)
    brush.disc(-brush.light * size * 0.14, size * 0.6, brush.palette.ground_high, 0.35)


class Litter(NamedTuple):
    paint: Callable[[Brush], None]
    reach: float
    density: float
    """To the square inch."""


STREWN = {
    "country": (
        Litter(_patch, 1.2, 0.09),
        Litter(_tuft, 0.5, 0.3),
        Litter(_stones, 0.5, 0.04),
        Litter(_flowers, 0.5, 0.04),
    ),
    "war": (
        Litter(_crater, 1.7, 0.008),
        Litter(_crack, 1.3, 0.025),
        Litter(_stones, 0.5, 0.13),
        Litter(_tuft, 0.5, 0.03),
    ),
}
VARIETIES = 5


@lru_cache(maxsize=64)
def _drawing(litter: Litter, variety: int, palette: Palette) -> str:
    brush = Brush(Area(rectangle(1, 1)), palette, str(variety), 0)
    litter.paint(brush)
    return f'<g transform="scale(1 -1)">{"".join(brush.svg)}</g>'


@lru_cache(maxsize=128)
def litter_image(litter: Litter, variety: int, palette: Palette, scale: float) -> Surface:
    return from_svg(_drawing(litter, variety, palette), litter.reach, ceil(2 * litter.reach * scale))


@lru_cache(maxsize=1)
def flock() -> Surface:
    """A tile of grain, to be added to the ground."""
    rng = np.random.default_rng(2)
    grain = rng.random((_TILE, _TILE)) + rng.random((_TILE // 2, _TILE // 2)).repeat(2, 0).repeat(2, 1)
    return pygame.surfarray.make_surface(
        (grain * GRAIN / 2).astype(np.uint8)[..., None].repeat(3, 2)
    ).convert(32)
