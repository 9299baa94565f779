"""Treasure tokens: where they come from, who holds them, and what they win."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.dice import DiceText, chance
from engine.core.marks import Rule
from engine.core.terms import notation
from engine.core.units import Count, Few, Inches, Modifier
from engine.geometry.shapes import Point
from engine.text.language import tr


class Token(Struct, frozen=True):
    """It lies `at` a point, or its `bearer` carries it or has `deposited` it. With neither it is lost."""

    id: str
    at: Point | None = None
    bearer: str | None = None
    deposited: bool = False


class Tokens(Rule, frozen=True):
    """How tokens are carried, and what each `counted` one brings. A `most_carried` of 0 is no limit."""

    most_carried: Few = 0
    counted: Literal["both", "deposited", "carried"] = "both"
    experience: Count = 0
    loot: Count = 0
    exploration: DiceText | None = None


class DealtTokens(Rule, frozen=True):
    """After deployment each side shares `dice` tokens among its heroes, one each."""

    dice: DiceText


class PlacedTokens(Rule, frozen=True):
    """The sides place tokens in turn: more than `from_edge` from each edge, and at least the other two."""

    count: Annotated[int, Meta(ge=1, le=50)]
    from_edge: Inches = 0
    apart: Inches = 0
    from_tower: Inches = 0


class Depositing(Rule, frozen=True):
    """Tokens go into a tower from `within`. More than half of all the tokens win at once."""

    within: Inches = 1
    last_round: Literal["more", "majority"] = "more"


class Searching(Rule, frozen=True):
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


class CarryingHome(Rule, frozen=True):
    """A token carried wholly into the carrier's own zone wins at once."""

    experience: Count = 0


Marker = Literal["hit", "miss", "?"]
