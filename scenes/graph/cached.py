"""Nodes that are costly to paint, kept as pictures."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from math import prod
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.ui.style import NIGHT, toned

T = TypeVar("T")
_FRAME = 1.2
"""Inches round the table that are part of its picture."""
_MOST_PIXELS = 6_000_000
"""Of a picture of the whole table. Closer than that, only what is in view is painted."""
_SCALES_KEPT = 5


class Cached(Node):
    """Paints itself and its children once for each pose of the canvas, and keeps that for `kept` scales."""

    opaque, kept = False, 1

    def __init__(self) -> None:
        super().__init__()
        self._edition = 0
        self._look: Hashable = None
        self._pictures: dict[Hashable, tuple[Hashable, Surface | None, Rect]] = {}

    def invalidate(self) -> None:
        self._edition += 1

    def look(self) -> Hashable:
        return self._edition

    def area(self, canvas: Canvas) -> Rect:
        """The pixels that it may paint."""
        return canvas.surface.get_clip()

    def draw(self, canvas: Canvas) -> None:
        """The picture is of the whole surface, whatever part of that is being drawn now."""
        if not self.visible:
            return
        if (look := self.look()) != self._look:
            self._look, self._pictures = look, {}
        scale, pose = (canvas.turn, canvas.unit), (canvas.origin, canvas.surface.size)
        known = self._pictures.get(scale)
        kept = known if known and known[0] == pose else (pose, *self._painted(canvas))
        _, picture, area = _latest(self._pictures, scale, kept, self.kept)
        if picture:
            canvas.touched.append(canvas.surface.blit(picture, area))

    def _painted(self, canvas: Canvas) -> tuple[Surface | None, Rect]:
        clip = canvas.surface.get_clip()
        canvas.surface.set_clip(None)
        area = self.area(canvas)
        canvas.surface.set_clip(clip)
        if not area:
            return None, area
        picture = Surface(area.size, 0 if self.opaque else pygame.SRCALPHA, 32)
        super().draw(canvas.onto(picture, area.topleft))
        return picture, area


class Ground(Cached):
    """All that stays put between one terrain piece and the next."""

    opaque, kept = True, _SCALES_KEPT


@dataclass
class _Sheet:
    """A picture of an `area`, in pixels from the table's corner. The `done` part shows the floor's `look`."""

    picture: Surface
    area: Rect
    look: Hashable = None
    done: Rect | None = None


class Floor(Node):
    """The ground and the washes over it as one opaque picture of the whole table, so that neither a frame nor
    a pan paints or blends any of them again. While the camera rests, a change is painted only where it
    shows."""

    def __init__(self, size: tuple[float, float]) -> None:
        super().__init__()
        self._size = size
        self._sheets: dict[Hashable, _Sheet] = {}
        self._shown: object = None

    def _whole(self, scale: float) -> Rect:
        width, height = (round((side + 2 * _FRAME) * scale) for side in self._size)
        return Rect(-round(_FRAME * scale), round(_FRAME * scale) - height, width, height)

    def is_whole_at(self, scale: float) -> bool:
        """Whether it keeps all of the table at that scale, so that a pan costs nothing."""
        return prod(self._whole(scale).size) <= _MOST_PIXELS

    def draw(self, canvas: Canvas) -> None:
        view, corner, look = canvas.surface.get_clip(), canvas.pixel((0, 0)), self.look()
        sheet = self._sheet_for(canvas, seen := view.move(-corner[0], -corner[1]))
        place, seen = sheet.area.move(corner), seen.clip(sheet.area)
        if sheet.look != look or not (sheet.done and sheet.done.contains(seen)):
            sheet.look, sheet.done = look, sheet.area if sheet.look == look else seen
            sheet.picture.set_clip(sheet.done.move(-sheet.area.x, -sheet.area.y))
            super().draw(
                Canvas(sheet.picture, complex(-sheet.area.x, sheet.area.y), canvas.turn, canvas.unit)
            )
            canvas.spoilt = None
        if (sheet.picture, place, view) != self._shown:
            self._shown, canvas.spoilt = (sheet.picture, place, view), None
        for part in [view] if canvas.spoilt is None else canvas.spoilt:  # what the last frame drew over it
            for beyond in _round(place, part):
                canvas.surface.fill(toned(NIGHT), beyond)
            canvas.surface.blit(sheet.picture, part, part.move(-place.x, -place.y))

    def _sheet_for(self, canvas: Canvas, seen: Rect) -> _Sheet:
        scale, pose = canvas.scale, (canvas.scale, canvas.unit)
        whole, sheet = self._whole(scale), self._sheets.get(pose)
        if not (sheet and sheet.area.contains(seen.clip(whole))):
            area = whole if self.is_whole_at(scale) else seen.clip(whole)
            sheet = _Sheet(Surface(area.size, 0, 32), area)
        return _latest(self._sheets, pose, sheet, _SCALES_KEPT)


def _latest(kept: dict[Hashable, T], key: Hashable, value: T, most: int) -> T:
    """Keep a value as the latest used, and no more than `most`."""
    kept.pop(key, None)
    kept[key] = value
    if len(kept) > most:
        del kept[next(iter(kept))]
    return value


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
