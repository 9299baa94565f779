"""What it is worth to end a move on a spot: the shot to be had from it, less the fire that it draws."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist, fsum
from typing import NamedTuple

from engine.core.state import Side
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.goals import Goal
from engine.games.operations.bots.tactician.postings import to_beat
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
from engine.games.operations.objectives import models_at, models_near
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point, Shape, disc
from engine.geometry.sweep import cut

_A_STEP, _A_CHARGE = 6.0, 8.0
_UNSEEN = 0.15
"""The share of an enemy's fire that it fears out of sight, as the enemy may move."""
_ON_THE_MOVE = 0.55
"""What is left of heavy guns' fire after a move."""
_ALARMING = 0.2
"""At such a chance of falling, a unit whose fall would score looks for a better spot."""
_AN_INCH = 0.01
"""The share of its worth that a unit loses for each inch that it ends from its goal."""
_WORTH_A_MOVE = 5.0


class _Foe(NamedTuple):
    unit: Unit
    ring: Shape
    step: float
    is_free: bool


@once
def _foes(view: Battle, side: Side) -> list[_Foe]:
    """Passengers count if they can fire from their transport."""
    foes = (u for u in view.units.values() if u.side != side and u.models and is_present(view, u))
    return [
        _Foe(
            foe,
            ring_of(view, foe),
            0.0 if is_gunline(view, foe) else min(top_speed(view, foe), 2 * _A_STEP),
            not engaged_with(view, foe),
        )
        for foe in foes
        if not foe.transport or "open_topped" in view.units[foe.transport].keywords
    ]


class Stand:
    def __init__(self, view: Battle, unit: Unit) -> None:
        self._view, self._unit, self._ring = view, unit, ring_of(view, unit)
        self._foes = [foe for foe in _foes(view, unit.side) if foe.is_free]
        hulls = (u for u in view.on_table() if "vehicle" in u.keywords and u.id != unit.id)
        self._hulls = [(u.id, s) for u in hulls if not view.is_airborne(u) for s in shapes_of(view, u)]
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
        return best, fsum(harms)

    def is_alarming(self, spot: Point) -> bool:
        return chance_to_fall(self._view, self._unit, self._exchange(spot, shoots=False)[1]) > _ALARMING

    def value(self, spot: Point) -> float:
        view, unit, (shot, harm) = self._view, self._unit, self._exchange(spot)
        if spot != self._ring.centre and is_heavy(view, unit):
            shot *= _ON_THE_MOVE
        if view.round >= view.last_turn and not doctrine().shy * points_for(view, unit):
            return shot
        return shot - doctrine().shy * points_for(view, unit) * chance_to_fall(view, unit, harm) - doctrine().caution * harm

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


def better_stand(view: Battle, unit: Unit, goal: Goal) -> Goal:
    """A spot within its move that is worth more than where its goal would take it, or else that goal."""
    habits, stake = doctrine(), doctrine().shy * points_for(view, unit)
    if not (stake or habits.picks_spots) or goal.why in ("last_dash", "carry") or is_screened(view, unit):
        return goal
    if "advanced" in unit.flags:
        return goal
    (here := ring_of(view, unit).centre), (stride := pace(view, unit) - 0.1)
    end, stand = cut((here, goal.point), max(stride, 0.0))[-1] if goal.why != "stay" else here, Stand(view, unit)
    is_idle = habits.picks_spots and goal.why in ("stay", "post")
    if stride <= 0 or not (is_idle or (stake and stand.is_alarming(end))):
        return goal
    radius = view.models[unit.models[0]].base.width / 2
    held = [
        each
        for each in objectives_of(view, unit.side)
        if each.has(disc(*end, ring_of(view, unit).radius))
        and models_near(view, each)[unit.side] - len(models_at(view, unit, each))
        <= 2 * to_beat(view, each, unit.side) + 2 * (len(unit.models) > 1)
    ]

    def value(spot: Point) -> float:
        lost = habits.a_point * sum(not each.has(disc(*spot, radius)) for each in held if spot != end)
        astray = _AN_INCH * worth(view, unit) * dist(spot, goal.point) * (1 if goal.why != "stay" else 0.3)
        return stand.value(spot) - lost - astray

    hidden = (spot for spot in stand.hiding_places() if dist(spot, here) <= stride)
    spots = [*round_about(here, stride), *round_about(here, stride / 2, 4), *hidden]
    roads, least = Roads(view, unit), value(end) + _WORTH_A_MOVE
    if goal.why == "charge":
        least += prey.gain if (prey := prey_of(view, unit)) else 0.0
    values = {spot: value(spot) for spot in (here, *filter(roads.leads_to, spots))}
    if values[best := max(values, key=values.__getitem__)] <= least:
        return goal
    return Goal("stay" if best == here else "post", best)
