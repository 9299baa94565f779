"""Who may shoot at whom, and the volleys of shooting and of overwatch."""

from __future__ import annotations

from functools import partial

from engine.core.decisions import Refusal, refuse
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.measuring import engaged_with, in_cover, unit_gap, units_within
from engine.games.operations.phases.shooting import bearing, overwatch_guns, platform_of, shots_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import more_than
from engine.text.language import later


def check_shooter(state: Battle, unit: Unit) -> Refusal | None:
    platform = platform_of(state, unit)
    if "fell_back" in unit.flags | platform.flags and "fly" not in platform.keywords:
        return refuse("movement", "{unit} fell back, and cannot shoot.", unit=platform.name)
    return None


def check_target(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    platform = platform_of(state, unit)
    if foes := engaged_with(state, platform):
        return (
            None
            if target in foes
            else refuse("shooting", "An engaged unit fires only pistols, at those it is engaged with.")
        )
    if friends := engaged_with(state, target):
        return refuse(
            "shooting", "{target} is engaged with your {friend}.", target=target.name, friend=friends[0].name
        )
    small = all(
        model.profile.wounds < charts_of(state).shooting.character_wounds for model in state.members(target)
    )
    if "character" in target.keywords and small:
        away = unit_gap(state, platform, target)
        for enemy in state.enemies(unit):
            if units_within(state, platform, enemy, away) and more_than(
                away, near := unit_gap(state, platform, enemy)
            ):
                template = "{enemy} is {excess} nearer; a character can be shot only as the nearest enemy."
                return refuse("shooting", template, away, near, enemy=enemy.name)
    return None


def _class_of(weapon: Weapon) -> str:
    return weapon.kind if weapon.kind in ("pistol", "grenade") else "gun"


def ready_guns(state: Battle, unit: Unit, model: Model) -> list[Weapon]:
    """A model fires its pistols, or a grenade, or its other guns."""
    platform = platform_of(state, unit)
    guns = [w for w in model.weapons if w.range and w.name not in model.fired and w.name not in model.spent]
    modes = {weapon.mode_of for weapon in model.weapons if weapon.name in model.fired} - {None}
    guns = [gun for gun in guns if gun.mode_of not in modes]
    if used := {_class_of(weapon) for weapon in model.weapons if weapon.name in model.fired}:
        guns = [gun for gun in guns if _class_of(gun) in used - {"grenade"}]
    if "advanced" in unit.flags | platform.flags:
        guns = [gun for gun in guns if gun.kind == "assault"]
    return [gun for gun in guns if gun.kind == "pistol"] if engaged_with(state, platform) else guns


_ADVANCED: str = later("after advancing only Assault weapons fire")
_ENGAGED: str = later("an engaged unit fires only pistols")


def gun_limits(state: Battle, unit: Unit) -> list[str]:
    platform = platform_of(state, unit)
    return [_ADVANCED] * ("advanced" in unit.flags | platform.flags) + [_ENGAGED] * bool(
        engaged_with(state, platform)
    )


def can_fire(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> bool:
    return any(bearing(state, unit, target, weapon, partial(ready_guns, state, unit)))


def volleys_at(state: Battle, unit: Unit, target: Unit, weapon: str | None = None) -> list[Volley]:
    chart, platform, cover = (
        charts_of(state).shooting,
        platform_of(state, unit),
        in_cover(state, target, unit),
    )
    jolted = platform is not unit and ("moved" in unit.flags or state.models[platform.models[0]].moved)
    attacks = []
    for model, gun, away in bearing(state, unit, target, weapon, partial(ready_guns, state, unit)):
        modifiers = (
            ("heavy, after moving", chart.heavy_moved * (gun.kind == "heavy" and (model.moved or jolted))),
            ("after advancing", chart.assault_advanced * ("advanced" in unit.flags | platform.flags)),
            ("aircraft", chart.aircraft * state.is_airborne(target)),
            ("the weapon", gun.to_hit),
        )
        attack = attack_of(
            state, model, gun, target, "shooting", model.profile.ballistic_skill, modifiers, cover=cover
        )
        attacks.append((attack, model, shots_of(gun, away)))
    return gathered(attacks)


def overwatch_volleys(state: Battle, unit: Unit, charger: Unit, full_skill: bool) -> list[Volley]:
    """With no modifiers. Passengers of an open-topped transport do not join in, nor do one-use weapons."""
    cover, attacks = in_cover(state, charger, unit), []
    for model, gun, away in bearing(state, unit, charger, None, overwatch_guns):
        own = model.profile.ballistic_skill
        skill = own if full_skill else max(own, charts_of(state).shooting.overwatch_need)
        attacks.append(
            (
                attack_of(state, model, gun, charger, "overwatch", skill, cover=cover),
                model,
                shots_of(gun, away),
            )
        )
    return gathered(attacks)
