"""Laying out a table: pieces spread evenly, with lanes between them and the gate left open."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, degrees, dist, fsum
from random import Random

from engine.core.decisions import Action, Decision
from engine.core.terrain import TerrainKind
from engine.games.skirmish.actions import PlaceTerrain
from engine.games.skirmish.phases.terrain import placed
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import Point, Shape, disc, gap
from engine.geometry.sweep import in_the_way

_TRIES, _SHORTLIST = 32, 2
_AS_A_DISC = 0.85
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
    spots = [
        (round(rng.uniform(0.08, 0.92) * width, 1), round(rng.uniform(0.08, 0.92) * height, 1))
        for _ in range(_TRIES)
    ]
    # The piece is first tried as a disc, which is quick, and then in its own shape at the best spots.
    _, rules, area = view.board.feature(view.box[number])
    judge, radius = _Judge(view, rules), _AS_A_DISC * area.hull.reach
    spots.sort(key=lambda spot: -judge.appeal(disc(spot[0], spot[1], radius)))
    for first in range(0, _TRIES, _SHORTLIST):
        options = [
            PlaceTerrain(number, *spot, _facing(view, number, rng))
            for spot in spots[first : first + _SHORTLIST]
        ]
        yield from sorted(
            options, key=lambda option: -judge.appeal(view.board.feature(placed(view, option)).area.hull)
        )


def _facing(view: Battle, number: int, rng: Random) -> int:
    """What was built runs along the front, and so gives cover. What grew lies any way."""
    if view.box[number].outline:
        return rng.randrange(0, 360, 15)
    ours, theirs = (zone.area.hull for zone in list(view.scenario.zones_by_name.values())[:2])
    front = degrees(atan2(theirs.y - ours.y, theirs.x - ours.x)) + 90
    return (round(front) + rng.choice((-15, 0, 0, 15))) % 180


class _Judge:
    """Judges the places for one kind of piece."""

    def __init__(self, view: Battle, rules: TerrainKind) -> None:
        self._board, wall = view.board, view.scenario.wall
        features = view.board.features
        self._others = [feature.area.hull for feature in features]
        self._alike = [feature.piece.at for feature in features if feature.rules == rules]
        # Cover is wanted where the fighting will be.
        self._pull = 0.3 if rules.cover != "none" else 0.1
        self._mouths = [mouth.centre for mouth in wall.mouths] if wall else []
        self._road = (wall.point(0, -_ROAD), wall.point(0, _ROAD)) if wall else None
        centres = [zone.area.hull.centre for zone in view.scenario.zones_by_name.values()]
        self._halves = [
            (pair, sum(_half(other, *pair) for other in self._others))
            for pair in zip(centres[::2], centres[1::2], strict=True)
        ]

    def appeal(self, hull: Shape) -> float:
        centre, (width, height), room = hull.centre, self._board.size, _ROOMY
        for other in self._others:
            if dist(centre, other.centre) - hull.reach - other.reach < room:
                room = min(room, gap(hull, other))
        west, south, east, north = hull.bounds
        margin = min(west, south, width - east, height - north)
        cramped = max(_LANE - room, 0) + max(_LANE - margin, 0)
        sameness = fsum([max(0.0, 1 - dist(centre, other) / _VARIETY) for other in self._alike])
        remote = dist(centre, (width / 2, height / 2)) * self._pull
        appeal = room + 0.5 * min(margin, 4.0) - 10 * cramped - 4 * sameness - remote
        if self._road:
            appeal -= 10 * fsum([max(0.0, _FORECOURT - hull.distance(*mouth)) for mouth in self._mouths])
            appeal -= 6 * bool(in_the_way((hull,), *self._road, _LANE))
        # How many more pieces there are in this one's half of the table, for each pair of opposite zones.
        return appeal - 1.5 * sum([_half(hull, *pair) * surplus for pair, surplus in self._halves])


def _half(shape: Shape, ours: Point, theirs: Point) -> int:
    lead = dist(shape.centre, ours) - dist(shape.centre, theirs)
    return (lead > 1) - (lead < -1)
