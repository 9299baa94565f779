"""Conditions on whole units."""

from __future__ import annotations

from collections.abc import Iterator

from engine.games.operations.eyes import battle
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.word import Condition, Kind
from engine.text.language import later


class FirstDestroyed(Condition, Kind, frozen=True):
    """This model's unit was the first in the game to be destroyed, by whatever cause."""

    NAME, GAME = later("The unit was the first to be destroyed"), "operations"
    SAYS = later("it is the first unit to be destroyed")

    def holds(self, now: Now) -> bool:
        state = battle(now)
        return any(state.models[model.id].unit == state.first_lost for model in now.models)

    def needs(self) -> Iterator[str]:
        yield "this"

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()  # every bot fights
