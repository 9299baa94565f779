"""Saving under a name, and choosing a game to load."""

from __future__ import annotations

from datetime import datetime
from functools import partial

import pygame
from pygame import FRect

from engine.files.folders import user_folder
from engine.games.registry import AnyGame
from engine.games.save_format import SUFFIX
from engine.games.saved_games import path_for, shelved_games
from engine.games.saves import save
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, GOLD, MUTED, RAISED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_PAGE, _ROW = 7, 56


class SaveDialog(Dialog):
    title = later("Save the game")
    size = (560, 260)

    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self._game = game
        self._typed(f"{scenario_name(game.setup.scenario)[:50]} {datetime.now():%Y-%m-%d %H.%M}")

    def _typed(self, name: str) -> None:
        self._name, self._path = name, path_for(name)
        self._taken = self._path.exists()

    def lay_out(self) -> None:
        self.app.widgets.entry(
            FRect(self.inner.topleft, (self.inner.width, 36)), self._name, self._typed, focus=True
        )
        self.update(0)

    def update(self, seconds: float) -> None:
        self.footer(
            Command(tr("Cancel"), self.app.close),
            Command(tr("Replace") if self._taken else tr("Save"), self._save, primary=True),
        )

    def handle(self, event: pygame.Event) -> None:
        if (
            event.type == pygame.KEYDOWN
            and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)
            and not self._taken
        ):
            self._save()
        else:
            super().handle(event)

    def _save(self) -> None:
        save(self._game, self._path)
        self.app.close()
        self.app.tell_saved(self._path)

    def paint(self, pen: Pen) -> None:
        x, y = self.inner.left, self.inner.top + 44
        y = pen.paragraph(
            tr("In {folder}", folder=self._path.parent), x, y, self.inner.width, 12, MUTED, most_lines=3
        )
        if self._taken:
            pen.text(tr("There is a save of this name already."), x, y + 4, 13, GOLD)


class LoadDialog(Dialog):
    title = later("Load a game")
    size = (780, 540)

    def lay_out(self) -> None:
        self._games, more = shelved_games(self.first, _PAGE)
        for index, game in enumerate(self._games):
            command = Command(
                tr("Watch") if game.finished else tr("Open"),
                partial(self.app.go.open_save, game.path),
                enabled=game.sound,
            )
            self.app.widgets.button(
                FRect(self.inner.right - 98, self.inner.top + index * _ROW + 9, 90, 32), command
            )
        self.footer(
            Command(tr("‹ Newer"), partial(self.turn_to, self.first - _PAGE), enabled=self.first > 0),
            Command(tr("Older ›"), partial(self.turn_to, self.first + _PAGE), enabled=more),
            Command(tr("Another file…"), self._browse),
            Command(tr("Back"), self.app.close, primary=True),
        )

    def _browse(self) -> None:
        self.app.widgets.browse(
            self.box,
            tr("Open a saved game"),
            user_folder("saves"),
            (SUFFIX,),
            self.app.go.open_save,
        )

    def paint(self, pen: Pen) -> None:
        x, width = self.inner.left, self.inner.width
        if not self._games:
            pen.text(tr("No games are saved yet."), x, self.inner.top, 14, MUTED)
        for index, game in enumerate(self._games):
            y = self.inner.top + index * _ROW
            pen.box(FRect(x, y, width, _ROW - 6), RAISED, 6)
            pen.text(game.name, x + 12, y + 5, 14, bold=True, most=width - 270)
            pen.text(f"{game.when:%Y-%m-%d %H:%M}", x + width - 112, y + 7, 12, MUTED, align="right")
            pen.text(game.about, x + 12, y + 26, 12, MUTED if game.sound else BAD, most=width - 124)
