"""The dice of magic: the pools, the odds of a spell, and how many dice to spend."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from engine.core.dice import chance
from engine.core.state import Side
from engine.games.skirmish.lores import level_of
from engine.games.skirmish.perks import boon
from engine.games.skirmish.spells import Spell, Working
from engine.games.skirmish.state import Battle, Model

FACES = 6
_GOOD_ENOUGH = 0.7


class Casting(NamedTuple):
    """What the power dice show. Ones and sixes are counted up to the two that matter."""

    total: int = 0
    ones: int = 0
    sixes: int = 0

    def plus(self, die: int, jinxed: bool = False) -> Casting:
        die = 1 if jinxed and die == FACES else die
        return Casting(self.total + die, min(2, self.ones + (die == 1)), min(2, self.sixes + (die == FACES)))

    @property
    def is_miscast(self) -> bool:
        return self.ones == 2

    @property
    def is_irresistible(self) -> bool:
        return self.sixes == 2

    def works(self, need: int) -> bool:
        return self.total >= need and not self.is_miscast


@lru_cache(maxsize=64)
def castings(dice: int, jinxed: bool = False) -> dict[Casting, float]:
    found: dict[Casting, float] = defaultdict(float)
    for before, share in castings(dice - 1, jinxed).items() if dice else ():
        for die in range(1, FACES + 1):
            found[before.plus(die, jinxed)] += share / FACES
    return dict(found) or {Casting(): 1.0}


def power_pool(state: Battle, side: Side) -> int:
    levels = sum(level_of(state, model) for model in state.on_table(side) if model.steady)
    return int((state.charts.pools.power + levels) * state.winds.power_times)


def dispel_pool(state: Battle, side: Side) -> int:
    chart, able = state.charts.pools, [model for model in state.on_table(side) if model.steady]
    given = sum(perk.dispel_dice for model in able for perk in model.nature.perks)
    return chart.dispel + given + chart.dispel_per_wizard * sum(model.has("wizard") for model in able)


def takes_dice(state: Battle, model: Model, key: str) -> bool:
    """Whether it is paid for from the pool: no prayer or power is, nor a spell that comes free."""
    is_spell = key not in model.nature.powers and not is_prayer(model, state.charts.spells[key])
    return state.charts.magic.pools and is_spell and not state.winds.free_spells


def is_prayer(model: Model, spell: Spell) -> bool:
    return "priest" in spell.casters and not ("wizard" in spell.casters and model.has("wizard"))


def most_dice(state: Battle, model: Model) -> int:
    return min(state.winds.power, level_of(state, model) + state.charts.pools.dice_above_level)


def need_to_cast(state: Battle, spell: Spell) -> int:
    return spell.difficulty + state.winds.harder


def spell_range(state: Battle, spell: Spell) -> float:
    """A flame is never longer than its template."""
    far = spell.range * state.winds.range_times
    return min(far, spell.range) if spell.spreads == "flame" else far


def reach_around(state: Battle, working: Working) -> float:
    """Of one that spreads around. A caster's aura is its spell's range, and is swayed as one."""
    is_aura = isinstance(working, Spell) and working.on == "itself" and not working.reaches_all
    return working.template * (state.winds.range_times if is_aura else 1)


def casting_chance(state: Battle, model: Model, key: str, dice: int = 0) -> float:
    """Before any dispel."""
    spell = state.charts.spells[key]
    if not state.charts.magic.pools:
        return chance(state.charts.magic.dice, spell.difficulty)
    if not takes_dice(state, model, key):
        return 1.0
    dice = dice or sensible_dice(state, model, key)
    return _chance_of(need_to_cast(state, spell), dice, model.has("jinxed"))


@lru_cache(maxsize=256)
def _chance_of(need: int, dice: int, jinxed: bool) -> float:
    return fsum(share for casting, share in castings(dice, jinxed).items() if casting.works(need))


def miscast_chance(model: Model, dice: int) -> float:
    return fsum(share for casting, share in castings(dice, model.has("jinxed")).items() if casting.is_miscast)


def sensible_dice(state: Battle, model: Model, key: str) -> int:
    """The fewest that are likely to do, or else the number with the best chance."""
    odds = {dice: casting_chance(state, model, key, dice) for dice in range(1, most_dice(state, model) + 1)}
    return next(
        (dice for dice in odds if odds[dice] >= _GOOD_ENOUGH), max(odds, key=odds.__getitem__, default=1)
    )


def resistance_of(state: Battle, spell: Spell, target: Model) -> int:
    return boon(state, target).resistance if spell.is_hostile else 0


def dispel_chance(dice: int, power: int) -> float:
    return fsum(share for casting, share in castings(dice).items() if casting.total >= power) if dice else 0.0
