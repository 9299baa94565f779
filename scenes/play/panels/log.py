"""The log. Only the lines in view are drawn, however long it grows."""

from __future__ import annotations

from pygame import FRect

from engine.core.lines import Line
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import EDGE, GOLD, MUTED, TEXT, side_text

_TYPE = 12
_MOST_IN_VIEW = 120


class LogPanel(Panel[tuple[tuple[Line, ...], float]]):
    def __init__(self, rect: FRect) -> None:
        super().__init__(rect)
        self._back = self._count = 0

    def scroll(self, lines: int) -> None:
        """Up is positive."""
        self._back = max(0, min(self._back + lines, self._count - 4))

    def show(self, pen: Pen, lines: list[Line]) -> None:
        if len(lines) != self._count:  # a reader who has scrolled back keeps their place
            self._back = self._back and max(0, self._back + len(lines) - self._count)
            self._count = len(lines)
        end = len(lines) - self._back
        self.draw(pen, (tuple(lines[max(0, end - _MOST_IN_VIEW) : end]), end / max(len(lines), 1)))

    def paint(self, pen: Pen, content: tuple[tuple[Line, ...], float]) -> None:
        lines, place = content
        y = pen.height - 8
        for text, side, weight in reversed(lines):
            left = PAD + {"heading": 0, "detail": 24}.get(weight, 14)
            colour = {"heading": side_text(side), "news": GOLD, "detail": MUTED}.get(weight, TEXT)
            width, bold = pen.width - left - PAD, weight == "heading"
            y -= len(pen.lines(text, width, _TYPE, bold)) * _TYPE * LEADING
            if y < 2:
                break
            pen.paragraph(text, left, y, width, _TYPE, colour, bold=bold)
            if side and weight in ("plain", "news"):
                pen.side_mark(side, PAD + 4, y + 8.5, 3)
            if bold:
                y -= 6
                pen.rule(PAD, y + 3, width, EDGE)
        if place < 1:
            pen.box(FRect(pen.width - 6, 4 + (pen.height - 40) * place, 3, 30), MUTED, 1.5)
