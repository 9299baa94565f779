"""What became of one model, on a result form."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.core.terms import model_name
from engine.games.skirmish.campaign.result_form import Fate, Out
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

Mark = tuple[str, bool, dict[str, object]]
"""Its name, whether it holds, and what a click changes."""


class FateDialog(Dialog):
    size = (700, 420)

    def __init__(
        self,
        app: App,
        fate: Fate,
        ways: dict[Out, str],
        enemies: list[str],
        tell: Callable[..., object],
        marks: Callable[[], list[Mark]],
    ) -> None:
        super().__init__(app)
        self._marks = marks
        self._fate, self._ways, self._enemies, self._tell = (
            fate,
            ways,
            enemies,
            tell,
        )

    def lay_out(self) -> None:
        self.title = tr("What became of {model}?", model=model_name(self._fate.name))
        self.footer(Command(tr("Cancel"), self.app.close))

    def _answer(self, out: Out, by: str | None = None) -> None:
        self._tell(out=out, by=by)
        self.app.close()

    def _mark(self, changes: dict[str, object]) -> None:
        self._tell(**changes)
        self.app.close()

    def paint(self, pen: Pen) -> None:
        x, width = self.inner.left, self.inner.width
        ways = (Chip(name, partial(self._answer, out)) for out, name in self._ways.items())
        y = self.chips.flow(pen, ways, x, self.inner.top, width)
        marks = (Chip(name, partial(self._mark, changes), holds) for name, holds, changes in self._marks())
        y = self.chips.flow(pen, marks, x, y + 6, width)
        pen.text(
            tr("Or say which enemy put it out. A hero gets experience for it."),
            x,
            y + 10,
            13,
            MUTED,
            most=width,
        )
        self.chips.flow(
            pen,
            (Chip(model_name(name), partial(self._answer, "enemy", name)) for name in self._enemies),
            x,
            y + 36,
            width,
        )
