"""What else a side might do in the last turn, when only the score counts. The likeliest comes first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import dist

from engine.bots.look_ahead import Plan
from engine.core.decisions import Action, Decision, Done
from engine.core.dice import mean
from engine.core.state import opponent
from engine.games.operations.actions import Advance, DeclareCharge, Fire, MoveUnit
from engine.games.operations.bots.tactician.goals import keeps_objective
from engine.games.operations.bots.tactician.points import breaking_through
from engine.games.operations.bots.tactician.targets import pace
from engine.games.operations.bots.tactician.wishes import (
    is_for,
    is_prized,
    last_dashes,
    objectives_of,
    way_in,
)
from engine.games.operations.bots.tactician.worth import charge_chance, firepower, worth
from engine.games.operations.footprints import footprint_of
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.measuring import engaged_with, ring_of, unit_gap
from engine.games.operations.objectives import Objective, models_at, models_near
from engine.games.operations.phases.moves import MoveDecision, check_mover, manoeuvre_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point
from engine.text.language import later

_A_DENT = 0.15
"""The least share of a target that is worth shooting off for the score's sake."""
_A_CHANCE = 0.15
_ABOUT = 6.0
"""A charge that ends so near to a place that scores may change who has it."""


def other_moves(view: Battle, decision: MoveDecision, own: Action) -> Iterator[Plan]:
    """For the unit that the tactician would move or, once it is done, for those that it leaves standing."""
    named = getattr(own, "unit", None)
    for unit in (view.units[id_] for id_ in ((named,) if named else decision.units)):
        if check_mover(view, unit) or view.is_airborne(unit):
            continue
        ends = [stride.path[-1] for stride in own.strides] if isinstance(own, MoveUnit) else []
        yield from _errands(view, unit, ends, may_advance=not decision.check(view, Advance(unit.id)))
        if named and isinstance(own, MoveUnit | Advance) and not engaged_with(view, unit):
            stay = MoveUnit(unit.id, ())
            if keeps_objective(view, unit) and not decision.check(view, stay):
                yield Plan(stay, later("the unit is needed on its objective"))


def _errands(view: Battle, unit: Unit, ends: list[Point], *, may_advance: bool) -> Iterator[Plan]:
    here, dashes = ring_of(view, unit).centre, last_dashes(view, unit.side)
    places = [each for each in (*objectives_of(view, unit.side), *dashes) if is_for(view, unit, each.aim.who)]
    for place in sorted(places, key=lambda each: dist(way_in(each, here), here)):
        base = view.models[unit.models[0]]
        if len(models_at(view, unit, place)) == len(unit.models) or any(
            place.has(base.base_at(e)) for e in ends
        ):
            continue
        gap = place.ground.overhang if place.aim.wholly else place.ground.gap
        short = min(map(gap, footprint_of(view, unit).shapes)) - place.aim.within - pace(view, unit)
        if short > may_advance * (mean(view.charts.movement.advance) + 1) or not _is_wanted(
            view, unit, place
        ):
            continue
        aim = later("it goes for objective {number}", number=place.number)
        if any(place is each for each in dashes):
            aim = later("it goes where ending the game scores")
        march = partial(_march, unit.id, way_in(place, here))
        if short > -1 and may_advance:
            yield Plan(Advance(unit.id), aim, march)
        elif move := march(view):
            yield Plan(move, aim)


def _is_wanted(view: Battle, unit: Unit, place: Objective) -> bool:
    """Not where its side is safe without it."""
    if place.aim.purpose != "hold":
        return sum(bool(models_at(view, each, place)) for each in view.on_table(unit.side)) < 2
    near = models_near(view, place)
    return near[unit.side] - len(models_at(view, unit, place)) <= 2 * near[opponent(unit.side)] + 1


def _march(id_: str, goal: Point, state: Battle) -> MoveUnit | None:
    return Marcher(state, manoeuvre_of(state, state.units[id_]), roughly=True).toward(goal)


def _counts(view: Battle, foe: Unit) -> bool:
    """Whether its end could change the score."""
    places = objectives_of(view, foe.side)
    return (
        view.first_lost is None
        or is_prized(view, foe)
        or any(each.ground.gap(ring_of(view, foe)) < each.aim.within + _ABOUT for each in places)
        or any(unit.id == foe.id for unit in breaking_through(view, foe.side))
    )


def other_shots(view: Battle, decision: Decision, own: Fire) -> Iterator[Plan]:
    unit, shares = view.units[own.unit], {}
    for shot in decision.candidates:
        if isinstance(shot, Fire) and shot.unit == unit.id and not shot.weapon and shot.target != own.target:
            foe = view.units[shot.target]
            shares[shot] = firepower(view, unit, foe, unit_gap(view, unit, foe)) / worth(view, foe)
    for shot in sorted(shares, key=lambda shot: -shares[shot]):
        if shares[shot] > _A_DENT and _counts(view, view.units[shot.target]) and shot in decision.choices:
            yield Plan(shot, later("that target matters most to the score"))


def other_charges(view: Battle, decision: Decision) -> Iterator[Plan]:
    yield Plan(Done(), later("the charges that are left would cost more than they gain"))
    chances = {}
    for charge in (each for each in decision.choices if isinstance(each, DeclareCharge)):
        unit, foe = view.units[charge.unit], view.units[charge.targets[0]]
        is_a_way_in = any(goal.ground.gap(ring_of(view, foe)) <= 0 for goal in last_dashes(view, unit.side))
        if is_a_way_in or _counts(view, foe):
            chances[charge] = charge_chance(view, unit, foe, unit_gap(view, unit, foe))
    for charge in sorted(chances, key=lambda charge: -chances[charge]):
        if chances[charge] > _A_CHANCE:
            yield Plan(charge, later("that target matters most to the score"))
