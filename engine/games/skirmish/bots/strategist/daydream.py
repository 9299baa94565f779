"""A future with most of its luck taken out, so that a few of them tell two plans apart."""

from __future__ import annotations

from collections import Counter
from hashlib import blake2b
from math import fsum, tanh
from typing import Any

from msgspec.structs import replace

from engine.bots.look_ahead import DeckDice
from engine.core.decisions import SECRET, Action
from engine.core.events import DiceRolled, Event, PhaseBegan
from engine.core.game import Game, RuleSet
from engine.core.state import SIDES, Memo, Side, opponent
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.strategist.prospects import contest_of, lead, result, rout_at_stake, weighed
from engine.games.skirmish.bots.strategist.signs import Signs, of_the_band
from engine.games.skirmish.bots.tactician.worth import chances
from engine.games.skirmish.conditions import Status
from engine.games.skirmish.endings import after_a_rout
from engine.games.skirmish.events import AttackMade
from engine.games.skirmish.scenario.treasure import Marker
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Phase

_Ends = dict[Status, float]


class _FarEnoughError(Exception):
    """Stops the rules as a phase begins."""


def with_the_treasure_dealt(view: Battle, number: int) -> Battle:
    """A copy to play on. As the number goes up, the treasure lies under each face-down marker in turn."""
    markers: list[Marker] = ["miss" if marker == SECRET else marker for marker in view.markers]
    if "hit" not in markers and (hidden := [n for n, marker in enumerate(view.markers) if marker == SECRET]):
        markers[hidden[number % len(hidden)]] = "hit"
    return replace(view, models=view.models.copy(), markers=tuple(markers))


class Daydream(Game[Battle]):
    """It goes on until so many `turns` have begun or, with none, to the end of the phase.

    Futures of the same `number` meet the same dice for the same purposes, and in six that follow each other
    each die shows each face. Blows and shots count by their exact odds and not by how they fell. A rout
    test is passed, and counted as failed by its chance.
    """

    def __init__(
        self, rules: RuleSet[Battle], table: Battle, side: Side, seed: int, number: int, turns: int
    ) -> None:
        self.goes_on = 1.0
        """The chance that nobody has routed."""
        self._side, self._seed, self._number, self._turns = side, seed, number, turns
        self._banked = 0.0
        """What the routs so far would have brought, less the side's luck."""
        self._openness = 1 - tanh(lead(table, side)) ** 2 if turns else 1.0
        """Luck counts for less in a game that is all but decided."""
        self._rolls, self._roller = Counter[tuple[object, ...]](), ""
        self._attack: tuple[Battle, str, _Ends] | None = None
        self.take_up(rules, with_the_treasure_dealt(table, number), DeckDice(seed + number))

    def take(self, action: Action) -> None:
        """One that has been checked."""
        self._take(action)

    def prospects(self) -> float:
        """For the side, once it has gone as far as it goes."""
        self._count_the_luck()
        end = result(self.outcome.winner, self._side) if self.outcome else tanh(lead(self.state, self._side))
        return self._banked + self.goes_on * end

    def _run(self, action: Action | None) -> None:
        try:
            super()._run(action)
        except _FarEnoughError:
            self.decision = None

    def roll(
        self, purpose: str, dice: str, side: Side | None = None, model: str | None = None, **terms: Any
    ) -> DiceRolled:
        # Plans differ in who does an errand, so those dice go by their order.
        self._roller = model if model and self.state.phase != Phase.MOVES else ""
        return super().roll(purpose, dice, side, model, **terms)

    def cast(self, count: int, faces: int, purpose: str, side: Side | None) -> tuple[int, ...]:
        if purpose == "rout":
            return (1,) * count
        key = self.state.round, self.state.side, str(self.state.phase), purpose, side, self._roller
        self._rolls[key] += 1
        self._roller = ""
        lots = blake2b(repr((self._seed, self._number // 6, key, self._rolls[key])).encode()).digest()
        return tuple((lots[place % len(lots)] + self._number) % faces + 1 for place in range(count))

    def emit(self, event: Event) -> None:
        if isinstance(event, AttackMade | PhaseBegan):
            self._count_the_luck()
        if isinstance(event, AttackMade):
            self._expect(event)
        super().emit(event)
        if isinstance(event, PhaseBegan):
            if event.phase == Phase.START:
                self.begin_turn()
            if self._turns <= 0:
                raise _FarEnoughError

    def begin_turn(self) -> None:
        chance, prospects = rout_at_stake(self.state, self._side)
        self._banked += self.goes_on * chance * prospects
        self.goes_on *= 1 - chance
        self._turns -= 1

    def note_luck(self, whose: Side, surprise: Signs) -> None:
        luck = self.goes_on * self._openness * weighed(f"{contest_of(self.state)}_luck", surprise)
        self._banked -= luck if whose == self._side else -luck

    def _expect(self, event: AttackMade) -> None:
        state, target = self.state, self.state.models[event.target]
        if event.model and event.weapons and event.cause in ("melee", "shooting") and target.side in SIDES:
            pair = state.models[event.model], target
            attack = strike(state, *pair) if event.cause == "melee" else shot(state, *pair, event.weapons[0])
            odds = chances(state, attack)
            ends: _Ends = {"stunned": odds.stunned, "knocked_down": odds.knocked_down, "out": odds.out}
            self._attack = (
                replace(state, models=state.models.copy(), kept=Memo()),
                target.id,
                ends,
            )

    def _count_the_luck(self) -> None:
        if self._attack:
            (before, name, ends), self._attack = self._attack, None
            target = self.state.models[name]
            self.note_luck(target.side, _surprise(before, name, ends, target.status))


def _surprise(table: Battle, name: str, ends: _Ends, came: Status) -> Signs:
    """The signs of the target's warband after an attack, less what they were expected to be."""
    target = table.models[name]
    shares = {status: (status == came) - chance for status, chance in ends.items() if status != target.status}
    shares[target.status] = -fsum(shares.values())
    a_rout_loses = bool(after_a_rout(table, opponent(target.side)))
    for status, share in shares.items():
        if share:
            table.change(name, status=status, on_table=status != "out")
            for sign, figure in of_the_band(table, target.side, a_rout_loses=a_rout_loses):
                yield sign, share * figure
