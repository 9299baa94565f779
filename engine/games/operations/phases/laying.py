"""Laying objectives and other markers on the table."""

from __future__ import annotations

from collections.abc import Sequence

import shapely

from engine.core.decisions import Action, Decision, Refusal
from engine.core.state import Side
from engine.games.operations.actions import PlaceObjective
from engine.games.operations.eyes import battle, seen
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Point, disc
from engine.rules.now import Asks, Now
from engine.rules.words.markers import Spread

_CHANCE_STEP = 2.0
_WIDER, _SAFE = 1.003, 0.01


class ObjectiveDecision(Decision, frozen=True, kw_only=True):
    """Lay the next of `count` markers of a `place`. `taken` is where the others lie."""

    kind: Ask = Ask.OBJECTIVE
    place: str
    spread: Spread
    taken: tuple[Point, ...]
    count: int

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, PlaceObjective):
            return self.out_of_turn()
        now = seen(state, self.side)._replace(rule=self.place)
        return self.spread.check(now, (action.x, action.y), self.taken)

    def region(self, state: Battle) -> Region:
        return _region(seen(state, self.side), self.spread, self.taken)


def _region(now: Now, spread: Spread, taken: Sequence[Point]) -> Region:
    """Drawn a little inside the legal ground, so that every point of it is legal."""
    board = now.state.board
    ground: Region = board.area.polygon.buffer(-spread.inset)
    if spread.in_:
        ground = ground.intersection(shapely.union_all([s.ground.polygon for s in now.spots(spread.in_)]))
    near = [footprint(disc(x, y, spread.apart * _WIDER)) for x, y in taken]
    solid = [f.area.polygon.buffer(_SAFE) for f in board.features if f.rules.going in spread.barred]
    shunned = now.spots(spread.away_from) if spread.away_from else ()
    clear = [spot.ground.polygon.buffer(spread.away * _WIDER + _SAFE) for spot in shunned]
    return without(ground, (*near, *solid, *clear))


def lay(
    now: Now, side: Side | None, spread: Spread, taken: Sequence[Point], count: int
) -> Asks[Point | None]:
    state, now = battle(now), now.for_side(side)
    for place in filter(None, (spread.in_, spread.away_from)):
        yield from now.settled(place)
    if (ground := _region(now, spread, taken)).is_empty:
        return None
    spot = ground.representative_point()
    if spread.check(now, example := (spot.x, spot.y), taken):
        return None
    if side is None:
        free = [point for point in state.board.area.grid(_CHANCE_STEP) if not spread.check(now, point, taken)]
        return now.playing.draw(free, 1)[0] if free else example
    action = yield ObjectiveDecision(
        side=side,
        player=state.spokesman(side),
        choices=(PlaceObjective(*example),),
        place=now.rule,
        spread=spread,
        taken=tuple(taken),
        count=count,
    )
    assert isinstance(action, PlaceObjective)
    return float(action.x), float(action.y)
