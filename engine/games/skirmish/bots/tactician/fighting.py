"""Whom to intercept, shoot and strike, and when to give up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Choose, Decision
from engine.core.state import opponent
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions import attack_worth, missions_of
from engine.games.skirmish.bots.tactician.ranking import gainful
from engine.games.skirmish.bots.tactician.worth import (
    exchange,
    strength,
    strike_of,
    token_worth,
)
from engine.games.skirmish.phases.charge_moves import InterceptDecision
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Battle

_HOPELESS = 0.15
"""It gives up when its strength is less than this share of the enemy's."""


def interceptors(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Step in with a model that would fare better than the one being charged, or to save a carrier."""
    assert isinstance(decision, InterceptDecision)
    if best := best_interceptor(view, decision.charger, decision.target, decision.models):
        yield Choose(best)


def loss_to_a_charge(view: Battle, charger: str, target: str) -> float:
    model, charged = view.models[charger], view.models[target]
    stake = fsum(aim.at_stake(charged) for aim in missions_of(view, charged.side))
    stake += len(charged.tokens) * token_worth(view)
    return exchange(view, replace(model, flags=model.flags | {"charged"}), charged, charging=True) + stake


def best_interceptor(view: Battle, charger: str, target: str, models: Sequence[str]) -> str | None:
    missions, loss = missions_of(view, view.models[target].side), partial(loss_to_a_charge, view, charger)
    free = [name for name in models if not any(aim.is_busy(view.models[name]) for aim in missions)]
    return best if free and loss(best := min(free, key=loss)) < loss(target) + doctrine().devotion else None


def shots(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    missions = missions_of(view, decision.side)
    if any(aim.holds_fire() for aim in missions):
        return

    def value(option: Shoot) -> float:
        model, target = view.models[option.model], view.models[option.target]
        return attack_worth(view, missions, shot(view, model, target, option.weapon))

    options = [option for option in decision.choices if isinstance(option, Shoot)]
    yield from gainful(options, value)


def strikes(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    model, missions = view.models[decision.models[0]], missions_of(view, decision.side)
    options = [option for option in decision.choices if isinstance(option, Choose)]
    yield max(
        options, key=lambda to: attack_worth(view, missions, strike_of(view, model, view.models[to.option]))
    )


def rout_choices(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    side = decision.side
    beaten = strength(view, side) < _HOPELESS * strength(view, opponent(side))
    gives_up = beaten and not any(aim.gives_hope() for aim in missions_of(view, side))
    yield Choose("rout" if gives_up else "test")
