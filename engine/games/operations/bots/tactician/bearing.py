"""How a doctrine bends a unit's way: to its own ground, to the army's line, or away from the enemy."""

from __future__ import annotations

from math import dist, inf
from statistics import median

from engine.core.state import Side, opponent
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.targets import pace, top_speed
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.worth import usual_range
from engine.games.operations.measuring import engaged_with, ring_of, unit_gap
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point

_SPARE = 3.0
"""So much of its range is kept in hand, for the models at the back."""
_STRAGGLERS = 5
"""The line does not wait for one unit in so many, which may be stuck."""
_AT_BAY = 6.0
"""It halts this far short of the enemy's middle."""


def ground_ends(view: Battle, side: Side, point: Point) -> float:
    """How far ahead it will go, in the lane of a point."""
    if view.round > min(doctrine().waits_until, view.last_turn - 1) or not doctrine().waits_until:
        return inf
    return view.map.span(side, view.map.lane(point))[1] + doctrine().ground


def is_own_ground(view: Battle, side: Side, point: Point) -> bool:
    return not doctrine().waits_until or view.map.ahead(side, point) <= ground_ends(view, side, point)


def abreast(view: Battle, side: Side, point: Point, ahead: float) -> Point:
    """The point on the table that is in the same lane, and so far ahead."""
    (x, y), (width, depth) = view.map.point(side, view.map.lane(point), ahead), view.board.size
    return min(max(x, 1.0), width - 1), min(max(y, 1.0), depth - 1)


@once
def line_of(view: Battle, side: Side) -> float:
    """How far ahead its slowest can be by the end of this turn, short of the enemy."""

    def ahead(unit: Unit) -> float:
        return view.map.ahead(side, ring_of(view, unit).centre)

    free = (unit for unit in view.on_table(side) if unit.models and not engaged_with(view, unit))
    reaches = sorted(
        ahead(unit) + pace(view, unit) * ("active" not in unit.flags or unit.team in view.acting)
        for unit in free
        if top_speed(view, unit)
    )
    foes = [ahead(foe) for foe in view.on_table(opponent(side)) if foe.models]
    return min(reaches[len(reaches) // _STRAGGLERS] if reaches else inf, median(foes or [inf]) - _AT_BAY)


def room_wanted(view: Battle, unit: Unit) -> float:
    """How far it would keep from the enemy."""
    return min(doctrine().keeps_off, usual_range(view, unit) - _SPARE) if doctrine().keeps_off else 0.0


def way_back(view: Battle, unit: Unit) -> Point | None:
    """Straight away from the nearest enemy, if that is nearer than it likes."""
    foes = (foe for foe in view.enemies(unit) if not view.is_airborne(foe))
    if (room := room_wanted(view, unit)) <= 0 or not (
        foe := min(foes, key=lambda foe: unit_gap(view, unit, foe), default=None)
    ):
        return None
    if (short := room - unit_gap(view, unit, foe)) < _SPARE:
        return None
    (x, y), there = ring_of(view, unit).centre, ring_of(view, foe)
    scale = min(short, pace(view, unit)) / max(dist((x, y), there.centre), 0.1)
    point = x + (x - there.x) * scale, y + (y - there.y) * scale
    return abreast(view, unit.side, point, view.map.ahead(unit.side, point))
