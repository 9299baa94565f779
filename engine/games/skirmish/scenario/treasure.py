"""Treasure tokens, and the markers that may hide one."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.core.marks import Rule
from engine.core.units import Few
from engine.geometry.shapes import Point


class Token(Struct, frozen=True):
    """It lies `at` a point, or its `bearer` carries it or has `deposited` it. With neither it is lost.

    A model that is being led is a token too, with the model's id.
    """

    id: str
    at: Point | None = None
    bearer: str | None = None
    deposited: bool = False


class TokenRules(Rule, frozen=True):
    """How many a model may carry, where 0 is no limit, and which of them are `counted` for the score."""

    most_carried: Few = 0
    counted: Literal["both", "deposited", "carried"] = "both"


Marker = Literal["hit", "miss", "?"]
