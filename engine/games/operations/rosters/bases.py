"""Base sizes, which no roster gives."""

from __future__ import annotations

from collections.abc import Collection

from engine.games.operations.rosters.values import words

_HULLS = ((8, "60x95"), (11, "75x115"), (14, "90x130"), (18, "100x165"), (999, "130x220"))
_GIANTS = ((8, "60"), (13, "90"), (19, "120x92 oval"), (999, "170x105 oval"))
_TROOPERS = ((1, "25"), (2, "32"), (6, "40"), (999, "60"))
_WALKS = frozenset(words("walker dreadnought dread titanic monster battlesuit sentinel helbrute"))
_WOUNDS_A_HULL_POINT = 3.6


def usual_base(
    keywords: Collection[str], profile: dict[str, int], *, flies_on: bool, hull_points: bool
) -> str:
    """By what it is and how much it takes to kill. A vehicle that fights well has legs."""
    wounds = profile["W"] * (_WOUNDS_A_HULL_POINT if hull_points else 1)
    said = {word for keyword in keywords for word in words(keyword)}
    if flies_on:
        return "120x92 oval"
    if "vehicle" in keywords:
        walks = said & _WALKS or (not hull_points and profile["WS"] <= 4 and "transport" not in keywords)
        sizes, wounds = (_GIANTS, wounds * (0.7 if hull_points else 1)) if walks else (_HULLS, wounds)
    elif said & {"bike", "biker", "cavalry"}:
        return "75x42 oval"
    elif "monster" in keywords or wounds > 7:
        sizes = _GIANTS
    else:
        sizes, wounds = _TROOPERS, max(wounds, 3 if "terminator" in said else 2 if profile["Sv"] <= 3 else 1)
    return next((size for most, size in sizes if wounds <= most), sizes[-1][1])
