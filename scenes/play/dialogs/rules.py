"""The rules of this game, as the engine plays them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from engine.core.marks import MARK_NAMES, Mark
from engine.core.rulebook import Chapter
from engine.games.option_names import readable_rulebook
from engine.games.registry import AnySetup
from scenes.play.printing import print_sheet
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import GOLD, GOOD, INK, MUTED, Colour, mix
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

MARK_COLOURS: dict[Mark, Colour] = {
    "S": GOOD,
    "C": (130, 200, 255),
    "I": (120, 225, 215),
    "B": GOLD,
    "R": (214, 170, 255),
}
_LEGEND = later(
    "Source: the scenario's own rules say so. Confirmed: seen in the game's aids or army data. "
    "Inferred: it follows from them. "
    "Baseline: usual in the parent game, not checked against a rulebook. Ruling: our decision."
)
_INDEX, _NAMES = 190, 162


class RulesDialog(Dialog):
    title = later("The rules as played")
    size = (1120, 660)

    def __init__(self, app: App, setup: AnySetup, more: Sequence[Chapter] = ()) -> None:
        super().__init__(app)
        self._setup, self._more, self._number = setup, more, 0
        self.reword()

    def reword(self) -> None:
        self._chapters = [*self._more, *readable_rulebook(self._setup)]
        self.chapter = self._chapters[self._number]

    def lay_out(self) -> None:
        inner = self.inner
        step = min(37.0, inner.height / len(self._chapters))
        for index, chapter in enumerate(self._chapters):
            command = Command(chapter.title, partial(self._open, index), primary=chapter is self.chapter)
            self.app.widgets.button(FRect(inner.left, inner.top + step * index, _INDEX, step - 5), command)
        self._scroll = self.fresh_scroll(
            "text", FRect(inner.left + _INDEX + 24, inner.top, inner.width - _INDEX - 36, inner.height - 48)
        )
        sheet = Command(tr("Print the sheet"), partial(print_sheet, self.app, self._setup))
        self.app.widgets.button(FRect(inner.right - 164, self.box.top + 16, 164, 32), sheet)
        for command in self.app.go.chart_commands(self._setup):
            self.app.widgets.button(FRect(inner.right - 432, self.box.top + 16, 260, 32), command)
        self.footer(Command(tr("Back"), self.app.close, "f2", primary=True))

    def _open(self, index: int) -> None:
        self._number, self.chapter = index, self._chapters[index]
        self.app.rebuild()

    def paint(self, pen: Pen) -> None:
        scroll = self._scroll
        box, y = scroll.box, scroll.top
        pill = max(pen.measure(name, 12) for name in MARK_NAMES.values()) + 14
        with scroll.drawing(pen):
            for name, text, mark in self.chapter.paragraphs:
                below = pen.paragraph(name, box.left, y, _NAMES - 14, 13, GOLD, bold=True)
                colour = MARK_COLOURS[mark]
                pen.box(FRect(box.right - 2 - pill, y, pill, 19), mix(INK, colour, 0.2), 8)
                pen.text(MARK_NAMES[mark], box.right - 2 - pill / 2, y + 1, 12, colour, align="centre")
                y = (
                    max(below, pen.paragraph(text, box.left + _NAMES, y, box.width - _NAMES - pill - 12, 13))
                    + 7 * LEADING
                )
            scroll.height = y - scroll.top
        pen.paragraph(_LEGEND, box.left, self.inner.bottom - 34, box.width - 190, 11.5, MUTED, most_lines=3)
