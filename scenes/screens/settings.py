"""The dialog of settings."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.text.locales import LANGUAGES, chosen_language
from scenes.games.registry import GAMES
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class _Setting(NamedTuple):
    field: str
    name: str
    choices: tuple[tuple[str, object], ...]
    note: str = ""


def _settings() -> tuple[_Setting, ...]:
    """They fill two columns, a row at a time."""
    sizes = enumerate(pygame.display.get_desktop_sizes())
    displays = tuple(
        (tr("Display {number}: {width} × {height}", number=n + 1, width=width, height=height), n)
        for n, (width, height) in sizes
    )
    switch = (tr("Off"), False), (tr("On"), True)
    return (
        _Setting(
            "scale",
            tr("Interface size"),
            ((tr("Large"), 1.0), (tr("Medium"), 0.85), (tr("Small"), 0.7), (tr("Smallest"), 0.55)),
            tr("In a large window, a smaller interface leaves more room for the table."),
        ),
        _Setting(
            "palette", tr("Colours"), ((tr("Usual"), "usual"), (tr("Colour-blind safe"), "colour_blind"))
        ),
        _Setting(
            "pace",
            tr("Animations"),
            ((tr("Slow"), 0.6), (tr("Normal"), 1.0), (tr("Fast"), 2.0), (tr("Very fast"), 5.0)),
        ),
        _Setting(
            "reduced_motion",
            tr("Motion"),
            ((tr("Full"), False), (tr("Reduced"), True)),
            tr("When it is reduced, nothing glides, flies or tumbles."),
        ),
        _Setting(
            "dice",
            tr("Dice"),
            ((tr("Rolled for you"), "engine"), (tr("Real dice"), "real")),
            tr("With real dice, you enter what they show."),
        ),
        _Setting(
            "routine",
            tr("Casualties and fights"),
            ((tr("Ask me"), "ask"), (tr("Automatic"), "automatic")),
            " ".join(tr(game.routine_note) for game in GAMES.values() if game.routine_note),
        ),
        _Setting(
            "presenter",
            tr("Presenter mode"),
            switch,
            tr("Full screen, large type and high contrast. F5 switches it."),
        ),
        _Setting("display", tr("Present on"), displays),
        _Setting(
            "loop_when_idle",
            tr("Loop bot games"),
            switch,
            tr("In presenter mode, when the title screen is left alone for a minute."),
        ),
        _Setting(
            "camera",
            tr("Camera"),
            ((tr("Follows the action"), "follows"), (tr("Stays where I put it"), "still")),
            tr("How a game begins. Z switches it."),
        ),
        _Setting("sound", tr("Sound"), switch, tr("F9 switches it.")),
        _Setting(
            "language",
            tr("Language"),
            ((tr("As the system"), None), *((name, code) for code, name in LANGUAGES.items())),
        ),
    )


class SettingsDialog(Dialog):
    title = later("Settings")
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
            if field == "language":  # --lang may have overruled the one that is remembered
                self.app.widgets.drop_down(box, choices, chosen_language(), self.app.change_language)
            else:
                self.app.widgets.drop_down(
                    box, choices, getattr(self.app.settings, field), partial(self._change, field)
                )
        self.footer(Command(tr("Done"), self.app.close, primary=True))

    def _change(self, field: str, value: object) -> None:
        self.app.change_settings(replace(self.app.settings, **{field: value}))

    def paint(self, pen: Pen) -> None:
        for setting, place in self._places():
            pen.text(setting.name, place.left, place.top + 6, 14, most=place.width - 226)
            pen.paragraph(setting.note, place.left, place.bottom + 4, place.width, 12, MUTED, most_lines=2)
