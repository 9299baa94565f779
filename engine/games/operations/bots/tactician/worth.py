"""What an attack is worth, in the points that it destroys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import fsum

from engine.core.dice import mean
from engine.games.operations.actions import Fire
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.melee import BARE_HANDS
from engine.games.operations.editions.odds import mean_wounds, odds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.phases.charges import charge_odds, fires_at_full_skill
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import EPS

_AT_GRIPS = 16
"""About how many models of a mob get to strike."""
_FINISHING = 0.25
"""A unit that is wiped out is worth this much more: it holds nothing and takes no morale test."""
_FAR_FROM_DEAD = 0.5
"""While a unit stands to lose less of its wounds than this, the mean is as good as the odds."""
_CAUGHT = {"blast": 3, "large_blast": 6, "template": 3}
"""About how many models of a squad lie under a template."""


_THOUGHTS: ContextVar[tuple[Battle | None, dict[Hashable, float]]] = ContextVar("thoughts")


@contextmanager
def thinking_of(view: Battle) -> Iterator[None]:
    """While the view stands still, each attack is weighed once."""
    token = _THOUGHTS.set((view, {}))
    try:
        yield
    finally:
        _THOUGHTS.reset(token)


def worth(view: Battle, unit: Unit) -> float:
    """What is left of it."""
    return fsum(_per_wound(model) * model.wounds for model in view.members(unit))


def _per_wound(model: Model) -> float:
    return max(model.points, 1) / model.profile.wounds


def points_of(view: Battle, wounds: float, target: Unit) -> float:
    left = sum(model.wounds for model in view.members(target))
    return worth(view, target) * min(1.0, wounds / left)


# With all rules, for attacks that can be made now


def harm(view: Battle, volleys: Sequence[Volley], target: Unit) -> float:
    if not volleys:
        return 0.0
    if not any(volley.aimed for volley in volleys):
        wounds = fsum(mean_wounds(view, volley, target) for volley in volleys)
        if wounds < _FAR_FROM_DEAD * sum(model.wounds for model in view.members(target)) - 1:
            return points_of(view, wounds, target)
    found = odds(view, volleys, target)
    return points_of(view, found.wounds, target) + _FINISHING * found.dead[-1] * worth(view, target)


def fire_harm(view: Battle, fire: Fire) -> float:
    target = view.units[fire.target]
    return harm(view, view.edition.volleys_at(view, view.units[fire.unit], target, fire.weapon), target)


def blows_harm(view: Battle, unit: Unit, target: Unit) -> float:
    return harm(view, view.edition.blows_at(view, view.members(unit)[-_AT_GRIPS:], target), target)


def overwatch_harm(view: Battle, unit: Unit, charger: Unit) -> float:
    return harm(
        view, view.edition.overwatch_volleys(view, unit, charger, fires_at_full_skill(view, unit)), charger
    )


def charge_chance(view: Battle, unit: Unit, target: Unit, away: float) -> float:
    """Over open ground, from this far off."""
    if away > view.charts.charging.within + EPS:
        return 0.0
    return charge_odds(view, unit, target, away - view.charts.spacing.engagement)


# Rough, for attacks from somewhere else: no sight, cover or re-rolls


def _kinds(view: Battle, unit: Unit) -> list[tuple[Model, int]]:
    """One of each kind of model in the unit, and how many there are."""

    def work_out() -> Counter[str]:
        firsts: dict[tuple[str, tuple[Weapon, ...]], str] = {}
        return Counter(firsts.setdefault((m.name, m.weapons), m.id) for m in view.members(unit))

    return [(view.models[id_], count) for id_, count in view.remember(("kinds", unit.id), work_out).items()]


def each_attack(view: Battle, model: Model, weapon: Weapon, target: Unit, least: int = 0) -> float:
    """The wounds that one attack takes, if it needs at `least` so much to hit."""
    about, known = _THOUGHTS.get((None, {}))
    if about is not view:
        return _an_attack(view, model, weapon, target, least)
    if (key := (model.id, weapon.name, target.id, least)) not in known:
        known[key] = _an_attack(view, model, weapon, target, least)
    return known[key]


def _an_attack(view: Battle, model: Model, weapon: Weapon, target: Unit, least: int) -> float:
    hit = (
        None if "auto_hit" in weapon.rules else max(view.edition.hit_need(view, model, weapon, target), least)
    )
    caught = min(len(target.models), max((_CAUGHT.get(rule, 1) for rule in weapon.rules), default=1))
    if "template" in weapon.rules and not view.is_airborne(target):
        hit = None
    strength = weapon.strength_for(model.profile.strength)
    volley = Volley("shooting" if weapon.range else "melee", weapon, hit, strength, shots=("1",))
    return caught * mean_wounds(view, volley, target)


def guns_of(model: Model) -> list[Weapon]:
    guns = [
        gun for gun in model.weapons if gun.range and gun.kind != "grenade" and gun.name not in model.spent
    ]
    return [gun for gun in guns if gun.kind != "pistol"] or guns


def longest_range(view: Battle, unit: Unit) -> float:
    return max((gun.range for model, _ in _kinds(view, unit) for gun in guns_of(model)), default=0.0)


def usual_range(view: Battle, unit: Unit) -> float:
    """That of its commonest kind of model."""
    model, _ = max(_kinds(view, unit), key=lambda kind: kind[1])
    return max((gun.range for gun in guns_of(model)), default=0.0)


def long_guns(view: Battle, unit: Unit, reach: float) -> int:
    """How many of its models have one."""
    return sum(count for model, count in _kinds(view, unit) if any(g.range >= reach for g in guns_of(model)))


def shoots_on_the_run(view: Battle, unit: Unit) -> bool:
    return all(
        view.edition.fires_on_the_run(gun) for model, _ in _kinds(view, unit) for gun in guns_of(model)
    )


def firepower(view: Battle, unit: Unit, target: Unit, away: float, *, snap: bool = False) -> float:
    """With `snap`, as the overwatch of an active unit."""
    wounds = 0.0
    for model, count in _kinds(view, unit):
        for gun in guns_of(model):
            if away <= gun.range:
                shots = (
                    count * mean(gun.shots) * (2 if gun.kind == "rapid_fire" and 2 * away <= gun.range else 1)
                )
                wounds += shots * each_attack(view, model, gun, target, view.edition.snap_need(view) * snap)
    return points_of(view, wounds, target) if wounds else 0.0


def prowess(view: Battle, unit: Unit, target: Unit) -> float:
    """In one fight."""
    wounds = 0.0
    for model, count in _kinds(view, unit):
        arms = [weapon for weapon in model.weapons if not weapon.range] or [BARE_HANDS]
        wounds += count * max(
            (mean(model.profile.attacks) + arm.extra_attacks + view.edition.bonus_attacks(view, model, arm))
            * each_attack(view, model, arm, target)
            for arm in arms
        )
    return points_of(view, wounds * min(1.0, _AT_GRIPS / len(unit.models)), target)
