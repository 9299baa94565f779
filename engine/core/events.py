"""Events: small frozen facts, and the only way that state changes."""

from __future__ import annotations

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from engine.core.decisions import SECRET, Action, Choose, snake_case
from engine.core.state import Amendment, Marker, Outcome, Side, State
from engine.core.units import Coordinate, Inches

A = TypeVar("A", bound=Action)
LEFT = "left"
"""The cause with which a model that leaves the table alive is removed."""


AGAIN = "again"
"""The purpose of the dice that an amendment rolls."""


class Event(Struct, frozen=True, tag_field="type", tag=snake_case):
    """Holds ids and numbers, never prose. A class's name is its `type` in saves and logs."""

    INCIDENTAL: ClassVar[bool] = False
    """Whether it only remarks on a game. A save from before it existed is the same game without it."""

    def apply(self, state: Any) -> None:
        """Fold this fact into the state."""

    def seen_by(self, side: Side | None) -> Event | None:
        """The event as `side` learns of it, if at all."""
        return self

    @property
    def tells(self) -> bool:
        """Whether a player has learnt something from it that undoing it cannot take back."""
        return False


class PhaseBegan(Event, frozen=True):
    """A boundary: nothing but the state is needed to play on from here."""

    phase: str
    side: Side
    round: int

    def apply(self, state: State) -> None:
        state.begin_phase(self.phase, self.side, self.round)


class ActionTaken(Event, Generic[A], frozen=True):
    side: Side
    decision: str
    action: A
    secret: bool = False
    player: str = ""

    @property
    def seat(self) -> str:
        return self.player or self.side

    def apply(self, state: State) -> None:
        state.decisions += 1
        state.answered(self.decision)

    def seen_by(self, side: Side | None) -> Event:
        hidden = self.secret and side != self.side
        return ActionTaken(self.side, self.decision, Choose(SECRET), True, self.player) if hidden else self


class DiceRolled(Event, frozen=True):
    """`need` and `passed` are set where the roll was against a number: that or more, or with
    `under`, that or less. With `each`, every die is its own roll, and `total` counts those that pass."""

    purpose: str
    dice: tuple[int, ...]
    total: int
    side: Side | None = None
    model: str | None = None
    need: int | None = None
    under: bool = False
    passed: bool | None = None
    each: bool = False

    def apply(self, state: State) -> None:
        state.rolled(self)
        state.dice_used += len(self.dice)

    @property
    def tells(self) -> bool:
        return True


class LotsDrawn(Event, frozen=True):
    """Dice were used out of sight, as for a shuffle. What came of them is in the events that follow."""

    count: int

    def apply(self, state: State) -> None:
        state.dice_used += self.count

    @property
    def tells(self) -> bool:
        return True


class AmendmentMade(Event, frozen=True):
    """It waits for the roll that begins with this die."""

    roll: int
    amendment: Amendment

    def apply(self, state: State) -> None:
        state.amendments = state.amendments | {self.roll: self.amendment}


class RollAmended(Event, frozen=True):
    """How the dice first fell. Any that are rolled again follow, and then the roll as it counts. Dice that
    were seen before play went back for this are passed over."""

    dice: tuple[int, ...]
    amendment: Amendment
    side: Side | None = None

    @property
    def used(self) -> int:
        return max(len(self.dice), self.amendment.skipped)

    def apply(self, state: State) -> None:
        state.amendments = {roll: each for roll, each in state.amendments.items() if roll > state.dice_used}
        state.dice_used += self.used
        state.close_rolls(state.dice_used + len(self.amendment.again) + len(self.dice))

    @property
    def tells(self) -> bool:
        return True


class ScoreAdjusted(Event, frozen=True):
    side: Side
    points: int

    def apply(self, state: State) -> None:
        state.adjusted = state.adjusted | {self.side: state.adjusted.get(self.side, 0) + self.points}


class MarkerAdded(Event, frozen=True):
    number: int
    name: str
    x: Coordinate
    y: Coordinate
    across: Inches = 0.0

    def apply(self, state: State) -> None:
        state.marked = state.marked | {self.number: Marker(self.name, self.x, self.y, self.across)}


class MarkerRemoved(Event, frozen=True):
    number: int

    def apply(self, state: State) -> None:
        state.marked = {number: marker for number, marker in state.marked.items() if number != self.number}


class GameEnded(Event, frozen=True):
    winner: Side | None
    reason: str
    score: dict[Side, dict[str, int]]

    def apply(self, state: State) -> None:
        state.outcome = Outcome(self.winner, self.reason, self.score)
