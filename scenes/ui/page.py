"""A titled page that fills the window, and what it shares with a dialog."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import FRect

from engine.text.language import spoken
from scenes.ui.app import App, Screen
from scenes.ui.chips import Chips
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import NIGHT, PANEL, width_of
from scenes.ui.widgets import Command


class Sheet(Screen):
    """A page or a dialog. It may have chips, boxes that scroll, and a list that is shown a part at a time."""

    title = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chips, self._scrolls = Chips(app), dict[str, Scroll]()
        self.first = 0
        """Of the list's entries that are in view."""

    def lay_out(self) -> None:
        """Make the widgets."""

    def paint(self, pen: Pen) -> None:
        """Draw the contents."""

    def scroll(self, name: str, box: FRect) -> Scroll:
        """It keeps its place when the sheet is built again."""
        scroll = self._scrolls.setdefault(name, Scroll(box))
        scroll.box = box
        return scroll

    def fresh_scroll(self, name: str, box: FRect) -> Scroll:
        self._scrolls.pop(name, None)
        return self.scroll(name, box)

    def turn_to(self, first: int) -> None:
        self.first = first
        self.app.rebuild()

    def more(self, label: str, count: int, at_once: int) -> list[Command]:
        """The button that goes round a list's parts, if it has several."""
        following = self.first + at_once if self.first + at_once < count else 0
        return [Command(label, lambda: self.turn_to(following))] * (count > at_once)

    def handle(self, event: pygame.Event) -> None:
        for scroll in self._scrolls.values():
            scroll.handle(event, self.app.pointed)
        self.chips.handle(event)

    def hint(self) -> Hint | None:
        return self.chips.hint()


class Page(Sheet):
    """`body` lies between the title and the buttons."""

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

    def footer(self, left: Sequence[Command], right: Sequence[Command]) -> None:
        y = self.area.bottom - 48
        for name, commands in (("left", left), ("right", right)):
            width = sum(max(90, width_of(spoken(command.label), 14, True) + 44) for command in commands)
            x = self.area.left if name == "left" else self.area.right - width
            if self.app.screen is self:
                self.app.widgets.row(name, FRect(x, y, width, 42), commands, 8)

    def draw(self, pen: Pen) -> None:
        self.chips.clear()
        pen.surface.fill(NIGHT)
        pen.heading(self.title, self.area.left, self.area.top, 26, most=640)
        self.paint(pen)


def section(pen: Pen, box: FRect, name: str) -> None:
    pen.box(box, PANEL, 8)
    pen.heading(name, box.left + 12, box.top + 8, 14, most=box.width - 24)
