"""Who fights whom: a bright double arrow from the rim of one base to the rim of the other."""

from __future__ import annotations

from cmath import phase
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import degrees

from pygame import Surface

from engine.geometry.shapes import Point, Shape, direction
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import BADGES
from scenes.table.tokens import from_svg
from scenes.ui.style import INK, hex_of

Fight = tuple[str, str]
"""Two models."""
_COLOUR = (255, 190, 120)
_BITE = 0.26
"""Inches by which a link reaches on to each base."""


@lru_cache(maxsize=512)
def _link(a: Shape, b: Shape) -> tuple[Point, Point]:
    """Between their nearest points."""
    on_b = b.nearest_on_core(*a.centre)
    on_a = a.nearest_on_core(*on_b)
    on_b = b.nearest_on_core(*on_a)
    dx, dy = direction(on_a, on_b) if on_a != on_b else direction(a.centre, b.centre)
    out, back = a.radius - _BITE, b.radius - _BITE
    return (on_a[0] + dx * out, on_a[1] + dy * out), (on_b[0] - dx * back, on_b[1] - dy * back)


@lru_cache(maxsize=512)
def link_image(length: float, turn: int, scale: float) -> Surface:
    """With a head at each end. It is drawn in hundredths of an inch."""
    tip, pixels = 50 * length, max(2, round((length + 0.3) * scale))
    half = [(tip, 0), (tip - 17, 15), (tip - 17, 5), (17 - tip, 5), (17 - tip, 15)]
    points = " ".join(f"{way * x},{way * y}" for way in (1, -1) for x, y in half)
    paint = f'fill="{hex_of(_COLOUR)}" stroke="{hex_of(INK)}" stroke-width="4" stroke-linejoin="round"'
    return from_svg(
        f'<polygon points="{points}" transform="rotate({-turn})" {paint}/>', 50 * pixels / scale, pixels
    )


class Fights(Node):
    layer = BADGES

    def __init__(
        self,
        fights: Callable[[], Sequence[Fight]],
        bases: Callable[[], Mapping[str, Shape]],
        gliding: Mapping[str, Point],
    ) -> None:
        super().__init__()
        self._fights, self._bases, self._gliding = fights, bases, gliding

    def paint(self, canvas: Canvas) -> None:
        bases, view = self._bases(), canvas.surface.get_clip()
        for one, other in self._fights():
            start, end = _link(bases[one], bases[other])
            if (
                one not in self._gliding
                and other not in self._gliding
                and view.collidepoint(canvas.pixel(start))
            ):
                way = complex(*end) - complex(*start)
                image = link_image(round(abs(way), 1), 5 * round(degrees(phase(way)) / 5), canvas.scale)
                canvas.sprite(image, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
