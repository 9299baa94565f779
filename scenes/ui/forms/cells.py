"""A struct's values as a grid of small steppers and rows of pills, for profiles with many figures."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import Struct, inspect
from pygame import FRect

from engine.drafts.draft import Changes, plain, value_at
from engine.drafts.labels import Offers
from engine.editing.forms import Field, fields_of
from engine.editing.structure import type_of
from engine.rules.wording import bare
from scenes.ui.app import App
from scenes.ui.forms.asker import with_one_more
from scenes.ui.forms.controls import ROW, Controls
from scenes.ui.forms.type_dialog import TypeDialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, NIGHT
from scenes.ui.words import tr

_CELL, _GAP, _LABEL = 92, 8, 18


class Cells:
    """`change` gets what the player has set. `name` tells its controls from others in the same box."""

    def __init__(
        self,
        app: App,
        controls: Controls,
        struct: Struct,
        change: Callable[[Changes], object],
        offers: Offers | None = None,
        name: object = None,
    ) -> None:
        self._app, self._controls, self._change, self._name = app, controls, change, name
        self._data = plain(struct)
        found = fields_of(type_of(type(struct)), (), self._data, offers or {})
        self.fields = {str(field.place[-1]): field for field in found}

    def _value(self, field: Field) -> Any:
        return value_at(self._data, field.place)

    def _set(self, field: Field, value: object) -> None:
        self._change({field.place: value})

    def type(self, field: Field) -> None:
        app, value, change = self._app, self._value(field), partial(self._set, field)
        if field.control == "many":
            app.open(TypeDialog(app, field.one_more(), "", lambda new: change(with_one_more(value, new))))
        else:
            app.open(TypeDialog(app, field, value, change))

    def stepper(self, pen: Pen, area: FRect, field: Field) -> None:
        """Text has no steps, and is only typed or picked."""
        controls, value, name = self._controls, self._value(field), (self._name, *field.place)
        figure = area.inflate((-2 * ROW - 4) * field.steps, 0)
        pen.box(figure, controls.spot(figure, name, partial(self.type, field), NIGHT), 5)
        shown = "–" if value is None else field.shown(value)
        pen.text(shown, figure.centerx, area.top + 4, 13, bold=True, align="centre", most=figure.width - 2)
        for sign, way, left in (("–", -1, area.left), ("+", 1, area.right - ROW)) * field.steps:
            step = partial(self._step, field, way)
            controls.button(pen, FRect(left, area.top, ROW, ROW), sign, (*name, sign), step)

    def _step(self, field: Field, way: int) -> None:
        """A profile goes by single points and inches, however large it is."""
        value, kind = self._value(field), bare(field.type)
        if value is not None and isinstance(kind, inspect.IntType | inspect.FloatType):
            self._set(field, max(kind.ge or 0, min(value + way, kind.le or value + way)))
        else:
            self._set(field, field.stepped(value, way))

    def grid(self, pen: Pen, y: float, fields: Iterable[Field]) -> float:
        """Returns the y below them."""
        box = self._controls.scroll.box
        x = box.left
        for field in fields:
            width = min(max(_CELL, pen.measure(field.words.label, 12) + 2), box.width)
            if x + width > box.right:
                x, y = box.left, y + _LABEL + ROW + _GAP
            pen.text(field.words.label, x + width / 2, y, 12, MUTED, align="centre", most=width)
            self.stepper(pen, FRect(x, y + _LABEL, width, ROW), field)
            x += width + _GAP
        return y + _LABEL + ROW + _GAP

    def pills(self, pen: Pen, y: float, field: Field) -> float:
        pen.text(field.words.label, self._controls.scroll.box.left, y, 11.5, MUTED)
        pills = [
            (label, (self._name, *field.place, label), partial(self._set, field, value), lit)
            for label, value, lit in field.picks(self._value(field))
        ]
        more = tr("Type another…"), (self._name, *field.place), partial(self.type, field), False
        return self._controls.pills(pen, y + _LABEL, pills + [more] * field.free) + _GAP
