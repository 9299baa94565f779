"""Words under the table, large enough for a room."""

from __future__ import annotations

from typing import NamedTuple

from pygame import FRect

from scenes.play.panels.panel import Panel
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import EDGE, GOLD, INK, TEXT

_MARGIN = 20


class Caption(NamedTuple):
    """It is step number `step`, from 0, of `steps`."""

    title: str
    text: str
    step: int = 0
    steps: int = 0


class CaptionPanel(Panel[Caption]):
    def paint(self, pen: Pen, content: Caption) -> None:
        pen.box(FRect(0, 0, pen.width, pen.height), INK)
        for step in range(content.steps):
            width = pen.width / content.steps
            pen.box(FRect(step * width + 1, 0, width - 2, 4), GOLD if step <= content.step else EDGE)
        width, heading = pen.width - 2 * _MARGIN, max(16.0, pen.height / 5.6)
        pen.heading(content.title, _MARGIN, 7, heading, most=width)
        top = 8 + heading * LEADING
        room = pen.height - top - 5
        sizes = range(30, 11, -1)
        size = next((n for n in sizes if len(pen.lines(content.text, width, n)) * n * LEADING <= room), 12)
        pen.paragraph(content.text, _MARGIN, top, width, size, TEXT, most_lines=int(room / size / LEADING))
