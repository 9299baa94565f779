"""Whom to charge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum, prod
from random import Random
from struct import pack
from zlib import crc32

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.dice import chance
from engine.core.state import Side
from engine.games.skirmish.actions import Charge, Wield
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.ranking import gainful
from engine.games.skirmish.bots.tactician.worth import (
    best_grip,
    best_shot,
    blows,
    exchange,
    finishing,
    is_shooter,
    strike_of,
    worth,
)
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.phases.charges import after_declared, check_charged, check_charger
from engine.games.skirmish.psychology import fears, led_leadership
from engine.games.skirmish.rolls import leadership_chance
from engine.games.skirmish.routes import approach, charge_allowance, is_beyond
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import gap

_NEAREST, _NOTED = 8, 12
"""How many of the nearest enemies a model weighs, and among how many it looks for one of note."""
_MOST_BARRED = 4
"""After so many ways from a model or to it are found barred, only a charge on the nearest is tried."""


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

    near = view.remember(("charges in reach", table), partial(_in_reach, view, decision.side))
    free = (name for name, targets in near.items() if targets and not check_charger(view, view.models[name]))
    options = [Charge(name, target) for name in free for target in near[name]]
    for charge in gainful(options, lambda charge: weighed(charge)[0]):
        is_hemmed_in = max(barred[charge.model], barred[charge.target]) >= _MOST_BARRED
        if is_hemmed_in and charge.target != near[charge.model][0]:
            continue
        if check_charged(view, view.models[charge.model], view.models[charge.target]):
            continue
        if not (charge in decision.choices if view.may_measure else _has_a_way(view, charge)):
            barred.update((charge.model, charge.target))
            continue
        if (grip := weighed(charge)[1]) != held[charge.model].grip:
            yield Wield(charge.model, grip)
        yield charge


def _weigh(view: Battle, missions: Sequence[Mission], model: Model, target: Model) -> tuple[float, Grip]:
    """What a charge is worth, with the best grip for it."""
    if any(aim.spares(target) for aim in missions):
        return 0.0, model.grip
    armed = replace(model, grip=best_grip(view, model, target, charging=True))
    blows, value = strike_of(view, armed, target, charging=True), _charge_value(view, armed, target)
    return value + fsum([aim.charge(armed, target) + aim.attack(blows) for aim in missions]), armed.grip


def _seeming_reach(view: Battle, model: Model, target: Model) -> float:
    """How far its charge seems to go, by eye. Looking again at the same two gives the same guess."""
    (x, y), (tx, ty) = model.position, target.position
    luck = crc32(pack("<3i", view.round, round(100 * (x + y)), round(100 * (tx + ty))))
    error = doctrine().eye * (sum(luck.to_bytes(4)[:3]) / 255 - 1.5) * 2
    return charge_allowance(view, model) / (1 + doctrine().margin + error)


def _in_reach(view: Battle, side: Side) -> dict[str, list[str]]:
    """For each model the enemies that look near enough, nearest first. Of many, the far ones are left out
    unless they are down or of note."""
    found = {}
    for model in view.on_table(side):
        most = charge_allowance(view, model) / (1 - 3 * doctrine().eye) + view.charts.charge.across_obstacle
        aways = sorted([(gap(model.shape, e.shape), e.id, e) for e in view.enemies_near(model, most)])
        near = [e for away, _, e in aways if not e.hidden and _looks_near(view, model, e, away)]
        found[model.id] = [
            e.id for n, e in enumerate(near) if n < _NEAREST or (n < _NOTED and _is_of_note(e))
        ]
    return found


def _looks_near(view: Battle, model: Model, enemy: Model, away: float) -> bool:
    if view.may_measure:
        return not is_beyond(view, model, enemy, charge_allowance(view, model))
    return away <= _seeming_reach(view, model, enemy)


def _is_of_note(enemy: Model) -> bool:
    return bool(not enemy.steady or enemy.fighter.is_bearer or enemy.tokens or enemy.extra)


def _has_a_way(view: Battle, charge: Charge) -> bool:
    """It can see what is in the way and where there is room, though not how far that is."""
    table = after_declared(view)
    model, target = table.models[charge.model], table.models[charge.target]
    return approach(table, model, target, _seeming_reach(view, model, target)) is not None


def _charge_value(view: Battle, model: Model, target: Model) -> float:
    chargers = [view.models[name] for name, other in view.charges if other == target.id]
    helpers = len(over := held_by(view, target)) + len(chargers)
    if helpers and not target.standing:
        strikers = (*(friend for friend in over if not held_by(view, friend)), *chargers)
        lives = prod(1 - blows(view, friend, target) for friend in strikers)
        gain = blows(view, model, target, charging=True) * worth(target) + _nerve(
            view, model, target, helpers
        )
        return lives * gain - finishing(view, model)
    value = exchange(view, model, target, charging=True, helpers=helpers)
    if fears(view, model, target) and view.charts.fear.failed_charge == "stays":
        value *= leadership_chance(view, "fear", model, led_leadership(view, model))
    elif fears(view, model, target):
        fails = chance(view.charts.tests.leadership_dice, led_leadership(view, model) + 1)
        afraid = replace(model, flags=model.flags | {"afraid"})
        value += fails * (exchange(view, afraid, target, charging=True, helpers=helpers) - value)
    if value > 0:  # each friend already there may fell the target first
        value *= doctrine().ganging ** helpers
    if view.may_measure and is_shooter(view, model) and not helpers:
        value -= best_shot(view, model, target) * worth(target)
    if forgone := finishing(view, model):
        return value - forgone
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
        is_rescue = any(not friend.standing for friend in engaged_with(view, target))
        return nerve + habits.rescue * is_rescue / (1 + helpers)
    return nerve + habits.pounce * (not target.standing)
