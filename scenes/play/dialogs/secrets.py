"""Two people at one screen: the curtain, and asking the other to allow an undo."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import FRect

from engine.core.state import Side, opponent
from engine.core.terms import SIDE_NAMES, side_name
from scenes.ui.app import App, Screen
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import INK, SIDE_COLOURS, TEXT, mix, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class Curtain(Screen):
    """Covers the whole window until the secret's owner says that they have the screen."""

    def __init__(self, app: App, side: Side, secret: Screen) -> None:
        super().__init__(app)
        self.side, self._secret = side, secret

    def build(self) -> None:
        x, y = self.app.bounds.center
        lift = Command(
            tr("I am {side}: show me", side=side_name(self.side)),
            self.app.closing(lambda: self.app.open(self._secret)),
            "y",
            primary=True,
        )
        # Clear of the hand's buttons, so that a double click neither lifts the curtain nor passes a card.
        self.app.widgets.button(FRect(x - 150, y + 14, 300, 44), lift)
        self.app.widgets.button(FRect(x - 70, y + 76, 140, 32), Command(tr("Not now"), self.app.close, "n"))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.close()

    def draw(self, pen: Pen) -> None:
        x, y, colour = pen.width / 2, pen.height / 2 - 20, SIDE_COLOURS[self.side]
        for fold in range(0, round(pen.width), 4):
            pen.box(FRect(fold, 0, 5, pen.height), mix(INK, colour, 0.07 + 0.1 * abs(fold % 96 - 48) / 48))
        pen.side_mark(self.side, x, y - 120, 22)
        pen.text(
            tr("Pass the laptop to {side}", side=side_name(self.side)),
            x,
            y - 80,
            40,
            TEXT,
            bold=True,
            align="centre",
        )
        away = tr(
            "{other}, look away: what comes next is {side}'s secret.",
            other=side_name(opponent(self.side)),
            side=side_name(self.side),
        )
        pen.text(away, x, y - 14, 17, side_text(self.side), align="centre")


class ConsentDialog(Dialog):
    size = (520, 230)

    def __init__(self, app: App, asked: Side, undo: Callable[[], None]) -> None:
        super().__init__(app)
        self._undo = undo
        self.title = later("{side}, do you agree?", side=SIDE_NAMES[asked])
        self.text = later(
            "This takes back {side}'s last action, and with it dice that have been rolled or a "
            "secret that has been seen. The same dice will come up again.",
            side=SIDE_NAMES[opponent(asked)],
        )

    def lay_out(self) -> None:
        self.footer(
            Command(tr("No, play on"), self.app.close, "n"),
            Command(tr("Yes, undo"), self.app.closing(self._undo), "y", primary=True),
        )
