"""A box over a dimmed screen, and the plain question."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pygame
from pygame import FRect, Surface

from engine.text.language import spoken
from scenes.ui.app import App
from scenes.ui.page import Sheet
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, PANEL, width_of
from scenes.ui.widgets import Command
from scenes.ui.words import tr

MARGIN = 24


class Dialog(Sheet):
    size: tuple[float, float] = (440, 300)
    text, most_lines = "", 5
    """For a dialog that has only words to show."""

    def build(self) -> None:
        self.box = FRect((0, 0), self.size).move_to(center=self.app.bounds.center)
        self.inner = FRect(
            self.box.left + MARGIN,
            self.box.top + 62,
            self.box.width - 2 * MARGIN,
            self.box.height - 62 - MARGIN,
        )
        self._backdrop: Surface | None = None
        self.lay_out()

    def footer(self, *commands: Command) -> None:
        wanted = (max(164, width_of(spoken(command.label), 14, True) + 24) for command in commands)
        width = min(self.inner.width, sum(wanted))
        self.app.widgets.row(
            "footer", FRect(self.inner.right - width, self.inner.bottom - 36, width, 36), commands, 8
        )

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.close()

    def paint(self, pen: Pen) -> None:
        pen.paragraph(self.text, *self.inner.topleft, self.inner.width, 14, most_lines=self.most_lines)

    def draw(self, pen: Pen) -> None:
        self.chips.clear()
        if self._backdrop is None:
            self.app.stack[0].draw(Pen(pen.surface, pen.scale))
            pen.surface.fill((96, 92, 108), special_flags=pygame.BLEND_MULT)
            self._backdrop = pen.surface.copy()
        pen.surface.blit(self._backdrop, (0, 0))
        if self.app.widgets.browsing:  # the list of files takes its place
            return
        pen.box(self.box, PANEL, 12, EDGE)
        pen.heading(self.title, self.inner.left, self.box.top + 16, 22, most=self.inner.width)
        self.paint(pen)


class QuestionDialog(Dialog):
    """It closes before an answer runs, and can always be cancelled."""

    size = (620, 240)

    def __init__(self, app: App, title: str, text: str, answers: Sequence[Command]) -> None:
        super().__init__(app)
        self.title, self.text, self._answers = title, text, answers

    def lay_out(self) -> None:
        answers = (replace(answer, run=self.app.closing(answer.run)) for answer in self._answers)
        self.footer(Command(tr("Cancel"), self.app.close), *answers)
