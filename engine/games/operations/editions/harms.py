"""What a model puts between itself and a volley, and what gets through, as plain numbers."""

from collections import defaultdict
from functools import lru_cache
from math import ceil, comb
from typing import NamedTuple

from engine.core.dice import amounts, chance
from engine.games.operations.editions.volleys import NO_ROLL, Chances

Harms = list[tuple[int, tuple[str, ...], float]]
"""The wounds that a model loses, the mortal wounds that come on top, and the chance of that."""
Shields = dict[str, tuple[int, frozenset[str]]]
"""For each model that others may take a wound for: the roll that it needs, and those others."""


class Defence(NamedTuple):
    """A model's, against one volley. Each save is 7 if it has none. `cover` is what it adds to cover."""

    armour: int
    invulnerable: int = NO_ROLL
    cover: int = 0
    cover_save: int = NO_ROLL
    reroll: str = ""
    ignores: int = NO_ROLL
    less: int = 0
    halved: bool = False
    shrugs: int = NO_ROLL
    endures: bool = False


class Damage(NamedTuple):
    """What a wound that is not saved takes from a model. With `best`, the higher of two rolls counts."""

    dice: str
    best: bool = False
    less: int = 0
    halved: bool = False
    shrugs: int = NO_ROLL
    ignores: int = NO_ROLL

    def softened(self, rolled: int) -> int:
        return min(rolled, max(1, (ceil(rolled / 2) if self.halved else rolled) - self.less))


@lru_cache(maxsize=512)
def chances_of(damage: Damage) -> Chances:
    """The chance of none is left out."""
    rolls, dealt = amounts(damage.dice), defaultdict[int, float](float)
    pairs = ((max(a, b), p * q) for a, p in rolls for b, q in rolls)
    shrug, ignored = chance("D6", damage.shrugs), chance("D6", damage.ignores)
    for rolled, share in pairs if damage.best else rolls:
        soft = damage.softened(rolled)
        for left, part in ((min(1, soft), shrug), (soft, 1 - shrug)):
            for lost in range(1, left + 1):
                dealt[lost] += (
                    share * part * comb(left, lost) * (1 - ignored) ** lost * ignored ** (left - lost)
                )
    return [(lost, share) for lost, share in sorted(dealt.items()) if share]
