"""The menu in a game, and the settings."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import pygame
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


class _Setting(NamedTuple):
    field: str
    name: str
    choices: tuple[tuple[str, object], ...]
    note: str = ""


def _settings() -> tuple[_Setting, ...]:
    """They fill two columns, a row at a time."""
    sizes = enumerate(pygame.display.get_desktop_sizes())
    displays = tuple((f"Display {n + 1}: {width} × {height}", n) for n, (width, height) in sizes)
    switch = ("Off", False), ("On", True)
    return (
        _Setting(
            "scale",
            "Interface size",
            (("Large", 1.0), ("Medium", 0.85), ("Small", 0.7), ("Smallest", 0.55)),
            "In a large window, a smaller interface leaves more room for the table.",
        ),
        _Setting("palette", "Colours", (("Usual", "usual"), ("Colour-blind safe", "colour_blind"))),
        _Setting("pace", "Animations", (("Slow", 0.6), ("Normal", 1.0), ("Fast", 2.0), ("Very fast", 5.0))),
        _Setting(
            "reduced_motion",
            "Motion",
            (("Full", False), ("Reduced", True)),
            "When it is reduced, nothing glides, flies or tumbles.",
        ),
        _Setting(
            "dice",
            "Dice",
            (("Rolled for you", "engine"), ("Real dice", "real")),
            "With real dice, you enter what they show.",
        ),
        _Setting(
            "routine",
            "Casualties and fights",
            (("Ask me", "ask"), ("Automatic", "automatic")),
            "In Team Operations: who dies, charge moves, pile-ins and the order of fights.",
        ),
        _Setting(
            "presenter",
            "Presenter mode",
            switch,
            "Full screen, large type and high contrast. F5 switches it.",
        ),
        _Setting("display", "Present on", displays),
        _Setting(
            "loop_when_idle",
            "Loop bot games",
            switch,
            "In presenter mode, when the title screen is left alone for a minute.",
        ),
        _Setting("sound", "Sound", switch, "F9 switches it."),
    )


class SettingsDialog(Dialog):
    title = "Settings"
    size = (940, 590)

    def _places(self) -> list[tuple[_Setting, FRect]]:
        width = self.inner.width / 2 - 18
        return [
            (
                setting,
                FRect(self.inner.left + (width + 36) * (n % 2), self.inner.top + 76 * (n // 2), width, 32),
            )
            for n, setting in enumerate(_settings())
        ]

    def lay_out(self) -> None:
        for (field, _, choices, _), place in self._places():
            box = place.move_to(width=220, left=place.right - 220)
            self.app.widgets.drop_down(
                box, choices, getattr(self.app.settings, field), partial(self._change, field)
            )
        self.footer(Command("Done", self.app.close, primary=True))

    def _change(self, field: str, value: object) -> None:
        self.app.change_settings(replace(self.app.settings, **{field: value}))

    def paint(self, pen: Pen) -> None:
        for setting, place in self._places():
            pen.text(setting.name, place.left, place.top + 6, 14, most=place.width - 226)
            pen.paragraph(setting.note, place.left, place.bottom + 4, place.width, 12, MUTED, most_lines=2)
