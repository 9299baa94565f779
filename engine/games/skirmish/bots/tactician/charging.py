"""Whom to charge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, repeat
from math import dist, inf, prod
from random import Random
from struct import pack
from zlib import crc32

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.dice import chance
from engine.core.state import Side
from engine.games.skirmish.actions import Charge, Wield
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.haste import is_hasty
from engine.games.skirmish.bots.tactician.leanings import fancy
from engine.games.skirmish.bots.tactician.missions import minding, missions_of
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
from engine.games.skirmish.phases.charges import after_declared, charge_route, check_charged, check_charger
from engine.games.skirmish.psychology import fears, led_leadership
from engine.games.skirmish.rolls import leadership_chance
from engine.games.skirmish.routes import approach, charge_allowance, is_beyond
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import gap

_NEAREST, _NOTED = 6, 12
"""How many of the nearest enemies a model weighs, and among how many it looks for one of note."""
_NEARLY = 2.0
"""A charge that cannot reach an enemy so far inside its range is plainly barred."""


def charges(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Model by model, the front rank first, which makes room for the rest."""
    held, table = view.models, _table_of(view, decision.side)
    view, barred = replace(view, models=table.view.models, decisions=0), dict[str, float]()
    for model in _in_turn(view, decision.side):
        if check_charger(view, model) or not (targets := _in_reach(view, model, barred)):
            continue
        seen = (
            target
            for target in gainful(targets, partial(table.weigh, view, model))
            if not check_charged(view, model, target)
        )
        for tries, target in enumerate(seen):
            if tries >= doctrine().tries and target is not targets[0]:
                continue
            charge = Charge(model.id, target.id)
            if charge in decision.choices if view.may_measure else _has_a_way(view, model, target):
                if (grip := best_grip(view, model, target, charging=True)) != held[model.id].grip:
                    yield Wield(model.id, grip)
                yield charge
            elif is_hasty(view):
                barred[target.id] = _to_spare(view, model, target)


class _Table:
    """The table before any charge was declared. What is worked out about it lasts the phase."""

    def __init__(self, view: Battle, side: Side) -> None:
        self.view, self._side = view, side
        self._weighed: dict[tuple[str, ...], float] = {}

    @cached_property
    def _missions(self) -> list[Mission]:
        return minding(missions_of(self.view, self._side), "spares", "charge", "attack")

    def weigh(self, view: Battle, model: Model, target: Model) -> float:
        """Of the charges that have been declared since, only those on the target count."""
        key = model.id, target.id, *[name for name, other in view.charges if other == target.id]
        if key not in self._weighed:
            for aim in self._missions:
                aim.view = view
            self._weighed[key] = _weigh(view, self._missions, model, target)
        return self._weighed[key]


def _table_of(view: Battle, side: Side) -> _Table:
    # The choice must not depend on the grips held now, or taking up a weapon could change it back and forth.
    armed = (model for model in view.on_table(side) if model.grip != model.kit.grips[0])
    usual = {model.id: replace(model, grip=model.kit.grips[0]) for model in armed}
    opening = replace(view, models=view.models | usual, charges=(), decisions=0, dice_used=0)
    return view.keep(("charges", side), (opening, doctrine()), partial(_Table, opening, side))


def _to_spare(view: Battle, model: Model, target: Model) -> float:
    return charge_allowance(view, model) - gap(model.shape, target.shape)


def _in_turn(view: Battle, side: Side) -> list[Model]:
    """Those before the last to declare are likely to have no charge, so they come last or not at all."""

    def by_distance() -> list[str]:
        enemies = [enemy.position for enemy in view.on_table() if enemy.side != side]
        aways = {m.id: min(map(dist, enemies, repeat(m.position)), default=inf) for m in view.on_table(side)}
        return sorted(aways, key=aways.__getitem__)

    order = view.remember(("front to rear", side), by_distance)
    last = view.charges[-1][0] if view.charges else None
    reached = order.index(last) if last in order else 0
    return [view.models[name] for name in order[reached:] + ([] if is_hasty(view) else order[:reached])]


def _weigh(view: Battle, missions: Sequence[Mission], model: Model, target: Model) -> float:
    blows, value = strike_of(view, model, target, charging=True), _charge_value(view, model, target)
    if doctrine().whim:
        value += doctrine().whim * fancy(model.id, target.id)
    for aim in missions:
        if aim.spares(target):
            return 0.0
        value += aim.charge(model, target) + aim.attack(blows)
    return value


def _seeming_reach(view: Battle, model: Model, target: Model) -> float:
    """How far its charge seems to go, by eye. Looking again at the same two gives the same guess."""
    (x, y), (tx, ty) = model.position, target.position
    luck = crc32(pack("<3i", view.round, round(100 * (x + y)), round(100 * (tx + ty))), doctrine().mood)
    error = doctrine().eye * (sum(luck.to_bytes(4)[:3]) / 255 - 1.5) * 2
    return charge_allowance(view, model) / (1 + doctrine().margin + error)


def _in_reach(view: Battle, model: Model, barred: Mapping[str, float]) -> list[Model]:
    """The enemies that look near enough, nearest first. Of many, the far ones are left out unless they are
    down or of note. So is one that was `barred` to a friend with more inches to spare."""
    most = charge_allowance(view, model) / (1 - 3 * doctrine().eye) + view.charts.charge.across_obstacle
    aways = sorted([(gap(model.shape, e.shape), e.id, e) for e in view.enemies_near(model, most)])
    far, part = charge_allowance(view, model), 2 if is_hasty(view) else 1
    near = (
        enemy
        for away, name, enemy in aways
        if not enemy.hidden and far - away > barred.get(name, -inf) and _looks_near(view, model, enemy, away)
    )
    return [
        e
        for place, e in enumerate(islice(near, _NOTED // part))
        if place < _NEAREST // part or _is_of_note(e)
    ]


def _looks_near(view: Battle, model: Model, enemy: Model, away: float) -> bool:
    if view.may_measure:
        return not is_beyond(view, model, enemy, charge_allowance(view, model))
    return away <= _seeming_reach(view, model, enemy)


def _is_of_note(enemy: Model) -> bool:
    return bool(not enemy.steady or enemy.fighter.is_bearer or enemy.tokens or enemy.extra)


def _has_a_way(view: Battle, model: Model, target: Model) -> bool:
    """It can see what is in the way and where there is room, though not how far that is."""
    seeming = _seeming_reach(view, model, target)
    if way := charge_route(view, model, target):  # the rules will ask for this one too
        return way.route.cost <= seeming
    if seeming <= (far := charge_allowance(view, model)) or gap(model.shape, target.shape) < far - _NEARLY:
        return False
    table = after_declared(view)
    return approach(table, table.models[model.id], table.models[target.id], seeming) is not None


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
