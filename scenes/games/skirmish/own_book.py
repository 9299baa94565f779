"""For the owner of the book: the core's values in grids, to be corrected."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.core.marks import MARK_MEANINGS, MARK_NAMES, Mark
from engine.games.skirmish.corrections.cells import Cell, Need
from engine.games.skirmish.corrections.own_book import OwnBook
from engine.games.skirmish.corrections.sections import Section
from engine.text.words import percent, sentence_case
from scenes.play.dialogs.rules import MARK_COLOURS
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog, QuestionDialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, INK, MUTED, NIGHT, RAISED, TEXT, WHITE, mix
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_INDEX, _ROW, _VALUE, _MARK, _FOOT = 240, 28, 170, 104, 104
_ABOUT = later(
    "Click a value to correct it by your rulebook. It is saved at once, and holds for new games of the "
    "Warheim core."
)


class OwnBookDialog(Dialog):
    title = later("For the owner of the book")
    size = (1200, 690)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.book = OwnBook()
        self._confirmed, self._key = False, ""
        self._cell: Cell | None = None
        self._typed = self.fault = ""
        self.reword()

    def reword(self) -> None:
        self._sections, self._cell = self.book.sections(self._confirmed), None
        self.section = next((each for each in self._sections if each.key == self._key), self._sections[0])

    # What the buttons do

    def _switch(self) -> None:
        self._confirmed = not self._confirmed
        self.reword()
        self.app.rebuild()

    def _open(self, section: Section) -> None:
        self._key, self.section = section.key, section
        self.fresh_scroll("values", self._values.box)
        self._select(None)

    def _select(self, cell: Cell | None) -> None:
        self._cell, self.fault = cell, ""
        self._typed = cell.text(self.book.charts) if cell else ""
        self.app.rebuild()

    def _click(self, cell: Cell) -> None:
        if cell.choices(self.book.charts):
            self._select(None)
            self._try(partial(self.book.step, cell))
        else:
            self._select(cell)

    def _type(self, text: str) -> None:
        self._typed, self.fault = text, ""

    def _try(self, change: Callable[[], object]) -> None:
        try:
            change()
        except BadInput as fault:
            self.fault = sentence_case(fault.cause)
        else:
            self._select(None)

    def _accept(self) -> None:
        if self._cell:
            self._try(partial(self.book.enter, self._cell, self._typed))

    def _ask_to_reset_all(self) -> None:
        text = tr("This deletes {path}, with all your corrections.", path=str(self.book.path))
        reset = Command(tr("Reset all"), partial(self._try, self.book.reset_all))
        self.app.open(QuestionDialog(self.app, tr("Reset all"), text, [reset]))

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN and self._cell else None
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
        elif key == pygame.K_ESCAPE:
            self._select(None)
        else:
            super().handle(event)

    # Layout

    def lay_out(self) -> None:
        inner, widgets, book = self.inner, self.app.widgets, self.book
        left = inner.left + _INDEX + 32
        self._index = self.scroll("index", FRect(inner.left, inner.top, _INDEX, inner.height - 48))
        self._values = self.scroll(
            "values", FRect(left, inner.top + 58, inner.right - left - 14, inner.height - 58 - _FOOT)
        )
        label = tr("Hide the confirmed values") if self._confirmed else tr("Show the confirmed values too")
        widgets.button(FRect(inner.left, inner.bottom - 36, _INDEX, 36), Command(label, self._switch))
        is_changed = any(map(book.is_changed, self.section.cells))
        self.footer(
            Command(tr("Reset all…"), self._ask_to_reset_all, enabled=book.has_changes),
            Command(
                tr("Reset this chart"),
                partial(self._try, partial(book.reset, self.section)),
                enabled=is_changed,
            ),
            Command(tr("Done"), self.app.close, primary=not self._cell),
        )
        if cell := self._cell:
            y = inner.bottom - _FOOT + 14
            widgets.entry(FRect(inner.right - 440, y, 110, 34), self._typed, self._type, focus=True, most=24)
            usual = partial(self._try, partial(book.put, cell, cell.value(book.usual)))
            commands = (
                Command(tr("Change it"), self._accept, primary=True),
                Command(
                    tr("Ours: {value}", value=cell.text(book.usual)), usual, enabled=book.is_changed(cell)
                ),
            )
            widgets.row("value", FRect(inner.right - 322, y, 322, 34), commands, 8)

    # Drawing

    def paint(self, pen: Pen) -> None:
        inner, section, scroll = self.inner, self.section, self._values
        box = scroll.box
        self._paint_index(pen)
        width = pen.heading(section.title, box.left, inner.top - 2, 17, most=box.width - _MARK - 12)
        _paint_mark(pen, section.mark, box.left + width + 12, inner.top + 3)
        pen.text(MARK_MEANINGS[section.mark], box.left, inner.top + 26, 12.5, MUTED, most=box.width)
        with scroll.drawing(pen):
            y = self._paint_table(pen, box, scroll.top) if section.axes else scroll.top
            for line in section.lines:
                pen.text(line.label, box.left, y + 3, 13, most=box.width - _VALUE - _MARK - 20)
                self._paint_cell(pen, FRect(box.right - _VALUE, y, _VALUE, _ROW - 3), line.cells[0])
                if line.mark != section.mark:
                    _paint_mark(pen, line.mark, box.right - _VALUE - _MARK - 8, y + 4)
                pen.rule(box.left, y + _ROW - 2, box.width - _VALUE - 8, RAISED)
                y += _ROW
            if section.grid and not section.axes:
                y = self._paint_grid(pen, box, y + 8)
            scroll.height = y - scroll.top
        self._paint_foot(pen, box)

    def _paint_index(self, pen: Pen) -> None:
        scroll = self._index
        with scroll.drawing(pen):
            for number, section in enumerate(self._sections):
                place = FRect(scroll.box.left, scroll.top + 23 * number, scroll.box.width, 22)
                is_open = section.key == self.section.key
                if self.chips.area(pen, place, Chip(section.title, partial(self._open, section))) or is_open:
                    pen.box(place, RAISED, 5, GOLD if is_open else EDGE)
                pen.dot(place.left + 10, place.centery, 3.5, MARK_COLOURS[section.mark])
                colour = GOLD if section.key in self._changed else TEXT
                pen.text(section.title, place.left + 22, place.top + 2, 12.5, colour, most=place.width - 26)
            scroll.height = 23 * len(self._sections)

    def build(self) -> None:
        self._changed = {each.key for each in self._sections if any(map(self.book.is_changed, each.cells))}
        super().build()

    def _paint_cell(self, pen: Pen, place: FRect, cell: Cell) -> None:
        if not place.colliderect(self._values.box):
            return
        book, text = self.book, cell.text(self.book.charts)
        is_changed = book.is_changed(cell)
        tip = tr("Ours: {value}", value=cell.text(book.usual)) if is_changed else ""
        if isinstance(cell, Need):
            tip = f"{cell.label}. {tip}".strip()
        is_pointed = self.chips.area(
            pen, place, Chip(text, partial(self._click, cell), tip=tip, of=cell.label)
        )
        face = mix(NIGHT, GOLD, 0.25) if is_changed else NIGHT
        pen.box(
            place, mix(face, WHITE, 0.13) if is_pointed else face, 4, WHITE if cell == self._cell else EDGE
        )
        colour, y = GOLD if is_changed else TEXT, place.centery - 9
        if isinstance(cell, Need):
            pen.text(text, place.left + 7, y, 13, colour, bold=True)
            pen.text(percent(cell.chance(book.charts)), place.right - 5, y + 3, 10.5, MUTED, align="right")
        else:
            pen.text(text, place.centerx, y, 13, colour, bold=True, align="centre", most=place.width - 8)

    def _paint_table(self, pen: Pen, box: FRect, y: float) -> float:
        text = f"{self.section.axes} {tr('Cells with the same difference change together.')}"
        pen.text(text, box.left, y, 12.5, most=box.width)
        return self._paint_grid(pen, box, y + 20, 34) + 4

    def _paint_grid(self, pen: Pen, box: FRect, y: float, names: float = 220) -> float:
        columns = self.section.columns
        width = min(float(_VALUE), (box.width - names + 3) / len(columns))
        left = box.right + 3 - width * len(columns)
        for number, name in enumerate(columns):
            pen.across(name, FRect(left + width * number, y, width - 3, 20), 0, 12, MUTED)
        y += 20
        for line in self.section.grid:
            pen.text(
                line.label,
                box.left,
                y + 3,
                13,
                MUTED if self.section.axes else TEXT,
                most=left - box.left - 6,
            )
            for number, cell in enumerate(line.cells):
                self._paint_cell(pen, FRect(left + width * number, y, width - 3, _ROW - 3), cell)
            y += _ROW
        return y

    def _paint_foot(self, pen: Pen, box: FRect) -> None:
        y, width = box.bottom + 12, box.width - 440 * bool(self._cell)
        pen.rule(box.left, box.bottom + 4, box.width + 14, EDGE)
        if self.fault:
            pen.paragraph(self.fault, box.left, y, width, 13, BAD, most_lines=2)
        elif self._cell:
            pen.paragraph(self._cell.label, box.left, y + 8, width, 13, most_lines=2)
        else:
            pen.paragraph(_ABOUT, box.left, y, width, 12.5, MUTED, most_lines=2)


def _paint_mark(pen: Pen, mark: Mark, x: float, y: float) -> None:
    colour = MARK_COLOURS[mark]
    pen.box(FRect(x, y, _MARK, 17), mix(INK, colour, 0.2), 8)
    pen.text(MARK_NAMES[mark], x + _MARK / 2, y + 1, 10.5, colour, align="centre", most=_MARK - 8)
