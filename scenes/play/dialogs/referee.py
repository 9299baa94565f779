"""The referee's dice, changes to the score, new markers and models, and the rules that are not automated."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from engine.core.decisions import Action
from engine.core.dice import MOST_FACES
from engine.core.referee import (
    LONGEST_NAME,
    MOST_DICE,
    WIDEST_MARKER,
    RefereeAdd,
    RefereeMark,
    RefereeRoll,
    RefereeScore,
)
from engine.core.state import SIDES
from engine.core.terms import SIDE_NAMES, rule_name, side_name
from engine.rules.ledger import NoteShown
from engine.text.language import named
from engine.text.words import signed
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _STEPS = 50, (-5, -1, 1, 5)
_DICE: str = later("Dice")
_FACES: str = later("Faces")
_ACROSS: str = later("Inches across")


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


class MarkerDialog(NumbersDialog):
    """Its answer has no place yet."""

    title = later("Add a marker")
    size = (560, 260)
    numbers = {_ACROSS: 0}
    _name = ""

    def limits(self, name: str) -> range:
        return range(WIDEST_MARKER + 1)

    def shown(self, name: str) -> str:
        return str(self.numbers[name] or tr("a point"))

    def lay_out(self) -> None:
        super().lay_out()
        field = FRect(self.inner.right - 300, self.inner.top + _ROW, 300, 34)
        self.app.widgets.entry(field, self._name, self._typed, focus=True, most=LONGEST_NAME)
        self.footer(Command(tr("Cancel"), self.app.close), Command(tr("Place it"), self._place, primary=True))

    def _typed(self, name: str) -> None:
        self._name = name

    def _place(self) -> None:
        self.finish(RefereeMark(0, 0, self._name.strip(), self.numbers[_ACROSS]))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        pen.text(tr("Its name, if any"), self.inner.left, self.inner.top + _ROW + 7, 14)


class ModelDialog(Dialog):
    """Its answer has no place yet."""

    title = later("Add a model")
    size = (560, 300)

    def __init__(self, app: App, models: Mapping[str, str], act: Callable[[Action], None]) -> None:
        super().__init__(app)
        self._models, self._act = models, act
        self._ruling = RefereeAdd(next(iter(models)), "neutral", 0, 0)

    def lay_out(self) -> None:
        rows = (FRect(self.inner.right - 300, self.inner.top + _ROW * row, 300, 34) for row in range(2))
        models = [(label, key) for key, label in self._models.items()]
        sides = [(tr("Nobody: it is neutral"), "neutral"), *((side_name(side), side) for side in SIDES)]
        self.app.widgets.drop_down(next(rows), models, self._ruling.model, partial(self._set, "model"))
        self.app.widgets.drop_down(next(rows), sides, self._ruling.side, partial(self._set, "side"))
        self.footer(Command(tr("Cancel"), self.app.close), Command(tr("Place it"), self._place, primary=True))

    def _set(self, field: str, value: str) -> None:
        self._ruling = replace(self._ruling, **{field: value})

    def _place(self) -> None:
        self.app.close()
        self._act(self._ruling)

    def paint(self, pen: Pen) -> None:
        for row, label in enumerate((tr("A model like"), tr("Played by"))):
            pen.text(label, self.inner.left, self.inner.top + _ROW * row + 7, 14)


class NoteDialog(Dialog):
    """A rule in its author's own words, which the players must play themselves."""

    size, most_lines = (640, 340), 8

    def __init__(self, app: App, note: NoteShown, referee: Callable[[], None]) -> None:
        super().__init__(app)
        self.title = rule_name(note.rule) + (f", {side_name(note.side)}" if note.side else "")
        self._note, self._referee = note, referee

    def lay_out(self) -> None:
        self.footer(
            Command(tr("Referee mode"), self.app.closing(self._referee)),
            Command(tr("Play on"), self.app.close, "space", primary=True),
        )

    def paint(self, pen: Pen) -> None:
        (left, top), width = self.inner.topleft, self.inner.width
        pen.text(tr("Not automated: the players play this rule themselves."), left, top, 14, GOLD, most=width)
        pen.paragraph(named("rule", self._note.text), left, top + 32, width, 15, most_lines=self.most_lines)
