"""Exact odds of volleys, from the same description and charts as their roll."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import fsum
from typing import NamedTuple

from engine.core.dice import amounts, chance, mean
from engine.games.operations.editions.attacks import toughness_of
from engine.games.operations.editions.defences import defence_of, ignoring
from engine.games.operations.editions.harms import Harms
from engine.games.operations.editions.hit_odds import Tallies, mean_hits, tallies
from engine.games.operations.editions.rolling import dearest
from engine.games.operations.editions.volleys import Chances, Volley
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_Left = tuple[int, ...]
"""The wounds left to each model in the order of its losses, and last the mortal wounds that are still due."""
_Spread = dict[_Left, float]
_Step = Callable[[_Left], list[tuple[_Left, float]]]


class Odds(NamedTuple):
    """`dead[n]` is the chance that exactly n models die. `wounds` is the mean number lost."""

    dead: tuple[float, ...]
    wounds: float

    @property
    def mean_dead(self) -> float:
        return fsum(count * share for count, share in enumerate(self.dead))


def _less(left: _Left, place: int, lost: int, mortal: int = 0) -> _Left:
    return (*left[:place], max(0, left[place] - lost), *left[place + 1 : -1], left[-1] + mortal)


def _stepped(step: _Step, spread: _Spread) -> _Spread:
    found: _Spread = defaultdict(float)
    for left, share in spread.items():
        for after, part in step(left):
            found[after] += share * part
    return found


def _repeated(step: _Step, counts: Chances, spread: _Spread) -> _Spread:
    """The step taken a random number of times. `counts` ascend."""
    found: _Spread = defaultdict(float)
    done = 0
    for count, share in counts:
        for _ in range(count - done):
            spread = _stepped(step, spread)
        done = max(done, count)
        for key, part in spread.items():
            found[key] += share * part
    return found


def _totals(mortal: Sequence[str]) -> list[tuple[int, float]]:
    found = [(0, 1.0)]
    for text in mortal:
        found = [(had + count, share * part) for had, share in found for count, part in amounts(text)]
    return found


class _Ranks:
    """The target's models in the order in which they are hit."""

    def __init__(self, state: Battle, volleys: Sequence[Volley], target: Unit) -> None:
        self.state, self.target = state, target
        self.models = [state.models[m] for m in state.edition.losing_order(state, volleys, target)]
        self.places = {model.id: place for place, model in enumerate(self.models)}
        self.shields = state.edition.shields(state, target)

    def victims(self, left: _Left, first: str) -> Iterator[tuple[int, float]]:
        place = self.places.get(first)
        if place is None or not left[place]:
            place = next((n for n in range(len(self.models)) if left[n]), None)
        if place is None:
            return
        need, guards = self.shields.get(self.models[place].id, (0, ()))
        guard = (
            next((n for n, m in enumerate(self.models) if left[n] and m.id in guards), None)
            if guards
            else None
        )
        if guard is not None:
            yield guard, chance("D6", need)
        yield place, 1.0 if guard is None else 1 - chance("D6", need)

    def hit(self, volley: Volley, toughness: int) -> _Step:
        state, strength = self.state, int(volley.strength)

        @cache
        def harms(place: int) -> Harms:
            model = self.models[place]
            return state.edition.harm(
                state, volley, strength, toughness, model, defence_of(state, model, volley)
            )

        @cache
        def step(left: _Left) -> list[tuple[_Left, float]]:
            ways = [
                (_less(left, place, lost, due), share * part * rolled)
                for place, share in self.victims(left, volley.first)
                for lost, mortal, part in harms(place)
                for due, rolled in _totals(mortal)
            ]
            return [*ways, (left, 1 - fsum(share for _, share in ways))]

        return step

    def bled(self, spread: _Spread, cause: str) -> _Spread:
        """With the mortal wounds that are due taken, one by one."""

        def step(left: _Left) -> list[tuple[_Left, float]]:
            place = next((n for n in range(len(self.models)) if left[n]), None)
            if not left[-1] or place is None:
                return [((*left[:-1], 0), 1.0)]
            ignored = chance("D6", ignoring(self.state, self.models[place], cause))
            return [
                (_less(left, place, 1, -1), 1 - ignored),
                *[(_less(left, place, 0, -1), ignored)] * bool(ignored),
            ]

        while any(left[-1] for left in spread):
            spread = _stepped(step, spread)
        return spread

    def after(self, volley: Volley, hits: Tallies, spread: _Spread) -> _Spread:
        """Its Strength is settled."""
        hit = partial(self.hit, toughness=toughness_of(self.state, self.target, volley.first))
        plain, at_once = hit(volley), hit(volley._replace(wounds_at_once=True))
        picked = hit(volley._replace(first=volley.first or dearest(self.state.members(self.target)).id))
        groups, found = (
            defaultdict[tuple[int, ...], list[tuple[int, float]]](list),
            defaultdict[_Left, float](float),
        )
        for (count, *others, _), share in hits:
            groups[tuple(others)].append((count, share))
        for (wounding, picks, mortal), counts in groups.items():
            after = _repeated(plain, counts, _repeated(at_once, ((wounding, 1.0),), spread))
            for left, share in _repeated(picked, ((picks, 1.0),), after).items():
                found[(*left[:-1], left[-1] + mortal)] += share
        return self.bled(found, volley.cause)


def odds(state: Battle, volleys: Sequence[Volley], target: Unit) -> Odds:
    """With losses taken in the edition's order, and templates aimed as proposed."""
    ranks = _Ranks(state, volleys, target)
    whole = tuple(model.wounds for model in ranks.models)
    spread: _Spread = {(*whole, 0): 1.0}
    for planned in volleys:
        mixed: _Spread = defaultdict(float)
        for dice, total, share in planned.strengths():
            volley, row = planned.as_rolled(dice, total, state.scenario.edition)
            after = spread
            if not (row and row.fizzles):
                caught = state.edition.catches(state, volley, target, row) if volley.aimed else None
                after = ranks.after(volley, tallies(volley, caught), spread)
            for left, part in after.items():
                mixed[left] += share * part
        spread = mixed
    dead = [0.0] * (len(whole) + 1)
    for left, share in spread.items():
        dead[left[:-1].count(0)] += share
    return Odds(tuple(dead), fsum(share * (sum(whole) - sum(left)) for left, share in spread.items()))


def mean_wounds(state: Battle, volley: Volley, target: Unit) -> float:
    """A quick figure for weighing choices: the wounds that an endless unit of the first model would lose."""
    model, toughness = (
        state.models[volley.first or target.models[0]],
        toughness_of(state, target, volley.first),
    )
    defence, (hits, mortal) = defence_of(state, model, volley), mean_hits(volley)
    each = fsum(
        share * part * (min(lost, model.profile.wounds) + fsum(map(mean, more)))
        for strength, share in amounts(volley.strength)
        for lost, more, part in state.edition.harm(state, volley, strength, toughness, model, defence)
    )
    return volley.mean_shots * (hits * each + mortal)
