"""Dice that somebody names: those of a room, of a tour's script, or of a game's own past."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from engine.core.dice import DiceSource
from engine.core.events import DiceRolled, Event, LotsDrawn, RollAmended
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


class KeptDice(GivenDice):
    """Beyond the `given` rolls, dice that have fallen stay as far as they are still wanted: a roll takes
    those of the next of the `fallen` with its purpose. So amending a die does not bring all
    later ones anew."""

    def __init__(
        self, others: DiceSource, given: Mapping[int, tuple[int, ...]], fallen: Iterable[DiceRolled]
    ) -> None:
        super().__init__(others, given)
        self._fallen = list(fallen)

    def fall(self, roll: Roll) -> tuple[int, ...] | None:
        if given := super().fall(roll):
            return given
        alike = (old for old in self._fallen if (old.purpose, old.side) == (roll.purpose, roll.side))
        kept: tuple[int, ...] = ()
        if (old := next(alike, None)) and max(old.dice, default=0) <= roll.faces:
            self._fallen.remove(old)
            kept = old.dice[: roll.number]
        more = roll._replace(first=roll.first + len(kept), number=roll.number - len(kept))
        return kept + fallen_from(self.others, more) if more.number else kept


def fallen_from(source: DiceSource, roll: Roll) -> tuple[int, ...]:
    if isinstance(source, OpenDice) and (shown := source.fall(roll)):
        return shown
    return tuple(map(source.die, range(roll.first, roll.first + roll.number), repeat(roll.faces)))


def _open_rolls(events: Iterable[Event]) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """For each: its first die, its place among the events, and its dice."""
    used = 0
    for place, event in enumerate(events):
        if isinstance(event, DiceRolled | RollAmended):
            yield used, place, event.dice
            used += event.used if isinstance(event, RollAmended) else len(event.dice)
        elif isinstance(event, LotsDrawn):
            used += event.count


def rolls_in(events: Iterable[Event]) -> dict[int, tuple[int, ...]]:
    """The open rolls of a game, each by its first die."""
    return {first: dice for first, _, dice in _open_rolls(events)}


def place_of_roll(events: Iterable[Event], first: int) -> int:
    return next(place for die, place, dice in _open_rolls(events) if die == first and dice)
