"""What the builder's panels share: the army with its history, the stocks, and what is open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from engine.games.operations.armies import Army
from engine.games.operations.building.models import Row
from engine.games.operations.building.revising import for_building
from engine.games.operations.building.stock import Stock, stocks

P = ParamSpec("P")


class Work:
    """The open page is the army's, or that of a `unit`, or of the type of a `row`, or of its `weapon`."""

    def __init__(self, army: Army, at_hand: Sequence[Army]) -> None:
        self.army = self.saved = for_building(army)
        self.past: list[Army] = []
        self.future: list[Army] = []
        known = stocks(army.edition)
        others = (Stock(each) for each in at_hand if each.edition == army.edition)
        self.stocks = [*(each for each in others if each not in known), *known]
        books = [stock for stock in self.stocks if stock.is_book]
        own = (book for book in books if book.army.faction == army.faction)
        self.stock = next(own, (books or self.stocks)[0])
        self.open(0 if army.units else None)

    @property
    def unsaved(self) -> bool:
        return bool(self.army.units) and self.army != self.saved

    def open(self, unit: int | None, member: int | None = None, weapon: int | None = None) -> None:
        self.unit, self.weapon = unit, weapon
        self.row = None if unit is None or member is None else Row(unit, member)

    def action(
        self, change: Callable[Concatenate[Army, P], Army], *args: P.args, **keywords: P.kwargs
    ) -> Callable[[], None]:
        """For a button that changes the army as it will be then."""
        return lambda: self.take(change(self.army, *args, **keywords))

    def take(self, army: Army) -> None:
        if army != self.army:
            self.past.append(self.army)
            self.future = []
            self._show(army)

    def take_with_a_new_unit(self, army: Army) -> None:
        self.take(army)
        self.open(len(army.units) - 1)

    def undo(self) -> None:
        self.future.append(self.army)
        self._show(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.army)
        self._show(self.future.pop())

    def _show(self, army: Army) -> None:
        """What was open may be gone."""
        self.army, row = army, self.row
        if self.unit is not None and self.unit >= len(army.units):
            self.open(len(army.units) - 1 if army.units else None)
        elif row and (
            row.member >= len(army.units[row.unit].models)
            or (self.weapon is not None and self.weapon >= len(army.arms(row.of(army))))
        ):
            self.open(row.unit)
