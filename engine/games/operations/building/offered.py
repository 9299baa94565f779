"""Which values of a profile each edition reads, and the usual ones to pick from."""

from __future__ import annotations

from collections.abc import Iterable

from engine.core.terms import term
from engine.games.operations.armies import Weapon
from engine.text.language import later
from engine.text.words import sentence_case

BASES = ("25", "32", "40", "50", "60", "75x42 oval", "120x92 oval", "70x140", "75x115", "100x170")
STRENGTHS = ("user", "+1", "+2", "x2", *map(str, range(1, 11)), "D6", "2D6")
SIZES = (0, 800, 1200, 1600, 2000, 2400, 2800)
USUAL_ARMOUR = (10, 10, 10)
_KEYWORDS = {
    "infantry": later("infantry", "type keyword"),
    "character": later("character", "type keyword"),
    "vehicle": later("vehicle", "type keyword"),
    "monster": later("monster", "type keyword"),
    "psyker": later("psyker", "type keyword"),
    "fly": later("fly", "type keyword"),
    "hover": later("hover", "type keyword"),
    "open_topped": later("open topped", "type keyword"),
}
_MORE_IN_SEVENTH = {
    "walker": later("walker", "type keyword"),
    "fast": later("fast", "type keyword"),
    "assault_vehicle": later("assault vehicle", "type keyword"),
    "jump": later("jump", "type keyword"),
    "bike": later("bike", "type keyword"),
    "relentless": later("relentless", "type keyword"),
}
_OF_THE_OTHER_EDITION = {
    8: {
        *("I", "mastery", "ordnance", "salvo", "blast", "large_blast", "template"),
        *("unwieldy", "skyfire", "specialist", "two_handed"),
    },
    7: {"damage"},
}


def is_read(key: object, edition: int) -> bool:
    """For a key of a profile, a kind of weapon, or a weapon's rule."""
    return key not in _OF_THE_OTHER_EDITION[edition]


def keyword_choices(edition: int, own: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Those that the rules read, and then an army's `own`."""
    names = _KEYWORDS | (_MORE_IN_SEVENTH if edition == 7 else {})
    return [(sentence_case(term(names, key)), key) for key in dict.fromkeys((*names, *sorted(own)))]


def figures_of(weapon: Weapon) -> tuple[str, ...]:
    """The keys that mean something for its kind."""
    own = ("extra_attacks",) if weapon.kind == "melee" else ("range", "shots")
    return (
        "points",
        "strength",
        "ap",
        "damage",
        "to_hit",
        *own,
        *["moving_shots"] * (weapon.kind == "salvo"),
    )
