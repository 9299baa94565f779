"""What a person may do at any moment, whoever is being asked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED, NIGHT, RAISED
from scenes.ui.widgets import Command, Widgets

ROW = 34
_CORNER = 84


class Offers(NamedTuple):
    """`standing` is always there. `passing` go with the last rolls, and are `at_stake` if the open decision
    ends them. They are `weighty` if a bot should wait a moment for that."""

    text: str = ""
    standing: Sequence[Command] = ()
    passing: Sequence[Command] = ()
    at_stake: bool = False
    weighty: bool = False


class OffersPanel(Panel[tuple[str, bool, float]]):
    """It lies under the log's latest line, where no other panel pushes it about. It shows a text, whether
    that is lit, and the share that is left of a bot's wait."""

    def offer(self, widgets: Widgets, offers: Offers) -> None:
        box = self.rect.inflate(-2 * PAD, 0)
        widgets.row("standing", FRect(box.right - _CORNER, box.top + 6, _CORNER, 24), offers.standing)
        widgets.row("passing", FRect(box.left, box.top + ROW + 1, box.width, 27), offers.passing, 4)

    def paint(self, pen: Pen, content: tuple[str, bool, float]) -> None:
        text, is_lit, left = content
        pen.box(FRect(0, 0, pen.width, 2), NIGHT)
        if left:
            pen.box(FRect(0, 0, pen.width, 3), RAISED)
            pen.box(FRect(0, 0, pen.width * left, 3), GOLD)
        width = pen.width - 2 * PAD - _CORNER - 6
        top = 2 if len(pen.lines(text, width, 12)) > 1 else 9
        pen.paragraph(text, PAD, top, width, 12, GOLD if is_lit else MUTED, most_lines=2)
