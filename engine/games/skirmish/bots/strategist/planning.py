"""Choosing a plan for all of a turn's charges, or all of its moves, by playing each on."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.decisions import SECRET, Action, Decision
from engine.core.game import RuleSet
from engine.core.state import Memo, opponent
from engine.games.skirmish.actions import Charge, Move
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.bots.doctrine import Doctrine, doctrine
from engine.games.skirmish.bots.strategist.daydream import Daydream
from engine.games.skirmish.bots.strategist.plans import keen_doctrine, plans_for
from engine.games.skirmish.bots.strategist.prospects import contest_of
from engine.games.skirmish.bots.tactician.styles import doctrine_for
from engine.games.skirmish.bots.tactician.worth import in_view
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.routes import charge_allowance, run_allowance
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask, Phase
from engine.geometry.shapes import gap

_CULLS, _MOST_FUTURES = (3, 6), 12
"""After so many futures, only the better half of the plans and one more are kept."""
_DOUBT = 0.12
"""What another plan must gain, over all the futures, to be taken in place of the usual one."""
_A_WAY = 7
"""How many events take about as long as seeking a way for one model."""
_TURNS = 2
"""A future ends as the second turn from now begins, which is its own next one."""


class Choice(NamedTuple):
    """The habits to play a phase by, the plan's name if it is not the usual one, and in how many futures it
    was tried."""

    habits: Doctrine
    name: str = ""
    futures: int = 0


_last: list[tuple[object, Choice]] = []
"""The last choice, and what it went by. It is in no view: a script's copy loses a view's caches, and the
enemy must not find the task cards."""


class _SpentError(Exception):
    """The budget has run out."""


@dataclass
class _Trial:
    """`after` is the table that the plan leaves, if that takes no dice. `total` adds up its prospects."""

    name: str
    habits: Doctrine
    after: Battle | None
    total: float


def _ways_sought(decision: Decision, action: Action) -> int:
    """About. Before it does anything but move, it has looked at all that could."""
    if isinstance(action, Move | Charge):
        return 1
    return len(decision.models) if decision.kind == Ask.MOVE else 0


def _is_worth_planning(table: Battle) -> bool:
    """An enemy that stands still must be fetched at some cost, which no short look would ever pay."""
    side = table.side
    if engagements(table) or contest_of(table) != "fight":
        return True
    return opponent(side) not in table.stood_still and any(
        in_view(table, model.shape, enemy.shape)
        for model in table.on_table(side)
        for enemy in table.enemies(model)
        if gap(model.shape, enemy.shape) < run_allowance(table, model) + charge_allowance(table, enemy) + 1
    )


def plan_for(rules: RuleSet[Battle], view: Battle, budget: int) -> Choice:
    """For the phase in play. It goes by the table as that began and the task cards that it knows, so it is
    the same at each decision, and after an undo or a load."""
    assert view.as_begun
    table = replace(view.as_begun, tasks=tuple(task for task in view.tasks if task.card != SECRET))
    for basis, choice in _last[:]:
        if basis == (table, budget):
            return choice
    choice = Choice(keen_doctrine(table, table.side))
    if _is_worth_planning(table):
        choice = _Planner(rules, replace(table, kept=Memo(table.kept)), budget).choose()
    _last[:] = [((table, budget), choice)]
    return choice


class _Planner:
    """Work is counted in events played, by how many models they concern and how many of those fight."""

    def __init__(self, rules: RuleSet[Battle], table: Battle, budget: int) -> None:
        self._rules, self._table, self._side = rules, table, table.side
        self._seed, self._rng = 1000 * table.decisions + table.dice_used, Random(0)
        self._left = budget / (10 + len(table.on_table()) + len(engagements(table)))

    def choose(self) -> Choice:
        """Every plan meets the same futures. One future alone is not enough to go by."""
        choice = Choice(keen_doctrine(self._table, self._side))
        with suppress(_SpentError):
            trials = self._trials(choice.habits)
            for number in range(_MOST_FUTURES if len(trials) > 1 else 0):
                for trial in trials:
                    trial.total += self._future(trial, number)
                trials.sort(key=lambda trial: -trial.total)
                if number:
                    choice = Choice(trials[0].habits, trials[0].name, number + 1)
                if number + 1 in _CULLS:
                    del trials[len(trials) // 2 + 1 :]
        return choice

    def _trials(self, usual: Doctrine) -> list[_Trial]:
        """One for each different table that the plans leave."""
        found: dict[Hashable, _Trial] = {}
        for name, habits in ({"": usual} | plans_for(self._table, usual, self._seed)).items():
            after = (dream := self._carried_out(habits, 0)).state
            is_sure = after.dice_used == self._table.dice_used and not dream.outcome
            left = replace(after, markers=self._table.markers) if is_sure else None
            done = frozenset(after.charges), tuple(model.position for model in after.models.values())
            found.setdefault(done, _Trial(name, habits, left, 0.0 if name else _DOUBT))
        return list(found.values())

    def _carried_out(self, plan: Doctrine, number: int) -> Daydream:
        return self._play(self._table, number, 0, plan)

    def _future(self, trial: _Trial, number: int) -> float:
        if (after := trial.after) is None:
            if (dream := self._carried_out(trial.habits, number)).outcome:
                return dream.prospects()
            after = dream.state
        return self._play(self._by_eye(replace(after, tasks=()), number), number, _TURNS).prospects()

    def _by_eye(self, table: Battle, number: int) -> Battle:
        """Where it may not measure, a future must not tell it just which of its charges reach."""
        if table.may_measure or table.phase != Phase.CHARGE_MOVES:
            return table
        eye, models = keen_doctrine(table, self._side).eye, table.models.copy()
        for name, _ in table.charges:
            error = Random(f"{self._seed} {number} {name}").uniform(-2 * eye, 2 * eye)
            models[name] = replace(models[name], pace=models[name].pace * (1 + error))
        return replace(table, models=models)

    def _play(self, table: Battle, number: int, turns: int, plan: Doctrine | None = None) -> Daydream:
        dream = Daydream(self._rules, table, self._side, self._seed, number, turns)
        enemy = opponent(self._side)
        habits = {
            self._side: plan or doctrine.changed(keen_doctrine(table, self._side), "daydream"),
            enemy: replace(doctrine_for(table, enemy), mood=number + 1),
        }
        while decision := dream.decision:
            with doctrine.following(habits[decision.side]):
                action = tactician.follow(dream.state.view(decision.side), decision, self._rng)
            dream.take(action)
            self._left -= _A_WAY * _ways_sought(decision, action)
            if self._left < len(dream.events):
                raise _SpentError
        self._left -= len(dream.events)
        return dream
