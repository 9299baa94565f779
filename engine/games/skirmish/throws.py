"""Reading dice: which count, and whether they are a double. The rolls and the odds both read them here."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.core.dice import parse_dice, totals

_MOST_WAYS = 10_000


class Throw(NamedTuple):
    total: int
    double: bool = False


class Dice(NamedTuple):
    """With `keeps` of 1 or −1, one more die falls and the lowest or the highest is dropped. For `jinxed`
    dice, the best face counts as a 1."""

    text: str
    keeps: int = 0
    jinxed: bool = False

    @property
    def number(self) -> int:
        return parse_dice(self.text).number + abs(self.keeps)

    def counted(self, shown: tuple[int, ...]) -> list[int]:
        best = parse_dice(self.text).faces
        dice = sorted([1 if die == best else die for die in shown] if self.jinxed else shown)
        return dice[1:] if self.keeps > 0 else dice[:-1] if self.keeps else dice

    def read(self, shown: tuple[int, ...]) -> Throw:
        dice = self.counted(shown)
        return Throw(sum(dice) + parse_dice(self.text).bonus, len(dice) == 2 and dice[0] == dice[1])


@lru_cache(maxsize=256)
def throws(dice: Dice) -> tuple[tuple[Throw, float], ...]:
    """Each way that they can be read, with its chance. A fistful too large to list is read plainly."""
    faces = parse_dice(dice.text).faces
    if (ways := faces**dice.number) > _MOST_WAYS:
        return tuple((Throw(total), share) for total, share in totals(dice.text))
    read = Counter(map(dice.read, product(range(1, faces + 1), repeat=dice.number)))
    return tuple((throw, count / ways) for throw, count in sorted(read.items()))
