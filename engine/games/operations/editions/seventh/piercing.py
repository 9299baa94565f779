"""The roll against a vehicle's armour: its dice, and their chances."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import fsum
from typing import NamedTuple

from engine.core.state import Side
from engine.games.operations.abilities.blows import Pierces
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.state import REROLL, Operations

_SIX = 6
_RENDS = (1, 2, 3)


class Piercing(NamedTuple):
    """The dice are `added`, or else the higher counts. With a `fixed` way only one die is read: `haywire` or
    `graviton`. `again` is its re-roll."""

    dice: int = 1
    added: bool = False
    rends: bool = False
    fixed: str = ""
    again: str = ""

    def result(self, total: int, need: int) -> int:
        """0 for nothing, 1 for a glancing hit and 2 for a penetrating one."""
        if self.fixed:
            return total == _SIX if self.fixed == "graviton" else (total > 1) + (total == _SIX)
        return (total >= need) + (total > need)

    def _kept(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        return dice if self.added else (max(dice),)

    def _is_rolled_again(self, total: int, need: int) -> bool:
        return not self.result(total, need) and (total == 1 if self.again == "ones" else bool(self.again))

    def totals(self) -> dict[int, float]:
        found = defaultdict[int, float](float)
        for dice in product(range(1, _SIX + 1), repeat=self.dice):
            kept = self._kept(dice)
            more = list(product(_RENDS, repeat=kept.count(_SIX) * self.rends))
            for each in more:
                found[sum(kept) + sum(each)] += 1 / _SIX**self.dice / len(more)
        return found

    def chances(self, need: int) -> tuple[float, float]:
        """Of a glancing hit, and of a penetrating one."""
        return _chances(self, need)

    def _thrown(self, game: Operations, count: int, need: int, side: Side, suffix: str) -> list[int]:
        shown = {"": max(1, need), "haywire": 2, "graviton": _SIX}[self.fixed]
        throws: list[tuple[int, ...]]
        if self.dice == 1:
            throws = [(die,) for die in game.roll_each("penetrate" + suffix, count, shown, side).dice]
        elif self.added:
            throws = [game.roll("armour" + suffix, "2D6", side, need=shown).dice for _ in range(count)]
        else:
            throws = [game.roll_each("ordnance" + suffix, 2, shown, side).dice for _ in range(count)]
        kept = [self._kept(dice) for dice in throws]
        sixes = [dice.count(_SIX) * self.rends for dice in kept]
        return [
            sum(dice) + (n and game.amount("rending", "D3", side, n))
            for dice, n in zip(kept, sixes, strict=True)
        ]

    def roll(self, game: Operations, count: int, need: int, side: Side) -> list[int]:
        totals = self._thrown(game, count, need, side, "")
        kept = [total for total in totals if not self._is_rolled_again(total, need)]
        return kept + (self._thrown(game, count - len(kept), need, side, REROLL) if len(kept) < count else [])


@lru_cache(maxsize=512)
def _chances(way: Piercing, need: int) -> tuple[float, float]:
    totals = way.totals().items()
    again = fsum(share for total, share in totals if way._is_rolled_again(total, need))
    glances, penetrates = (
        fsum(share for total, share in totals if way.result(total, need) == n) for n in (1, 2)
    )
    return glances * (1 + again), penetrates * (1 + again)


def piercing(volley: Volley) -> Piercing:
    """Ordnance keeps the higher of two dice."""
    ways = {trait.how for trait in volley.having(Pierces)}
    if fixed := next((way for way in ("haywire", "graviton") if way in ways), ""):
        return Piercing(fixed=fixed)
    added = "two_dice" in ways
    dice = 2 if added or volley.weapon.kind == "ordnance" else 1
    return Piercing(dice, added, "rending" in ways, again=volley.reroll_armour)
