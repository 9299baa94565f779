"""What is wanted next, and the buttons for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from engine.core.state import Side
from engine.text.language import spoken
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import GOLD, SIDE_COLOURS, TEXT, side_text, width_of
from scenes.ui.widgets import Command, Widgets

_MAIN, _ROW, _ASIDE = 40, 30, 60


class Prompt(NamedTuple):
    title: str
    text: str = ""
    side: Side | None = None


class PromptPanel(Panel[tuple[Prompt, int] | None]):
    """It shows a prompt over so many rows of buttons. For a presenter it has only the buttons."""

    rows = 1

    def paint(self, pen: Pen, content: tuple[Prompt, int] | None) -> None:
        if content is None:
            return
        (title, text, side), rows = content
        width = pen.width - 2 * PAD
        pen.box(FRect(0, 0, 3, pen.height), SIDE_COLOURS[side] if side else GOLD)
        if pen.measure(title, 13, bold=True) < width - _ASIDE:
            pen.text(title, PAD, 6, 16, side_text(side), bold=True, most=width - _ASIDE)
        else:
            pen.paragraph(title, PAD, -1, width - _ASIDE, 12, side_text(side), bold=True, most_lines=2)
        room = pen.height - 32 - _MAIN - _ROW * rows
        pen.paragraph(text, PAD, 31, width, 12.5, TEXT, most_lines=int(room / (12 * LEADING)))

    def offer(self, widgets: Widgets, commands: Sequence[Command], aside: Command | None, bare: bool) -> None:
        """The main buttons go at the bottom, and the others in as many rows above as they need."""
        left, width, bottom = self.rect.left + PAD, self.rect.width - 2 * PAD, self.rect.bottom - _MAIN
        others = [*(c for c in commands if not c.primary), *filter(None, [aside] * bare)]
        labels = sum(width_of(spoken(c.label), 12) + 14 for c in others)
        last = len(others) if labels <= width else len(others) // 2
        rows = others[len(others) - last :], others[: len(others) - last]
        self.rows = sum(map(bool, rows))
        for number, row in enumerate(rows, 1):
            widgets.row(f"others {number}", FRect(left, bottom - _ROW * number, width, _ROW - 4), row, 4)
        widgets.row("main", FRect(left, bottom, width, _MAIN - 8), [c for c in commands if c.primary], 4)
        corner = FRect(self.rect.right - _ASIDE - 4, self.rect.top + 5, _ASIDE - 2, 23)
        widgets.row("aside", corner, [aside] if aside and not bare else [])
