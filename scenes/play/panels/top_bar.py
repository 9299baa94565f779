"""The thin bar: round, side, the steps of the turn, and the score."""

from __future__ import annotations

from typing import NamedTuple

from pygame import FRect

from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, INK, MUTED, SIDE_COLOURS, TEXT, WHITE, mix, side_text


class Standing(NamedTuple):
    stage: str
    side: Side | None
    steps: tuple[str, ...]
    step: str
    points: tuple[int, ...]
    unit: str


class TopBar(Panel[Standing]):
    def __init__(self, rect: FRect, left: float, right: float) -> None:
        """The steps and the score lie between `left` and `right`, over the table."""
        super().__init__(rect)
        self._left, self._right = left, right

    def paint(self, pen: Pen, content: Standing) -> None:
        pen.text(content.stage, PAD, 8, 15, bold=True, most=self._left - PAD)
        x, side = self._left, content.side
        if side:
            pen.side_mark(side, x + 16, 18, 6)
            pen.text(side_name(side), x + 28, 8, 15, side_text(side), bold=True)
        x += 36 + max(pen.measure(side_name(each), 15, bold=True) for each in SIDES)
        room, passed = self._paint_score(pen, content) - x - 2 * len(content.steps), bool(content.step)
        for size in (13, 12, 11, 10):
            words = sum(pen.measure(step, size, bold=True) for step in content.steps)
            if (space := min(20, (room - words) / len(content.steps))) >= 8:
                break
        for step in content.steps:
            width, now = pen.measure(step, size, bold=True) + space, step == content.step
            if now:
                pen.box(FRect(x, 6, width, 24), mix(SIDE_COLOURS[side], INK, 0.2) if side else EDGE, 12)
                passed = False
            pen.text(
                step,
                x + width / 2,
                18 - 0.7 * size,
                size,
                WHITE if now else FAINT if passed else MUTED,
                bold=now,
                align="centre",
            )
            x += width + 2

    def _paint_score(self, pen: Pen, content: Standing) -> float:
        """Returns where it begins."""
        x = self._right - PAD
        x -= pen.text(content.unit, x, 11, 11, MUTED, align="right") + 8
        for each, points in zip(SIDES[::-1], content.points[::-1], strict=True):
            x -= pen.figure(str(points), x, 8, 15, TEXT) + 11
            pen.side_mark(each, x, 18)
            x -= 18
        return x + 4
