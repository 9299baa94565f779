"""The wide page of the rules, the errands or the endings: their list, and the open one as a sentence."""

from __future__ import annotations

import pygame
from pygame import FRect

from engine.editing.entries import reading_of
from scenes.screens.editor.clicks import Clicks
from scenes.screens.editor.entry_parts import draw_adding, draw_entries, draw_tools
from scenes.screens.editor.session import Session
from scenes.ui.app import App
from scenes.ui.forms.controls import Controls
from scenes.ui.forms.sentence_view import SentenceView
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, NIGHT, TEXT
from scenes.ui.words import tr

_INDEX, _WIDEST = 240, 1000


class RulePanel:
    def __init__(self, app: App, session: Session, clicks: Clicks, box: FRect) -> None:
        self._app, self._session, self._clicks, self._box = app, session, clicks, box
        self.index = Controls(FRect(box.left + 12, box.top + 10, _INDEX - 28, box.height - 20))
        width = min(box.width - _INDEX - 44, _WIDEST)
        self.sheet = Controls(FRect(box.left + _INDEX + 20, box.top + 12, width, box.height - 20))
        self._view = SentenceView(self.sheet, clicks.run, 14)
        self._showing: object = None

    def handle(self, event: pygame.Event) -> None:
        self.sheet.handle(event, self._app.pointed)
        if event.type != pygame.KEYDOWN:
            self.index.handle(event, self._app.pointed)

    def draw(self, pen: Pen) -> None:
        session, index, sheet = self._session, self.index, self.sheet
        pen.box(FRect(self._box.topleft, (_INDEX, self._box.height)), NIGHT)
        with index.drawing(pen, self._app.pointed):
            box, words = index.scroll.box, session.page.words
            y = pen.paragraph(words.label, box.left, index.scroll.top, box.width, 17, GOLD, bold=True)
            y = pen.paragraph(words.help, box.left, y + 2, box.width, 12, MUTED) + 10
            y = draw_entries(pen, index, draw_adding(pen, index, y, self._clicks), session, NIGHT)
            index.scroll.height = y - index.scroll.top
        if session.entry != self._showing:
            self._showing, sheet.scroll.offset = session.entry, 0
        with sheet.drawing(pen, self._app.pointed):
            sheet.scroll.height = self._draw_entry(pen, sheet.scroll.top) - sheet.scroll.top

    def _draw_entry(self, pen: Pen, y: float) -> float:
        session, box = self._session, self.sheet.scroll.box
        if not (place := session.entry):
            text = tr("There is none yet. Add one of your own, or begin with a ready-made one and change it.")
            return pen.paragraph(text, box.left, y + 4, box.width, 14, MUTED)
        y = draw_tools(pen, self.sheet, y, session, self._clicks, place)
        y = self._view.draw(pen, y, session.lines(place, session.page.entries)) + 14
        faults = " ".join(problem.text for problem in session.problems_of(place))
        reading = faults or reading_of(session.draft, session.page, place)
        card = FRect(box.left, y, box.width, len(pen.lines(reading, box.width - 24, 13)) * 13 * LEADING + 38)
        pen.box(card, NIGHT, 6, EDGE)
        title, colour = (tr("Worth a second look"), GOLD) if faults else (tr("In the rulebook"), TEXT)
        if any(problem.stops for problem in session.problems_of(place)):
            title, colour = tr("Still to mend"), BAD
        pen.text(title, card.left + 12, y + 8, 11.5, MUTED)
        pen.paragraph(reading, card.left + 12, y + 27, box.width - 24, 13, colour)
        return card.bottom + 4
