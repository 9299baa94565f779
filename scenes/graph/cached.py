"""Nodes that are costly to paint, kept as pictures."""

from __future__ import annotations

from collections.abc import Hashable

import pygame
from pygame import Rect, Surface

from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.ui.style import NIGHT, toned

_FRAME = 1.2
"""Inches round the table that are part of its picture."""
_MOST_PIXELS = 9_000_000
"""Of a picture of the whole table. Closer than that, only what is in and near the view is painted."""
_SCALES_KEPT = 4


class Cached(Node):
    """Paints itself and its children once for each pose of the canvas, and keeps the last `kept` pictures."""

    opaque, kept = False, 1

    def __init__(self) -> None:
        super().__init__()
        self._edition = 0
        self._look: Hashable = None
        self._pictures: dict[Hashable, tuple[Surface | None, Rect]] = {}

    def invalidate(self) -> None:
        self._edition += 1

    def look(self) -> Hashable:
        return self._edition

    def area(self, canvas: Canvas) -> Rect:
        """The pixels that it may paint."""
        return canvas.surface.get_clip()

    def draw(self, canvas: Canvas) -> None:
        if not self.visible:
            return
        pose = canvas.origin, canvas.turn, canvas.unit, tuple(canvas.surface.get_clip())
        picture, area = self._recall(pose) or self._paint_anew(pose, canvas, self.area(canvas))
        if picture:
            canvas.touched.append(canvas.surface.blit(picture, area))

    def _recall(self, pose: Hashable) -> tuple[Surface | None, Rect] | None:
        if (look := self.look()) != self._look:
            self._look, self._pictures = look, {}
        if found := self._pictures.pop(pose, None):
            self._pictures[pose] = found
        return found

    def _paint_anew(self, pose: Hashable, canvas: Canvas, area: Rect) -> tuple[Surface | None, Rect]:
        picture = Surface(area.size, 0 if self.opaque else pygame.SRCALPHA, 32) if area else None
        if picture:
            super().draw(canvas.onto(picture, area.topleft))
        if pose not in self._pictures and len(self._pictures) >= self.kept:
            del self._pictures[next(iter(self._pictures))]
        self._pictures[pose] = picture, area
        return picture, area


class Ground(Cached):
    """All that stays put between one terrain piece and the next."""

    opaque, kept = True, _SCALES_KEPT


class Floor(Cached):
    """The ground and the washes over it as one opaque picture of the whole table, so that neither a frame nor
    a pan paints or blends any of them again."""

    opaque, kept = True, 2

    def __init__(self, size: tuple[float, float]) -> None:
        super().__init__()
        self._size = size
        self._shown: tuple[Surface | None, Rect, Rect] | None = None

    def look(self) -> Hashable:
        return Node.look(self)

    def draw(self, canvas: Canvas) -> None:
        view, scale, corner = canvas.surface.get_clip(), canvas.scale, canvas.pixel((0, 0))
        width, height = (round((side + 2 * _FRAME) * scale) for side in self._size)
        whole = Rect(-round(_FRAME * scale), round(_FRAME * scale) - height, width, height)
        seen = view.move(-corner[0], -corner[1])
        picture, area = self._recall(pose := (scale, canvas.unit)) or (None, Rect())
        if not area.contains(seen.clip(whole)):
            near = seen.inflate(view.width // 3, view.height // 3).clip(whole)
            own = Canvas(canvas.surface, 0j, canvas.turn, canvas.unit)
            picture, area = self._paint_anew(pose, own, whole if width * height <= _MOST_PIXELS else near)
        place = area.move(corner)
        if (picture, place, view) != self._shown:
            self._shown, canvas.spoilt = (picture, place, view), None
        for part in [view] if canvas.spoilt is None else canvas.spoilt:  # what the last frame drew over it
            for beyond in _round(place, part):
                canvas.surface.fill(toned(NIGHT), beyond)
            if picture:
                canvas.surface.blit(picture, part, part.move(-place.x, -place.y))


def _round(inner: Rect, outer: Rect) -> list[Rect]:
    """What of `outer` lies round `inner`."""
    if inner.contains(outer):
        return []
    if not (inner := inner.clip(outer)):
        return [outer]
    return [
        outer.move_to(height=inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]
