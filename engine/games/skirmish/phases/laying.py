"""Laying tokens, markers and neutral models on the table, and the other things that a rule asks a player."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.decisions import Action, Decision, Refusal
from engine.core.state import Side
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from engine.geometry.regions import Region
from engine.geometry.shapes import Point
from engine.rules.laying import laying_region, room_for
from engine.rules.now import Asks, Now
from engine.rules.words.markers import Spread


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
            replace(seen(state, self.side), rule=self.rule), (action.x, action.y), self.taken
        )

    def region(self, state: Battle) -> Region:
        return laying_region(seen(state, self.side), self.spread, self.taken)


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
    example = yield from room_for(now.for_side(side or now.side), spread, taken, at_random=side is None)
    if side is None or example is None:
        return example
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
