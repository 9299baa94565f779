"""Events: small frozen facts, and the only way that state changes."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.core.decisions import Action, snake_case
from engine.core.state import Outcome, Side, State

A = TypeVar("A", bound=Action)


class Event(Struct, frozen=True, tag_field="type", tag=snake_case):
    """Holds ids and numbers, never prose. A class's name is its `type` in saves and logs."""

    def apply(self, state: Any) -> None:
        """Fold this fact into the state."""

    def seen_by(self, side: Side | None) -> Event | None:
        """The event as `side` learns of it, if at all."""
        return self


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

    def apply(self, state: State) -> None:
        state.decisions += 1


class DiceRolled(Event, frozen=True):
    """`need` and `passed` are set where the roll was against a number: that or more, or with
    `under`, that or less."""

    purpose: str
    dice: tuple[int, ...]
    total: int
    side: Side | None = None
    model: str | None = None
    need: int | None = None
    under: bool = False
    passed: bool | None = None

    def apply(self, state: State) -> None:
        state.dice_used += len(self.dice)


class GameEnded(Event, frozen=True):
    winner: Side | None
    reason: str
    score: dict[Side, dict[str, int]]

    def apply(self, state: State) -> None:
        state.outcome = Outcome(self.winner, self.reason, self.score)
