"""What an attack is worth, in the points that it destroys."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import fsum

from engine.core.dice import mean
from engine.games.operations.actions import Fire
from engine.games.operations.armies import Weapon
from engine.games.operations.bots.tactician.paper import paper_of
from engine.games.operations.bots.tactician.thoughts import once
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


@once
def worth(view: Battle, unit: Unit) -> float:
    """What is left of it."""
    return fsum(_per_wound(model) * model.wounds for model in view.members(unit))


def _per_wound(model: Model) -> float:
    return max(model.points, 1) / model.profile.wounds


@once
def wounds_left(view: Battle, unit: Unit) -> int:
    return sum(model.wounds for model in view.members(unit))


def points_of(view: Battle, wounds: float, target: Unit) -> float:
    return worth(view, target) * min(1.0, wounds / wounds_left(view, target))


# With all rules, for attacks that can be made now


def harm(view: Battle, volleys: Sequence[Volley], target: Unit) -> float:
    if not volleys:
        return 0.0
    if not any(volley.aimed for volley in volleys):
        wounds = fsum(mean_wounds(view, volley, target) for volley in volleys)
        if wounds < _FAR_FROM_DEAD * wounds_left(view, target) - 1:
            return points_of(view, wounds, target)
    found = odds(view, volleys, target)
    return points_of(view, found.wounds, target) + _FINISHING * found.dead[-1] * worth(view, target)


def fire_harm(view: Battle, fire: Fire) -> float:
    target = view.units[fire.target]
    return harm(view, view.edition.volleys_at(view, view.units[fire.unit], target, fire.weapon), target)


def blows_harm(view: Battle, unit: Unit, target: Unit) -> float:
    """One model strikes for all of its kind."""
    volleys = [
        volley._replace(shots=volley.shots * count)
        for model, count in paper_of(view).kinds(unit.models[-_AT_GRIPS:])
        for volley in view.edition.blows_at(view, [view.models[model]], target)
    ]
    return harm(view, volleys, target)


def overwatch_harm(view: Battle, unit: Unit, charger: Unit) -> float:
    return harm(
        view, view.edition.overwatch_volleys(view, unit, charger, fires_at_full_skill(view, unit)), charger
    )


def charge_chance(view: Battle, unit: Unit, target: Unit, away: float) -> float:
    """Over open ground, from this far off."""
    if away > view.charts.charging.within + EPS:
        return 0.0
    return charge_odds(view, unit, target, away - view.charts.spacing.engagement)


# Rough, for attacks from somewhere else: no sight, cover, fields or re-rolls


@once
def _kinds(view: Battle, unit: Unit) -> list[tuple[Model, int]]:
    """One of each kind of model in the unit, and how many there are."""
    return [(view.models[id_], count) for id_, count in paper_of(view).kinds(unit.models)]


@once
def _guns(view: Battle, unit: Unit) -> list[tuple[Model, Weapon, float]]:
    """Each with the shots that all the models of its kind fire."""
    return [
        (model, gun, count * mean(gun.shots)) for model, count in _kinds(view, unit) for gun in guns_of(model)
    ]


@once
def _arms(view: Battle, unit: Unit) -> list[list[tuple[Model, Weapon, float]]]:
    """For each kind of model its choice of weapons, each with the blows that they would all strike."""
    return [
        [
            (model, arm, count * (blows + arm.extra_attacks + view.edition.bonus_attacks(view, model, arm)))
            for arm in [weapon for weapon in model.weapons if not weapon.range] or [BARE_HANDS]
        ]
        for model, count in _kinds(view, unit)
        for blows in (mean(model.profile.attacks),)
    ]


def guns_of(model: Model) -> list[Weapon]:
    guns = [
        gun for gun in model.weapons if gun.range and gun.kind != "grenade" and gun.name not in model.spent
    ]
    return [gun for gun in guns if gun.kind != "pistol"] or guns


def longest_range(view: Battle, unit: Unit) -> float:
    return max((gun.range for _, gun, _ in _guns(view, unit)), default=0.0)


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
    wounds, attack, least = 0.0, paper_of(view).each_attack, view.edition.snap_need(view) if snap else 0
    for model, gun, shots in _guns(view, unit):
        if away <= gun.range:
            wounds += shots * _at(gun, away) * attack(model, gun, target, least)
    return points_of(view, wounds, target) if wounds else 0.0


def fire_by_gun(view: Battle, unit: Unit, target: Unit, away: float) -> dict[str, tuple[float, str]]:
    """For each kind of gun that it has yet to fire, the harm of its best profile and that profile's name."""
    wounds, attack = defaultdict[tuple[str, str], float](float), paper_of(view).each_attack
    for model, gun, shots in _guns(view, unit):
        if away <= gun.range and gun.name not in model.fired:
            wounds[gun.mode_of or gun.name, gun.name] += _at(gun, away) * shots * attack(model, gun, target)
    ranked = sorted(wounds.items(), key=lambda pair: pair[1])
    return {kind: (points_of(view, lost, target), name) for (kind, name), lost in ranked}


def _at(gun: Weapon, away: float) -> int:
    return 2 if gun.kind == "rapid_fire" and 2 * away <= gun.range else 1


def prowess(view: Battle, unit: Unit, target: Unit) -> float:
    """In one fight."""
    wounds, attack = 0.0, paper_of(view).each_attack
    for arms in _arms(view, unit):
        wounds += max([blows * attack(model, arm, target) for model, arm, blows in arms])
    return points_of(view, wounds * min(1.0, _AT_GRIPS / len(unit.models)), target)
