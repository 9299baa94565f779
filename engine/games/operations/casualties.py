"""Losing models: who goes first, mortal wounds, and what follows when a unit or a transport is gone."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from math import dist

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.games.operations.ability_events import UnitParted
from engine.games.operations.actions import Allocate
from engine.games.operations.doings import happen
from engine.games.operations.editions.defences import ignoring
from engine.games.operations.editions.volleys import NO_ROLL
from engine.games.operations.events import ModelRemoved, MortalWounds, UnitDestroyed, WoundsLost
from engine.games.operations.measuring import ring_of
from engine.games.operations.moments import unit_destroyed
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import Point, within

Order = Generator[Decision, Action, tuple[str, ...]]
WHOLE_MODELS = ("morale", "wreck", "crash")
"""Causes that take models and not wounds, so that the wounded need not go first."""


class AllocateDecision(UnitsDecision, frozen=True, kw_only=True):
    """Order a unit's models for `count` losses from a `cause`. The one listed choice is a good order."""

    kind: Ask = Ask.ALLOCATE
    count: int
    cause: str

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Allocate):
            return self.out_of_turn()
        unit = state.units[self.units[0]]
        if sorted(action.models) != sorted(unit.models):
            return refuse("turn", "The order names each model of {unit} once.", unit=unit.name)
        hurt = [model for model in state.members(unit) if _is_hurt(model)]
        if hurt and self.cause not in WHOLE_MODELS and not _is_hurt(state.models[action.models[0]]):
            return refuse("wounding", "The wounded {model} takes the next wound.", model=hurt[0].name)
        return None


def _is_hurt(model: Model) -> bool:
    return model.wounds < model.profile.wounds


def good_order(state: Battle, unit: Unit) -> tuple[str, ...]:
    """The wounded, then the cheapest from the back, keeping the rest in coherency where it can."""
    models, coherency = state.members(unit), state.charts.spacing.coherency
    foes = (
        [ring_of(state, enemy).centre for enemy in state.enemies(unit) if enemy.models]
        if unit.on_table
        else []
    )
    here: Point = ring_of(state, unit).centre if foes else (0.0, 0.0)
    foe = min(foes, key=lambda foe: dist(foe, here), default=here)
    left = sorted(
        models,
        key=lambda m: (
            not _is_hurt(m),
            m.profile.wounds,
            m.points,
            m.profile.leadership,
            -dist(m.position, foe),
        ),
    )
    links = {
        a.id: {b.id for b in models if b is not a and within(a.shape, b.shape, coherency)} for a in models
    }
    order = []
    while left:
        alike = [m for m in left if (_is_hurt(m), m.points) == (_is_hurt(left[0]), left[0].points)]
        safe = (m for m in alike if all(len(links[other]) > 1 for other in links[m.id]))
        left.remove(model := next(safe, left[0]))
        order.append(model.id)
        for other in links[model.id]:
            links[other].discard(model.id)
    return tuple(order)


def ask_order(state: Battle, unit: Unit, count: int, cause: str) -> Order:
    """The owner's order of losses. It is not asked for where it cannot matter."""
    if len(unit.models) == 1 or (cause in WHOLE_MODELS and count >= len(unit.models)):
        return unit.models
    choices = (Allocate(good_order(state, unit)),)
    action = yield AllocateDecision(
        side=unit.side, player=unit.player, choices=choices, units=(unit.id,), count=count, cause=cause
    )
    assert isinstance(action, Allocate)
    return action.models


def next_victim(state: Battle, order: Sequence[str]) -> Model | None:
    alive = [model for model in map(state.models.__getitem__, order) if model.wounds]
    return next((model for model in alive if _is_hurt(model)), alive[0] if alive else None)


def wound(game: Operations, model: Model, damage: int, cause: str, by: str | None) -> None:
    """Damage beyond the model's wounds is lost."""
    if damage >= model.wounds:
        game.emit(ModelRemoved(model.id, cause, by))
    elif damage > 0:
        game.emit(WoundsLost(model.id, damage, model.wounds - damage))


def kept_of(game: Operations, model: Model, count: int, need: int) -> int:
    """How many of the wounds that it would lose it ignores."""
    return game.roll_each("ignore", count, need, model.side).total if count and need < NO_ROLL else 0


def bleed(game: Operations, unit: str, order: Sequence[str], count: int, cause: str, by: str | None) -> None:
    """Mortal wounds allow no save, and spill over from model to model."""
    state = game.state
    game.emit(MortalWounds(unit, count, cause))
    while count > 0 and (model := state.edition.next_victim(state, order)):
        taken = min(count, model.wounds)
        wound(game, model, taken - kept_of(game, model, taken, ignoring(state, model, cause)), cause, by)
        count -= taken


def mortal_wounds(game: Operations, unit: str, count: int, cause: str, by: str | None = None) -> Flow:
    order = yield from ask_order(game.state, game.state.units[unit], count, cause)
    bleed(game, unit, order, count, cause, by)
    yield from mourn(game, unit)


def lose_models(game: Operations, unit: str, count: int, cause: str) -> Flow:
    order = yield from ask_order(game.state, game.state.units[unit], count, cause)
    for model in order[:count]:
        game.emit(ModelRemoved(model, cause))
    yield from mourn(game, unit)


def mourn(game: Operations, id_: str) -> Flow:
    """See to a unit's dead: their last blast, characters that are left alone, and if no model is left its
    wreck and the rules. The caller checks for the end."""
    state = game.state
    guests = state.guests(state.units[id_])
    is_gone = all(state.models[model].home != id_ for model in state.units[id_].models)
    for guest in (guest for guest in guests if is_gone or not state.models[f"{guest.id}.1"].wounds):
        game.emit(UnitParted(guest.id))
        yield from mourn(game, guest.id)
    unit = state.units[id_]
    is_destroyed = not (unit.models or unit.where in ("destroyed", "left", "joined"))
    if is_destroyed:
        game.emit(UnitDestroyed(id_))
        unit_destroyed(game, id_)
    if unit.on_table:
        yield from state.edition.death_throes(game, unit)
    elif is_destroyed:  # it never came, so its passengers have nowhere to get out
        for riders in state.passengers(unit):
            yield from lose_models(game, riders.id, len(riders.models), "wreck")
    if is_destroyed and unit.on_table:
        yield from happen(game, unit, "destroyed", [m for m in state.models.values() if m.home == id_])
        if state.models[f"{id_}.1"].type.capacity:
            yield from state.edition.wreck(game, unit)
