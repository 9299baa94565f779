"""Who sets out, and when, for a place that scores as the game ends."""

from __future__ import annotations

from math import ceil, dist

from engine.core.dice import mean
from engine.core.state import Side
from engine.core.terrain import parts
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.postings import (
    can_move,
    free_units,
    is_kept_back,
    postings,
    speed_of,
)
from engine.games.operations.bots.tactician.targets import is_gunline
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.wishes import is_for, last_dashes, way_in
from engine.games.operations.bots.tactician.worth import worth
from engine.games.operations.ground import Ground
from engine.games.operations.measuring import engaged_with, ring_of
from engine.games.operations.objectives import Objective
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point
from engine.geometry.sweep import cut, in_the_way

_ASIDE = (0.0, -4.0, 4.0, -8.0, 8.0, -12.0, 12.0, -16.0, 16.0)
_LAST_LEG, _BARRED = 18.0, 15.0
"""A wall on the last so many inches to a spot counts as so many more."""
_ROOM, _SHYNESS = 15.0, 0.8
"""It goes so much farther for each inch that it keeps from the enemy, up to that much room."""
_INSIDE = 3.0
"""About how far short of its spot it already counts."""
_GUNS_RUN = 2
"""Long guns set out only with so few turns left."""
_A_TURN = 200.0
"""Of two runners, the cheaper goes, unless the other is a turn quicker for each so many points."""


def quiet_spot(view: Battle, unit: Unit, goal: Objective, shyness: float = _SHYNESS) -> Point:
    """Near, away from the enemy, and with an open road to it: a hull must not end up before a ruin."""
    here, map_ = ring_of(view, unit).centre, view.map
    lane, ahead = map_.lane(here), map_.ahead(unit.side, here)
    foes, (width, depth) = [ring_of(view, foe) for foe in view.enemies(unit)], view.board.size
    starts = (map_.point(unit.side, lane + aside, ahead) for aside in _ASIDE)
    spots = (way_in(goal, (min(max(x, 3), width - 3), min(max(y, 3), depth - 3))) for x, y in starts)
    ground, half = Ground(view, unit), view.models[unit.models[0]].base.width / 2
    walls = [] if ground.flies else parts(ground.walls)

    def cost(at: Point) -> float:
        room = min([_ROOM, *(foe.distance(*at) for foe in foes)])
        last_leg = cut((at, here), _LAST_LEG)[-1]
        return dist(at, here) - shyness * room + _BARRED * bool(in_the_way(walls, last_leg, at, half))

    return min(spots, key=cost)


@once
def runners(view: Battle, side: Side) -> dict[str, Objective]:
    """The spare units that must be on their way by now. One that came early would only be shot."""
    turns, posts, offers = view.last_turn - view.round + 1, postings(view, side), []
    for goal in last_dashes(view, side) if doctrine().runners and view.round > 1 else ():
        for unit in free_units(view, side):
            is_spare = unit.id not in posts or posts[unit.id].assault
            if (
                not is_spare
                or is_kept_back(view, unit)
                or engaged_with(view, unit)
                or not is_for(view, unit, goal.aim.who)
            ):
                continue
            if turns > _GUNS_RUN and is_gunline(view, unit):
                continue
            away = dist(ring_of(view, unit).centre, way_in(goal, ring_of(view, unit).centre)) - _INSIDE
            need = max(away, 0.0) / (speed_of(view, unit) + mean(view.charts.movement.advance) - 1)
            if (late := ceil(need) + (need > 0 and not can_move(view, unit))) <= turns:
                offers.append((need + worth(view, unit) / _A_TURN, late, unit, goal))
    best = sorted(offers, key=lambda offer: offer[0])[: doctrine().runners]
    return {unit.id: goal for _, late, unit, goal in best if late >= turns}
