"""What an attack is worth, in the points that it destroys. All that the bot knows of 8th edition is here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import ceil

from engine.core.dice import chance, mean
from engine.geometry.shapes import EPS
from engine.operations.actions import Fire
from engine.operations.armies import Weapon
from engine.operations.editions.eighth.fights import BARE_HANDS, blows_at
from engine.operations.editions.eighth.odds import mean_wounds, odds
from engine.operations.editions.eighth.shooting import overwatch_volleys, volleys_at
from engine.operations.editions.eighth.volleys import Volley
from engine.operations.phases.charges import fires_at_full_skill
from engine.operations.state import Battle, Model, Unit

_AT_GRIPS = 16
"""About how many models of a mob get to strike."""
_FINISHING = 0.25
"""A unit that is wiped out is worth this much more: it holds nothing and takes no morale test."""


def worth(view: Battle, unit: Unit) -> float:
    """What is left of it."""
    return sum(_per_wound(model) * model.wounds for model in view.members(unit))


def _per_wound(model: Model) -> float:
    return max(model.points, 1) / model.profile.wounds


def _points(view: Battle, wounds: float, target: Unit) -> float:
    left = sum(model.wounds for model in view.members(target))
    return worth(view, target) * min(1.0, wounds / left)


# Exact, for attacks that can be made now


def harm(view: Battle, volleys: Sequence[Volley], target: Unit) -> float:
    if not volleys:
        return 0.0
    found = odds(view, volleys, target)
    return _points(view, found.wounds, target) + _FINISHING * found.dead[-1] * worth(view, target)


def fire_harm(view: Battle, fire: Fire) -> float:
    target = view.units[fire.target]
    return harm(view, volleys_at(view, view.units[fire.unit], target, fire.weapon), target)


def blows_harm(view: Battle, unit: Unit, target: Unit) -> float:
    return harm(view, blows_at(view, view.members(unit)[-_AT_GRIPS:], target), target)


def overwatch_harm(view: Battle, unit: Unit, charger: Unit) -> float:
    return harm(view, overwatch_volleys(view, unit, charger, fires_at_full_skill(view, unit)), charger)


def charge_chance(view: Battle, away: float) -> float:
    """Over open ground, from this far off."""
    if away > view.charts.charging.within + EPS:
        return 0.0
    return chance(view.charts.charging.dice, ceil(away - view.charts.spacing.engagement - EPS))


# Rough, for attacks from somewhere else: no sight, cover or re-rolls


def _kinds(view: Battle, unit: Unit) -> list[tuple[Model, int]]:
    """One of each kind of model in the unit, and how many there are."""

    def work_out() -> Counter[str]:
        firsts: dict[tuple[str, tuple[Weapon, ...]], str] = {}
        return Counter(firsts.setdefault((m.name, m.weapons), m.id) for m in view.members(unit))

    return [(view.models[id_], count) for id_, count in view.remember(("kinds", unit.id), work_out).items()]


def _each(view: Battle, model: Model, weapon: Weapon, skill: int, target: Unit) -> float:
    """The wounds that one attack takes."""
    hit = None if "auto_hit" in weapon.rules else max(skill, view.charts.wounding.always_fails + 1)
    strength = weapon.strength_for(model.profile.strength)
    volley = Volley("shooting" if weapon.range else "melee", weapon, hit, strength, shots=("1",))
    return mean_wounds(view, volley, target)


def guns_of(model: Model) -> list[Weapon]:
    guns = [
        gun for gun in model.weapons if gun.range and gun.kind != "grenade" and gun.name not in model.spent
    ]
    return [gun for gun in guns if gun.kind != "pistol"] or guns


def longest_range(view: Battle, unit: Unit) -> float:
    return max((gun.range for model, _ in _kinds(view, unit) for gun in guns_of(model)), default=0.0)


def shoots_on_the_run(view: Battle, unit: Unit) -> bool:
    return all(gun.kind == "assault" for model, _ in _kinds(view, unit) for gun in guns_of(model))


def firepower(view: Battle, unit: Unit, target: Unit, away: float, *, snap: bool = False) -> float:
    """With `snap`, as the overwatch of an active unit."""
    wounds = 0.0
    for model, count in _kinds(view, unit):
        skill = max(model.profile.ballistic_skill, view.charts.shooting.overwatch_need * snap)
        for gun in guns_of(model):
            if away <= gun.range:
                shots = (
                    count * mean(gun.shots) * (2 if gun.kind == "rapid_fire" and 2 * away <= gun.range else 1)
                )
                wounds += shots * _each(view, model, gun, skill, target)
    return _points(view, wounds, target) if wounds else 0.0


def prowess(view: Battle, unit: Unit, target: Unit) -> float:
    """In one fight."""
    wounds = 0.0
    for model, count in _kinds(view, unit):
        arms = [weapon for weapon in model.weapons if not weapon.range] or [BARE_HANDS]
        wounds += count * max(
            (mean(model.profile.attacks) + arm.extra_attacks)
            * _each(view, model, arm, model.profile.weapon_skill - arm.to_hit, target)
            for arm in arms
        )
    return _points(view, wounds * min(1.0, _AT_GRIPS / len(unit.models)), target)
