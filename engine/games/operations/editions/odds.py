"""Exact odds of volleys, from the same description and charts as their roll."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import fsum
from typing import NamedTuple

from engine.core.dice import amounts, chance
from engine.games.operations.editions.attacks import toughness_of
from engine.games.operations.editions.volleys import Chances, Reroll, Volley
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_Spread = dict[tuple[int, int], float]
"""The chance of each (models dead, wounds lost by the next)."""
_Step = Callable[[_Spread], _Spread]


class Odds(NamedTuple):
    """`dead[n]` is the chance that exactly n models die. `wounds` is the mean number lost."""

    dead: tuple[float, ...]
    wounds: float

    @property
    def mean_dead(self) -> float:
        return fsum(count * share for count, share in enumerate(self.dead))


def passing(need: int | None, reroll: Reroll, near_misses: int = 0) -> float:
    if need is None:
        return 1.0
    once = chance("D6", need)
    return once + once * {"": 0.0, "ones": 1 / 6, "failed": 1 - chance("D6", need - near_misses)}[reroll]


def odds(state: Battle, volleys: Sequence[Volley], target: Unit) -> Odds:
    """With losses taken in the edition's order, and templates aimed as proposed."""
    edition, toughness = state.edition, toughness_of(state, target)
    models = [state.models[model] for model in edition.losing_order(state, volleys, target)]
    wounds = [model.wounds for model in models]
    spread: _Spread = {(0, 0): 1.0}
    for volley in volleys:
        mixed: _Spread = defaultdict(float)
        hitting = passing(volley.hit, volley.reroll_hits, volley.near_misses)
        caught = edition.catches(state, volley, target) if volley.aimed else None
        for strength, share in amounts(volley.strength):
            harms = [
                [
                    (dealt, hitting * part)
                    for dealt, part in edition.harm(state, volley, strength, toughness, m)
                ]
                for m in models
            ]
            shot: _Step = partial(_one_shot, harms, wounds)
            after, shot = spread, shot if caught is None else partial(_repeated, shot, caught)
            for shots in volley.shots:
                after = _repeated(shot, amounts(shots), after)
            for key, part in after.items():
                mixed[key] += share * part
        spread = mixed
    dead = [0.0] * (len(models) + 1)
    for (count, _), share in spread.items():
        dead[count] += share
    return Odds(
        tuple(dead), fsum(share * (sum(wounds[:count]) + lost) for (count, lost), share in spread.items())
    )


def _repeated(step: _Step, counts: Chances, spread: _Spread) -> _Spread:
    """The step taken a random number of times. `counts` ascend."""
    found: _Spread = defaultdict(float)
    done = 0
    for count, share in counts:
        for _ in range(count - done):
            spread = step(spread)
        done = max(done, count)
        for key, part in spread.items():
            found[key] += share * part
    return found


def _one_shot(harms: Sequence[Chances], wounds: list[int], spread: _Spread) -> _Spread:
    found: _Spread = defaultdict(float)
    for (dead, lost), share in spread.items():
        unharmed = 1.0
        for dealt, part in harms[dead] if dead < len(wounds) else ():
            unharmed -= part
            found[(dead + 1, 0) if lost + dealt >= wounds[dead] else (dead, lost + dealt)] += share * part
        found[dead, lost] += share * unharmed
    return found


def mean_wounds(state: Battle, volley: Volley, target: Unit) -> float:
    """A quick figure for weighing choices: the wounds that an endless unit of the first model would lose."""
    model, toughness = state.models[target.models[0]], toughness_of(state, target)
    each = fsum(
        share * part * min(dealt, model.profile.wounds)
        for strength, share in amounts(volley.strength)
        for dealt, part in state.edition.harm(state, volley, strength, toughness, model)
    )
    return volley.mean_shots * passing(volley.hit, volley.reroll_hits, volley.near_misses) * each
