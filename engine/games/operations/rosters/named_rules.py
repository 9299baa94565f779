"""The special rules of 7th edition, which a roster gives by name."""

import re

from msgspec.structs import replace

from engine.core.errors import folded
from engine.games.operations.abilities.ability import Ability, InAttacks, Trait
from engine.games.operations.abilities.blows import WoundsOn
from engine.games.operations.abilities.defences import IgnoreWounds
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.files.abilities import Library
from engine.games.operations.rosters.phrases import keyword
from engine.games.operations.rosters.values import words

_OF_BLOWS = ("armourbane", "concussive", "fleshbane", "instant_death", "poisoned", "rending", "shred")
"""On a model these are for close combat."""
_FOR_ALL = ("stealth", "shrouded", "preferred_enemy", "tank_hunters", "counter_attack")
"""A unit has these if one of its models does."""
_SPELLINGS = {
    "tank_hunter": "tank_hunters",
    "scouts": "scout",
    "infiltrators": "infiltrate",
    "poison": "poisoned",
}


def _key(name: str) -> str:
    key = "_".join(re.findall(r"[a-z]+", name.lower().replace("&", "and").replace("'", "").replace("’", "")))
    return _SPELLINGS.get(key, key)


def is_for_the_unit(name: str) -> bool:
    return _key(name.partition("(")[0]) in _FOR_ALL


def is_for_blows(name: str) -> bool:
    return _key(name.partition("(")[0]) in _OF_BLOWS


def _with(trait: Trait, given: str) -> Trait | None:
    """With the number or the foe from its brackets."""
    if (need := re.fullmatch(r"([2-6])\+", given)) and isinstance(trait, WoundsOn | IgnoreWounds):
        return replace(trait, need=int(need[1]))
    if isinstance(trait, Reroll) and re.fullmatch(r"[^\W\d][\w' ,-]*", given):
        foes = () if words(given) == ("everything",) else tuple(map(keyword, re.split(r", | and ", given)))
        return replace(trait, attacks=replace(trait.attacks, foe=foes))
    return None


def by_name(name: str, known: Library, *, of_a_weapon: bool = False) -> list[Ability]:
    """“Feel No Pain (4+)” and “Hatred (Orks)” too. Empty if the rule or its brackets are unknown."""
    parts = re.fullmatch(r"(.*?)\s*(?:\((.*)\)|\b(\d\+))?\W*", name, re.S)
    assert parts
    key, given, found = _key(parts[1]), (parts[2] or parts[3] or "").strip(), []
    for ability in next(
        (each for own, each in known.items() if _key(own.replace("_", " ")) == key),
        known.get(folded(name), ()),
    ):
        traits = [_with(trait, given) if given else trait for trait in ability.do]
        if None in traits:
            return []
        if is_for_blows(name) and not of_a_weapon:
            traits = [
                replace(t, attacks=replace(t.attacks, made="melee")) if isinstance(t, InAttacks) else t
                for t in traits
            ]
        found.append(replace(ability, name=name[:80], do=tuple(filter(None, traits))))
    return found
