"""Words for who begins, how long the game lasts, and by which core rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.operations.eyes import battle
from engine.games.operations.turn_events import FirstTurnSeized, TurnAdded
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.word import Count, Effect, Kind
from engine.text.language import later


class Seize(Effect, Kind, frozen=True):
    """After deployment, the side that was to go second takes the first turn. It has the first card even if
    the others are rolled for or drawn."""

    NAME, GAME = later("Seize the first turn"), "operations"
    SAYS = later("the side that was to go second goes first")
    QUIET = True

    def play(self, now: Now) -> Flow:
        now.emit(FirstTurnSeized(opponent(battle(now).first)))
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class PlayOn(Effect, Kind, frozen=True):
    """If this turn was to be the last, there is one more. Its rule needs an `until_round`."""

    NAME, GAME = later("Play one more turn"), "operations"
    SAYS = later("the game goes on for another turn")
    QUIET = True

    def play(self, now: Now) -> Flow:
        if (state := battle(now)).round >= state.last_turn:
            now.emit(TurnAdded(state.round + 1))
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class Edition(Count, Kind, frozen=True):
    """7 or 8, for a rule that differs between them."""

    NAME, GAME = later("The edition"), "operations"
    SAYS = later("the edition")

    def value(self, now: Now) -> int:
        return battle(now).scenario.edition

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()

    def label(self) -> str:
        return ""
