"""The menu in a game, and the settings."""

from __future__ import annotations

from msgspec.structs import replace
from pygame import FRect

from engine.files.games import AnyGame
from scenes.app import App
from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.screens.navigation import show_title
from scenes.screens.saves import LoadDialog, SaveDialog
from scenes.style import MUTED
from scenes.widgets import Command

_SCALES = (("Large", 1.0), ("Medium", 0.85), ("Small", 0.7), ("Smallest", 0.55))
_ROUTINES = (("Ask me", "ask"), ("Automatic", "automatic"))
_PACES = (("Slow", 0.6), ("Normal", 1.0), ("Fast", 2.0), ("Very fast", 5.0))


class MenuDialog(Dialog):
    title = "Menu"

    def __init__(self, app: App, game: AnyGame, extras: list[Command]) -> None:
        super().__init__(app)
        self._game, self._extras = game, extras
        self.size = 360, 410 + 46 * len(extras)

    def lay_out(self) -> None:
        app = self.app
        commands = (
            Command("Back to the table", app.close, primary=True),
            *self._extras,
            Command("Save as…", lambda: app.open(SaveDialog(app, self._game))),
            Command("Load…", lambda: app.open(LoadDialog(app))),
            Command("Settings…", lambda: app.open(SettingsDialog(app))),
            Command("Title screen", lambda: show_title(app)),
            Command("Quit", app.quit),
        )
        for index, command in enumerate(commands):
            app.widgets.button(
                FRect(self.inner.left, self.inner.top + 46 * index, self.inner.width, 38), command
            )

    def paint(self, pen: Pen) -> None:
        setup = self._game.setup
        note = f"{setup.scenario.name}, seed {setup.seed}. Every action is saved as you play."
        pen.paragraph(
            note, self.inner.left, self.inner.bottom - 38, self.inner.width, 12.5, MUTED, most_lines=3
        )


class SettingsDialog(Dialog):
    title = "Settings"
    size = (460, 400)

    def lay_out(self) -> None:
        app, settings = self.app, self.app.settings
        field = FRect(self.inner.right - 200, self.inner.top, 200, 32)
        app.widgets.drop_down(
            field, _SCALES, settings.scale, lambda v: app.change_settings(replace(settings, scale=v))
        )
        app.widgets.drop_down(
            field.move(0, 84), _PACES, settings.pace, lambda v: app.change_settings(replace(settings, pace=v))
        )
        app.widgets.drop_down(
            field.move(0, 140),
            _ROUTINES,
            settings.routine,
            lambda v: app.change_settings(replace(settings, routine=v)),
        )
        self.footer(Command("Done", app.close, primary=True))

    def paint(self, pen: Pen) -> None:
        x, y = self.inner.topleft
        pen.text("Interface size", x, y + 6, 14)
        pen.paragraph(
            "In a large window, a smaller interface leaves more room for the table.",
            x,
            y + 38,
            self.inner.width,
            12,
            MUTED,
        )
        pen.text("Animations", x, y + 90, 14)
        pen.text("Casualties and fights", x, y + 146, 14)
        note = "In Team Operations: who dies, charge moves, pile-ins and the order of fights."
        pen.paragraph(note, x, y + 178, self.inner.width, 12, MUTED)
