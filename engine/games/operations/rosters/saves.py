"""The invulnerable saves that a profile gives in its column for the save."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.tree import Sheet
from engine.text.language import later

ARMOUR_FIRST, MELEE_FIRST, SHOOTING_FIRST = "armour / invulnerable", "melee / shooting", "shooting / melee"
_MELEE, _SHOOTING = r"melee|close combat|fight", r"shoot|ranged"


class Saves(NamedTuple):
    """`invulnerable` goes by what it is against."""

    invulnerable: dict[str, int]
    has_armour: bool = True


def saves_of(sheet: Sheet, texts: Iterable[str], is_ninth: bool, notes: Notes) -> Saves:
    """“3+/4++” is armour and an invulnerable save. “5+/3+” may be that too, or a daemon's two saves, which
    nothing modifies. `texts` are the unit's abilities, one of which may say."""
    given = sheet.get("save", "sv") or ""
    parts = [(int(n), len(signs)) for n, signs in re.findall(r"([2-7]) ?(\++)", given) if len(signs) < 3]
    if len(parts) != 2 or parts[0][1] != parts[1][1]:
        unarmoured = bool(re.match(r"\s*-\s*/", given))
        best = min((save for save, signs in parts if signs == 2 or unarmoured), default=7)
        return Saves({"any": best} if best < 7 else {})
    (first, signs), (second, _) = parts
    telling = (
        text for text in texts if re.search(r"\bfirst\b.*\bsecond\b", text, re.I) and "sav" in text.lower()
    )
    said = next(filter(None, map(_order_in, (given, *telling))), None)
    is_daemonic = signs == 2 or (is_ninth and second <= first and "inv" not in given.lower())
    reading = notes.guess(
        later("what the saves “{given}” of {sheet} are", given=given[:20], sheet=sheet.name),
        said or (MELEE_FIRST if is_daemonic else ARMOUR_FIRST),
        (ARMOUR_FIRST, MELEE_FIRST, SHOOTING_FIRST),
        shared=True,
    )
    if reading == ARMOUR_FIRST:
        return Saves({"any": second})
    melee, shooting = (first, second) if reading == MELEE_FIRST else (second, first)
    return Saves({"melee": melee, "shooting": shooting}, has_armour=False)


def _order_in(text: str) -> str | None:
    melee, shooting = re.search(_MELEE, text, re.I), re.search(_SHOOTING, text, re.I)
    return (
        (MELEE_FIRST if melee.start() < shooting.start() else SHOOTING_FIRST) if melee and shooting else None
    )
