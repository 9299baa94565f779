"""Which values of a profile each edition reads, and the usual ones to pick from."""

from __future__ import annotations

from engine.games.operations.armies import Weapon

BASES = ("25", "32", "40", "50", "60", "75x42 oval", "120x92 oval", "70x140", "75x115", "100x170")
STRENGTHS = ("user", "+1", "+2", "x2", *map(str, range(1, 11)), "D6", "2D6")
USUAL_ARMOUR = (10, 10, 10)
_KEYWORDS = ("infantry", "character", "vehicle", "monster", "psyker", "fly", "hover", "open_topped")
KEYWORDS = {8: _KEYWORDS, 7: (*_KEYWORDS, "walker", "fast", "assault_vehicle", "jump", "bike", "relentless")}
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
