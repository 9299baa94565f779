"""What an attack is worth, in the points that it destroys."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, fsum, sqrt
from statistics import NormalDist

from engine.core.dice import mean
from engine.games.operations.actions import Fire
from engine.games.operations.armies import Weapon
from engine.games.operations.bots.tactician.paper import paper_of
from engine.games.operations.bots.tactician.thoughts import of_its_models, once
from engine.games.operations.editions.melee import BARE_HANDS
from engine.games.operations.editions.odds import mean_wounds, odds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.phases.charges import fires_at_full_skill
from engine.games.operations.second_tries import chance_of
from engine.games.operations.state import Battle
from engine.games.operations.talents import unit_bonus, unit_reroll
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import EPS

_AT_GRIPS = 16
"""About how many models of a mob get to strike."""
_FINISHING = 0.25
"""A unit that is wiped out is worth this much more: it holds nothing and takes no morale test."""
_BELL, _SCATTER = NormalDist(), 0.75
"""The variance of the wounds that get through is about this share of their mean."""


@of_its_models
def worth(view: Battle, unit: Unit) -> float:
    """What is left of it."""
    return fsum(_per_wound(model) * model.wounds for model in view.members(unit))


def _per_wound(model: Model) -> float:
    return max(model.points, 1) / model.profile.wounds


@of_its_models
def wounds_left(view: Battle, unit: Unit) -> int:
    return sum(model.wounds for model in view.members(unit))


def points_of(view: Battle, wounds: float, target: Unit) -> float:
    return worth(view, target) * min(1.0, wounds / wounds_left(view, target))


def chance_to_fall(view: Battle, unit: Unit, harm: float) -> float:
    """Roughly, under fire that should do so much harm in all."""
    odds = (harm / worth(view, unit)) ** 3
    return odds / (1 + odds)


def is_screened(view: Battle, unit: Unit) -> bool:
    """Whether it cannot be picked out while a friend is nearer."""
    return view.edition.screens_characters and "character" in unit.keywords


# With all rules, for attacks that can be made now


def harm(view: Battle, volleys: Sequence[Volley], target: Unit) -> float:
    if not volleys:
        return 0.0
    if any(volley.aimed for volley in volleys):
        found = odds(view, volleys, target)
        wounds, wiped_out = found.wounds, found.dead[-1]
    else:
        wounds, wiped_out = _by_the_bell_curve(view, volleys, target)
    return points_of(view, wounds, target) + _FINISHING * wiped_out * worth(view, target)


def _by_the_bell_curve(view: Battle, volleys: Sequence[Volley], target: Unit) -> tuple[float, float]:
    """The wounds that it can expect to lose, and the chance that those are all. The odds are far slower."""
    toughest = view.models[target.models[0]].profile.wounds
    means = [
        (mean_wounds(view, volley, target), min(mean(volley.weapon.damage), toughest)) for volley in volleys
    ]
    if not (wounds := fsum(each for each, _ in means)):
        return 0.0, 0.0
    spread, left = (
        sqrt(_SCATTER * fsum(each * max(1.0, lump) for each, lump in means)),
        wounds_left(view, target),
    )
    over = (wounds - left) / spread
    wasted = spread * (_BELL.pdf(over) + over * _BELL.cdf(over))
    return max(0.0, wounds - wasted), min(_BELL.cdf(over + 0.5 / spread), wounds / left)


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
    need = ceil(away - view.charts.spacing.engagement - EPS) - _hindrance(view, target)
    bonus, again = _eagerness(view, unit)
    return chance_of(view.charts.charging.dice, need - bonus, again)


@once
def _eagerness(view: Battle, unit: Unit) -> tuple[int, str]:
    return unit_bonus(view, unit, "charge"), unit_reroll(view, unit, "charge")


@once
def _hindrance(view: Battle, target: Unit) -> int:
    return unit_bonus(view, target, "to_be_charged")


# Rough, for attacks from somewhere else: no sight, cover, fields or re-rolls


@of_its_models
def kinds_of(view: Battle, unit: Unit) -> list[tuple[Model, int]]:
    """One of each kind of model in the unit, and how many there are."""
    return [(view.models[id_], count) for id_, count in paper_of(view).kinds(unit.models)]


@of_its_models
def _guns(view: Battle, unit: Unit) -> list[tuple[Model, Weapon, float]]:
    """Each with the shots that all the models of its kind fire."""
    return [
        (model, gun, count * mean(gun.shots))
        for model, count in kinds_of(view, unit)
        for gun in guns_of(model)
    ]


@of_its_models
def _arms(view: Battle, unit: Unit) -> list[list[tuple[Model, Weapon, float]]]:
    """For each kind of model its choice of weapons, each with the blows that they would all strike."""
    return [
        [
            (model, arm, count * (blows + arm.extra_attacks + view.edition.bonus_attacks(view, model, arm)))
            for arm in [weapon for weapon in model.weapons if not weapon.range] or [BARE_HANDS]
        ]
        for model, count in kinds_of(view, unit)
        for blows in (mean(model.profile.attacks),)
    ]


def guns_of(model: Model) -> list[Weapon]:
    guns = [
        gun for gun in model.weapons if gun.range and gun.kind != "grenade" and gun.name not in model.spent
    ]
    return [gun for gun in guns if gun.kind != "pistol"] or guns


@of_its_models
def longest_range(view: Battle, unit: Unit) -> float:
    return max((gun.range for _, gun, _ in _guns(view, unit)), default=0.0)


@of_its_models
def usual_range(view: Battle, unit: Unit) -> float:
    """That of its commonest kind of model."""
    model, _ = max(kinds_of(view, unit), key=lambda kind: kind[1])
    return max((gun.range for gun in guns_of(model)), default=0.0)


@of_its_models
def is_heavy(view: Battle, unit: Unit) -> bool:
    """Whether a move would spoil the aim of any of its guns."""
    return any(gun.kind == "heavy" for model in view.members(unit) for gun in model.weapons)


def long_guns(view: Battle, unit: Unit, reach: float) -> int:
    """How many of its models have one."""
    return sum(
        count for model, count in kinds_of(view, unit) if any(g.range >= reach for g in guns_of(model))
    )


def shoots_on_the_run(view: Battle, unit: Unit) -> bool:
    return all(
        view.edition.fires_on_the_run(gun) for model, _ in kinds_of(view, unit) for gun in guns_of(model)
    )


def _as_a_target(target: Unit) -> tuple[str, bool, int]:
    """All that a figure on paper reads of it."""
    return target.models[0], target.hovering, len(target.models)


def firepower(view: Battle, unit: Unit, target: Unit, away: float, *, snap: bool = False) -> float:
    """With `snap`, as the overwatch of an active unit."""
    if (guns := (known := view.memo_of(unit)).get(key := ("fire", snap, _as_a_target(target)))) is None:
        attack, least = paper_of(view).each_attack, view.edition.snap_need(view) if snap else 0
        guns = known[key] = [
            (gun, shots * attack(model, gun, target, least)) for model, gun, shots in _guns(view, unit)
        ]
    wounds = fsum([each * _at(gun, away) for gun, each in guns if away <= gun.range])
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
    if (wounds := (known := view.memo_of(unit)).get(key := ("blows", _as_a_target(target)))) is None:
        attack = paper_of(view).each_attack
        wounds = known[key] = fsum(
            max([blows * attack(model, arm, target) for model, arm, blows in arms])
            for arms in _arms(view, unit)
        )
    return points_of(view, wounds * min(1.0, _AT_GRIPS / len(unit.models)), target)
