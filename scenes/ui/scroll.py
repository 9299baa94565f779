"""A box whose contents may be taller than it is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect

from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import MUTED, RAISED

_NOTCH = 48
_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


class Scroll:
    """Moved by the wheel, the arrow keys, or its bar. Set `height` to that of the contents while drawing."""

    def __init__(self, box: FRect) -> None:
        self.box, self.height, self.offset = box, 0.0, 0.0
        self._held = False

    @property
    def top(self) -> float:
        return self.box.top - self.offset

    @property
    def _bar(self) -> FRect:
        return FRect(self.box.right + 2, self.box.top, 12, self.box.height)

    def handle(self, event: pygame.Event, pointer: tuple[float, float]) -> None:
        if event.type == pygame.MOUSEWHEEL and self.box.union(self._bar).collidepoint(pointer):
            self.offset -= _NOTCH * event.precise_y
        elif event.type == pygame.KEYDOWN:
            self.offset += _NOTCH * _KEYS.get(event.key, 0)
        elif (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            self._held = event.type == pygame.MOUSEBUTTONDOWN and self._bar.collidepoint(pointer)
        if self._held:
            self.offset = (pointer[1] - self.box.top) / self.box.height * self.height - self.box.height / 2
        self.offset = max(0.0, min(self.offset, self.height - self.box.height))

    @contextmanager
    def drawing(self, pen: Pen) -> Iterator[None]:
        pen.surface.set_clip(to_pixels(self.box, pen.scale))
        yield
        pen.surface.set_clip(None)
        if self.height > self.box.height:
            track, share = self._bar.inflate(-7, 0), self.box.height / self.height
            pen.box(track, RAISED, 2.5)
            pen.box(
                FRect(track.left, track.top + self.offset * share, track.width, track.height * share),
                MUTED,
                2.5,
            )
