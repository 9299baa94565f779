"""The referee changes one of the last rolls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from engine.core.decisions import Action
from engine.core.events import DiceRolled
from engine.core.referee import MOST_ADDED, Amend
from scenes.play.panels.dice import draw_die, has_failed
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_DIE = 34


class RollsDialog(Dialog):
    """`rolls` go by their first die, and `told` gives a roll's line of the log."""

    title = later("Change a roll")
    size = (660, 420)

    def __init__(
        self,
        app: App,
        rolls: Mapping[int, DiceRolled],
        told: Callable[[DiceRolled], str],
        act: Callable[[Action], None],
    ) -> None:
        super().__init__(app)
        self._rolls, self._told, self._act = rolls, told, act
        self._choose(max(rolls))

    def _choose(self, first: int) -> None:
        self._first, self._again, self._by = first, set[int](), 0

    def lay_out(self) -> None:
        inner, rolls = self.inner, [(self._told(roll), first) for first, roll in self._rolls.items()]
        self.app.widgets.drop_down(FRect(inner.topleft, (inner.width, 34)), rolls, self._first, self._choose)
        self._dice = self.scroll("dice", FRect(inner.left, inner.top + 78, inner.width - 14, 4 * _DIE))
        self.update(0)

    def update(self, seconds: float) -> None:
        change = Command(tr("Change it"), self._change, "space", True, bool(self._again or self._by))
        self.footer(Command(tr("Cancel"), self.app.close), change)

    def _change(self) -> None:
        self.app.close()
        self._act(Amend(self._first, tuple(sorted(self._again)), self._by))

    def paint(self, pen: Pen) -> None:
        inner, roll, scroll = self.inner, self._rolls[self._first], self._dice
        places = sorted(range(len(roll.dice)), key=roll.dice.__getitem__)
        failed = {place for place in places if has_failed(roll, roll.dice[place])}
        pen.text(tr("Click the dice to roll again."), inner.left, inner.top + 48, 14, most=inner.width - 170)
        all_failed = Chip(tr("All that failed"), partial(self._again.update, failed) if failed else None)
        self.chips.draw(pen, FRect(inner.right - 160, inner.top + 46, 160, 24), all_failed)
        across = int(scroll.box.width // _DIE)
        with scroll.drawing(pen):
            for index, place in enumerate(places):
                row, column = divmod(index, across)
                box = FRect(inner.left + _DIE * column, scroll.top + _DIE * row, _DIE - 2, _DIE - 2)
                toggle = partial(self._again.symmetric_difference_update, {place})
                self.chips.area(pen, box, Chip(str(roll.dice[place]), toggle, of=str(place)))
                if place in self._again:
                    pen.box(box, GOLD, 7)
                draw_die(pen, roll.side, roll.dice[place], *box.center, _DIE - 9, place in failed)
                scroll.height = _DIE * (row + 1)
        y = scroll.box.bottom + 12
        pen.text(tr("Add to each die") if roll.each else tr("Add to the total"), inner.left, y + 3, 14)
        stepper, change = FRect(inner.right - 100, y, 100, 26), partial(setattr, self, "_by")
        self.chips.stepper(pen, stepper, self._by, change, "by", -MOST_ADDED, MOST_ADDED)
        note = tr("Play goes back to that roll. Later dice stay as they fell.")
        pen.text(note, inner.left, y + 34, 12, MUTED, most=inner.width)
