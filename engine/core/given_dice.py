"""Dice that somebody names: those of a room, of a tour's script, or of a game's own past."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.core.dice import DiceSource
from engine.core.events import DiceRolled, Event, LotsDrawn
from engine.core.state import Side


class Roll(NamedTuple):
    """Dice that are about to fall in the open. The first of them is the game's `first`."""

    first: int
    number: int
    faces: int
    purpose: str
    side: Side | None = None

    def can_show(self, dice: Sequence[int]) -> bool:
        return len(dice) == self.number and all(1 <= die <= self.faces for die in dice)


class OpenDice(ABC):
    """A source that is told of each open roll whole. Shuffles and hidden draws are left to `others`."""

    def __init__(self, others: DiceSource) -> None:
        self.others = others

    def die(self, index: int, faces: int) -> int:
        return self.others.die(index, faces)

    @abstractmethod
    def fall(self, roll: Roll) -> tuple[int, ...] | None:
        """How the dice fall, or None to leave that to `others`."""


class DiceWanted(Exception):
    """The game is as it was before the action. `events` are all that would lead up to the roll."""

    def __init__(self, roll: Roll) -> None:
        super().__init__(roll)
        self.roll = roll
        self.events: list[Event] = []


class GivenDice(OpenDice):
    """`given` goes by each roll's first die. With `ask`, any other roll raises `DiceWanted`."""

    def __init__(
        self, others: DiceSource, given: Mapping[int, tuple[int, ...]], *, ask: bool = False
    ) -> None:
        super().__init__(others)
        self._given, self._ask = given, ask

    def fall(self, roll: Roll) -> tuple[int, ...] | None:
        if roll.can_show(dice := self._given.get(roll.first, ())):
            return dice
        if self._ask:
            raise DiceWanted(roll)
        return None


def rolls_in(events: Iterable[Event]) -> dict[int, tuple[int, ...]]:
    """The open rolls of a game, each by its first die."""
    used, rolls = 0, {}
    for event in events:
        if isinstance(event, DiceRolled):
            rolls[used] = event.dice
            used += len(event.dice)
        elif isinstance(event, LotsDrawn):
            used += event.count
    return rolls
