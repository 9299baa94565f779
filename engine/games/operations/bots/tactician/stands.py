"""What it is worth to end a move on a spot: the shot to be had from it, less the fire that it draws."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist, fsum
from typing import NamedTuple

from engine.core.state import Side
from engine.core.terrain import parts
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.goals import Goal, keeps_objective
from engine.games.operations.bots.tactician.postings import postings
from engine.games.operations.bots.tactician.roads import Roads, round_about
from engine.games.operations.bots.tactician.targets import is_gunline, is_present, pace, prey_of, top_speed
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.wishes import bounty, objectives_of, points_for
from engine.games.operations.bots.tactician.worth import (
    chance_to_fall,
    firepower,
    is_heavy,
    is_screened,
    prowess,
    worth,
)
from engine.games.operations.measuring import engaged_with, has_plain_line, ring_of, shapes_of
from engine.games.operations.objectives import Objective
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point, Shape, disc
from engine.geometry.sweep import cut

_A_MOVE, _A_CHARGE = 12.0, 8.0
_UNSEEN = 0.15
"""The share of an enemy's fire that it fears out of sight, as the enemy may move."""
_IN_COVER = 0.7
"""What is left of the fire at troops in cover."""
_ON_THE_MOVE = 0.55
"""What is left of heavy guns' fire after a move."""
_ALARMING = 0.2
"""At such a chance of falling, a unit whose fall would score looks for a better spot."""
_AN_INCH, _AN_IDLE_INCH = 0.01, 0.003
"""The share of its worth that a unit loses for each inch that it ends from its goal."""
_WORTH_A_MOVE, _SPARE = 5.0, 0.1


class _Foe(NamedTuple):
    unit: Unit
    ring: Shape
    step: float


@once
def _foes(view: Battle, side: Side) -> list[_Foe]:
    """Those that are free to fire, from a transport too, each with how much nearer it may come."""
    present = (u for u in view.units.values() if u.side != side and u.models and is_present(view, u))
    foes = (foe for foe in present if not engaged_with(view, foe))
    return [
        _Foe(
            foe,
            ring_of(view, foe),
            0.0 if is_gunline(view, foe) else min(top_speed(view, foe), _A_MOVE),
        )
        for foe in foes
        if not foe.transport or "open_topped" in view.units[foe.transport].keywords
    ]


class Stand:
    def __init__(self, view: Battle, unit: Unit) -> None:
        self._view, self._unit, self._ring = view, unit, ring_of(view, unit)
        self._foes = _foes(view, unit.side)
        hulls = (u for u in view.on_table() if "vehicle" in u.keywords and u.id != unit.id)
        self._hulls = [(u.id, s) for u in hulls if not view.is_airborne(u) for s in shapes_of(view, u)]
        self._covers = parts(view.board.covering)
        self._blockers: dict[str, list[Shape]] = {}

    def _sees(self, foe: _Foe, spot: Point) -> bool:
        view, hull = self._view, foe.unit.transport or foe.unit.id
        if view.is_airborne(self._unit) or view.is_airborne(foe.unit):
            return True
        if hull not in self._blockers:
            self._blockers[hull] = [*view.board.blockers, *(s for id_, s in self._hulls if id_ != hull)]
        return has_plain_line(view, foe.ring, disc(*spot, self._ring.radius), self._blockers[hull])

    def _exchange(self, spot: Point, *, shoots: bool = True) -> tuple[float, float]:
        """Its best shot, and all that the enemy could do to it."""
        view, unit, best, harms = self._view, self._unit, 0.0, []
        shooters = [unit, *(view.passengers(unit) if "open_topped" in unit.keywords else ())] * shoots
        for foe in self._foes:
            away = foe.ring.distance(*spot) - self._ring.radius / 2
            harm = firepower(view, foe.unit, unit, away - foe.step)
            if harm and foe.step:  # it may have better things to do than to come nearer
                harm = (harm + firepower(view, foe.unit, unit, away)) / 2
            is_a_target = not (foe.unit.transport or is_screened(view, foe.unit))
            shot = fsum([firepower(view, own, foe.unit, away) for own in shooters]) if is_a_target else 0.0
            if shot:
                shot *= bounty(view, foe.unit)
            if (harm or shot > best) and not self._sees(foe, spot):
                harm, shot = _UNSEEN * harm, 0.0
            if foe.step and away < foe.step + _A_CHARGE and not view.is_airborne(unit):
                harm += prowess(view, foe.unit, unit) / 2
            best = max(best, shot)
            harms.append(harm)
        is_covered = "infantry" in unit.keywords and any(each.distance(*spot) < 0 for each in self._covers)
        return best, fsum(harms) * (_IN_COVER if is_covered else 1.0)

    def risk(self, spot: Point) -> float:
        """The chance that it falls there."""
        return chance_to_fall(self._view, self._unit, self._exchange(spot, shoots=False)[1])

    def value(self, spot: Point) -> float:
        view, unit, (shot, harm) = self._view, self._unit, self._exchange(spot)
        if spot != self._ring.centre and is_heavy(view, unit):
            shot *= _ON_THE_MOVE
        stake = doctrine().shy * points_for(view, unit)
        caution = doctrine().caution * (view.round < view.last_turn)
        return shot - stake * chance_to_fall(view, unit, harm) - caution * harm

    def hiding_places(self) -> Iterator[Point]:
        """In or behind whatever blocks sight, as seen from the middle of the enemy."""
        if not self._foes:
            return
        board, rings = self._view.board, [foe.ring for foe in self._foes]
        x, y = fsum(ring.x for ring in rings) / len(rings), fsum(ring.y for ring in rings) / len(rings)
        for shape in (*board.blockers, *board.screens, *(shape for _, shape in self._hulls)):
            yield shape.centre
            scale = (shape.reach + self._ring.radius) / max(dist(shape.centre, (x, y)), 1.0)
            yield shape.x + (shape.x - x) * scale, shape.y + (shape.y - y) * scale


def at_risk(view: Battle, unit: Unit) -> float:
    """The points that its fall would cost, times the chance of that where it stands."""
    if not (points := points_for(view, unit)) or is_screened(view, unit) or not unit.on_table:
        return 0.0
    return points * Stand(view, unit).risk(ring_of(view, unit).centre)


def _held(view: Battle, unit: Unit, end: Point) -> list[Objective]:
    """The objectives at which it is counted on, and would count there."""
    post, there = postings(view, unit.side).get(unit.id), disc(*end, ring_of(view, unit).radius)
    near = (each for each in objectives_of(view, unit.side) if each.has(there))
    return [each for each in near if (post and post.objective is each) or keeps_objective(view, unit)]


def better_stand(view: Battle, unit: Unit, goal: Goal) -> Goal:
    """A spot within its move that is worth more than where its goal would take it, or else that goal."""
    habits, here, stride = doctrine(), ring_of(view, unit).centre, pace(view, unit) - _SPARE
    is_idle = habits.picks_spots and goal.why in ("stay", "post")
    if not (is_idle or (habits.shy and points_for(view, unit))) or is_screened(view, unit):
        return goal
    if stride <= 0 or "advanced" in unit.flags or goal.why in ("last_dash", "carry"):
        return goal
    stand, end = Stand(view, unit), here if goal.why == "stay" else cut((here, goal.point), stride)[-1]
    if not (is_idle or stand.risk(end) > _ALARMING):
        return goal
    held, radius = (
        _held(view, unit, end),
        view.models[unit.models[0]].base.width / 2 * (len(unit.models) == 1),
    )
    if goal.why == "objective" and not held:
        return goal  # each turn on the way costs a point
    an_inch = (_AN_IDLE_INCH if goal.why == "stay" else _AN_INCH) * worth(view, unit)

    def value(spot: Point) -> float:
        lost = habits.a_point * sum(not each.has(disc(*spot, radius)) for each in held if spot != end)
        return stand.value(spot) - lost - an_inch * dist(spot, goal.point)

    hidden = (spot for spot in stand.hiding_places() if dist(spot, here) <= stride)
    spots = [*round_about(here, stride), *round_about(here, stride / 2, 4), *hidden]
    values = {spot: value(spot) for spot in (here, *filter(Roads(view, unit).leads_to, spots))}
    charge = prey.gain if goal.why == "charge" and (prey := prey_of(view, unit)) else 0.0
    if values[best := max(values, key=values.__getitem__)] <= value(end) + charge + _WORTH_A_MOVE:
        return goal
    return Goal("stay" if best == here else "post", best)
