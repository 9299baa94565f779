"""The free ruler."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.geometry.shapes import Point, Shape, disc, gap
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import EFFECTS, halo
from scenes.table.table import Table
from scenes.ui.style import WHITE


class Ruler(Node):
    """Drag, or click and click. An end on a model measures from its base's edge, as the rules do."""

    layer = EFFECTS

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._start: Shape | None = None
        self._end: Shape | None = None
        self._following = self._fresh = False

    @property
    def reading(self) -> float | None:
        return max(0.0, gap(self._start, self._end)) if self._start and self._end else None

    def _snap(self, point: Point) -> Shape:
        model = self._table.model_at(point)
        return model.shape if model else disc(*point, 0)

    def press(self, point: Point) -> None:
        self._fresh = not self._following
        if self._fresh:
            self._start, self._following = self._snap(point), True
        self.follow(point)

    def follow(self, point: Point) -> None:
        if self._following:
            self._end = self._snap(point)

    def release(self, dragged: bool) -> None:
        self._following = self._fresh and not dragged

    def paint(self, canvas: Canvas) -> None:
        if self._start and self._end and (reading := self.reading) is not None:
            canvas.trail([self._start.centre, self._end.centre], WHITE, 1.5)
            for end in (self._start, self._end):
                halo(canvas, end, WHITE, 1.5)
            middle = (self._start.x + self._end.x) / 2, (self._start.y + self._end.y) / 2
            canvas.label(inches(reading, 2), middle, WHITE, 14, 14)
