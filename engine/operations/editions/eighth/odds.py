"""Exact odds of volleys, from the same description and charts as their roll."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.dice import amounts, chance
from engine.operations.casualties import good_order
from engine.operations.editions.eighth.volleys import Reroll, Volley, save_need, toughness_of, wound_need
from engine.operations.state import Battle, Unit

_Spread = dict[tuple[int, int], float]
"""The chance of each (models dead, wounds lost by the next)."""


class Odds(NamedTuple):
    """`dead[n]` is the chance that exactly n models die. `wounds` is the mean number lost."""

    dead: tuple[float, ...]
    wounds: float

    @property
    def mean_dead(self) -> float:
        return sum(count * share for count, share in enumerate(self.dead))


def passing(need: int | None, reroll: Reroll) -> float:
    if need is None:
        return 1.0
    once = chance("D6", need)
    return once + once * {"": 0.0, "ones": 1 / 6, "failed": 1 - once}[reroll]


def odds(state: Battle, volleys: Sequence[Volley], target: Unit) -> Odds:
    """With losses taken in the usual order."""
    models = [state.models[model] for model in good_order(state, target)]
    wounds, toughness = [model.wounds for model in models], toughness_of(state, target)
    spread: _Spread = {(0, 0): 1.0}
    for volley in volleys:
        unsaved = [1 - chance("D6", save_need(state, model, volley)) for model in models]
        mixed: _Spread = defaultdict(float)
        for strength, share in amounts(volley.strength):
            wounding = passing(volley.hit, volley.reroll_hits) * passing(
                wound_need(state, strength, toughness), volley.reroll_wounds
            )
            after = spread
            for shots in volley.shots:
                after = _fired(
                    after, shots, [wounding * part for part in unsaved], wounds, volley.weapon.damage
                )
            for key, part in after.items():
                mixed[key] += share * part
        spread = mixed
    dead = [0.0] * (len(models) + 1)
    for (count, _), share in spread.items():
        dead[count] += share
    return Odds(
        tuple(dead), sum(share * (sum(wounds[:count]) + lost) for (count, lost), share in spread.items())
    )


def _fired(spread: _Spread, shots: str, harming: list[float], wounds: list[int], damage: str) -> _Spread:
    found: _Spread = defaultdict(float)
    done = 0
    for count, share in amounts(shots):
        for _ in range(count - done):
            spread = _one_shot(spread, harming, wounds, damage)
        done = max(done, count)
        for key, part in spread.items():
            found[key] += share * part
    return found


def _one_shot(spread: _Spread, harming: list[float], wounds: list[int], damage: str) -> _Spread:
    found: _Spread = defaultdict(float)
    for (dead, lost), share in spread.items():
        harm = harming[dead] if dead < len(wounds) else 0.0
        found[dead, lost] += share * (1 - harm)
        for dealt, part in amounts(damage) if harm else ():
            found[(dead + 1, 0) if lost + dealt >= wounds[dead] else (dead, lost + max(dealt, 0))] += (
                share * harm * part
            )
    return found


def mean_wounds(state: Battle, volley: Volley, target: Unit) -> float:
    """A quick figure for weighing choices: the wounds that an endless unit of the first model would lose."""
    model, toughness = state.models[target.models[0]], toughness_of(state, target)
    wounding = sum(
        share * passing(wound_need(state, s, toughness), volley.reroll_wounds)
        for s, share in amounts(volley.strength)
    )
    damage = sum(share * min(dealt, model.profile.wounds) for dealt, share in amounts(volley.weapon.damage))
    unsaved = 1 - chance("D6", save_need(state, model, volley))
    return volley.mean_shots * passing(volley.hit, volley.reroll_hits) * wounding * unsaved * damage
