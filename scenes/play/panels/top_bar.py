"""The thin bar: round, side, the steps of the turn, and the score."""

from __future__ import annotations

from typing import NamedTuple

from pygame import FRect

from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, INK, MUTED, SIDE_COLOURS, TEXT, WHITE, mix, side_text

_HEIGHT, _DOT = 32, 12
"""A step shrinks to a dot if there is no room for them all."""


class Standing(NamedTuple):
    stage: str
    side: Side | None
    steps: tuple[str, ...]
    step: str
    points: tuple[int, ...]
    unit: str


class TopBar(Panel[Standing]):
    def __init__(self, rect: FRect, left: float, right: float) -> None:
        """Its words lie between `left` and `right`, and are as large as it is high."""
        super().__init__(rect)
        self.zoom = rect.height / _HEIGHT
        self._left, self._right = left / self.zoom, right / self.zoom

    def paint(self, pen: Pen, content: Standing) -> None:
        x, side = self._left, content.side
        x += pen.text(content.stage, x, 5, 14, bold=True, most=200) + 4
        if side:
            pen.side_mark(side, x + 14, 15, 5)
            pen.text(side_name(side), x + 24, 5, 14, side_text(side), bold=True)
        x += 30 + max(pen.measure(side_name(each), 14, bold=True) for each in SIDES)
        room, passed = self._paint_score(pen, content) - x, bool(content.step)
        space = min(
            18, (room - sum(pen.measure(step, 12, True) for step in content.steps)) / len(content.steps)
        )
        for step in content.steps:
            is_now, is_dot = step == content.step, space < 8 and step != content.step
            width = _DOT if is_dot else pen.measure(step, 12, bold=True) + (space if space >= 8 else 14)
            if is_now:
                pen.box(FRect(x, 4, width, 22), mix(SIDE_COLOURS[side], INK, 0.2) if side else EDGE, 11)
                passed = False
            colour = WHITE if is_now else FAINT if passed else MUTED
            if is_dot:
                pen.dot(x + width / 2, 15, 2.5, colour)
            else:
                pen.text(step, x + width / 2, 6.5, 12, colour, bold=is_now, align="centre")
            x += width

    def _paint_score(self, pen: Pen, content: Standing) -> float:
        """Returns where it begins."""
        x = self._right - PAD
        x -= pen.text(content.unit, x, 8, 12, MUTED, align="right") + 6
        for each, points in zip(SIDES[::-1], content.points[::-1], strict=True):
            x -= pen.figure(str(points), x, 3, 17, TEXT) + 10
            pen.side_mark(each, x, 15)
            x -= 16
        return x + 4
