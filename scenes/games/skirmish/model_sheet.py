"""A model's special rules and spells in full."""

from __future__ import annotations

from pygame import FRect

from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.model_rules import rules_in_full
from engine.text.language import spoken
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_NAMES = 190


class ModelSheet(Dialog):
    size = (860, 560)

    def __init__(self, app: App, state: Battle, model: Model) -> None:
        super().__init__(app)
        self._state, self._model = state, model
        self.reword()

    def reword(self) -> None:
        self.title, self.rules = spoken(self._model), rules_in_full(self._state, self._model)

    def lay_out(self) -> None:
        inner = self.inner
        self._scroll = self.scroll("rules", FRect(inner.topleft, (inner.width - 12, inner.height - 48)))
        self.footer(Command(tr("Back"), self.app.close, "space", primary=True))

    def paint(self, pen: Pen) -> None:
        scroll = self._scroll
        box, y = scroll.box, scroll.top
        with scroll.drawing(pen):
            for name, text in self.rules:
                below = pen.paragraph(name, box.left, y, _NAMES - 14, 13, GOLD, bold=True)
                y = max(below, pen.paragraph(text, box.left + _NAMES, y, box.width - _NAMES, 13)) + 9
            scroll.height = y - scroll.top
        if not self.rules:
            pen.text(tr("It has no special rules."), box.left, y, 13, MUTED)
