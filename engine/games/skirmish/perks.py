"""Which of a model's special rules hold just now, and what they add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, repeat
from math import dist, fsum
from typing import Any

import numpy as np

from engine.games.skirmish.abilities import BEST_OF, LISTS, SHOWN, SUMS, Aura, Perk, Purpose, Situation
from engine.games.skirmish.qualities import Quality
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import EPS, Shape, disc, gap, within


class Boon(Perk, frozen=True, kw_only=True):
    """The sum of some perks, with the `keys` of the model and its weapon."""

    keys: frozenset[str]

    def has(self, quality: Quality) -> bool:
        return quality in self.keys

    def keeps(self, *purposes: Purpose) -> int:
        """1 if it keeps the highest dice for such a roll, −1 the lowest, and 0 if neither or both."""
        return any(each in self.highest for each in purposes) - any(each in self.lowest for each in purposes)


def boon(state: Battle, model: Model, *given: Situation, foe: Model | None = None, weapon: str = "") -> Boon:
    """In the `given` situations, and those that the table shows."""
    own, arm = model.nature, state.charts.arm(weapon)
    perks = own.perks + arm.perks
    if state.radiant or state.in_play:
        perks += _auras_on(state, model)
    holding = tuple([p for p in perks if _holds(state, model, p, given, foe, arm.keys)]) if perks else ()
    return _summed(holding, own.keys, arm.keys)


def has(state: Battle, model: Model, quality: Quality, foe: Model | None = None) -> bool:
    """Also by a rule that holds only at times. No aura is asked, so this is quick."""
    if quality not in model.nature.possible:
        return False
    return quality in model.nature.keys or any(
        quality in perk.gives and _holds(state, model, perk, (), foe, frozenset())
        for perk in model.nature.perks
    )


@lru_cache(maxsize=4096)
def _summed(perks: tuple[Perk, ...], own: frozenset[str], arm: frozenset[str]) -> Boon:
    values: dict[str, Any] = {name: round(fsum(getattr(perk, name) for perk in perks), 6) for name in SUMS}
    values = {name: int(value) if value == int(value) else value for name, value in values.items()}
    values |= {name: min(filter(None, (getattr(p, name) for p in perks)), default=0) for name in BEST_OF}
    values |= {name: tuple(each for perk in perks for each in getattr(perk, name)) for name in LISTS}
    return Boon(keys=own.union(arm, values["gives"]), **values)


def _holds(
    state: Battle,
    model: Model,
    perk: Perk,
    given: tuple[Situation, ...],
    foe: Model | None,
    arm: frozenset[str],
) -> bool:
    if (perk.with_ and arm.isdisjoint(perk.with_)) or not arm.isdisjoint(perk.without):
        return False
    if perk.against and not (foe and foe.is_any(perk.against)):
        return False
    for each in perk.only:
        if each not in given and not (each in SHOWN and _shows(state, model, each, perk.within)):
            return False
    return True


def surroundings(state: Battle, model: Model) -> Hashable:
    """All that `boon` and `skill` read of the table for a model, whichever of its weapons it uses."""
    auras = _auras_on(state, model) if state.radiant or state.in_play else ()
    asked = _asked_of_the_table(model.nature.perks + auras + state.charts.situated_arms)
    shown = tuple([_shows(state, model, *each) for each in asked]) if asked else ()
    return (
        (auras, shown, skill(state, model, "WS"), skill(state, model, "BS"))
        if state.radiant
        else (auras, shown)
    )


@lru_cache(maxsize=256)
def _asked_of_the_table(perks: tuple[Perk, ...]) -> tuple[tuple[Situation, float], ...]:
    return tuple({(each, perk.within): None for perk in perks for each in perk.only if each in SHOWN})


def _shows(state: Battle, model: Model, situation: Situation, far: float) -> bool:
    if situation == "unled":
        leaders = (m for m in state.on_table(model.side) if m.is_any(("leader", "wizard")))
        return not any(within(leader.shape, model.shape, far) for leader in leaders)
    foremost, hindmost = state.remember(("van and rear", model.side), partial(_van_and_rear, state, model))
    return model.id in (foremost if situation == "foremost" else hindmost)


def _van_and_rear(state: Battle, model: Model) -> tuple[list[str], list[str]]:
    """Those of a model's side that are nearest to the enemy, and farthest."""
    enemies = [enemy.shape for enemy in state.enemies(model)]
    band = state.on_table(model.side) if enemies else ()
    away = {each.id: min(map(gap, repeat(each.shape), near)) for each, near in _about_the_ends(band, enemies)}
    least, most = min(away.values(), default=0.0), max(away.values(), default=0.0)
    return [name for name in away if away[name] == least], [name for name in away if away[name] == most]


def _about_the_ends(
    band: Sequence[Model], enemies: Sequence[Shape]
) -> Iterator[tuple[Model, Iterable[Shape]]]:
    """Those that may be the nearest or the farthest, by the distances between centres, each with the
    enemies that may be nearest to it."""
    if band:
        ours = np.array([complex(*model.shape.centre) for model in band])
        apart = abs(ours[:, None] - np.array([complex(*shape.centre) for shape in enemies]))
        aways = apart.min(axis=1).tolist()
        spare = max([shape.reach for shape in enemies]) + max([model.shape.reach for model in band]) + EPS
        near, far = min(aways) + spare, max(aways) - spare
        for number, away in enumerate(aways):
            if not near < away < far:
                yield band[number], compress(enemies, (apart[number] <= away + spare).tolist())


def _auras_on(state: Battle, model: Model) -> tuple[Aura, ...]:
    """Each once, however many give it."""
    found: dict[Aura, bool] = {}
    here, reach = model.shape.centre, model.shape.reach + 2 * EPS
    for name in state.radiant:
        source = state.models[name]
        for aura in source.nature.auras:
            if dist(here, source.shape.centre) > aura.reach + source.shape.reach + reach:
                continue
            if aura.side != "any" and (source.side == model.side) != (aura.side == "own"):
                continue
            if within(source.shape, model.shape, aura.reach) and source.steady and name != model.id:
                found[aura] = found.get(aura) or _is_for(aura, source.side, model)
    for each in state.in_play:
        field = state.working(each).aura
        if field and _is_for(field, each.side, model):
            found[field] = found.get(field) or any(within(disc(*at), model.shape, 0.0) for at in each.discs)
    return tuple([aura for aura in found if found[aura]]) if found else ()


def _is_for(aura: Aura, side: str, model: Model) -> bool:
    is_of_the_side = aura.side == "any" or (model.side == side) == (aura.side == "own")
    return is_of_the_side and (not aura.to or model.is_any(aura.to))


def skill(state: Battle, model: Model, which: str) -> int:
    """Its `WS` or `BS`, or one that is lent to its group by a friend who has done no more than walk."""
    name = "weapon_skill" if which == "WS" else "ballistic_skill"
    best: int = getattr(model.profile, name)
    for lender in () if model.fighter.is_hero else state.radiant:
        for aura in (source := state.models[lender]).nature.auras:
            if (
                aura.lends == which
                and source.side == model.side
                and (lent := getattr(source.profile, name)) > best
            ):
                is_busy = not source.steady or source.flags & {"ran", "charged", "failed_charge"}
                pupils = partial(_pupils, state, source, aura, name)
                if not is_busy and model.id in state.remember(("pupils", lender, aura), pupils):
                    best = lent
    return best


def _pupils(state: Battle, source: Model, aura: Aura, name: str) -> list[str]:
    """Of the group with the most models in reach that would gain by it."""
    near = [
        model
        for model in state.on_table(source.side)
        if not model.fighter.is_hero
        and getattr(model.profile, name) < getattr(source.profile, name)
        and (aura.lends == "WS" or model.kit.missiles)
        and within(source.shape, model.shape, aura.reach)
    ]
    groups = Counter(model.fighter.group for model in near).most_common(1)
    return [model.id for model in near if model.fighter.group == groups[0][0]]
