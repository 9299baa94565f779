"""The form for a battle on a real table. It asks what happened, and never for points."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.state import Side
from engine.core.units import Count, Name
from engine.games.skirmish.forces import MOST_MODELS

Out = Literal["no", "enemy", "darkness", "other"]
Tokens = Annotated[int, Meta(ge=0, le=50)]


class Fate(Struct, frozen=True, omit_defaults=True):
    """`by` names the enemy that put it out, and says as much as `out = "enemy"`."""

    name: Name
    out: Out = "no"
    by: Name | None = None
    carried: Tokens = 0
    deposited: Tokens = 0
    broke_through: bool = False
    brought_home: bool = False


class Account(Struct, frozen=True):
    """One side's part. `heroes_down` and `henchmen_down` fell to the enemy besides those that `models`
    names."""

    models: Annotated[tuple[Fate, ...], Meta(max_length=MOST_MODELS)] = ()
    heroes_down: Count = 0
    henchmen_down: Count = 0
    tasks: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    found_treasure: bool = False


class Report(Struct, frozen=True):
    winner: Literal["red", "blue", "nobody"]
    red: Account = Account()
    blue: Account = Account()

    def of(self, side: Side) -> Account:
        return self.red if side == "red" else self.blue

    @property
    def winning_side(self) -> Side | None:
        return None if self.winner == "nobody" else self.winner
