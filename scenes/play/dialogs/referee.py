"""The referee's dice, and changes to the score."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.decisions import Action
from engine.core.dice import MOST_FACES
from engine.core.referee import MOST_DICE, RefereeRoll, RefereeScore
from engine.core.state import SIDES
from engine.core.terms import SIDE_NAMES
from engine.text.words import signed
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _STEPS = 50, (-5, -1, 1, 5)
_DICE: str = later("Dice")
_FACES: str = later("Faces")


class NumbersDialog(Dialog):
    """A row of steppers for each of the `numbers`."""

    size = (560, 310)
    numbers: dict[str, int]

    def __init__(self, app: App, act: Callable[[Action], None]) -> None:
        super().__init__(app)
        self.numbers, self._act = dict(self.numbers), act

    def limits(self, name: str) -> range:
        return range(-99, 100)

    def shown(self, name: str) -> str:
        return str(self.numbers[name])

    def lay_out(self) -> None:
        for row, name in enumerate(self.numbers):
            steps = [Command(signed(by), partial(self._step, name, by)) for by in _STEPS]
            self.app.widgets.row(
                name, FRect(self.inner.right - 240, self.inner.top + _ROW * row, 240, 34), steps
            )

    def _step(self, name: str, by: int) -> None:
        self.numbers[name] += by
        for each, value in self.numbers.items():
            self.numbers[each] = max(self.limits(each)[0], min(value, self.limits(each)[-1]))

    def finish(self, *actions: Action) -> None:
        self.app.close()
        for action in actions:
            self._act(action)

    def paint(self, pen: Pen) -> None:
        for row, name in enumerate(self.numbers):
            y = self.inner.top + _ROW * row
            pen.text(name, self.inner.left, y + 7, 14)
            pen.figure(self.shown(name), self.inner.right - 256, y + 2, 20)


class DiceDialog(NumbersDialog):
    title = later("Roll dice")
    numbers = {_DICE: 1, _FACES: 6, later("Each passes on"): 1}

    def limits(self, name: str) -> range:
        return {_DICE: range(1, MOST_DICE + 1), _FACES: range(2, MOST_FACES + 1)}.get(
            name, range(1, self.numbers[_FACES] + 1)
        )

    def shown(self, name: str) -> str:
        value = self.numbers[name]
        return str(value) if name in (_DICE, _FACES) else f"{value}+" if value > 1 else tr("add up")

    def lay_out(self) -> None:
        super().lay_out()
        self.footer(
            Command(tr("Cancel"), self.app.close), Command(tr("Roll"), self._roll, "space", primary=True)
        )

    def _roll(self) -> None:
        count, faces, need = self.numbers.values()
        self.finish(RefereeRoll(count, faces, need if need > 1 else None))


class ScoreDialog(NumbersDialog):
    title = later("Adjust the score")
    size = (560, 260)
    numbers = {SIDE_NAMES[side]: 0 for side in SIDES}

    def shown(self, name: str) -> str:
        return signed(self.numbers[name])

    def lay_out(self) -> None:
        super().lay_out()
        self.footer(
            Command(tr("Cancel"), self.app.close), Command(tr("Adjust"), self._adjust, "space", primary=True)
        )

    def _adjust(self) -> None:
        self.finish(
            *(
                RefereeScore(side, points)
                for side, points in zip(SIDES, self.numbers.values(), strict=True)
                if points
            )
        )
