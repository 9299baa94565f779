"""The arrows and circles that a presenter draws on the table."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import Literal

from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import EFFECTS
from scenes.ui.style import CHALK, INK
from scenes.ui.widgets import Command
from scenes.ui.words import tr

Figure = Literal["arrow", "circle"]

_SMALLEST = 0.4


class Chalk(Node):
    """The figures are in inches, so they stay on their spot when the camera moves."""

    layer = EFFECTS + 1

    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        """What the next drag draws."""
        self.drawn: list[tuple[Figure, Point, Point]] = []
        self.drawing = False

    def commands(self) -> list[Command]:
        arrow, circle = partial(self.choose, "arrow"), partial(self.choose, "circle")
        return [
            Command(tr("Arrow"), arrow, "f6", self.figure == "arrow", tip=tr("Then drag on the table.")),
            Command(
                tr("Circle"), circle, "f7", self.figure == "circle", tip=tr("Then drag out from its middle.")
            ),
            Command(
                tr("Wipe"),
                self.wipe,
                "f8",
                enabled=bool(self.drawn),
                tip=tr("Rub out all that you have drawn."),
            ),
        ]

    def choose(self, figure: Figure | None) -> None:
        self.figure = None if figure == self.figure else figure

    def wipe(self) -> None:
        self.drawn, self.figure, self.drawing = [], None, False

    def press(self, point: Point) -> None:
        if self.figure:
            self.drawn.append((self.figure, point, point))
            self.drawing = True

    def follow(self, point: Point) -> None:
        if self.drawing:
            self.drawn[-1] = *self.drawn[-1][:2], point

    def release(self) -> None:
        if self.drawing and dist(*self.drawn[-1][1:]) < _SMALLEST:
            self.drawn.pop()
        self.drawing = False

    def paint(self, canvas: Canvas) -> None:
        for figure, start, end in self.drawn:
            if figure == "arrow":
                canvas.arrow([start, end], CHALK, 3.5)
            elif radius := dist(start, end):
                canvas.ring(start, radius, INK, 5.5, grow=1)
                canvas.ring(start, radius, CHALK, 3.5)
