"""What every game's state has in common."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from copy import copy
from typing import Any, Literal, Self

from msgspec import Struct

Side = Literal["red", "blue", "neutral"]
"""The neutral side has models, and never a player, a turn or a score."""
SIDES: tuple[Side, Side] = ("red", "blue")


def opponent(side: Side) -> Side:
    return "blue" if side == "red" else "red"


class Outcome(Struct, frozen=True):
    """How a game ended. Nobody is the winner when both lose or time is called."""

    winner: Side | None
    reason: str
    score: dict[Side, dict[str, int]]


class Marker(Struct, frozen=True):
    """The referee's: a point, or a circle so many inches `across`. No rule knows of it."""

    name: str
    x: float
    y: float
    across: float = 0.0


class Amendment(Struct, frozen=True):
    """What is to be done to a roll of this `purpose` when it falls: see `Amend`."""

    purpose: str
    again: tuple[int, ...] = ()
    by: int = 0
    passes: bool = False
    stratagem: bool = False
    skipped: int = 0


class State(Struct, kw_only=True):
    """Plain data, and the fold of the events. It says which phase is in play, so play can restart there."""

    round: int = 0
    side: Side = "red"
    phase: str = ""
    dice_used: int = 0
    decisions: int = 0
    outcome: Outcome | None = None
    adjusted: dict[Side, int] = {}
    marked: dict[int, Marker] = {}
    """The referee's markers, by their numbers."""
    amendments: dict[int, Amendment] = {}
    """By the first die of the roll that each waits for."""

    @property
    def seats(self) -> Collection[str]:
        """The players' names."""
        return SIDES

    def by_hand(self, side: Side) -> dict[str, int]:
        """The line of the score for the referee's adjustments, if there were any."""
        return {"referee": self.adjusted[side]} if side in self.adjusted else {}

    def begin_phase(self, phase: str, side: Side, round_: int) -> None:
        self.phase, self.side, self.round = phase, side, round_

    def rolled(self, roll: Any) -> None:
        """Dice fall, from `dice_used` on. A game whose rolls can be amended keeps them for a while."""

    def answered(self, kind: str) -> None:
        """A decision of this kind has had its answer."""

    def close_rolls(self, until: int) -> None:
        """No roll before this die can be amended."""

    def knows(self, name: str) -> bool:
        """Whether an id in an event names something of this game."""
        return False

    def unplayable(self) -> str | None:
        """What is wrong with a state that was folded from a file, if play could not go on from it."""
        return None

    def view(self, side: Side | None) -> Self:
        """A copy that holds only what `side` may know; with no side, what an onlooker may."""
        return copy(self)


class Memo(dict[Hashable, Any]):
    """Answers that hold until a model moves. They are no part of the state, so all memos are equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memo)

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Memo)
