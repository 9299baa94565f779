"""The score sheet."""

from __future__ import annotations

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.core.state import SIDES, Side
from engine.files.setups import fresh_seed
from engine.skirmish.turn import SkirmishGame
from engine.skirmish.wording.endings import verdict_of
from engine.skirmish.wording.sheet import Entry, experience_earned, small_points
from engine.skirmish.wording.terms import counted
from scenes.app import App
from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.screens.navigation import show_game, show_title, start_game
from scenes.screens.saves import SaveDialog
from scenes.style import EDGE, FAINT, GOLD, MUTED, RAISED, SIDE_COLOURS, TEXT, side_text
from scenes.widgets import Command

_LINE, _IN_VIEW = 22, 17


class ResultDialog(Dialog):
    size = (1060, 640)

    def __init__(self, app: App, game: SkirmishGame) -> None:
        super().__init__(app)
        assert game.outcome is not None
        self._game, self._outcome = game, game.outcome
        self.title, self._how = verdict_of(game.state)
        self._sheets: dict[Side, list[Entry | str]] = {
            side: [
                "Small points",
                *small_points(game, side),
                "Experience",
                *experience_earned(game, side),
            ]
            for side in SIDES
        }
        self._first = 0

    def lay_out(self) -> None:
        app, game = self.app, self._game
        again = replace(game.setup, seed=fresh_seed())
        self.footer(
            Command("See the table", app.close),
            Command("Watch it again", lambda: show_game(app, game)),
            Command("Save as…", lambda: app.open(SaveDialog(app, game))),
            Command("Title screen", lambda: show_title(app)),
            Command("Rematch", lambda: start_game(app, again, set_up_for_me=False), primary=True),
        )

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._first = max(0, min(self._first - event.y, max(map(len, self._sheets.values())) - _IN_VIEW))
        super().handle(event)

    def paint(self, pen: Pen) -> None:
        setup, inner = self._game.setup, self.inner
        about = f"{setup.scenario.name} · {counted(self._game.state.round, 'round')} · seed {setup.seed}"
        pen.text(about, inner.right, self.box.top + 24, 13, MUTED, align="right", most=600)
        pen.text(self._how, inner.left, inner.top - 12, 14)
        for index, side in enumerate(SIDES):
            width = inner.width / 2 - 8
            self._paint_side(
                pen, side, FRect(inner.left + index * (width + 16), inner.top + 22, width, inner.height - 72)
            )

    def _paint_side(self, pen: Pen, side: Side, box: FRect) -> None:
        pen.box(box, RAISED, 8, SIDE_COLOURS[side] if side == self._outcome.winner else EDGE)
        left, right, y = box.left + 16, box.right - 16, box.top + 64
        pen.side_mark(side, left + 7, box.top + 26, 7)
        pen.text(
            self._game.setup.forces[side].name,
            left + 24,
            box.top + 13,
            18,
            side_text(side),
            bold=True,
            most=box.width - 170,
        )
        pen.text(
            f"{side.title()}, {self._game.setup.seats[side]}", left + 24, box.top + 37, 12, MUTED, most=300
        )
        pen.text(
            f"{self._outcome.score[side]['total']} MP",
            right,
            box.top + 12,
            26,
            GOLD,
            bold=True,
            align="right",
        )
        entries = self._sheets[side][self._first :]
        for entry in entries[:_IN_VIEW]:
            if isinstance(entry, str):
                pen.text(entry, left, y + 4, 12, GOLD, bold=True)
                pen.rule(left, y + _LINE, right - left, EDGE)
                y += 4
            else:
                pen.text(entry.name, left, y, 13, most=130)
                pen.text(entry.why, left + 136, y + 1, 12, MUTED, most=right - left - 170)
                pen.text(
                    str(entry.points), right, y, 13, TEXT if entry.points else FAINT, bold=True, align="right"
                )
            y += _LINE
        if len(entries) > _IN_VIEW:
            pen.text("Scroll for more", box.centerx, box.bottom - 20, 11, MUTED, align="centre")
