"""What an injury or a find may do, as data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from engine.core.dice import Amount
from engine.core.units import Count, Few, Key, Sentence
from engine.games.skirmish.abilities import Keys
from engine.games.skirmish.forces import Favour
from engine.text.language import tr

EffectKind = Literal[
    # For the warband
    "crowns",
    "loot",
    "item",
    "recruit",
    "henchman",  # of the player's choice
    "favour",
    "injuries",
    # For the sale and the trade that follow
    "rows",
    "discount",
    "animal_discount",
    "half_price",
    "theft",
    # For the heroes
    "leader_experience",
    "shared_experience",
    "shooting_match",
    "trial_of_strength",
    "scouts",
    # For the injured hero, or else one of the player's choice
    "experience",
    "rule",
    "lent_rule",
    "misses",
    "robbed",
    "again",
    # Made of others
    "table",
    "either",
    "all",
    "note",
]
FOR_ONE_HERO = ("experience", "rule", "lent_rule", "misses", "robbed", "again")
ROLLED_LATER = ("injuries", "theft")
"""Their `on` is rolled for each model, or after the trade."""
_NEEDS = {
    **dict.fromkeys(("item", "recruit", "favour", "rule", "lent_rule"), "what"),
    **dict.fromkeys(("table", "either", "all"), "ways"),
    **dict.fromkeys(ROLLED_LATER, "on"),
    "note": "text",
}


class Effect(Struct, frozen=True, omit_defaults=True):
    """It comes to `amount` × `times`, if a D6 reaches `on`. It is for a warband that is any of `only`, and
    none of `unless`. A `note` is announced, and not automated."""

    SHORT: ClassVar[str] = "kind"

    kind: EffectKind
    amount: Amount = "1"
    times: Count = 1
    what: Key = ""
    on: Few = 0
    only: Keys = ()
    unless: Keys = ()
    text: Sentence = ""
    ways: Annotated[tuple[Way, ...], Meta(max_length=6)] = ()

    def __post_init__(self) -> None:
        if (key := _NEEDS.get(self.kind)) and not getattr(self, key):
            raise ValueError(tr("“{kind}” needs its {key}", kind=self.kind, key=key))
        if self.kind == "favour" and self.what not in get_args(Favour):
            raise ValueError(tr("a favour is one of {favours}", favours=", ".join(get_args(Favour))))


Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Way(Struct, frozen=True, omit_defaults=True):
    """A line of a `table`, which holds up to `to` on a D6, or a choice of an `either`."""

    to: Few = 6
    name: Sentence = ""
    do: Effects = ()


def every(effects: Iterable[Effect]) -> Iterator[Effect]:
    """With all that they are made of."""
    for effect in effects:
        yield effect
        for way in effect.ways:
            yield from every(way.do)
