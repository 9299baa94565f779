"""Where reserves come on."""

from __future__ import annotations

from math import dist, fsum
from random import Random

from engine.core.decisions import Action
from engine.core.terrain import parts
from engine.games.operations.actions import PlaceUnit
from engine.games.operations.bots.tactician.points import open_goal
from engine.games.operations.bots.tactician.roads import round_about
from engine.games.operations.bots.tactician.wishes import objectives_of, way_in
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import bases_after
from engine.games.operations.measuring import ring_of
from engine.games.operations.objectives import Objective, holder
from engine.games.operations.phases.asking import LandingDecision
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point

_LANES = 12
_OUT, _STRAYS = (5.0, 9.0, 13.0, 17.0), (4.5, 9.0)
"""How far from its goal it looks for room, and two likely lengths of a scatter."""
_A_MISHAP = 30.0
"""It lands so many inches farther off to spare itself a sure mishap."""


def placed(lander: Lander, wish: Point) -> PlaceUnit | None:
    placing = lander.near(wish)
    placing = placing if lander.is_whole(placing) else lander.anywhere(wish)
    return placing if lander.is_whole(placing) else None


def _far_from(view: Battle, goal: Objective, enemies: list[Point]) -> Point:
    width, depth = view.board.size
    spots = (way_in(goal, (width * n / _LANES, depth * n / _LANES)) for n in range(1, _LANES))
    return max(spots, key=lambda spot: min((dist(spot, foe) for foe in enemies), default=0.0))


def _with_room(view: Battle, unit: Unit, wish: Point) -> Point:
    """A spot near the wish from which it could stray without coming down on something or off the table."""
    (width, depth), half = (
        view.board.size,
        view.models[unit.models[0]].shape.reach * (len(unit.models) ** 0.5 + 0.5),
    )
    others = (ring_of(view, other) for other in view.on_table() if other.models and other.id != unit.id)
    solids = [*others, *parts(view.board.impassable), *parts(view.board.obstacles)]

    def risk(spot: Point) -> float:
        near = [each for each in solids if each.distance(*spot) < half + max(_STRAYS)]
        strays = [each for out in (0.0, *_STRAYS) for each in round_about(spot, out)]
        return sum(
            not (half < x < width - half and half < y < depth - half)
            or any(each.distance(x, y) < half for each in near)
            for x, y in strays
        ) / len(strays)

    best, least = wish, _A_MISHAP * risk(wish)
    for out in _OUT:
        for spot in round_about(wish, out) if out < least else ():
            if (cost := out + _A_MISHAP * risk(spot)) < least:
                best, least = spot, cost
    return best


def arrive(view: Battle, decision: LandingDecision, rng: Random) -> Action:
    """As near as it safely may to an objective that its side does not hold, the least guarded first."""
    unit, lander = view.units[decision.landing.unit], Lander(view, decision.landing)
    enemies = [ring_of(view, enemy).centre for enemy in view.enemies(unit)]

    def guard(objective: Objective) -> tuple[bool, float]:
        return holder(view, objective) == decision.side, fsum(
            1 / (3 + dist(objective.point, foe)) for foe in enemies
        )

    def safely(wish: Point) -> Point:
        strays = decision.landing.kind == "deep_strike" and view.edition.deep_strike
        return _with_room(view, unit, wish) if strays else wish

    if goal := open_goal(view, unit):
        placing = placed(lander, safely(_far_from(view, goal, enemies)))
        if placing and any(map(goal.has, bases_after(view, unit, placing.strides))):
            return placing
    if not (objectives := objectives_of(view, decision.side)):
        return decision.choices[0]
    return placed(lander, safely(min(objectives, key=guard).point)) or decision.choices[0]
