"""What a tool offers besides its prompt: rows of choices, and a few words on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import MUTED, wrapped
from scenes.ui.widgets import Command, Widgets

MOST_ROWS = 4
_ROW, _TYPE, _MARGIN = 32, 12, 7


class Shelf(NamedTuple):
    rows: Sequence[Sequence[Command]] = ()
    text: str = ""


def in_rows(commands: Sequence[Command], across: int) -> list[Sequence[Command]]:
    return [commands[first : first + across] for first in range(0, len(commands), across)]


def picked(label: str, is_picked: bool) -> str:
    return "› " * is_picked + label


class ShelfPanel(Panel[tuple[int, str]]):
    """It lies under the prompt, and has no height while it is empty."""

    def height_for(self, shelf: Shelf, scale: float) -> float:
        width = round((self.rect.width - 2 * PAD) * scale)
        lines = len(wrapped(shelf.text, round(_TYPE * scale), width)) if shelf.text else 0
        filled = _ROW * len(shelf.rows) + round(lines * _TYPE * LEADING)
        return filled and filled + 2 * _MARGIN

    def offer(self, widgets: Widgets, shelf: Shelf) -> None:
        for number in range(MOST_ROWS):
            place = FRect(
                self.rect.left + PAD, self.rect.top + _MARGIN + _ROW * number, self.rect.width - 2 * PAD, 28
            )
            widgets.row(f"shelf {number}", place, shelf.rows[number] if number < len(shelf.rows) else ())

    def paint(self, pen: Pen, content: tuple[int, str]) -> None:
        rows, text = content
        top = _MARGIN + _ROW * rows
        lines = int((pen.height - top - 2) / (_TYPE * LEADING))
        if text and lines:
            pen.paragraph(text, PAD, top, pen.width - 2 * PAD, _TYPE, MUTED, most_lines=lines)
