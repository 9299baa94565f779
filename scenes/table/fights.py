"""Who fights whom: a bar under each pair of bases, and crossed swords where they meet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.geometry.shapes import Point, Shape
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import BADGES, MODELS, clash, meeting_of, swords_image

_SWORDS = 0.5
"""Inches, so that they never hide much of a base."""


class Fight(NamedTuple):
    """Two models. Where squads meet, only some of their pairs have `swords`."""

    one: str
    other: str
    swords: bool = True


class Fights(Node):
    def __init__(
        self,
        fights: Callable[[], Sequence[Fight]],
        bases: Callable[[], Mapping[str, Shape]],
        gliding: Mapping[str, Point],
        *,
        swords: bool,
    ) -> None:
        super().__init__()
        self.layer = BADGES if swords else MODELS - 1
        self._fights, self._bases, self._gliding, self._swords = fights, bases, gliding, swords

    def paint(self, canvas: Canvas) -> None:
        bases, view = self._bases(), canvas.surface.get_clip().inflate(4 * canvas.scale, 4 * canvas.scale)
        for one, other, has_swords in self._fights():
            a, b = bases[one], bases[other]
            if one in self._gliding or other in self._gliding or not view.collidepoint(canvas.pixel(a.centre)):
                continue
            if not self._swords:
                clash(canvas, a, b)
            elif has_swords:
                canvas.sprite(swords_image(round(_SWORDS * canvas.scale) + 1), meeting_of(a, b))
