"""The dialog for typing a field's value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.editing.forms import Field
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class TypeDialog(Dialog):
    size = (720, 230)

    def __init__(self, app: App, field: Field, text: str, done: Callable[[Any], object]) -> None:
        super().__init__(app)
        self.title, self._field, self._text, self._done = field.words.label, field, text, done
        self._fault = ""

    def lay_out(self) -> None:
        box = FRect(self.inner.topleft, (self.inner.width, 36))
        self.app.widgets.entry(box, self._text, self._typed, focus=True, most=self._field.longest)
        self.footer(
            Command(tr("Cancel"), self.app.close), Command(tr("Change it"), self._accept, primary=True)
        )

    def _typed(self, text: str) -> None:
        self._text, self._fault = text, ""

    def _accept(self) -> None:
        try:
            value = self._field.typed(self._text)
        except BadInput as fault:
            self._fault = sentence_case(fault.cause)
        else:
            self.app.close()
            self._done(value)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
        else:
            super().handle(event)

    def paint(self, pen: Pen) -> None:
        text, colour = (self._fault, BAD) if self._fault else (self._field.words.help, MUTED)
        pen.paragraph(text, self.inner.left, self.inner.top + 46, self.inner.width, 13, colour, most_lines=3)
