"""A question with a few answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scenes.app import App
from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.widgets import Command
from scenes.words import tr


class QuestionDialog(Dialog):
    """It closes before an answer runs, and can always be cancelled."""

    size = (620, 240)

    def __init__(self, app: App, title: str, text: str, answers: Sequence[Command]) -> None:
        super().__init__(app)
        self.title, self._text, self._answers = title, text, answers

    def lay_out(self) -> None:
        answers = (replace(answer, run=partial(self._answer, answer)) for answer in self._answers)
        self.footer(Command(tr("Cancel"), self.app.close), *answers)

    def _answer(self, answer: Command) -> None:
        self.app.close()
        answer.run()

    def paint(self, pen: Pen) -> None:
        pen.paragraph(self._text, self.inner.left, self.inner.top, self.inner.width, 14, most_lines=5)
