"""Answering charges, pursuing, and choosing a stance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum
from random import Random

from engine.core.decisions import Action, Choose, Decision
from engine.games.skirmish.actions import React, Reaction
from engine.games.skirmish.attacks import special_attack
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.fighting import fit_to_intercept, loss_to_a_charge
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.worth import damage, exchange, harm, worth
from engine.games.skirmish.contact import opponents
from engine.games.skirmish.fleeing import flight_dice
from engine.games.skirmish.phases.charges import declared_routes
from engine.games.skirmish.phases.reactions import ReactDecision
from engine.games.skirmish.rolls import leadership_chance
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Battle
from engine.games.skirmish.throws import throws

_CAUGHT = 1.8
"""How much worse a charge is for a model that was caught fleeing."""


def reactions(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """It flees a fight that it would lose and can escape, and else shoots; a friend may step in."""
    assert isinstance(decision, ReactDecision)
    orders, routes = {order.model: order for order in decision.compelled}, declared_routes(view)
    targets, missions = {target for _, target in view.charges}, missions_of(view, decision.side)
    answers = defaultdict[str, list[Reaction]](list)
    for each in decision.options.candidates:
        answers[each.charger].append(each)
    for charger, target in view.charges:
        options = [each for each in answers[charger] if each.model not in orders]
        shots = [each for each in options if each.how == "shoot"]
        way = routes[charger]
        if (
            way
            and Reaction(target, "flee", charger) in options
            and _should_flee(view, missions, charger, target, way.route.cost)
        ):
            orders[target] = Reaction(target, "flee", charger)
            continue
        if shots:
            pair = view.models[target], view.models[charger]
            orders[target] = max(shots, key=lambda each: harm(view, shot(view, *pair, each.weapon)))
        friends = [each.model for each in options if each.how == "intercept" and each.model not in targets]
        is_guarded = any(order.charger == charger for order in decision.compelled)
        willing = () if is_guarded else fit_to_intercept(view, missions, charger, target, friends)
        if order := next(
            filter(decision.options.allows, (Reaction(m, "intercept", charger) for m in willing)), None
        ):
            orders[order.model] = order
    yield React(tuple(orders.values()))


def _should_flee(view: Battle, missions: Sequence[Mission], charger: str, target: str, cost: float) -> bool:
    model, spare = view.models[target], charge_allowance(view, view.models[charger]) - cost
    loss = fsum(loss_to_a_charge(view, missions, name, aim) for name, aim in view.charges if aim == target)
    escapes = fsum(share for throw, share in throws(flight_dice(view, model)) if throw.total > spare)
    rallies = max(leadership_chance(view, "rally", model, model.profile.leadership), 0.05)
    gains = (1 - escapes) * _CAUGHT * loss + doctrine().lost_turn * worth(model) / rallies**2 < loss
    return gains and not (model.tokens or any(aim.is_busy(model) for aim in missions))


def pursuits(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    model = view.models[decision.models[0]]
    has_better = model.tokens or any(aim.is_busy(model) for aim in missions_of(view, model.side))
    yield Choose("stay" if has_better else "pursue")


def stances(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    name = decision.models[0]
    enemies = [view.models[each] for each in opponents(view)[name]]

    def value(choice: Action) -> float:
        assert isinstance(choice, Choose)
        table = view.view(None)
        table.recast(name, stance=choice.option)
        model = table.models[name]
        if not model.has("sweep"):
            return max(exchange(table, model, enemy, charging=False) for enemy in enemies)
        blows = (special_attack(table, model, enemy, armour=False) for enemy in enemies)
        return fsum(damage(table, attack) for attack in blows)

    yield max(decision.choices, key=value)
