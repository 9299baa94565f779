"""Putting a whole unit down round a point."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import hypot, sqrt

import shapely

from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Point, Shape
from engine.operations.actions import PlaceUnit, Stride
from engine.operations.formations.ranks import Ranks
from engine.operations.manoeuvres import Landing
from engine.operations.measuring import shapes_of
from engine.operations.state import Battle

_ELBOW_ROOM, _HULL_STEP, _SEARCH_STEP = 0.18, 0.5, 3.0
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
        self._models = state.members(state.units[landing.unit])

    def _allows(self, base: Shape) -> bool:
        return not self.landing.check_spot(self.state, base) and self.ground.has_footing(base)

    def near(self, point: Point, facing: float | None = None, look: float = _LOOK_AROUND) -> PlaceUnit:
        """As many models as fit, in a tight and coherent knot. Those last in the list stand in the middle."""
        models, ranks, strides = self._models, Ranks(self.state.charts.spacing.coherency), []
        alone = len(models) == 1
        step = _HULL_STEP if alone else 2 * max(model.shape.reach for model in models) + _ELBOW_ROOM
        rings = int(look / step + (0 if alone else len(models) ** 0.75)) + 1
        spots = [(point[0] + step * x, point[1] + step * y) for x, y in _honeycomb(rings)]
        for model in reversed(models):
            later = []
            while spots:
                base = model.base_at(spot := spots.pop(0), facing)
                if not ranks.bases and hypot(spot[0] - point[0], spot[1] - point[1]) > look:
                    return PlaceUnit(self.landing.unit, ())
                if not ranks.is_near(base):
                    later.append(spot)
                elif self._allows(base):
                    ranks.bases[model.id] = base
                    strides.append(Stride(model.id, (spot,), facing))
                    break
            else:
                break
            spots = later + spots
        return PlaceUnit(self.landing.unit, tuple(reversed(strides)))

    def is_whole(self, placing: PlaceUnit) -> bool:
        return len(placing.strides) == len(self._models)

    def anywhere(self, wish: Point) -> PlaceUnit:
        """The whole unit as near to the wish as it fits, or else as much of it as fits anywhere."""
        best = PlaceUnit(self.landing.unit, ())
        for spot in self._spots(wish):
            for facing in (None, 0.0) if self._models[0].shape.faces else (None,):
                if self._allows(self._models[-1].base_at(spot, facing)):
                    if self.is_whole(placing := self.near(spot, facing, look=0.1)):
                        return placing
                    best = max(best, placing, key=lambda placing: len(placing.strides))
        return best

    def _spots(self, wish: Point) -> Iterator[Point]:
        region = self.region()
        if region.is_empty:
            return
        west, south, east, north = region.bounds
        step = 1.0 if self.landing.kind in ("disembark", "wreck") else _SEARCH_STEP
        columns, rows = int((east - west) / step) + 1, int((north - south) / step) + 1
        spots = [
            (west + step * (x + 0.5), south + step * (y + 0.5)) for x in range(columns) for y in range(rows)
        ]
        yield from sorted(spots, key=lambda spot: hypot(spot[0] - wish[0], spot[1] - wish[1]))

    def region(self) -> Region:
        """Roughly where bases may go, for shading and searching."""
        state, landing = self.state, self.landing
        unit, table = state.units[landing.unit], state.board.area.polygon
        if landing.kind == "deploy":
            return state.zone(unit.side).polygon
        if landing.kind == "deep_strike":
            beyond = state.charts.reserves.deep_strike_beyond
            return without(
                table,
                (footprint(s, beyond) for enemy in state.enemies(unit) for s in shapes_of(state, enemy)),
            )
        width = min(model.base.width for model in self._models)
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
