"""Laying tokens, markers and neutral models on the table, and the other things that a rule asks a player."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import cos, pi

import shapely

from engine.core.decisions import Action, Decision, Refusal
from engine.core.state import Side
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.eyes import battle, seen
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from engine.geometry.regions import Region, without
from engine.geometry.shapes import Point
from engine.rules.now import Asks, Now
from engine.rules.words.markers import Spread

_SEGMENTS, _SAFE = 96, 1e-5
"""A ring is drawn just outside its circle, so every point of the region is legal. That gives up slivers
thinner than a thousandth of an inch."""
_SHARES = (0.02, 0.98, 0.5, 0.25, 0.75)
_CHANCE_STEP = 2.0


class TokenDecision(Decision, frozen=True, kw_only=True):
    """Lay the next of `count` things for a `rule`. `taken` is where the others lie."""

    kind: Ask = Ask.TOKEN
    rule: str
    spread: Spread
    taken: tuple[Point, ...]
    count: int

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, PlaceToken):
            return self.out_of_turn()
        return self.spread.check(
            seen(state, self.side)._replace(rule=self.rule), (action.x, action.y), self.taken
        )

    def region(self, state: Battle) -> Region:
        return _region(seen(state, self.side), self.spread, self.taken)


class ShareDecision(Decision, frozen=True, kw_only=True):
    """Choose the model that gets the next of the `left` tokens."""

    kind: Ask = Ask.SHARE
    left: int


class PickDecision(Decision, frozen=True, kw_only=True):
    """Choose one of `models` for a `rule` or, with no models, a table edge."""

    kind: Ask = Ask.PICK
    rule: str


def lay(
    now: Now, side: Side | None, spread: Spread, taken: Sequence[Point], count: int
) -> Asks[Point | None]:
    for place in filter(None, (spread.in_, spread.away_from)):
        yield from now.settled(place)
    if side is None:
        free = [
            point
            for point in battle(now).board.area.grid(_CHANCE_STEP)
            if not spread.check(now, point, taken)
        ]
        return now.playing.draw(free, 1)[0] if free else _any_spot(now, spread, taken)
    if (example := _any_spot(now, spread, taken)) is None:
        return None
    action = yield TokenDecision(
        side=side,
        choices=(PlaceToken(*example),),
        rule=now.rule,
        spread=spread,
        taken=tuple(taken),
        count=count,
    )
    assert isinstance(action, PlaceToken)
    return float(action.x), float(action.y)


def _any_spot(now: Now, spread: Spread, taken: Sequence[Point]) -> Point | None:
    """A few fixed points are tried first, since the whole region is slow to make."""
    edge, (width, height) = spread.inset, now.state.board.size
    for across, up in product(_SHARES, repeat=2):
        point = edge + across * (width - 2 * edge), edge + up * (height - 2 * edge)
        if not spread.check(now, point, taken):
            return point
    spots = (
        part.representative_point() for part in shapely.get_parts(_region(now, spread, taken)) if part.area
    )
    return next(((spot.x, spot.y) for spot in spots if not spread.check(now, (spot.x, spot.y), taken)), None)


def _region(now: Now, spread: Spread, taken: Sequence[Point]) -> Region:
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
