"""Whom to intercept, shoot and strike, and when to give up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum
from random import Random

from engine.core.decisions import Action, Choose, Decision
from engine.core.state import opponent
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions import attack_worth, missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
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
    missions = missions_of(view, decision.side)
    yield from map(
        Choose, fit_to_intercept(view, missions, decision.charger, decision.target, decision.models)
    )


def loss_to_a_charge(view: Battle, missions: Sequence[Mission], charger: str, target: str) -> float:
    model, charged = view.models[charger], view.models[target]
    stake = fsum(aim.at_stake(charged) for aim in missions) + len(charged.tokens) * token_worth(view)
    return exchange(view, model, charged, charging=True) + stake


def fit_to_intercept(
    view: Battle, missions: Sequence[Mission], charger: str, target: str, models: Sequence[str]
) -> list[str]:
    """Those that would not fare much worse than the target, the best first."""
    loss = partial(loss_to_a_charge, view, missions, charger)
    losses = {
        name: loss(name) for name in models if not any(aim.is_busy(view.models[name]) for aim in missions)
    }
    most = loss(target) + doctrine().devotion if losses else 0.0
    return sorted((name for name in losses if losses[name] < most), key=losses.__getitem__)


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
