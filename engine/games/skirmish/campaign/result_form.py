"""The form for a battle on a real table. It asks what happened, and never for points."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.state import Side
from engine.core.units import Count, Few, Key, Name
from engine.games.skirmish.forces import MOST_MODELS
from engine.games.skirmish.old_names import SPARED
from engine.rules.forms import MOST_TIMES

Out = Literal["no", "enemy", "boundary", "other", "darkness"]
"""The last is release 1.0's name for `boundary`."""
Answers = Annotated[dict[str, Annotated[int, Meta(ge=0, le=MOST_TIMES)]], Meta(max_length=100)]
"""How often each thing that the scenario's rules ask about came to pass."""
Tokens = Annotated[int, Meta(ge=0, le=50)]


class Fate(Struct, frozen=True, omit_defaults=True):
    """`by` names the enemy that put it out, and says as much as `out = "enemy"`. `burst` names guns,
    and `experience` is from random events.
    """

    name: Name
    out: Out = "no"
    by: Name | None = None
    carried: Tokens = 0
    deposited: Tokens = 0
    broke_through: bool = False
    brought_home: bool = False
    did: Answers = {}
    experience: Few = 0
    burnt: bool = False
    unhurt: bool = False
    deserted: bool = False
    burst: Annotated[tuple[Key, ...], Meta(max_length=20)] = ()

    @property
    def answers(self) -> dict[str, int]:
        """With the two that release 1.0 had keys for."""
        old = {"broke_through": self.broke_through, "brought_home": self.brought_home}
        return {key: int(times) for key, times in (old | self.did).items() if times}

    def with_answers(self, answers: dict[str, int]) -> Fate:
        return replace(self, did=answers, broke_through=False, brought_home=False)

    @property
    def is_spared(self) -> bool:
        return self.out in ("boundary", SPARED)


class Account(Struct, frozen=True):
    """One side's part. `heroes_down` and `henchmen_down` fell to the enemy besides those that `models`
    names. `loot` and `crowns` are from random events."""

    models: Annotated[tuple[Fate, ...], Meta(max_length=MOST_MODELS)] = ()
    heroes_down: Count = 0
    henchmen_down: Count = 0
    tasks: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    found_treasure: bool = False
    loot: Count = 0
    crowns: Count = 0
    did: Answers = {}


class Report(Struct, frozen=True):
    winner: Literal["red", "blue", "nobody"]
    red: Account = Account()
    blue: Account = Account()

    def of(self, side: Side) -> Account:
        return self.red if side == "red" else self.blue

    @property
    def winning_side(self) -> Side | None:
        return None if self.winner == "nobody" else self.winner
