"""The strategist in Team Operations: it plays for single points, and plays the last turn out in its head."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from typing import Any, cast

from engine.bots.look_ahead import Foresight, Plan
from engine.core.decisions import SECRET, Action, Decision
from engine.core.game import RuleSet
from engine.core.state import opponent
from engine.games.operations.actions import DeclareCharge, Fire
from engine.games.operations.bots import tactician
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.last_turn import other_charges, other_moves, other_shots
from engine.games.operations.bots.tactician.choosing import changed_by
from engine.games.operations.eyes import total
from engine.games.operations.game import OperationsRules
from engine.games.operations.orders import BLANK, check_order, living_teams
from engine.games.operations.phases.moves import MoveDecision
from engine.games.operations.setup import Setup
from engine.games.operations.state import Battle, Laid
from engine.games.operations.steps import Ask
from engine.text.language import later

_ENDGAME = 2
"""For so many turns it has other habits."""
_A_POINT = 0.2
"""Beside a win, which counts 1."""
_OTHERS, _FIRST_LOOK = 3, 3
"""How many other plans are tried, and in how many futures its own must win for none to be."""
_WON, _LOST = 1.0, -1.0 - 2.5 * _A_POINT


class OperationsForesight(Foresight[Battle]):
    budget, most_futures, doubt = 40_000, 8, 0.8
    charging = DeclareCharge, 4

    def plans(self) -> Sequence[Plan]:
        view, decision = self.view, self.decision
        own = Plan(self.usual(view, decision, self.rng), "")
        if view.round < view.last_turn:
            return (own,)
        others = list(islice((plan for plan in self._others(own) if plan.action != own.action), _OTHERS))
        return (own, *others) if others and not self._is_settled(own) else (own,)

    def _is_settled(self, own: Plan) -> bool:
        """Whether the game is as good as won, or lost by more than a plan could make up."""
        values = (self._play(own, self.rng.getrandbits(48)) for _ in range(_FIRST_LOOK))
        first = next(values)
        if first is None:
            return True
        if first > _WON:
            return all(value is None or value > _WON for value in values)
        return first < _LOST and all(value is None or value < _LOST for value in values)

    def _others(self, own: Plan) -> Iterable[Plan]:
        view, decision = self.view, self.decision
        if isinstance(decision, MoveDecision):
            return other_moves(view, decision, own.action)
        if decision.kind == Ask.CARD:
            return (Plan(card, later("that card is better played first")) for card in decision.choices)
        if decision.kind == Ask.SHOOT and isinstance(own.action, Fire):
            return other_shots(view, decision, own.action)
        return other_charges(view, decision) if decision.kind == Ask.CHARGE else ()

    def rules(self) -> RuleSet[Battle]:
        view = self.view
        return OperationsRules(
            Setup(
                view.scenario, cast(Any, view.charts), view.forces, dict.fromkeys(view.forces, "tactician"), 0
            )
        )

    def imagined(self, rng: Random) -> Battle:
        state = self.view.view(self.decision.side)
        state.orders = {
            player: _guess(state, player, rng) if laid.order == SECRET else laid
            for player, laid in state.orders.items()
        }
        return state

    def usual(self, state: Battle, decision: Decision, rng: Random) -> Action:
        habits = doctrine.named["usual"]
        if decision.side == self.decision.side:
            habits = doctrine.named["strategist"]
            if state.round > max(state.last_turn - _ENDGAME, 0):
                habits = changed_by(habits, "endgame")
        with doctrine.following(habits):
            return tactician.decide(state, decision, rng)

    def is_far_enough(self, state: Battle) -> bool:
        return state.round > self.view.round

    def crowd(self) -> int:
        return 30 + sum(model.on_table for model in self.view.models.values())

    def value(self, state: Battle) -> float:
        side = self.decision.side
        lead = total(state, side) - total(state, opponent(side))
        if not state.outcome:  # a rule has added a turn
            return max(-_WON, min(_WON, lead / 2)) + _A_POINT * lead
        return (state.outcome.winner == side) - (state.outcome.winner == opponent(side)) + _A_POINT * lead


def _guess(state: Battle, player: str, rng: Random) -> Laid:
    """A blank or, as often, an order that is left on two cards that are yet to be played."""
    orders = [order.key for order in state.scenario.orders_in_play if not check_order(state, player, order)]
    teams = [team for team in living_teams(state, player) if team not in state.played]
    if len(teams) < 2 or not orders or rng.random() < 0.5:
        return Laid(BLANK.order)
    return Laid(rng.choice(orders), tuple(rng.sample(teams, 2)))
