"""Laying objectives and other markers on the table."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.decisions import Action, Decision, Refusal
from engine.core.state import Side
from engine.games.operations.actions import PlaceObjective
from engine.games.operations.eyes import battle, seen
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.geometry.regions import Region
from engine.geometry.shapes import Point
from engine.rules.laying import laying_region, room_for
from engine.rules.now import Asks, Now
from engine.rules.words.markers import Spread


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
        now = replace(seen(state, self.side), rule=self.place)
        return self.spread.check(now, (action.x, action.y), self.taken)

    def region(self, state: Battle) -> Region:
        return laying_region(seen(state, self.side), self.spread, self.taken)


def lay(
    now: Now, side: Side | None, spread: Spread, taken: Sequence[Point], count: int
) -> Asks[Point | None]:
    example = yield from room_for(now.for_side(side or now.side), spread, taken, at_random=side is None)
    if side is None or example is None:
        return example
    action = yield ObjectiveDecision(
        side=side,
        player=battle(now).spokesman(side),
        choices=(PlaceObjective(*example),),
        place=now.rule,
        spread=spread,
        taken=tuple(taken),
        count=count,
    )
    assert isinstance(action, PlaceObjective)
    return float(action.x), float(action.y)
