"""Laying out a table: pieces spread evenly, with lanes between them and the gate left open."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, degrees, dist
from random import Random

from engine.core.decisions import Action, Decision
from engine.core.terrain import Feature
from engine.geometry.shapes import Point, Shape
from engine.geometry.sweep import leg_spans
from engine.skirmish.actions import PlaceTerrain
from engine.skirmish.phases.terrain import placed
from engine.skirmish.state import Battle

_TRIES = 50
_LANE = 2.0
"""The least room between pieces, and round the table's edge: enough for a Large base."""
_ROOMY = 7.0
_VARIETY = 16.0
"""Pieces of one kind keep this far apart if they can."""
_ROAD = 14.0
"""How far the road to a gate is kept clear, if it can be."""
_FORECOURT = 5.0
"""The ground kept open before each mouth of a gate."""


def placings(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Pieces that block sight go down first, while there is a choice of ground for them."""
    kinds, (width, height) = view.board.chart.kinds, view.board.size
    tall = [number for number, piece in view.box.items() if kinds[piece.kind].sight in ("blocks", "screens")]
    number = rng.choice(tall or list(view.box))
    options = [
        PlaceTerrain(
            number,
            round(rng.uniform(0.08, 0.92) * width, 1),
            round(rng.uniform(0.08, 0.92) * height, 1),
            _facing(view, number, rng),
        )
        for _ in range(_TRIES)
    ]
    yield from sorted(options, key=lambda option: -_appeal(view, view.board.feature(placed(view, option))))


def _facing(view: Battle, number: int, rng: Random) -> int:
    """What was built runs along the front, and so gives cover. What grew lies any way."""
    if view.box[number].outline:
        return rng.randrange(0, 360, 15)
    ours, theirs = (zone.area.hull for zone in list(view.scenario.zones_by_name.values())[:2])
    front = degrees(atan2(theirs.y - ours.y, theirs.x - ours.x)) + 90
    return (round(front) + rng.choice((-15, 0, 0, 15))) % 180


def _appeal(view: Battle, feature: Feature) -> float:
    board, hull = view.board, feature.area.hull
    room = min((_apart(hull, other.area.hull) for other in board.features), default=_ROOMY)
    margin = -board.area.overhang(hull)
    cramped = max(_LANE - room, 0) + max(_LANE - margin, 0)
    alike = (dist(hull.centre, other.piece.at) for other in board.features if other.rules == feature.rules)
    sameness = sum(max(0.0, 1 - away / _VARIETY) for away in alike)
    # Cover is wanted where the fighting will be.
    remote = dist(hull.centre, board.area.hull.centre) * (0.3 if feature.rules.cover != "none" else 0.1)
    appeal = room + 0.5 * min(margin, 4.0) - 10 * cramped - 4 * sameness - remote
    if wall := view.scenario.wall:
        appeal -= 10 * sum(max(0.0, _FORECOURT - hull.distance(*mouth.centre)) for mouth in wall.mouths)
        road = wall.point(0, -_ROAD), wall.point(0, _ROAD)
        appeal -= 6 * bool(leg_spans((hull,), *road, _LANE))
    return appeal - 1.5 * _lopsidedness(view, hull)


def _apart(a: Shape, b: Shape) -> float:
    """From the nearest corner, up to `_ROOMY`. Unless they cross it is the exact gap, and quicker."""
    if b.distance(a.x, a.y) - a.reach > _ROOMY:
        return _ROOMY
    return min(
        _ROOMY, *(b.distance(*corner) for corner in a.core), *(a.distance(*corner) for corner in b.core)
    )


def _lopsidedness(view: Battle, hull: Shape) -> int:
    """How many more pieces there are in this one's half of the table, for each pair of opposite zones."""
    centres = [zone.area.hull.centre for zone in view.scenario.zones_by_name.values()]
    return sum(_surplus(view, hull, *centres[n : n + 2]) for n in range(0, len(centres), 2))


def _surplus(view: Battle, hull: Shape, ours: Point, theirs: Point) -> int:
    def half(shape: Shape) -> int:
        lead = dist(shape.centre, ours) - dist(shape.centre, theirs)
        return (lead > 1) - (lead < -1)

    return half(hull) * sum(half(feature.area.hull) for feature in view.board.features)
