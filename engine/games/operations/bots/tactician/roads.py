"""Finding a lone model's way in straight legs, round walls and other units, to where it has room to stop."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, cos, degrees, dist, radians, sin, tau

from engine.core.terrain import parts
from engine.games.operations.footprints import footprint_of
from engine.games.operations.ground import Ground
from engine.games.operations.measuring import ring_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import EPS, Point, Shape
from engine.geometry.sweep import in_the_way

_TURNS = (0, 15, -15, 30, -30, 45, -45, 60, -60, 90, -90)
_SHARES = (1.0, 0.75, 0.5, 0.3)
_LEEWAY = 0.2
"""A hull faces along its leg only to the nearest fifteen degrees."""
_A_HURDLE = 1.1
_AT_HAND = 4.0
"""So near to a goal it looks for room beside whoever stands there."""
_A_BEND, _BARRED = 2.0, 12.0
"""A move is lost in part at a bend. A way that takes more than one counts as so many more inches."""


class Roads:
    def __init__(self, view: Battle, unit: Unit) -> None:
        self._ground, self._model = Ground(view, unit), view.models[unit.models[0]]
        self._size = view.board.size
        self._here = here = ring_of(view, unit).centre
        self._half = self._model.base.width / 2 + _LEEWAY * bool(self._model.shape.faces)
        solids = [] if self._ground.flies else [*parts(self._ground.walls), *_bodies(view, unit)]
        gaps = [(solid, solid.distance(*here)) for solid in solids]
        self._solids = [solid for solid, gap in gaps if gap > self._half]
        # What it stands against bars only the ways that lead still nearer.
        self._beside = [(solid, gap - _LEEWAY) for solid, gap in gaps if _LEEWAY < gap <= self._half]
        self._hurdles = [] if self._ground.flies else parts(view.board.obstacles)

    def _barrier(self, start: Point, end: Point) -> Shape | None:
        beside = (solid for solid, gap in self._beside if in_the_way((solid,), start, end, gap))
        return in_the_way(self._solids, start, end, self._half) or next(beside, None)

    def has_room(self, spot: Point) -> bool:
        heading = round(degrees(atan2(spot[1] - self._here[1], spot[0] - self._here[0])) / 15) * 15.0
        return self._ground.has_footing(self._model.base_at(spot, heading))

    def leads_to(self, spot: Point) -> bool:
        return not self._barrier(self._here, spot) and self.has_room(spot)

    def way(self, start: Point, goal: Point) -> float:
        """Straight there, or past one side of what is in the way."""
        away = dist(start, goal)
        if not (solid := self._barrier(start, goal)):
            return away
        nx, ny = (start[1] - goal[1]) / away, (goal[0] - start[0]) / away
        (width, depth), half = self._size, self._half
        outs = (hand * (solid.reach + half + more) for more in (0.0, 2.0) for hand in (1, -1))
        corners = ((solid.x + nx * out, solid.y + ny * out) for out in outs)
        for way, (x, y) in sorted((dist(start, each) + dist(each, goal), each) for each in corners):
            is_on_table = half < x < width - half and half < y < depth - half
            if is_on_table and not (self._barrier(start, (x, y)) or self._barrier((x, y), goal)):
                return min(way + _A_BEND, away + _BARRED)
        return away + _BARRED

    def _stops(self, goal: Point, stride: float) -> Iterator[Point]:
        (x, y), away = self._here, dist(self._here, goal)
        ahead, far = atan2(goal[1] - y, goal[0] - x), min(stride - _LEEWAY / 4, away)
        for turn in _TURNS:
            dx, dy = cos(ahead + radians(turn)), sin(ahead + radians(turn))
            is_hindered = in_the_way(self._hurdles, (x, y), (x + far * dx, y + far * dy), self._half)
            most = min(far, stride - _A_HURDLE) if is_hindered else far
            yield from ((x + share * most * dx, y + share * most * dy) for share in _SHARES)
        if away < stride + _AT_HAND:
            beside = (spot for out in (_AT_HAND / 2, _AT_HAND) for spot in round_about(goal, out))
            yield from (spot for spot in beside if dist(spot, (x, y)) < stride)

    def leg(self, goal: Point, stride: float) -> Point | None:
        """Where to stop this turn, if any straight move shortens the way."""

        def left(spot: Point) -> float:
            return away if (away := dist(spot, goal)) <= _AT_HAND + EPS else self.way(spot, goal)

        best, least = None, left(self._here) - _LEEWAY
        for stop in sorted(self._stops(goal, stride), key=lambda stop: dist(stop, goal)):
            if dist(stop, goal) >= least:
                break
            if (way := left(stop)) < least and self.leads_to(stop):
                best, least = stop, way
        return best


def round_about(middle: Point, out: float, count: int = 8) -> list[Point]:
    x, y = middle
    return [(x + out * cos(tau * n / count), y + out * sin(tau * n / count)) for n in range(count)]


def _bodies(view: Battle, unit: Unit) -> Iterator[Shape]:
    """Friends on foot make way for one another."""
    for other in view.on_table():
        if other.id != unit.id and other.models:
            footprint = footprint_of(view, other)
            body = footprint.shapes[0] if len(other.models) == 1 else footprint.outline
            if other.side != unit.side:
                yield body.widened(view.charts.spacing.engagement)
            elif "vehicle" in other.keywords | unit.keywords:
                yield body
