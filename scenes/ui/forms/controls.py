"""Switches, steppers and pills in a box that scrolls, which the widget library's own cannot do cheaply."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import dist
from time import monotonic
from typing import NamedTuple

import pygame
from pygame import FRect

from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import EDGE, GOLD, INK, MUTED, RAISED, TEXT, WHITE, Colour, mix

ROW = 26
_DOUBLE_CLICK, _SAME_SPOT = 0.5, 6
"""Seconds, and how far the pointer may stray."""
Run = Callable[[], object]


class Spot(NamedTuple):
    """Somewhere to press. `name` tells it from the others in its box."""

    rect: FRect
    name: object
    run: Run


class Controls:
    """Drawing a control is what makes it: `spots` are those that were last drawn."""

    def __init__(self, box: FRect) -> None:
        self.scroll = Scroll(box)
        self.spots: list[Spot] = []
        self.pointer = (-1.0, -1.0)
        self._removed: tuple[float, tuple[float, float]] | None = None

    @contextmanager
    def drawing(self, pen: Pen, pointer: tuple[float, float]) -> Iterator[None]:
        scroll = self.scroll
        self.spots, self.pointer = [], pointer
        scroll.offset = max(0.0, min(scroll.offset, scroll.height - scroll.box.height))
        with scroll.drawing(pen):
            yield

    def handle(self, event: pygame.Event, pointer: tuple[float, float]) -> None:
        self.scroll.handle(event, pointer)
        self.pointer = pointer
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and not self._is_repeated()
        ):
            for spot in self.spots[::-1]:
                if self.is_under(spot.rect):
                    self.spots = []  # they may be gone before the next frame draws them again
                    spot.run()
                    return

    def removing(self, run: Run) -> Run:
        """The next row slides under the pointer, and a double click should not take that one too."""

        def remove() -> None:
            self._removed = monotonic(), self.pointer
            run()

        return remove

    def _is_repeated(self) -> bool:
        if not self._removed:
            return False
        when, where = self._removed
        return monotonic() - when < _DOUBLE_CLICK and dist(where, self.pointer) < _SAME_SPOT

    def is_under(self, rect: FRect) -> bool:
        return self.scroll.box.collidepoint(self.pointer) and rect.collidepoint(self.pointer)

    def spot(self, rect: FRect, name: object, run: Run, face: Colour) -> Colour:
        """Returns the colour to draw it in."""
        self.spots.append(Spot(rect, name, run))
        return mix(face, WHITE, 0.13) if self.is_under(rect) else face

    def button(self, pen: Pen, rect: FRect, label: str, name: object, run: Run, lit: bool = False) -> None:
        pen.box(rect, self.spot(rect, name, run, GOLD if lit else RAISED), 5, GOLD if lit else EDGE)
        ink = INK if lit else TEXT
        pen.text(label, rect.centerx, rect.centery - 9, 12.5, ink, align="centre", most=rect.width - 6)

    def switch(self, pen: Pen, right: float, middle: float, on: bool, name: object, run: Run) -> None:
        track = FRect(right - 34, middle - 9, 34, 18)
        pen.box(track, self.spot(track.inflate(10, 8), name, run, GOLD if on else EDGE), 9)
        pen.dot(track.right - 9 if on else track.left + 9, middle, 6.5, INK if on else MUTED)

    def pills(self, pen: Pen, y: float, pills: Iterable[tuple[str, object, Run, bool]]) -> float:
        """Buttons that flow from line to line. Returns the y below them."""
        box = self.scroll.box
        x = box.left
        for label, name, run, lit in pills:
            width = min(pen.measure(label, 12.5) + 20, box.width)
            if x + width > box.right:
                x, y = box.left, y + ROW + 4
            self.button(pen, FRect(x, y, width, ROW), label, name, run, lit)
            x += width + 4
        return y + ROW
