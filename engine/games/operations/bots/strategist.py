"""Looking ahead in Team Operations: to the end of the turn, for charges and where units go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist, fsum
from random import Random
from typing import Any, cast

from engine.bots.look_ahead import Foresight, Plan
from engine.core.decisions import SECRET, Action, Decision, Done
from engine.core.dice import mean
from engine.core.game import RuleSet
from engine.core.state import SIDES, Side, opponent
from engine.games.operations.actions import Advance, DeclareCharge, MoveUnit
from engine.games.operations.bots import tactician
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.targets import pace
from engine.games.operations.bots.tactician.wishes import is_for, objectives_of, way_in
from engine.games.operations.bots.tactician.worth import worth
from engine.games.operations.eyes import total
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.game import OperationsRules
from engine.games.operations.measuring import ring_of
from engine.games.operations.objectives import models_near
from engine.games.operations.orders import BLANK, check_order, living_teams
from engine.games.operations.phases.moves import MoveDecision, check_mover, manoeuvre_of
from engine.games.operations.setup import Setup
from engine.games.operations.state import Battle, Laid
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point
from engine.text.language import later

_ARMY, _NEAR = 1.4, 0.5
"""Points to come in each turn left, for a whole army's lead and for sway over an objective.

They are fitted to the final scores of games between tacticians.
"""
_NEARNESS = 12.0
"""Its own objectives lie safe in its zone, which frees its army for the enemy's."""


class OperationsForesight(Foresight[Battle]):
    budget, most_futures, doubt = 16_000, 3, 0.5
    charging = DeclareCharge, 6

    def plans(self) -> Sequence[Plan]:
        view, decision = self.view, self.decision
        own = Plan(self.usual(view, decision, self.rng), "")
        if isinstance(decision, MoveDecision):
            return self._moves(decision, own)
        if decision.kind == Ask.CHARGE and isinstance(own.action, DeclareCharge):
            return own, Plan(Done(), later("the charges that are left would cost more than they gain"))
        return (own,)

    def _moves(self, decision: MoveDecision, own: Plan) -> list[Plan]:
        """For the unit that the tactician would move or, once it is done, for one that it leaves standing."""
        view = self.view
        named = getattr(own.action, "unit", None)
        for unit in (view.units[id_] for id_ in ((named,) if named else decision.units)):
            if (
                not check_mover(view, unit)
                and not view.is_airborne(unit)
                and (others := list(self._errands(unit, own)))
            ):
                return [own, *others[:2]]
        return [own]

    def _errands(self, unit: Unit, own: Plan) -> Iterator[Plan]:
        view, ring = self.view, ring_of(self.view, unit)
        dash = mean(view.charts.movement.advance) * (not self.decision.check(view, Advance(unit.id)))
        ends = [stride.path[-1] for stride in own.action.strides] if isinstance(own.action, MoveUnit) else []
        wanted = (each for each in objectives_of(view, unit.side) if is_for(view, unit, each.aim.who))
        for each in sorted(wanted, key=lambda each: dist(each.point, ring.centre)):
            objective = way_in(each, ring.centre)
            within = each.aim.within + each.ground.hull.radius
            reach = pace(view, unit) + within + ring.radius / 2
            away, near = dist(objective, ring.centre), models_near(view, each)
            going = any(dist(end, objective) < within for end in ends)
            there = ring.distance(*objective) < within - 1
            safe = near[unit.side] - there * len(unit.models) > near[opponent(unit.side)]
            if going or safe or away > reach + dash or (there and isinstance(own.action, Done)):
                continue
            aim = later("it goes for objective {number}", number=each.number)
            if away > reach:
                if own.action != Advance(unit.id):
                    yield Plan(Advance(unit.id), aim, partial(_march, unit.id, objective))
            elif move := _march(unit.id, objective, view):
                yield Plan(move, aim)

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
        with doctrine.following(
            doctrine.named["strategist" if decision.side == self.decision.side else "usual"]
        ):
            return tactician.decide(state, decision, rng)

    def is_far_enough(self, state: Battle) -> bool:
        return state.round > self.view.round

    def crowd(self) -> int:
        return 30 + sum(model.on_table for model in self.view.models.values())

    def value(self, state: Battle) -> float:
        side = self.decision.side
        lead = float(total(state, side) - total(state, opponent(side)))
        if state.outcome:
            return lead + 2 * ((state.outcome.winner == side) - (state.outcome.winner == opponent(side)))
        whole = sum(unit.points for unit in state.units.values()) / len(SIDES) or 1
        army = (
            fsum(worth(state, unit) * (1 if unit.side == side else -1) for unit in state.units.values())
            / whole
        )
        near = fsum(_sway(state, side, each.point) * (each.value or 1) for each in objectives_of(state, side))
        left = state.last_turn - state.round + 1
        return lead + left * (_ARMY * army + _NEAR * near)


def _sway(state: Battle, side: Side, objective: Point) -> float:
    """From −1 to 1, by whose models are about."""
    pull = dict.fromkeys(SIDES, 0.0)
    for model in state.models.values():
        if model.on_table:
            pull[model.side] += max(0.0, 1 - dist(model.position, objective) / _NEARNESS)
    return (pull[side] - pull[opponent(side)]) / (fsum(pull.values()) + 0.5)


def _march(id_: str, goal: Point, state: Battle) -> MoveUnit | None:
    return Marcher(state, manoeuvre_of(state, state.units[id_])).toward(goal)


def _guess(state: Battle, player: str, rng: Random) -> Laid:
    """A blank or, as often, an order that is left on two cards that are yet to be played."""
    orders = [order.key for order in state.scenario.orders_in_play if not check_order(state, player, order)]
    teams = [team for team in living_teams(state, player) if team not in state.played]
    if len(teams) < 2 or not orders or rng.random() < 0.5:
        return Laid(BLANK.order)
    return Laid(rng.choice(orders), tuple(rng.sample(teams, 2)))
