"""Two people at one screen: the curtain, a hand of task cards, and leave to undo."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from engine.core.decisions import Action, Choose
from engine.core.state import Side, opponent
from engine.skirmish.cards import Task
from engine.skirmish.phases.dealing import CardDecision
from engine.skirmish.state import Battle
from scenes.app import App, Screen
from scenes.panels.tasks import STANDING_COLOURS, Face, face_of
from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.style import BAD, GOLD, INK, MUTED, RAISED, SIDE_COLOURS, TEXT, mix, side_text
from scenes.widgets import Command

_CARD, _GAP, _ACROSS = (214, 250), 12, 5


class Curtain(Screen):
    """Covers the whole window until the one person that may see the secret says that it is they."""

    def __init__(self, app: App, side: Side, secret: Screen) -> None:
        super().__init__(app)
        self.side, self._secret = side, secret

    def build(self) -> None:
        x, y = self.app.bounds.center
        lift = Command(f"I am {self.side.title()}: show me", self._lift, primary=True)
        # Clear of the hand's buttons, so that a double click neither lifts the curtain nor passes a card.
        self.app.widgets.button(FRect(x - 150, y + 14, 300, 44), lift)
        self.app.widgets.button(FRect(x - 70, y + 76, 140, 32), Command("Not now", self.app.close))

    def _lift(self) -> None:
        self.app.close()
        self.app.open(self._secret)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.close()

    def draw(self, pen: Pen) -> None:
        x, y, colour = pen.width / 2, pen.height / 2 - 20, SIDE_COLOURS[self.side]
        for fold in range(0, round(pen.width), 4):
            pen.box(FRect(fold, 0, 5, pen.height), mix(INK, colour, 0.07 + 0.1 * abs(fold % 96 - 48) / 48))
        pen.side_mark(self.side, x, y - 120, 22)
        pen.text(f"Pass the laptop to {self.side.title()}", x, y - 80, 40, TEXT, bold=True, align="centre")
        away = f"{opponent(self.side).title()}, look away: {self.side.title()}'s task cards are secret."
        pen.text(away, x, y - 14, 17, side_text(self.side), align="centre")


class HandDialog(Dialog):
    """A side's own task cards. With a `decision`, one of them is chosen."""

    def __init__(
        self, app: App, view: Battle, side: Side, decision: CardDecision | None, act: Callable[[Action], None]
    ) -> None:
        super().__init__(app)
        self._view, self._side, self._decision, self._act = view, side, decision, act
        held = [task for task in view.tasks if task.holder == side]
        self._tasks = [Task(card, side) for card in decision.hand] if decision else held
        asked = {"pass": "pass a task to the enemy", "discard": "discard a task"}
        self.title = f"{side.title()}: {asked[decision.kind]}" if decision else f"{side.title()}'s tasks"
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
                f"{self._decision.kind.title()} this",
                partial(self._choose, choice),
                primary=True,
                enabled=choice in self._decision.choices,
            )
            self.app.widgets.button(FRect(box.left + 12, box.bottom - 44, box.width - 24, 32), command)
        self.footer(
            Command(
                "See the table" if self._decision else "Put them away",
                self.app.close,
                primary=not self._decision,
            )
        )

    def _choose(self, choice: Choose) -> None:
        self.app.close()
        self._act(choice)

    def paint(self, pen: Pen) -> None:
        for index, task in enumerate(self._tasks):
            refusal = self._decision.check(self._view, Choose(task.card)) if self._decision else None
            note = (
                str(refusal)
                if refusal
                else f"Passed by {opponent(self._side).title()}, who knows it." * task.passed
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


class ConsentDialog(Dialog):
    size = (520, 230)

    def __init__(self, app: App, asked: Side, undo: Callable[[], None]) -> None:
        super().__init__(app)
        self._asked, self._undo = asked, undo
        self.title = f"{asked.title()}, do you agree?"

    def lay_out(self) -> None:
        self.footer(Command("No, play on", self.app.close), Command("Yes, undo", self._agree, primary=True))

    def _agree(self) -> None:
        self.app.close()
        self._undo()

    def paint(self, pen: Pen) -> None:
        text = (
            f"This takes back {opponent(self._asked).title()}'s last action, and with it dice that have been "
            "rolled or a secret that has been seen. The same dice will come up again."
        )
        pen.paragraph(text, self.inner.left, self.inner.top, self.inner.width, 14)
