"""Special rules and skills as data, and what a list of them comes to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.core.marks import Mark
from engine.core.units import Few, Inches, Key, Modifier, Name
from engine.games.skirmish.forces import Changes
from engine.games.skirmish.qualities import Quality
from engine.geometry.caching import cached_property
from engine.text.language import named

Keys = Annotated[tuple[Key, ...], Meta(max_length=30)]
Situation = Literal[
    "melee", "shooting", "charging", "first_turn", "outnumbered", "close", "unled", "foremost", "hindmost"
]
SHOWN = frozenset(("unled", "foremost", "hindmost"))
"""The situations that are read from the table, and not from the attack."""
Purpose = Literal[
    "hit", "wound", "save", "leadership", "fear", "terror", "stupidity", "all_alone", "rally", "flee"
]


class Perk(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """What a rule adds. It holds `only` in all of some situations, `against` some keywords, and `with` or
    `without` some weapons. `within` is how near `close` is, and how far `unled`.

    For the rolls in `highest` and `lowest` one more die is rolled, and the worst or the best is dropped.
    """

    only: tuple[Situation, ...] = ()
    against: Keys = ()
    with_: Keys = field(default=(), name="with")
    without: Keys = ()
    within: Inches = 0
    gives: tuple[Quality, ...] = ()
    to_hit: Modifier = 0
    to_wound: Modifier = 0
    strength: Modifier = 0
    toughness: Modifier = 0
    attacks: Modifier = 0
    shots: Modifier = 0
    pierce: Modifier = 0
    injury: Modifier = 0
    armour: Modifier = 0
    to_be_hit: Modifier = 0
    to_be_parried: Modifier = 0
    leadership: Modifier = 0
    burden: Modifier = 0
    stride: Few = 0
    spotting: Few = 0
    dispel_dice: Few = 0
    resistance: Few = 0
    range: Inches = 0
    leader_range: Inches = 0
    hits_on: Modifier = 0
    ward: Few = 0
    dodge: Few = 0
    rerolls: tuple[Purpose, ...] = ()
    highest: tuple[Purpose, ...] = ()
    lowest: tuple[Purpose, ...] = ()

    SPARSE = True


CONDITIONS = ("only", "against", "with_", "without", "within")
BEST_OF = ("hits_on", "ward", "dodge")
"""Rolls to reach, which do not add up."""
LISTS = ("gives", "rerolls", "highest", "lowest")
SUMS = tuple(name for name in Perk.__struct_fields__ if name not in (*CONDITIONS, *BEST_OF, *LISTS))


class Aura(Perk, frozen=True, kw_only=True):
    """A perk for the models of a `side` that are within its `reach`, and have one of the keywords `to`.
    One that `lends` a characteristic does so to one group of henchmen."""

    reach: Inches = 0
    side: Literal["own", "enemy", "any"] = "own"
    to: Keys = ()
    lends: Literal["WS", "BS"] | None = None


class Ability(Perk, frozen=True, kw_only=True):
    """A special rule or a skill: a perk, `also` some more, and all that it `includes`. One that has the key
    of a quality adds to it.

    A model takes one of its `stances` for each combat phase, and if it `alternates`, not the last again.
    It fights with two of its `weapon`. Its `powers` are spells that take no dice. `skill` names its list.
    """

    name: Name
    mark: Mark = "R"
    includes: Keys = ()
    also: Annotated[tuple[Perk, ...], Meta(max_length=10)] = ()
    changes: Changes = Changes()
    aura: Aura | None = None
    stances: Keys = ()
    alternates: bool = False
    weapon: Key = ""
    powers: Keys = ()
    skill: Key = ""

    def spoken(self) -> str:
        return named("rule", self.name)

    @property
    def perks(self) -> tuple[Perk, ...]:
        own = Perk(**{name: getattr(self, name) for name in Perk.__struct_fields__})
        return tuple(perk for perk in (own, *self.also) if perk != _NO_PERK)


_NO_PERK = Perk()


class Nature(Struct, frozen=True, cache_hash=True, dict=True):
    """All that the rules of a model or a weapon come to. `keys` has every quality and ability among them."""

    keys: frozenset[str] = frozenset()
    perks: tuple[Perk, ...] = ()
    auras: tuple[Aura, ...] = ()
    changes: tuple[Changes, ...] = ()
    stances: tuple[str, ...] = ()
    alternates: bool = False
    weapon: str = ""
    powers: tuple[str, ...] = ()

    @cached_property
    def stride(self) -> int:
        return sum(perk.stride for perk in self.perks)

    @cached_property
    def spotting(self) -> int:
        return sum(perk.spotting for perk in self.perks)

    @cached_property
    def adds_range(self) -> bool:
        return any(perk.range for perk in self.perks)

    @cached_property
    def possible(self) -> frozenset[str]:
        """Its keys, and the qualities that it has in some situation."""
        return self.keys.union(*(perk.gives for perk in self.perks))


def expanded(keys: Iterable[str], abilities: Mapping[str, Ability], but: str = "") -> list[str]:
    """With all that they include, each once."""
    found = [key for key in dict.fromkeys(keys) if key != but]
    for key in found:
        included = abilities[key].includes if key in abilities else ()
        found += [each for each in dict.fromkeys(included) if each not in found and each != but]
    return found


def nature_of(keys: Iterable[str], abilities: Mapping[str, Ability], but: str = "") -> Nature:
    every = expanded(keys, abilities, but)
    own = [abilities[key] for key in every if key in abilities]
    return Nature(
        frozenset(every),
        tuple(perk for each in own for perk in each.perks),
        tuple(each.aura for each in own if each.aura),
        tuple(each.changes for each in own if each.changes != Changes()),
        tuple(key for each in own for key in each.stances),
        any(each.alternates for each in own),
        next((each.weapon for each in own if each.weapon), ""),
        tuple(key for each in own for key in each.powers),
    )
