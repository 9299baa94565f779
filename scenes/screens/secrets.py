"""Two people at one screen: the curtain, and leave to undo."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import FRect

from engine.core.state import Side, opponent
from scenes.app import App, Screen
from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.style import INK, SIDE_COLOURS, TEXT, mix, side_text
from scenes.widgets import Command


class Curtain(Screen):
    """Covers the whole window until the one person that may see the secret says that it is they."""

    def __init__(self, app: App, side: Side, secret: Screen) -> None:
        super().__init__(app)
        self.side, self._secret = side, secret

    def build(self) -> None:
        x, y = self.app.bounds.center
        lift = Command(f"I am {self.side.title()}: show me", self._lift, "y", primary=True)
        # Clear of the hand's buttons, so that a double click neither lifts the curtain nor passes a card.
        self.app.widgets.button(FRect(x - 150, y + 14, 300, 44), lift)
        self.app.widgets.button(FRect(x - 70, y + 76, 140, 32), Command("Not now", self.app.close, "n"))

    def _lift(self) -> None:
        self.app.close()
        self.app.open(self._secret)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.close()

    def draw(self, pen: Pen) -> None:
        x, y, colour = pen.width / 2, pen.height / 2 - 20, SIDE_COLOURS[self.side]
        for fold in range(0, round(pen.width), 4):
            pen.box(FRect(fold, 0, 5, pen.height), mix(INK, colour, 0.07 + 0.1 * abs(fold % 96 - 48) / 48))
        pen.side_mark(self.side, x, y - 120, 22)
        pen.text(f"Pass the laptop to {self.side.title()}", x, y - 80, 40, TEXT, bold=True, align="centre")
        away = f"{opponent(self.side).title()}, look away: what comes next is {self.side.title()}'s secret."
        pen.text(away, x, y - 14, 17, side_text(self.side), align="centre")


class ConsentDialog(Dialog):
    size = (520, 230)

    def __init__(self, app: App, asked: Side, undo: Callable[[], None]) -> None:
        super().__init__(app)
        self._asked, self._undo = asked, undo
        self.title = f"{asked.title()}, do you agree?"

    def lay_out(self) -> None:
        self.footer(
            Command("No, play on", self.app.close, "n"), Command("Yes, undo", self._agree, "y", primary=True)
        )

    def _agree(self) -> None:
        self.app.close()
        self._undo()

    def paint(self, pen: Pen) -> None:
        text = (
            f"This takes back {opponent(self._asked).title()}'s last action, and with it dice that have been "
            "rolled or a secret that has been seen. The same dice will come up again."
        )
        pen.paragraph(text, self.inner.left, self.inner.top, self.inner.width, 14)
