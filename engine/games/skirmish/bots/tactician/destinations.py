"""The points that missions send models to, and who goes to which."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from math import inf

import shapely

from engine.core.terrain import Board
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, disc, overlaps
from engine.rules.aims import Aim
from engine.rules.spots import Ground

_SPARE = 0.05
_RING_SPACING = 1.5
_HALF_A_BASE = 0.85
"""Enough for a base of 40 mm."""


@lru_cache(maxsize=16)
def inside(zone: Ground, depth: float, spacing: float) -> tuple[Point, ...]:
    """Points all round a zone, `depth` in from its edge."""
    core = zone.polygon.buffer(-depth, join_style="mitre")
    if core.is_empty:
        middle = zone.polygon.representative_point()
        return ((middle.x, middle.y),)
    return tuple((x, y) for x, y in shapely.get_coordinates(core.segmentize(spacing)).tolist())


def beside(
    view: Battle, model: Model, areas: Sequence[Ground], within: float, afresh: bool = False
) -> tuple[Point, ...]:
    """Where the model could stand `within` reach of one of the areas: free places, if there are any. Unless
    it must get there `afresh`, that may be where it is."""
    if not afresh and any(area.within(model.shape, within) for area in areas):
        return (model.position,)
    base = model.base_at((0.0, 0.0))
    # A base that is not round may meet the area with its narrowest side.
    narrowest = base.radius - min(base.distance(0.0, 0.0) + base.radius, 0.0)
    away = max(narrowest + within - _SPARE, base.reach)
    ring = [point for area in areas for point in _ring(view.board, area, away, base.reach)]
    others = [other.shape for other in view.on_table() if any(a.near(other.shape, 2 * away) for a in areas)]
    free = (
        [point for point in ring if not any(map(overlaps, repeat(base.at(point)), others))]
        if others
        else ring
    )
    return tuple(free or ring or (area.hull.centre for area in areas))


@lru_cache(maxsize=64)
def _ring(board: Board, area: Ground, away: float, radius: float) -> tuple[Point, ...]:
    outline = area.polygon.buffer(away, quad_segs=2).exterior.segmentize(_RING_SPACING)
    barred = (*board.impassable, *board.obstacles, *board.platforms)
    bases = (disc(x, y, radius) for x, y in outline.coords[:-1])
    return tuple(
        b.centre for b in bases if board.area.holds(b) and not any(f.area.overlaps(b) for f in barred)
    )


def pair_off(models: Sequence[Model], jobs: int, cost: Callable[[Model, int], float]) -> dict[str, int]:
    """One model to a job, cheapest pair first. A job of infinite cost is not taken."""
    taken: dict[str, int] = {}
    for price, _, job, model in sorted(
        (cost(model, job), place, job, model.id) for place, model in enumerate(models) for job in range(jobs)
    ):
        if price < inf and model not in taken and job not in taken.values():
            taken[model] = job
    return taken


def points_at(
    view: Battle, found: Sequence[Ground], aim: Aim, depth: float, spacing: float
) -> tuple[Point, ...]:
    """Where to stand to be at an aim's place, `depth` in from its rim."""
    return sum([_points_at(view.board, ground, aim.within, depth, spacing) for ground in found], ())


@lru_cache(maxsize=64)
def _points_at(
    board: Board, ground: Ground, within: float, depth: float, spacing: float
) -> tuple[Point, ...]:
    if not within and isinstance(ground, Area):
        return inside(ground, depth, spacing)
    rim = ground.polygon.buffer(max(within - depth + _HALF_A_BASE, 0.0), quad_segs=3)
    on_table = rim.intersection(board.area.polygon.buffer(-_HALF_A_BASE))
    spots = shapely.get_coordinates((rim if on_table.is_empty else on_table).segmentize(spacing)).tolist()
    (width, height), edge = board.size, _HALF_A_BASE
    points = dict.fromkeys(
        (min(max(x, edge), width - edge), min(max(y, edge), height - edge)) for x, y in spots
    )
    free = [at for at in points if not any(f.area.overlaps(disc(*at, edge)) for f in board.impassable)]
    return tuple(free or points)
