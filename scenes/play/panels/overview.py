"""The whole table in small, with the models and what the camera sees."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import pygame
from pygame import FRect, Surface

from engine.core.terrain import Board
from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.play.panels.panel import Panel
from scenes.table.table import Placed, Table
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import EDGE, INK, WHITE, mix


class Overview(Panel[tuple[int, tuple[int, ...]]]):
    """A click or a drag on it takes the camera there."""

    def __init__(self, rect: FRect, table: Table) -> None:
        super().__init__(rect)
        self._table = table
        self._backdrop: tuple[int, Surface] | None = None

    @property
    def is_shown(self) -> bool:
        return self._table.camera.zoom > 1

    def covers(self, at: tuple[float, float]) -> bool:
        return self.is_shown and self.rect.collidepoint(at)

    def point_at(self, at: tuple[float, float]) -> Point:
        inches = self._table.camera.table[0] / self.rect.width
        return (at[0] - self.rect.left) * inches, (self.rect.bottom - at[1]) * inches

    def make_way(self, corners: Sequence[FRect], scale: float) -> bool:
        """Go to the first corner where it hides the fewest models. Returns whether it moved."""
        camera = self._table.camera
        pixels = [camera.to_screen(base.centre) for base in self._table.bases().values()]

        def hidden(corner: FRect) -> int:
            return sum(map(to_pixels(corner.inflate(40, 40), scale).collidepoint, pixels))

        best = min(corners, key=hidden, default=self.rect)
        if has_moved := best != self.rect:
            self.rect.topleft = best.topleft
        return has_moved

    def show(self, pen: Pen, board: Board, revision: int) -> None:
        if not self.is_shown:
            self.forget()
            return
        size, camera = to_pixels(self.rect, pen.scale).size, self._table.camera
        scale = self._scale(pen)
        if self._backdrop is None or self._backdrop[0] != revision:
            self._backdrop = (
                revision,
                self._picture(Pen(Surface(size), pen.scale), board, self._table.standing()),
            )
        (x, y), (across, down) = camera.to_table(camera.viewport.topleft), camera.span(camera.zoom)
        self.draw(
            pen, (revision, tuple(round(each * scale) for each in (x, board.size[1] - y, across, down)))
        )

    def _scale(self, pen: Pen) -> float:
        """Not from its whole pixels, which are too few across a narrow table."""
        return self.rect.width * pen.scale / self._table.camera.table[0]

    def _picture(self, pen: Pen, board: Board, models: Iterable[Placed]) -> Surface:
        palette, surface = self._table.palette, pen.surface
        canvas = Canvas(surface, complex(0, -surface.height), complex(self._scale(pen)), pen.scale)
        surface.fill(mix(palette.ground_low, INK, 0.45))
        for feature in board.features:
            canvas.fill(feature.area.outline, mix(palette.stone, INK, 0.55))
        for model in models:
            x, y = canvas.pixel(model.shape.centre)
            pen.side_mark(model.side, x / pen.scale, y / pen.scale, max(1.5, model.shape.reach * 1.4))
        return surface

    def paint(self, pen: Pen, content: tuple[int, tuple[int, ...]]) -> None:
        assert self._backdrop
        whole = pen.surface.blit(self._backdrop[1], (0, 0))
        pygame.draw.rect(pen.surface, EDGE, whole, 1)
        pygame.draw.rect(
            pen.surface, WHITE, whole.inflate(0, -2).clip(pygame.Rect(*content[1])), max(1, pen.px(1))
        )
