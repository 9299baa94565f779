"""Putting a whole unit down round a point."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import dist, hypot, sqrt

import shapely

from engine.core.state import opponent
from engine.games.operations.abilities.movement import Infiltrates
from engine.games.operations.actions import PlaceUnit, Stride
from engine.games.operations.formations.ranks import Ranks
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.measuring import shapes_of
from engine.games.operations.state import Battle
from engine.games.operations.talents import all_have
from engine.games.operations.units import Model
from engine.geometry.bases import Base
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Point, Shape

_ELBOW_ROOM, _HULL_STEP, _FINE_STEP = 0.18, 0.5, 1.0
_SEARCH_STEPS = 3.0, _FINE_STEP
_WIDEST_STEP = 1.9
"""A coarser lattice may have no point that is both clear of a larger base and in coherency with it."""
_LOOK_AROUND = 3.0
"""How far from the point the first model may be put."""


@cache
def _honeycomb(rings: int) -> list[Point]:
    """Points one apart, nearest to the origin first."""
    span = range(-rings, rings + 1)
    points = [(column + row % 2 / 2, row * sqrt(0.75)) for row in span for column in span]
    return sorted(points, key=lambda point: (round(hypot(*point), 6), point))


class Lander:
    def __init__(self, state: Battle, landing: Landing) -> None:
        self.state, self.landing, self.ground = state, landing, landing.ground(state)
        # The largest base goes down first, as the small ones can stand round it. Of equals, the last listed.
        listed = state.members(state.units[landing.unit])
        self._models = sorted(listed, key=lambda model: round(model.shape.reach, 6))[::-1]
        self._may_leave_some = landing.kind == "wreck"

    def _allows(self, base: Shape) -> bool:
        return not self.landing.check_spot(self.state, base) and self.ground.has_footing(base)

    def _lattice(self, model: Model, point: Point, look: float) -> list[Point]:
        """Where a base of this size may be tried. Round ones close ranks; others feel their way."""
        models, across = self._models, 2 * model.shape.reach + _ELBOW_ROOM
        if len(models) == 1:
            step, spread = _HULL_STEP, 0.0
        else:
            in_ranks = not model.shape.faces and (model.base == models[0].base or across <= _WIDEST_STEP)
            step = across if in_ranks else max(_HULL_STEP, model.base.width / 4)
            spread = across * len(models) ** 0.75 + 2 * (models[0].shape.reach - model.shape.reach)
        rings = int((look + min(spread, max(self.state.board.size))) / step) + 1
        return [(point[0] + step * x, point[1] + step * y) for x, y in _honeycomb(rings)]

    def near(self, point: Point, facing: float | None = None, look: float = _LOOK_AROUND) -> PlaceUnit:
        """As many models as fit, in a tight and coherent knot."""
        coherency = self.state.charts.spacing.coherency
        ranks, rim = Ranks(coherency), 0.0
        strides, lattices = dict[str, Stride](), dict[Base, list[Point]]()
        for model in self._models:
            if model.base not in lattices:
                lattices[model.base] = self._lattice(model, point, look)
            spots, later = lattices[model.base], []
            farthest = rim + coherency + model.shape.reach if strides else look
            while spots and dist(spots[0], point) <= farthest:
                base = model.base_at(spot := spots.pop(0), facing)
                if not ranks.is_near(base):
                    later.append(spot)
                elif ranks.has_room(base) and self._allows(base):
                    ranks.bases[model.id], strides[model.id] = base, Stride(model.id, (spot,), facing)
                    rim = max(rim, dist(spot, point) + base.reach)
                    break
            spots[:0] = later
            if model.id not in strides and not self._may_leave_some:
                break
        unit = self.state.units[self.landing.unit]
        return PlaceUnit(unit.id, tuple(strides[model] for model in unit.models if model in strides))

    def is_whole(self, placing: PlaceUnit) -> bool:
        return len(placing.strides) == len(self._models)

    def has_room(self) -> bool:
        """Whether the whole unit fits anywhere."""
        width, depth = self.state.board.size
        return self.is_whole(self.anywhere((width / 2, depth / 2)))

    def anywhere(self, wish: Point) -> PlaceUnit:
        """The whole unit as near to the wish as it fits, or else as much of it as fits anywhere."""
        best, first = PlaceUnit(self.landing.unit, ()), self._models[-1 if self._may_leave_some else 0]
        turns = any(model.shape.faces for model in self._models)
        for spot in self._spots(wish):
            for facing in (None, 0.0 if first.facing % 180 else 90.0) if turns else (None,):
                if self._allows(first.base_at(spot, facing)):
                    if self.is_whole(placing := self.near(spot, facing, look=0.1)):
                        return placing
                    best = max(best, placing, key=lambda placing: len(placing.strides))
        return best

    def _spots(self, wish: Point) -> Iterator[Point]:
        """A coarse grid, and then a fine one for the gaps that it misses."""
        # Cutting the enemy's surroundings out of the table would be slow, and seldom narrows the search.
        region = self.state.board.area.polygon if self.landing.kind == "deep_strike" else self.region()
        if region.is_empty:
            return
        west, south, east, north = region.bounds
        for step in (_FINE_STEP,) if self.landing.kind in ("disembark", "wreck") else _SEARCH_STEPS:
            columns, rows = int((east - west) / step) + 1, int((north - south) / step) + 1
            spots = [
                (west + step * (x + 0.5), south + step * (y + 0.5))
                for x in range(columns)
                for y in range(rows)
            ]
            yield from sorted(spots, key=lambda spot: hypot(spot[0] - wish[0], spot[1] - wish[1]))

    def region(self) -> Region:
        """Roughly where bases may go, for shading and searching."""
        state, landing = self.state, self.landing
        unit, table = state.units[landing.unit], state.board.area.polygon
        if landing.kind == "deploy":
            own = state.zone(unit.side).polygon
            if not (ways := all_have(state, unit, Infiltrates)):
                return own
            foes = [
                footprint(s, ways[0].beyond) for enemy in state.enemies(unit) for s in shapes_of(state, enemy)
            ]
            theirs = state.zone(opponent(unit.side)).polygon.buffer(ways[0].beyond_zone)
            return own.union(without(table, (theirs, *foes)))
        if landing.kind == "deep_strike":
            beyond = state.charts.reserves.deep_strike_beyond
            return without(
                table,
                (footprint(s, beyond) for enemy in state.enemies(unit) for s in shapes_of(state, enemy)),
            )
        width = self._models[0].base.width
        if landing.kind == "rule":
            large = 2 * self._models[0].shape.reach > landing.within
            near = [footprint(shape, landing.within + width * large) for shape in landing.near]
            return shapely.union_all(near).intersection(table)
        if unit.transport:
            hull = state.models[f"{unit.transport}.1"].shape
            return footprint(hull, state.charts.transports.within + width).intersection(table)
        (x, y), deep = state.board.size, state.charts.reserves.from_edge + width
        strips = {
            "west": (0, 0, deep, y),
            "south": (0, 0, x, deep),
            "east": (x - deep, 0, x, y),
            "north": (0, y - deep, x, y),
        }
        return shapely.union_all([shapely.box(*strips[edge]) for edge in landing.edges])
