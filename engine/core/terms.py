"""What both games call the things that saves and files know by a key."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from engine.core.errors import folded
from engine.text.language import CONTENT, later, named, spoken, tr, trc

SIDE_NAMES = {"red": later("Red"), "blue": later("Blue"), "neutral": later("Neutral")}
_SEATS = {
    "human": later("human", "seat"),
    "random": later("random", "seat"),
    "novice": later("novice", "seat"),
    "tactician": later("tactician", "seat"),
    "strategist": later("strategist", "seat"),
}
COMPASS = {
    "north": later("north", "zone"),
    "north-east": later("north-east", "zone"),
    "east": later("east", "zone"),
    "south-east": later("south-east", "zone"),
    "south": later("south", "zone"),
    "south-west": later("south-west", "zone"),
    "west": later("west", "zone"),
    "north-west": later("north-west", "zone"),
}
_ROLES = {"attacker": later("attacker's", "zone"), "defender": later("defender's", "zone")}
OPTIONS = {
    "stay": later("fight on", "choice"),
    "attack": later("attack", "choice"),
    "defend": later("defend", "choice"),
    "test": later("test", "choice"),
    "rout": later("rout", "choice"),
    "first": later("first", "choice"),
    "second": later("second", "choice"),
}
CHARACTERISTICS = {
    "M": later("Move", "characteristic"),
    "WS": later("Weapon Skill"),
    "BS": later("Ballistic Skill"),
    "S": later("Strength"),
    "T": later("Toughness"),
    "W": later("Wounds", "characteristic"),
    "I": later("Initiative"),
    "A": later("Attacks"),
    "Ld": later("Leadership"),
}
_SHORT_NAMES = {
    "M": later("M", "abbreviation"),
    "WS": later("WS", "abbreviation"),
    "BS": later("BS", "abbreviation"),
    "S": later("S", "abbreviation"),
    "T": later("T", "abbreviation"),
    "W": later("W", "abbreviation"),
    "I": later("I", "abbreviation"),
    "A": later("A", "abbreviation"),
    "Ld": later("Ld", "abbreviation"),
    "Sv": later("Sv", "abbreviation"),
    "HP": later("HP", "abbreviation"),
    "FA": later("FA", "abbreviation"),
    "SA": later("SA", "abbreviation"),
    "RA": later("RA", "abbreviation"),
}
_DIE = re.compile(r"(?<![A-Za-z])D(?=\d)")
_NUMBERED = re.compile(r"(.*?)((?: \d+)*)", re.DOTALL)


def term(names: Mapping[Any, str], key: str) -> str:
    """A key that the table lacks is a user's own, and is shown as it was written."""
    return spoken(names.get(key) or CONTENT.find("rule", _name_of(key)) or key.replace("_", " "))


def _name_of(key: str) -> str:
    return (key[:1].upper() + key[1:]).replace("_", " ")


@lru_cache(maxsize=1024)
def rule_key(name: str) -> str:
    """What events call a rule, a place or a count: `falling_masonry`, or its name if that loses some."""
    return key if _name_of(key := folded(name)) == _name_of(name) else name


def rule_name(key: str) -> str:
    """From its key or its name."""
    name = _name_of(key)
    return CONTENT.find("rule", name) or _name_of(CONTENT.find("place", name[:1].lower() + name[1:]) or name)


def side_name(side: str) -> str:
    return tr(SIDE_NAMES[side])


def seat_name(seat: str) -> str:
    return spoken(_SEATS.get(seat, seat))


def zone_name(name: str) -> str:
    return spoken(COMPASS.get(name) or _ROLES.get(name) or named("place", name))


def short_name(characteristic: str) -> str:
    return term(_SHORT_NAMES, characteristic)


def notation(dice: object) -> str:
    """D6 is K6 in Polish and W6 in German."""
    return _DIE.sub(trc("die", "D"), str(dice))


def ground_name(kind: str) -> str:
    return named("ground", kind.replace("_", " "))


def item_name(item: str) -> str:
    return named("equipment", item.replace("_", " "))


def model_name(name: str, type_: str | None = None) -> str:
    """“Soldier 2” is its type and a number. A name that somebody gave is left alone."""
    match = _NUMBERED.fullmatch(name)
    return named("model", match[1]) + match[2] if match and type_ in (None, match[1]) else name
