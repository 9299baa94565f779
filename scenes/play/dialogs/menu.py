"""The menu in a game."""

from __future__ import annotations

from pygame import FRect

from engine.games.registry import AnyGame
from scenes.play.dialogs.saves import LoadDialog, SaveDialog
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class MenuDialog(Dialog):
    title = later("Menu")

    def __init__(self, app: App, game: AnyGame, extras: list[Command], *, autosaved: bool) -> None:
        super().__init__(app)
        self._game, self._extras, self._autosaved = game, extras, autosaved
        self.size = 360, 410 + 46 * len(extras)

    def lay_out(self) -> None:
        app = self.app
        commands = (
            Command(tr("Back to the table"), app.close, primary=True),
            *self._extras,
            Command(tr("Save as…"), lambda: app.open(SaveDialog(app, self._game))),
            Command(tr("Load…"), lambda: app.open(LoadDialog(app))),
            Command(tr("Settings…"), app.go.settings),
            Command(tr("Title screen"), app.go.title),
            Command(tr("Quit"), app.quit),
        )
        for index, command in enumerate(commands):
            app.widgets.button(
                FRect(self.inner.left, self.inner.top + 46 * index, self.inner.width, 38), command
            )

    def paint(self, pen: Pen) -> None:
        setup = self._game.setup
        note = tr(
            later("{scenario}, seed {seed}. Every action is saved as you play.")
            if self._autosaved
            else later("{scenario}, seed {seed}."),
            scenario=scenario_name(setup.scenario),
            seed=setup.seed,
        )
        pen.paragraph(
            note, self.inner.left, self.inner.bottom - 38, self.inner.width, 12.5, MUTED, most_lines=3
        )
