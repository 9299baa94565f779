"""What is wanted next, and the buttons for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from engine.core.state import Side
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, SIDE_COLOURS, TEXT, side_text
from scenes.ui.widgets import Command, Widgets


class Prompt(NamedTuple):
    title: str
    text: str = ""
    side: Side | None = None


class PromptPanel(Panel[Prompt]):
    def paint(self, pen: Pen, content: Prompt) -> None:
        width = pen.width - 2 * PAD
        pen.box(FRect(0, 0, 4, pen.height), SIDE_COLOURS[content.side] if content.side else GOLD)
        size = 17 if pen.measure(content.title, 17, bold=True) < width - 56 else 14
        pen.text(
            content.title, PAD, 18.5 - 0.68 * size, size, side_text(content.side), bold=True, most=width - 56
        )
        pen.paragraph(content.text, PAD, 33, width, 12.5, TEXT, most_lines=4)

    def offer(self, widgets: Widgets, commands: Sequence[Command], aside: Command | None) -> None:
        """The main buttons go at the bottom, and the others in a row above."""
        left, width, bottom = self.rect.left + PAD, self.rect.width - 2 * PAD, self.rect.bottom
        widgets.row("others", FRect(left, bottom - 78, width, 28), [c for c in commands if not c.primary])
        widgets.row("main", FRect(left, bottom - 44, width, 34), [c for c in commands if c.primary])
        widgets.row("aside", FRect(self.rect.right - 64, self.rect.top + 7, 58, 23), [aside] if aside else [])
