"""Finding room for the next of some markers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import cos, pi

import shapely

from engine.geometry.regions import Region, without
from engine.geometry.shapes import Point
from engine.rules.now import Asks, Now
from engine.rules.words.markers import Spread

_SEGMENTS, _SAFE = 96, 1e-5
"""A ring is drawn just outside its circle, so every point of the region is legal. That gives up slivers
thinner than a thousandth of an inch."""
_SHARES = (0.02, 0.98, 0.5, 0.25, 0.75)
_CHANCE_STEP = 2.0


def room_for(now: Now, spread: Spread, taken: Sequence[Point], at_random: bool) -> Asks[Point | None]:
    """A legal spot, if there is any."""
    for place in filter(None, (spread.in_, spread.away_from)):
        yield from now.settled(place)
    grid = now.state.board.area.grid(_CHANCE_STEP) if at_random else ()
    free = [point for point in grid if not spread.check(now, point, taken)]
    return now.playing.draw(free, 1)[0] if free else _any_spot(now, spread, taken)


def _any_spot(now: Now, spread: Spread, taken: Sequence[Point]) -> Point | None:
    """A few fixed points are tried first, since the whole region is slow to make."""
    edge, (width, height) = spread.inset, now.state.board.size
    for across, up in product(_SHARES, repeat=2):
        point = edge + across * (width - 2 * edge), edge + up * (height - 2 * edge)
        if not spread.check(now, point, taken):
            return point
    spots = (
        part.representative_point()
        for part in shapely.get_parts(laying_region(now, spread, taken))
        if part.area
    )
    return next(((spot.x, spot.y) for spot in spots if not spread.check(now, (spot.x, spot.y), taken)), None)


def laying_region(now: Now, spread: Spread, taken: Sequence[Point]) -> Region:
    board, edge = now.state.board, spread.inset + _SAFE
    if 2 * edge >= min(board.size):
        return shapely.Polygon()
    ground: Region = shapely.box(edge, edge, board.size[0] - edge, board.size[1] - edge)
    if spread.in_:
        ground = ground.intersection(
            shapely.union_all([spot.ground.polygon for spot in now.spots(spread.in_)])
        )
    keep_off: list[tuple[Region, float]]
    keep_off = [(piece.area.polygon, 0.0) for piece in board.features if piece.rules.going in spread.barred]
    keep_off += [
        (spot.ground.polygon, spread.away)
        for spot in (now.spots(spread.away_from) if spread.away_from else ())
    ]
    keep_off += [(shapely.Point(point), spread.apart) for point in taken]
    rings = (
        shape.buffer((far + _SAFE) / cos(pi / 2 / _SEGMENTS), quad_segs=_SEGMENTS) for shape, far in keep_off
    )
    return without(ground, rings)
