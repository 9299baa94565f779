"""Whom to charge, intercept, shoot and strike, and when to give up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Choose, Decision
from engine.core.dice import chance
from engine.core.state import opponent
from engine.games.skirmish.actions import Charge, Shoot, Wield
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions import attack_worth, missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.ranking import gainful
from engine.games.skirmish.bots.tactician.threats import threats_to, weight_near
from engine.games.skirmish.bots.tactician.worth import (
    best_grip,
    best_shot,
    exchange,
    is_shooter,
    strength,
    token_worth,
    worth,
)
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.phases.charge_moves import InterceptDecision
from engine.games.skirmish.phases.charges import after_declared
from engine.games.skirmish.psychology import fears, led_leadership
from engine.games.skirmish.rolls import leadership_chance
from engine.games.skirmish.routes import approach, charge_allowance
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import gap, within

_MOST_BARRED = 2
"""A model that has no way to so many targets is taken to have none to any."""
_HOPELESS = 0.15
"""It gives up when its strength is less than this share of the enemy's."""


def charges(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    # The choice must not depend on the grips held now, or taking up a weapon could change it back and forth.
    held, own = view.models, view.on_table(decision.side)
    usual = {
        model.id: replace(model, grip=model.kit.grips[0]) for model in own if model.grip != model.kit.grips[0]
    }
    view = replace(view, models=held | usual)
    missions, barred = missions_of(view, decision.side), Counter[str]()
    declared: dict[str, tuple[str, ...]] = {}
    for charger, target in view.charges:
        declared[target] = (*declared.get(target, ()), charger)
    # A declaration changes the worth only of the other charges on its target.
    table = (
        doctrine(),
        decision.side,
        view.round,
        view.may_measure,
        view.tasks,
        view.deeds,
        tuple(view.models.values()),
    )
    known: dict[tuple[Charge, tuple[str, ...]], tuple[float, Grip]] = view.remember(("charges", table), dict)

    def weighed(charge: Charge) -> tuple[float, Grip]:
        if (key := (charge, declared.get(charge.target, ()))) not in known:
            known[key] = _weigh(view, missions, view.models[charge.model], view.models[charge.target])
        return known[key]

    def gain(charge: Charge) -> float:
        if view.may_measure or _looks_near(view, view.models[charge.model], view.models[charge.target]):
            return weighed(charge)[0]
        return 0.0

    for charge in gainful([each for each in decision.candidates if isinstance(each, Charge)], gain):
        if barred[charge.model] == _MOST_BARRED:
            continue
        if charge not in decision.choices or not (view.may_measure or _has_a_way(view, charge)):
            barred[charge.model] += 1
            continue
        if (grip := weighed(charge)[1]) != held[charge.model].grip:
            yield Wield(charge.model, grip)
        yield charge


def _weigh(view: Battle, missions: Sequence[Mission], model: Model, target: Model) -> tuple[float, Grip]:
    """What a charge is worth, with the best grip for it."""
    if any(aim.spares(target) for aim in missions):
        return 0.0, model.grip
    armed = replace(model, grip=best_grip(view, model, target, charging=True))
    blows, value = strike(view, armed, target, charging=True), _charge_value(view, armed, target)
    return value + fsum([aim.charge(armed, target) + aim.attack(blows) for aim in missions]), armed.grip


def _seeming_reach(view: Battle, model: Model, target: Model) -> float:
    """How far its charge seems to go, by eye. Looking again at the same two gives the same guess."""
    eye = Random(f"{view.round} {fsum(model.position):.2f} {fsum(target.position):.2f}")
    error = doctrine().eye * (fsum(eye.random() for _ in range(3)) - 1.5) * 2
    return charge_allowance(view, model) / (1 + doctrine().margin + error)


def _looks_near(view: Battle, model: Model, target: Model) -> bool:
    return gap(model.shape, target.shape) <= _seeming_reach(view, model, target)


def _has_a_way(view: Battle, charge: Charge) -> bool:
    """It can see what is in the way and where there is room, though not how far that is."""
    table = after_declared(view)
    model, target = table.models[charge.model], table.models[charge.target]
    return approach(table, model, target, _seeming_reach(view, model, target)) is not None


def _charge_value(view: Battle, model: Model, target: Model) -> float:
    helpers = len(held_by(view, target)) + sum(other == target.id for _, other in view.charges)
    value = exchange(view, model, target, charging=True, helpers=helpers)
    if fears(view, model, target) and view.charts.fear.failed_charge == "stays":
        value *= leadership_chance(view, "fear", model, led_leadership(view, model))
    elif fears(view, model, target):
        fails = chance(view.charts.tests.leadership_dice, led_leadership(view, model) + 1)
        afraid = replace(model, flags=model.flags | {"afraid"})
        value += fails * (exchange(view, afraid, target, charging=True, helpers=helpers) - value)
    if value > 0:  # each friend already there may fell the target first
        value *= (doctrine().ganging if target.standing else doctrine().finishing) ** helpers
    if view.may_measure and is_shooter(view, model) and not helpers:
        value -= best_shot(view, model, target) * worth(target)
    return value + _nerve(view, model, target, helpers)


def _nerve(view: Battle, model: Model, target: Model, helpers: int) -> float:
    """What a charge is worth beyond this turn's blows."""
    habits = doctrine()
    nerve = habits.nerve + habits.nerve_a_round * view.round
    nerve += habits.leader_nerve * (model.fighter.rank == "leader") + habits.shooter_nerve * is_shooter(
        view, model
    )
    nerve += habits.caster_nerve * ("wizard" in model.fighter.traits)
    if target.steady:
        nerve += (
            habits.rescue * any(not friend.standing for friend in engaged_with(view, target)) / (1 + helpers)
        )
    if habits.rashness and not helpers:
        there = target.position
        crowd = weight_near(threats_to(view, model.side), there)
        with_it = (
            m
            for m in view.on_table(model.side)
            if m.steady and within(m.shape, target.shape, charge_allowance(view, m))
        )
        nerve -= habits.rashness * max(1 - fsum(map(worth, with_it)) / max(crowd, 0.1), 0.0)
    return nerve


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
        options, key=lambda to: attack_worth(view, missions, strike(view, model, view.models[to.option]))
    )


def rout_choices(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    side = decision.side
    beaten = strength(view, side) < _HOPELESS * strength(view, opponent(side))
    gives_up = beaten and not any(aim.gives_hope() for aim in missions_of(view, side))
    yield Choose("rout" if gives_up else "test")
