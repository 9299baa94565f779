"""A titled page that fills the window, and what it shares with a dialog."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.games.skirmish.campaign.storage import Binder
from engine.text.language import spoken
from scenes.ui.app import App, Screen
from scenes.ui.chips import Chips
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import GOLD, NIGHT, PANEL, width_of
from scenes.ui.widgets import Command


class Page(Screen):
    """`body` lies between the title and the buttons."""

    title = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chips, self._scrolls = Chips(app), dict[str, Scroll]()

    def lay_out(self) -> None:
        """Make the widgets."""

    def paint(self, pen: Pen) -> None:
        """Draw the contents."""

    def build(self) -> None:
        self.area = FRect(0, 0, 1240, 680).move_to(center=self.app.bounds.center)
        self.body = FRect(self.area.left, self.area.top + 46, self.area.width, 570)
        self.lay_out()

    def columns(self, *widths: float) -> list[FRect]:
        body = self.body
        return [
            FRect(body.left + sum(widths[:n]) + 12 * n, body.top, width, body.height)
            for n, width in enumerate(widths)
        ]

    def scroll(self, name: str, box: FRect) -> Scroll:
        """It keeps its place when the page is built again."""
        scroll = self._scrolls.setdefault(name, Scroll(box))
        scroll.box = box
        return scroll

    def footer(self, left: Sequence[Command], right: Sequence[Command]) -> None:
        y = self.area.bottom - 48
        for name, commands in (("left", left), ("right", right)):
            width = sum(max(90, width_of(spoken(command.label), 14, True) + 44) for command in commands)
            x = self.area.left if name == "left" else self.area.right - width
            if self.app.screen is self:
                self.app.widgets.row(name, FRect(x, y, width, 42), commands, 8)

    def follow(self, binder: Binder) -> None:
        """Show what a command or another window has changed."""
        try:
            if binder.catch_up():
                self.app.rebuild()
        except BadInput as fault:
            self.app.complain(fault)

    def handle(self, event: pygame.Event) -> None:
        for scroll in self._scrolls.values():
            scroll.handle(event, self.app.in_units(self.app.pointer))
        self.chips.handle(event)

    def hint(self) -> Hint | None:
        return self.chips.hint()

    def draw(self, pen: Pen) -> None:
        self.chips.clear()
        pen.surface.fill(NIGHT)
        pen.text(self.title, self.area.left, self.area.top, 26, GOLD, bold=True, most=640)
        self.paint(pen)


def section(pen: Pen, box: FRect, name: str) -> None:
    pen.box(box, PANEL, 8)
    pen.text(name, box.left + 12, box.top + 8, 14, GOLD, bold=True, most=box.width - 24)
