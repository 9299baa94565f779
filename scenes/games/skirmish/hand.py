"""A side's own task cards."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.decisions import Action, Choose
from engine.core.state import Side, opponent
from engine.core.terms import SIDE_NAMES, side_name
from engine.games.skirmish.cards import Task
from engine.games.skirmish.phases.dealing import CardDecision
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from scenes.games.skirmish.tasks import STANDING_COLOURS, Face, face_of
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, GOLD, MUTED, RAISED, SIDE_COLOURS
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_CARD, _GAP, _ACROSS = (214, 250), 12, 5


class HandDialog(Dialog):
    """A side's own task cards. With a `decision`, one of them is chosen."""

    def __init__(
        self, app: App, view: Battle, side: Side, decision: CardDecision | None, act: Callable[[Action], None]
    ) -> None:
        super().__init__(app)
        self._view, self._side, self._decision, self._act = view, side, decision, act
        held = [task for task in view.tasks if task.holder == side]
        self._tasks = [Task(card, side) for card in decision.hand] if decision else held
        titles: dict[str, str] = {
            Ask.PASS: later("{side}: pass a task to the enemy", side=SIDE_NAMES[side]),
            Ask.DISCARD: later("{side}: discard a task", side=SIDE_NAMES[side]),
        }
        self.title = titles[decision.kind] if decision else later("{side}'s tasks", side=SIDE_NAMES[side])
        self._across = max(3, min(len(self._tasks), _ACROSS))
        rows = -(-len(self._tasks) // self._across)
        self.size = self._across * (_CARD[0] + _GAP) + 36, rows * (_CARD[1] + _GAP) + 130

    def _box(self, index: int) -> FRect:
        row, column = divmod(index, self._across)
        return FRect(
            self.inner.left + column * (_CARD[0] + _GAP), self.inner.top + row * (_CARD[1] + _GAP), *_CARD
        )

    def lay_out(self) -> None:
        for index, task in enumerate(self._tasks if self._decision else ()):
            assert self._decision
            box, choice = self._box(index), Choose(task.card)
            command = Command(
                tr("Pass this") if self._decision.kind == Ask.PASS else tr("Discard this"),
                self.app.closing(partial(self._act, choice)),
                primary=True,
                enabled=choice in self._decision.choices,
            )
            self.app.widgets.button(FRect(box.left + 12, box.bottom - 44, box.width - 24, 32), command)
        self.footer(
            Command(
                tr("See the table") if self._decision else tr("Put them away"),
                self.app.close,
                primary=not self._decision,
            )
        )

    def paint(self, pen: Pen) -> None:
        for index, task in enumerate(self._tasks):
            refusal = self._decision.check(self._view, Choose(task.card)) if self._decision else None
            note = (
                str(refusal)
                if refusal
                else tr("Passed by {side}, who knows it.", side=side_name(opponent(self._side))) * task.passed
            )
            _paint_card(pen, face_of(self._view, task), self._box(index), note, bool(refusal))


def _paint_card(pen: Pen, face: Face, box: FRect, note: str, barred: bool) -> None:
    left, width = box.left + 12, box.width - 24
    pen.box(box, RAISED, 10, SIDE_COLOURS[face.holder] if face.holder else GOLD)
    y = pen.paragraph(face.name, left, box.top + 10, width, 15, GOLD, bold=True, most_lines=2)
    y = pen.paragraph(face.text, left, y + 4, width, 13, most_lines=5)
    y = pen.paragraph(face.small_print, left, y + 4, width, 11, MUTED)
    for _, standing, words in face.progress:
        y = pen.paragraph(words, left, y + 6, width, 12, STANDING_COLOURS[standing], most_lines=2)
    pen.paragraph(note, left, y + 6, width, 12, BAD if barred else MUTED, most_lines=3)
