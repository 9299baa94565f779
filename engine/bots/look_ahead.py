"""Playing on from a view, with secrets and dice drawn afresh, under a budget of work."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import fsum
from random import Random
from statistics import fmean
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.decisions import Action, Decision
from engine.core.events import Event
from engine.core.game import Game, RuleSet
from engine.core.state import State

S = TypeVar("S", bound=State)
_DECK = 2
"""How often each face is in a deck."""


class DeckDice:
    """Dice dealt from small shuffled decks. Their luck evens out quickly, so a few futures tell much."""

    def __init__(self, seed: int) -> None:
        self._seed, self._decks = seed, dict[tuple[int, int], list[int]]()

    def die(self, index: int, faces: int) -> int:
        number, place = divmod(index, _DECK * faces)
        if (number, faces) not in self._decks:
            deck = self._decks[number, faces] = [*range(1, faces + 1)] * _DECK
            Random(self._seed + 1_000_003 * number + faces).shuffle(deck)
        return self._decks[number, faces][place]


class Future(Game[S]):
    """It keeps no events."""

    def emit(self, event: Event) -> None:
        event.apply(self.state)


class Plan(NamedTuple):
    """What to do now and, in words, what for. `then` gives the action that has to follow, if any."""

    action: Action
    aim: str
    then: Callable[[Any], Action | None] | None = None


class Verdict(NamedTuple):
    """`gain` is over the tactician's own plan, in the game's points."""

    plan: Plan
    gain: float = 0.0
    futures: int = 0


class Foresight(ABC, Generic[S]):
    """One decision's look ahead. Work is counted in decisions played, by how many models they concern."""

    budget: int
    most_futures: int
    charging: tuple[type[Action], int]
    """The action that declares a charge, and how many decisions the search for its way counts as."""
    doubt: float
    """What another plan must gain, in a single future, to be taken in place of the tactician's."""

    def __init__(self, view: S, decision: Decision, rng: Random) -> None:
        self.view, self.decision, self.rng = view, decision, rng
        self._work = 0

    @abstractmethod
    def plans(self) -> Sequence[Plan]:
        """The tactician's comes first."""

    @abstractmethod
    def rules(self) -> RuleSet[S]: ...

    @abstractmethod
    def imagined(self, rng: Random) -> S:
        """The view, with something likely in place of each secret."""

    @abstractmethod
    def usual(self, state: S, decision: Decision, rng: Random) -> Action:
        """How everybody is taken to play on."""

    @abstractmethod
    def is_far_enough(self, state: S) -> bool: ...

    @abstractmethod
    def value(self, state: S) -> float:
        """For the side that decides."""

    @abstractmethod
    def crowd(self) -> int: ...

    @classmethod
    def decide(cls, view: S, decision: Decision, rng: Random) -> Action:
        """The `strategist`: it tries the tactician's move and a few others."""
        return cls(view, decision, rng).verdict().plan.action

    def verdict(self) -> Verdict:
        """Every plan meets the same futures, and one that falls behind is dropped."""
        plans = self.plans()
        gains: dict[int, list[float]] = {number: [] for number in range(1, len(plans))}
        futures = 0
        while gains and futures < self.most_futures:
            seed = self.rng.getrandbits(48)
            values = [self._play(plans[number], seed) for number in (0, *gains)]
            if None in values:
                break
            futures += 1
            for own, value in zip(gains.values(), values[1:], strict=True):
                own.append((value or 0.0) - (values[0] or 0.0))
            gains = {
                number: own for number, own in gains.items() if fsum(own) > (futures - 2) * self.doubt / 2
            }
        best = max(gains, key=lambda number: fsum(gains[number]), default=0)
        if best and futures and fsum(gains[best]) > self.doubt:
            return Verdict(plans[best], fmean(gains[best]), futures)
        return Verdict(plans[0], 0.0, futures)

    def _play(self, plan: Plan, seed: int) -> float | None:
        """None if the budget runs out first, or if the step cannot be taken up from the view alone."""
        rng, crowd, (charge, effort) = Random(seed), self.crowd(), self.charging
        game = Future.supposing(self.rules(), self.imagined(rng), DeckDice(seed))
        if game.check(plan.action):
            return None
        game.apply(plan.action)
        if plan.then and (action := plan.then(game.state)) and not game.check(action):
            game.apply(action)
        while game.decision and not self.is_far_enough(game.state):
            action = self.usual(game.state.view(game.decision.side), game.decision, rng)
            self._work += crowd * (effort if isinstance(action, charge) else 1)
            if self._work > self.budget:
                return None
            game.apply(action)
        return self.value(game.state)
