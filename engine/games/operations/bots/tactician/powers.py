"""Picking psychic powers, and spending a pool of dice on them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from random import Random

from engine.core.decisions import Action, Choose, Done
from engine.core.dice import mean
from engine.games.operations.abilities.deeds import Power
from engine.games.operations.actions import Manifest
from engine.games.operations.bots.tactician.boons import boon
from engine.games.operations.bots.tactician.targets import best_shot, pace, prey_of
from engine.games.operations.bots.tactician.worth import harm, points_of, worth
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.eighth.psychic import manifests, powers_of, smite_of, smite_target
from engine.games.operations.editions.seventh.psychic import (
    PowerDecision,
    caster_of,
    power_of,
    witchfire_volleys,
)
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_REROLLS = 0.4
"""About how much a blessing adds to a unit's attacks."""
_PERILS = 0.1
"""About the wounds that a test of two dice costs a psyker."""
_A_DIE = 0.4
"""What a die is worth, in army points, if it is kept for a later power."""


def _a_wound(view: Battle, psyker: Unit) -> float:
    return worth(view, psyker) / sum(model.wounds for model in view.members(psyker))


def _best(
    view: Battle, decision: PowerDecision, prize: Callable[[Unit, Unit, Power | None], float]
) -> Action:
    """The prize times the chance of it, less the risk of perils and the dice."""
    attempts = [choice for choice in decision.choices if isinstance(choice, Manifest)]
    kinds = {(each.unit, each.target, each.power): power_of(view, each) for each in attempts}
    prizes = {key: prize(view.units[key[0]], view.units[key[1]], power) for key, power in kinds.items()}

    def gain(attempt: Manifest) -> float:
        likely = decision.manifests(view, attempt.dice, attempt.power)
        risk = _a_wound(view, view.units[attempt.unit]) * decision.perils(view, attempt.dice)
        return prizes[attempt.unit, attempt.target, attempt.power] * likely - risk - _A_DIE * attempt.dice

    best = max(attempts, key=gain, default=None)
    return best if best and gain(best) > 0 else Done()


def bless(view: Battle, decision: PowerDecision, rng: Random) -> Action:
    def prize(psyker: Unit, friend: Unit, power: Power | None) -> float:
        if power and (caster := caster_of(view, psyker)):
            return boon(view, power.name, power.do, caster, friend)
        prey = prey_of(view, friend)
        return _REROLLS * max(best_shot(view, friend, pace(view, friend)), prey.gain_later if prey else 0.0)

    return _best(view, decision, prize)


def witchfire(view: Battle, decision: PowerDecision, rng: Random) -> Action:
    def prize(psyker: Unit, foe: Unit, power: Power | None) -> float:
        return harm(view, witchfire_volleys(view, psyker, foe, power), foe)

    return _best(view, decision, prize)


def manifest(view: Battle, decision: UnitsDecision, rng: Random) -> Action:
    """In 8th edition: Smite, or a power of its own that does more."""
    gains: dict[Action, float] = {Done(): 0.0}
    for psyker in (view.units[id_] for id_ in decision.units):
        risk, likely = _PERILS * _a_wound(view, psyker), cache(partial(manifests, view, psyker))
        if Choose(psyker.id) in decision.choices and (foe := smite_target(view, psyker)):
            prize = points_of(view, mean(smite_of(view, psyker).wounds), foe)
            gains[Choose(psyker.id)] = prize * likely(charts_of(view).psychic.smite_charge) - risk
        for use, power in powers_of(view, psyker).items():
            prize = boon(view, use.name, power.do, view.models[use.model], view.units[use.target])
            gains[use] = prize * likely(power.charge) - risk
    return max(gains, key=gains.__getitem__)
