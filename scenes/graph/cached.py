"""Nodes that are costly to paint, kept as pictures until the camera moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

import pygame
from pygame import Rect, Surface

from scenes.graph.canvas import Canvas
from scenes.graph.node import Node

_MOST_FINE_PIXELS = 1500 * 1300
"""A larger picture has pixels too small for jagged edges to show, and would be slow to refine."""


class Cached(Node):
    """Paints itself and its children once for each pose of the camera."""

    opaque = False

    def __init__(self) -> None:
        super().__init__()
        self.fine = False
        """Whether to paint at twice the size and scale down, which smooths every edge."""
        self._key: Hashable = None
        self._edition = 0
        self._picture: Surface | None = None
        self._area = Rect()

    def invalidate(self) -> None:
        self._edition += 1

    def look(self) -> Hashable:
        """Equal for as long as the picture would be the same from the same pose."""
        return self._edition, self.fine

    def area(self, canvas: Canvas) -> Rect:
        """The pixels that it may paint."""
        return canvas.surface.get_clip()

    def draw(self, canvas: Canvas) -> None:
        if not self.visible:
            return
        key = canvas.origin, canvas.turn, canvas.unit, tuple(canvas.surface.get_clip()), self.look()
        if key != self._key:
            self._key, self._area = key, self.area(canvas)
            self._picture = self._painted(canvas) if self._area else None
            canvas.spoilt = None
        if self._picture:
            self._put(canvas, self._picture)

    def _put(self, canvas: Canvas, picture: Surface) -> None:
        canvas.touched.append(canvas.surface.blit(picture, self._area))

    def _painted(self, canvas: Canvas) -> Surface:
        width, height = self._area.size
        times = 2 if self.fine and width * height <= _MOST_FINE_PIXELS else 1
        picture = Surface((width * times, height * times), 0 if self.opaque else pygame.SRCALPHA, 32)
        super().draw(canvas.onto(picture, self._area.topleft, times))
        return pygame.transform.smoothscale(picture, (width, height)) if times > 1 else picture


class Flattened(Cached):
    """Cached layers merged into one opaque picture, so that a frame blends none of them again."""

    opaque = True

    def look(self) -> Hashable:
        return tuple(_looks(self))

    def _put(self, canvas: Canvas, picture: Surface) -> None:
        """It lies under everything, so it need only cover what the last frame drew over it."""
        for part in [self._area] if canvas.spoilt is None else canvas.spoilt:
            canvas.surface.blit(picture, part, part.move(-self._area.x, -self._area.y))


def _looks(group: Node) -> Iterator[Hashable]:
    for node in group.children:
        if isinstance(node, Cached) and node.visible:
            yield node, node.look()
        elif node.visible:
            yield from _looks(node)
