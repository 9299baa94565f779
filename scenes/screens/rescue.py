"""After an error that nothing expected: the game is saved, and play can go on."""

from __future__ import annotations

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pygame import FRect

import assets
from engine.core.errors import BadInput
from engine.files.disk import write_atomically
from engine.files.folders import user_file
from engine.games.saved_games import path_for
from engine.games.saves import save
from scenes.play.table_screen import TableScreen
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, MUTED, NIGHT, PANEL
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


def rescue(app: App, fault: Exception) -> None:
    app.surface.set_clip(None)
    if isinstance(rescued := app.screen, RescueScreen):  # going on failed too
        app.go.title()
        app.tell(Hint(tr("Something went wrong in Inchwise"), tuple(rescued.lines), BAD))
        return
    app.tell(None)
    app.show(RescueScreen(app, app.stack[0], fault))


class RescueScreen(Screen):
    """An action that raises is rolled back by the game, so what is saved is its last good state."""

    def __init__(self, app: App, broken: Screen, fault: Exception) -> None:
        super().__init__(app)
        self._broken, name = broken, tr("Rescued {when}", when=f"{datetime.now():%Y-%m-%d %H.%M.%S}")
        self._game = broken.game if isinstance(broken, TableScreen) else None
        self.saved: Path | None = None
        self.lines = [f"{type(fault).__name__}: {fault}"[:300]]
        with suppress(Exception):  # it is broken already
            broken.close_down()
        try:
            if self._game:
                save(self._game, path := path_for(name))
                self.saved = path
                self.lines.append(later("The game is saved as {path}", path=path))
            report = user_file("errors", name, ".txt", "error")
            details = [f"Inchwise {assets.VERSION}\n", *traceback.format_exception(fault)]
            write_atomically(report, "".join(details).encode(errors="replace"))
            self.lines.append(later("The details, for a report of the fault, are in {report}", report=report))
        except BadInput as refusal:
            self.lines.append(str(refusal))

    def build(self) -> None:
        self._box = box = FRect(0, 0, 760, 340).move_to(center=self.app.bounds.center)
        back = [Command(tr("Undo the last action"), self._undo)] if self._game and self._game.can_undo else []
        commands = [
            Command(tr("Title screen"), self.app.go.title),
            *back,
            Command(tr("Continue"), self._go_on, primary=True),
        ]
        self.app.widgets.row("footer", FRect(box.left + 24, box.bottom - 62, box.width - 48, 38), commands, 8)

    def _go_on(self) -> None:
        self.app.show(self._broken.again())

    def _undo(self) -> None:
        assert self._game is not None
        self._game.undo()
        self._go_on()

    def draw(self, pen: Pen) -> None:
        box = self._box
        pen.surface.fill(NIGHT)
        pen.box(box, PANEL, 12, EDGE)
        x, y, width = box.left + 24, box.top + 62, box.width - 48
        pen.heading(tr("Something went wrong in Inchwise"), x, box.top + 16, 22, most=width)
        y = pen.paragraph(tr("You can continue from just before it happened."), x, y, width, 15) + 10
        for line in self.lines:
            y = pen.paragraph(line, x, y, width, 13, MUTED, most_lines=3) + 8
