"""Choosing a tour."""

from __future__ import annotations

from functools import partial

from pygame import FRect

from engine.files.content import catalogue
from engine.games.contents import contents
from engine.text.language import named
from engine.tours.finding import tour_for
from scenes.screens.club.tour import TourScreen
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_PAGE, _ROW, _BUTTON = 6, 62, 250


class ToursDialog(Dialog):
    title = later("Guided tours")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.reword()
        self.size = 900, 140 + _ROW * min(len(self._tours), _PAGE)

    def reword(self) -> None:
        self._tours = {
            entry["id"]: (named("scenario", entry["name"]), entry.get("error") or entry["summary"])
            for entry in contents()["scenarios"]
        }
        self._tours |= {
            name: (name, tr("A tour of your own.")) for name in catalogue("tour") if name not in self._tours
        }

    def _page(self) -> list[str]:
        return list(self._tours)[self.first :][:_PAGE]

    def lay_out(self) -> None:
        app = self.app
        for row, name in enumerate(self._page()):
            place = FRect(self.inner.left, self.inner.top + _ROW * row, _BUTTON, 48)
            app.widgets.button(place, Command(self._tours[name][0], partial(self._start, name)))
        presenting = tr("Leave presenter mode") if app.settings.presenter else tr("Presenter mode")
        commands = (
            *self.more(tr("More ›"), len(self._tours), _PAGE),
            Command(
                presenting, app.toggle_presenter, "f5", tip=tr("Full screen, large type and high contrast.")
            ),
            Command(
                tr("Loop bot games"),
                app.go.bot_loop,
                tip=tr("One after another, until you stop them."),
            ),
            Command(tr("Back"), app.close, primary=True),
        )
        app.widgets.row("footer", FRect(self.inner.right - 700, self.inner.bottom - 36, 700, 36), commands, 8)

    def _start(self, name: str) -> None:
        self.app.show(TourScreen(self.app, tour_for(name)))

    def paint(self, pen: Pen) -> None:
        left, width = self.inner.left + _BUTTON + 18, self.inner.width - _BUTTON - 18
        for row, name in enumerate(self._page()):
            about = self._tours[name][1]
            top = self.inner.top + _ROW * row + 24 - 9 * min(3, len(pen.lines(about, width, 13)))
            pen.paragraph(about, left, top, width, 13, MUTED, most_lines=3)
