"""A warband's way through the steps after a battle, as it is stored."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from engine.core.units import Count, Few
from engine.games.skirmish.campaign.effects import Effect
from engine.games.skirmish.recruiting import Warband

Stage = Literal["injuries", "experience", "exploration", "trade"]
ChoreKind = Literal[
    "henchman", "hero", "again", "harm",
    "experience", "advance", "pick", "skill", "muster",
    "explore", "find",
    "thrift", "offer", "sale", "trade",
]  # fmt: skip
STAGE_OF: dict[ChoreKind, Stage] = {
    **dict.fromkeys(("henchman", "hero", "again", "harm"), "injuries"),
    **dict.fromkeys(("experience", "advance", "pick", "skill", "muster"), "experience"),
    **dict.fromkeys(("explore", "find"), "exploration"),
    **dict.fromkeys(("thrift", "offer", "sale", "trade"), "trade"),
}


class Chore(Struct, frozen=True, omit_defaults=True):
    """Something left to do. `entry` is a place on the list.

    `dice` have fallen and may be rolled again. `results` are the advances to pick from.
    """

    kind: ChoreKind
    entry: Count = 0
    who: str = ""
    role: str | None = None
    effect: Effect | None = None
    dice: tuple[Annotated[int, Meta(ge=0, le=2000)], ...] = ()
    results: tuple[str, ...] = ()


class Choice(NamedTuple):
    """`number` is an entry, a way, the place of a die, or a count of loot."""

    kind: Literal[
        "raise", "skill", "spell", "promote", "hero", "recruit", "way", "keep", "again", "die", "sell"
    ]
    key: str = ""
    number: int = 0


class Happening(Struct, frozen=True, omit_defaults=True):
    """A line of the warband's story. `subject` is an injury's name, a characteristic or a skill."""

    stage: Stage
    kind: str
    who: str = ""
    dice: tuple[int, ...] = ()
    amount: int = 0
    subject: str = ""
    detail: str = ""


class Market(Struct, frozen=True, omit_defaults=True):
    """The terms of this sale and trade. Loot sells so many rows `better`, and `levies` add to prices."""

    better: Count = 0
    must_sell: bool = False
    offered: Count | None = None
    levies: dict[str, Count] = {}
    half_price: bool = False
    discount: Count = 0
    animal_discount: Count = 0
    theft_on: Few = 0

    def price(self, item: str, cost: int) -> int:
        """No discount makes a thing free."""
        cost = -(-cost // 2) if self.half_price else cost
        return max(min(cost, 1), cost + self.levies.get(item, 0) - self.discount)


class Aftermath(Struct, frozen=True):
    """How far a warband has got, storable between any two steps. The `dead` stay listed until the muster.

    `purse` is the crowns and loot with which the trade began. The enemy gets what was `taken`. `origins`
    has the group of each entry that was parted from one, and with `rerolls` each injury may be rolled again.
    """

    warband: Warband
    chores: tuple[Chore, ...]
    story: tuple[Happening, ...] = ()
    dead: tuple[Count, ...] = ()
    dice_used: Count = 0
    purse: tuple[Count, Count] = (0, 0)
    recovered: tuple[Count, ...] = ()
    origins: dict[Count, Count] = {}
    absent: tuple[Count, ...] = ()
    taken: tuple[str, ...] = ()
    unhurt_heroes: Count = 0
    rerolls: bool = False
    market: Market = field(default_factory=Market)

    @property
    def chore(self) -> Chore | None:
        return self.chores[0] if self.chores else None
