"""Cards to cut out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from reportlab.lib.colors import white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Frame, KeepInFrame, PageBreak

from engine.core.state import Side
from engine.paper.pages import ACCENT, BOLD, GREY, HEADING, LEAD, NOTE, SIDE_INKS, STRONG, text
from engine.text.language import tr

_WIDTH, _HEIGHT, _ACROSS, _A_PAGE, _PAD = 60 * mm, 82 * mm, 3, 9, 4 * mm
_BAND = ParagraphStyle("", STRONG, fontName=BOLD, textColor=white)
_NAME = ParagraphStyle("", HEADING, fontSize=15, leading=19, spaceBefore=0, spaceAfter=8)


class Card(NamedTuple):
    kind: str
    side: Side | None
    name: str
    lines: list[str]
    foot: str = ""
    note: str = ""


class _CardSheet(Flowable):
    """The cards share their edges, so that one cut serves two."""

    def __init__(self, cards: list[Card]) -> None:
        super().__init__()
        self._cards, self.hAlign = cards, "CENTER"
        self.width, self.height = _ACROSS * _WIDTH, -(-len(cards) // _ACROSS) * _HEIGHT

    def draw(self) -> None:
        canvas = self.canv
        for index, card in enumerate(self._cards):
            x, y = index % _ACROSS * _WIDTH, self.height - (index // _ACROSS + 1) * _HEIGHT
            canvas.setStrokeColor(GREY)
            canvas.setLineWidth(0.3)
            canvas.rect(x, y, _WIDTH, _HEIGHT)
            canvas.setFillColor(SIDE_INKS[card.side] if card.side else ACCENT)
            canvas.roundRect(x + _PAD, y + _HEIGHT - 11 * mm, _WIDTH - 2 * _PAD, 7 * mm, 3, stroke=0, fill=1)
            body = [text(card.name, _NAME), *(text(line, LEAD) for line in card.lines)]
            self._fill([text(card.kind, _BAND)], x + _PAD + 5, y + _HEIGHT - 10.5 * mm, 5 * mm, 10)
            self._fill(body, x + _PAD, y + 14 * mm, _HEIGHT - 28 * mm)
            self._fill([text(card.foot, STRONG), text(card.note, NOTE)], x + _PAD, y + 2 * mm, 11.5 * mm)

    def _fill(self, content: list[Any], x: float, y: float, height: float, less: float = 0) -> None:
        """Text that is too long is set smaller, and never cut."""
        width = _WIDTH - 2 * _PAD - less
        fitted = KeepInFrame(width, height, content, mode="shrink", fakeWidth=False)
        Frame(x, y, width, height, 0, 0, 0, 0).addFromList([fitted], self.canv)


def card_pages(cards: list[Card]) -> Iterator[Flowable]:
    for first in range(0, len(cards), _A_PAGE):
        yield PageBreak()
        yield text(tr("Cards"), HEADING)
        yield text(
            tr("Cut along the lines. They fit sleeves for cards of 63 × 88 mm."),
            ParagraphStyle("", NOTE, spaceAfter=5),
        )
        yield _CardSheet(cards[first:][:_A_PAGE])
