"""The controls that a custom model and a band's recruit share."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from engine.core.terms import short_name
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import ABBREVIATIONS
from engine.games.skirmish.wording.abilities import ability_name, ability_text
from scenes.ui.chips import HEIGHT, Chip, Chips
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.words import later

RANK_CHOICES = ((later("Henchman"), "henchman"), (later("Hero"), "hero"), (later("Leader"), "leader"))
_LIMITS = {"move": (0, 24), "wounds": (1, 10), "leadership": (0, 12)}


def draw_steppers(
    pen: Pen,
    chips: Chips,
    profile: dict[str, int],
    box: FRect,
    change: Callable[[str, int], object] | None = None,
    of: str = "",
) -> float:
    """One for each characteristic, under its name. Returns the y below them."""
    step = box.width / len(ABBREVIATIONS)
    for place, (key, short) in enumerate(ABBREVIATIONS.items()):
        rect = FRect(box.left + step * place, box.top + 21, step - 12, HEIGHT + 2)
        pen.text(short_name(short), rect.centerx, box.top, 12, MUTED, align="centre")
        setter = partial(change or profile.__setitem__, key)
        chips.stepper(pen, rect, profile[key], setter, of + short, *_LIMITS.get(key, (0, 10)))
    return box.top + HEIGHT + 31


def rule_chips(
    charts: Charts,
    keys: Collection[str],
    chosen: Collection[str],
    toggle: Callable[[str], object],
    innate: Collection[str] = (),
) -> list[Chip]:
    """In the order of their names. Those that are `innate` cannot be taken away."""
    chips = (
        Chip(
            ability_name(charts, key),
            None if key in innate else partial(toggle, key),
            key in chosen or key in innate,
            ability_text(charts, key),
            "rule",
        )
        for key in keys
    )
    return sorted(chips, key=lambda chip: chip.label.casefold())
