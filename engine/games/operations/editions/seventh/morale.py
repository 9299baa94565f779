"""Leadership tests, falling back and regrouping."""

from __future__ import annotations

from collections.abc import Generator
from math import cos, radians, sin

from engine.core.decisions import Action, Decision
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.games.operations.abilities.permissions import Permission
from engine.games.operations.casualties import mourn
from engine.games.operations.doings import after_failing
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.evading import (
    GONE_TO_GROUND,
    can_go_to_ground,
    get_up,
    go_to_ground,
    has,
)
from engine.games.operations.editions.seventh.vehicles import is_reeling, is_vehicle, locked_with
from engine.games.operations.events import ModelRemoved
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Manoeuvre, move
from engine.games.operations.maps import HEADINGS
from engine.games.operations.measuring import shapes_of
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import REROLL, Battle, Operations
from engine.games.operations.talents import leadership_of, unit_bonus, unit_may, unit_reroll
from engine.games.operations.units import Unit
from engine.geometry.shapes import EPS, at_most

_SWERVES = (0, 45, -45, 80, -80)
"""Degrees off the straight way home that a unit tries, until one is open."""


_SURE: dict[str, Permission] = {
    "morale": "pass_morale",
    "pinning": "pass_pinning",
    "regroup": "pass_regroup",
    "fear": "pass_fear",
}


def passes(game: Operations, unit: Unit, purpose: str, less: int = 0) -> bool:
    """A Leadership test. The lowest roll always passes."""
    state, dice = game.state, charts_of(game.state).morale.dice
    if unit_may(state, unit, _SURE[purpose]):
        return True
    is_morale = purpose in ("morale", "pinning")
    if is_morale and unit_may(state, unit, "ignore_odds"):
        need, bonus = max(leadership_of(state, unit), *(m.profile.leadership for m in state.members(unit))), 0
    else:
        need, bonus = leadership_of(state, unit) - less, is_morale * unit_bonus(state, unit, "morale")
    need = max(need - bonus, parse_dice(dice).number)
    if game.roll(purpose, dice, unit.side, unit.models[0], need=need, under=True).passed:
        return True
    again = is_morale and unit_reroll(state, unit, "morale") in ("failed", "any")
    return again and bool(
        game.roll(purpose + REROLL, dice, unit.side, unit.models[0], need=need, under=True).passed
    )


def holds(game: Operations, unit: Unit, purpose: str, less: int = 0) -> Generator[Decision, Action, bool]:
    """A test of morale or pinning, and what abilities make of a failed one. They may destroy the unit, which
    then has nothing more to fear."""
    if passes(game, unit, purpose, less):
        return True
    result, unit = (yield from after_failing(game, unit)), game.state.units[unit.id]
    return (
        result == "steadied" or not unit.models or (result == "retests" and passes(game, unit, purpose, less))
    )


def test_pinning(game: Operations, unit: Unit) -> Flow:
    state = game.state
    can_be = unit.models and can_go_to_ground(state, unit) and not (unit.broken or locked_with(state, unit))
    if can_be and not has(unit, GONE_TO_GROUND) and not (yield from holds(game, unit, "pinning")):
        go_to_ground(game, state.units[unit.id])


def rout(game: Operations, event: e.UnitRouted) -> Flow:
    game.emit(event)
    for model in game.state.units[event.unit].models:
        game.emit(ModelRemoved(model, "swept" if event.how == "swept" else "morale"))
    yield from mourn(game, event.unit)


def _way_home(state: Battle, unit: Unit) -> float:
    """From its own edge to its nearest model."""
    edge = state.map.own_edge(unit.side)
    return min(state.map.gap_to_edge(edge, base) for base in shapes_of(state, unit))


def fall_back(game: Operations, unit: Unit) -> Flow:
    """Toward its own edge. A unit that cannot get clear of its foes stands and fights on."""
    state = game.state
    get_up(game, unit := state.units[unit.id])
    inches = game.roll("fall_back", charts_of(state).morale.fall_back, unit.side, unit.models[0]).total
    if at_most(_way_home(state, unit), inches):
        yield from rout(game, e.UnitRouted(unit.id, "off_the_table"))
        return
    marcher = Marcher(state, Manoeuvre(unit.id, "flee", inches))
    (x, y), (east, north) = marcher.centre, HEADINGS[state.map.own_edge(unit.side)]
    ways = ((cos(a), sin(a)) for a in map(radians, _SWERVES))
    goals = (
        (x + inches * (east * on + abs(north) * off), y + inches * (north * on + abs(east) * off))
        for on, off in ways
    )
    flight = next(filter(None, map(marcher.toward, goals)), None)
    if not unit.broken and (flight or not locked_with(state, unit)):
        game.emit(e.UnitBroke(unit.id))
    if flight:
        move(game, marcher.manoeuvre, flight.strides)


def _is_shocked(state: Battle, unit: Unit) -> bool:
    lost, share = unit.lost_lately, charts_of(state).morale.losses
    if not lost or unit.tested or lost < share * (lost + len(unit.models)) - EPS:
        return False
    return not (is_vehicle(state, unit) or locked_with(state, unit))


def test_nerve(game: Operations) -> Flow:
    """Each unit that has lost enough under this card tests once. One that is falling back runs on."""
    state = game.state
    for id_ in [unit.id for unit in state.on_table() if _is_shocked(state, unit)]:
        game.emit(e.NerveTested(id_))
        if (unit := state.units[id_]).broken or not (yield from holds(game, unit, "morale")):
            yield from fall_back(game, unit)
    check_wiped_out(game)


def cease_fire(game: Operations) -> Flow:
    """The acting crews have sat out their shooting, and recover. Then those that were shot at test."""
    state = game.state
    for model in (model for unit in state.units_of(state.acting) for model in state.members(unit)):
        if is_reeling(model):
            game.emit(e.CrewRecovered(model.id))
    yield from test_nerve(game)


def regroup(game: Operations) -> Flow:
    for unit in game.state.units_of(game.state.acting):
        if unit.broken and unit.on_table:
            if passes(game, unit, "regroup"):
                game.emit(e.UnitRegrouped(unit.id))
            else:
                yield from fall_back(game, unit)
    check_wiped_out(game)


def turn_at_bay(game: Operations) -> Flow:
    """A unit that is charged while it falls back regroups, or is swept away."""
    for unit in game.state.on_table():
        if locked_with(game.state, unit):
            get_up(game, unit)
        if unit.broken and locked_with(game.state, unit):
            if passes(game, unit, "regroup"):
                game.emit(e.UnitRegrouped(unit.id))
            else:
                yield from rout(game, e.UnitRouted(unit.id, "swept"))
    check_wiped_out(game)
