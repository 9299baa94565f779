"""Treasure tokens: where they come from, who holds them, and what they win."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from engine.core.dice import DiceText, chance
from engine.core.marks import Rule
from engine.core.state import SIDES, Side
from engine.core.terms import notation
from engine.core.units import Count, Few, Inches, Modifier
from engine.games.skirmish.scenario.parts import Award, Part, Spoils, Verdict
from engine.geometry.shapes import Point
from engine.text.language import tr

if TYPE_CHECKING:
    from engine.games.skirmish.state import Battle


class Token(Struct, frozen=True):
    """It lies `at` a point, or its `bearer` carries it or has `deposited` it. With neither it is lost."""

    id: str
    at: Point | None = None
    bearer: str | None = None
    deposited: bool = False


def tokens_of(state: Battle, side: Side, *, deposited: bool) -> list[Token]:
    """What a side has deposited, or what it carries."""
    held = (token for token in state.tokens.values() if token.deposited == deposited)
    return [token for token in held if token.bearer and state.models[token.bearer].side == side]


class Tokens(Part, frozen=True):
    """How tokens are carried, and what each `counted` one brings. A `most_carried` of 0 is no limit."""

    most_carried: Few = 0
    counted: Literal["both", "deposited", "carried"] = "both"
    experience: Count = 0
    loot: Count = 0
    exploration: DiceText | None = None

    def counting(self, state: Battle, side: Side) -> list[Token]:
        kinds = {"both": (True, False), "deposited": (True,), "carried": (False,)}[self.counted]
        return [token for kind in kinds for token in tokens_of(state, side, deposited=kind)]

    def awards(self, state: Battle) -> Iterator[Award]:
        for side in SIDES:
            for token in self.counting(state, side):
                assert token.bearer
                yield Award(token.bearer, self.experience, "token", token.id)

    def spoils(self, state: Battle, winner: Side | None) -> Iterator[Spoils]:
        for side in SIDES:
            count = len(self.counting(state, side))
            yield Spoils(side, "loot", count * self.loot)
            if self.exploration:
                yield Spoils(side, "exploration", count, self.exploration)


class DealtTokens(Rule, frozen=True):
    """After deployment each side shares `dice` tokens among its heroes, one each."""

    dice: DiceText


class PlacedTokens(Rule, frozen=True):
    """The sides place tokens in turn: more than `from_edge` from each edge, and at least the other two."""

    count: Annotated[int, Meta(ge=1, le=50)]
    from_edge: Inches = 0
    apart: Inches = 0
    from_tower: Inches = 0


class Depositing(Part, frozen=True):
    """Tokens go into a tower from `within`. More than half of all the tokens win at once."""

    within: Inches = 1
    last_round: Literal["more", "majority"] = "more"

    def needed(self, state: Battle) -> int:
        return len(state.tokens) // 2 + 1

    def verdict(self, state: Battle) -> Verdict | None:
        for side in SIDES:
            if len(tokens_of(state, side, deposited=True)) >= self.needed(state):
                return Verdict(side, "majority")
        return None


class Searching(Part, frozen=True):
    """One tower hides a token. A winner that found it adds `loot`."""

    within: Inches = 1
    dice: DiceText = "D6"
    need: Modifier = 4
    loot: DiceText | None = None

    def __post_init__(self) -> None:
        if not chance(self.dice, self.need):
            raise ValueError(
                tr(
                    "a {dice} never reaches {need}, so nothing could be found",
                    dice=notation(self.dice),
                    need=self.need,
                )
            )

    def spoils(self, state: Battle, winner: Side | None) -> Iterator[Spoils]:
        if self.loot and winner and state.deeds.finder == winner:
            yield Spoils(winner, "loot", 1, self.loot)


class CarryingHome(Part, frozen=True):
    """A token carried wholly into the carrier's own zone wins at once."""

    experience: Count = 0

    def _brought(self, state: Battle) -> Token | None:
        for token in state.tokens.values():
            if token.bearer and not token.deposited:
                carrier = state.models[token.bearer]
                if state.zone(carrier.side).area.holds(carrier.shape):
                    return token
        return None

    def verdict(self, state: Battle) -> Verdict | None:
        token = self._brought(state)
        return Verdict(state.models[token.bearer].side, "treasure") if token and token.bearer else None

    def awards(self, state: Battle) -> Iterator[Award]:
        if (token := self._brought(state)) and token.bearer:
            yield Award(token.bearer, self.experience, "brought_home", token.id)
