"""The dialog for a value that can be typed. A number can be stepped in it too, and sent to the lab."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.editing.forms import Field
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_STEPS = (("– –", -5), ("–", -1), ("+", 1), ("+ +", 5))
_BUTTON = 56


class TypeDialog(Dialog):
    """`compare` is run after the value has been changed."""

    def __init__(
        self,
        app: App,
        field: Field,
        value: object,
        done: Callable[[Any], object],
        compare: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self._field, self._done, self._compare = field.words.label, field, done, compare
        self._value, self._fault = value, ""
        self._text = "" if value is None else field.shown(value)
        self._usual = field.usual()
        self.size = 720, 220 + 28 * ceil(len(self._usual) / (4 if field.control == "text" else 13))

    def lay_out(self) -> None:
        inner, widgets = self.inner, self.app.widgets
        box = FRect(inner.topleft, (inner.width, 36))
        if self._field.steps:
            box = FRect(inner.left + 2 * (_BUTTON + 6), inner.top, 140, 36)
            lefts = inner.left, inner.left + _BUTTON + 6, box.right + 6, box.right + _BUTTON + 12
            for (label, steps), left in zip(_STEPS, lefts, strict=True):
                widgets.button(FRect(left, box.top, _BUTTON, 36), Command(label, partial(self._step, steps)))
        widgets.entry(box, self._text, self._typed, focus=True, most=self._field.longest)
        lab = Command(
            tr("Compare in the lab"),
            partial(self._accept, self._compare),
            tip=tr("Let bots play the scenario with this value and with others."),
        )
        self.footer(
            *[lab] * bool(self._compare),
            Command(tr("Cancel"), self.app.close),
            Command(tr("Change it"), self._accept, primary=True),
        )

    def _typed(self, text: str) -> None:
        self._text, self._fault = text, ""

    def _step(self, steps: int) -> None:
        with suppress(BadInput):
            self._value = self._field.typed(self._text)
        self._show(self._field.stepped(self._value, steps))

    def _show(self, value: object) -> None:
        self._value = value
        self._typed("" if value is None else self._field.shown(value))
        self.app.rebuild()

    def _accept(self, then: Callable[[], object] | None = None) -> None:
        try:
            value = self._field.typed(self._text)
        except BadInput as fault:
            self._fault = sentence_case(fault.cause)
        else:
            self.app.close()
            self._done(value)
            if then:
                then()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
        else:
            super().handle(event)

    def paint(self, pen: Pen) -> None:
        inner, field = self.inner, self._field
        chips = (
            Chip(
                label, partial(self._show, value), self._text == ("" if value is None else field.shown(value))
            )
            for label, value in self._usual
        )
        y = self.chips.flow(pen, chips, inner.left, inner.top + 46, inner.width)
        text, colour = (self._fault, BAD) if self._fault else (field.words.help, MUTED)
        pen.paragraph(text, inner.left, y + 2, inner.width, 13, colour, most_lines=3)
