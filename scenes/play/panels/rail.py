"""The list beside the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TypeVar

from pygame import FRect

from scenes.play.layout import SLIM_RAIL
from scenes.play.panels.panel import Panel
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED

Item = str | int
"""The id of a model, a unit or a team, or a piece's number in the box."""
R = TypeVar("R")


class Rail(Panel[tuple[tuple[R, ...], float]], ABC):
    def __init__(self, rect: FRect) -> None:
        super().__init__(rect)
        self._rows: tuple[R, ...] = ()
        self._height = self._scrolled = 0.0
        self._squeeze = 1.0

    @abstractmethod
    def height_of(self, row: R) -> float: ...

    @abstractmethod
    def item_of(self, row: R) -> Item | None: ...

    @abstractmethod
    def paint_row(self, pen: Pen, row: R, box: FRect) -> None: ...

    @property
    def is_slim(self) -> bool:
        """Folded, it has only pictures."""
        return self.rect.width <= SLIM_RAIL

    def scroll(self, notches: float) -> None:
        self._scrolled = max(0.0, min(self._scrolled - 40 * notches, self._height - self.rect.height + 6))

    def bring_into_view(self, item: Item) -> None:
        for row, box in self._boxes():
            if self.item_of(row) == item and not 0 <= box.top <= self.rect.height - box.height:
                self.scroll((self.rect.height / 3 - box.top) / 40)

    def show(self, pen: Pen, rows: tuple[R, ...]) -> None:
        """Rows close up a little before the rail has to scroll."""
        if rows is not self._rows:
            full = max(1.0, sum(map(self.height_of, rows)))
            self._rows, self._squeeze = rows, max(0.82, min(1.0, (self.rect.height - 6) / full))
            self._height = full * self._squeeze
            self.scroll(0)
        self.draw(pen, (rows, self._scrolled))

    def _boxes(self) -> list[tuple[R, FRect]]:
        y, boxes = -self._scrolled, []
        for row in self._rows:
            boxes.append((row, FRect(2, y, self.rect.width - 4, self.height_of(row) * self._squeeze)))
            y = boxes[-1][1].bottom
        return boxes

    def row_at(self, point: tuple[float, float]) -> R | None:
        if not self.rect.collidepoint(point):
            return None
        own = self.rect.width / 2, point[1] - self.rect.top
        return next((row for row, box in self._boxes() if box.collidepoint(own)), None)

    def item_at(self, point: tuple[float, float]) -> Item | None:
        return None if (row := self.row_at(point)) is None else self.item_of(row)

    def paint(self, pen: Pen, content: tuple[tuple[R, ...], float]) -> None:
        for row, box in self._boxes():
            if box.bottom > 0 and box.top < pen.height:
                self.paint_row(pen, row, box)
        if (share := pen.height / self._height) < 1:
            pen.box(FRect(0, self._scrolled * share, 3, pen.height * share), MUTED, 1.5)
