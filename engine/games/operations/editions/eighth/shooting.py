"""Who may shoot at whom, and the volleys of shooting and of overwatch."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from engine.core.decisions import Refusal, refuse
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.interface import Handicap
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.measuring import engaged_with, in_cover, unit_gap, units_within
from engine.games.operations.phases.shooting import (
    bearing,
    guns_of,
    overwatch_guns,
    overwatch_need,
    platform_of,
    shots_of,
)
from engine.games.operations.state import Battle
from engine.games.operations.talents import figure_of, may, unit_may
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import more_than
from engine.text.language import later


def check_shooter(state: Battle, unit: Unit) -> Refusal | None:
    platform = platform_of(state, unit)
    is_free = "fly" in platform.keywords or unit_may(state, unit, "shoot_after_fall_back")
    if "fell_back" in unit.flags | platform.flags and not is_free:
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
            "shooting", "{target}: engaged with your {friend}.", target=target.name, friend=friends[0].name
        )
    refusal = _check_screened(state, unit, target)
    if refusal and any(_guns_at(state, unit, target, True, model) for model in state.members(unit)):
        return None
    return refusal


def _check_screened(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    platform, large = platform_of(state, unit), charts_of(state).shooting.character_wounds
    if "character" not in target.keywords or any(m.profile.wounds >= large for m in state.members(target)):
        return None
    away = unit_gap(state, platform, target)
    for enemy in state.enemies(unit):
        if units_within(state, platform, enemy, away) and more_than(
            away, near := unit_gap(state, platform, enemy)
        ):
            template = "{enemy}: {excess} nearer; a character can be shot only as the nearest enemy."
            return refuse("shooting", template, away, near, enemy=enemy.name)
    return None


def _guns_at(state: Battle, unit: Unit, target: Unit, is_screened: bool, model: Model) -> list[Weapon]:
    guns = ready_guns(state, unit, model)
    if is_screened:
        return [
            g
            for g in guns
            if may(state, model, "pick_out_characters", Strike("shooting", g, target.keywords))
        ]
    return guns


def _bearing(
    state: Battle, unit: Unit, target: Unit, weapon: str | None
) -> Iterator[tuple[Model, Weapon, float]]:
    is_screened = bool(_check_screened(state, unit, target)) and not engaged_with(
        state, platform_of(state, unit)
    )
    return bearing(state, unit, target, weapon, partial(_guns_at, state, unit, target, is_screened))


def _class_of(weapon: Weapon) -> str:
    return weapon.kind if weapon.kind in ("pistol", "grenade") else "gun"


def ready_guns(state: Battle, unit: Unit, model: Model) -> list[Weapon]:
    """A model fires its pistols, or a grenade, or its other guns."""
    platform = platform_of(state, unit)
    guns = [w for w in guns_of(state, model) if w.name not in model.fired and w.name not in model.spent]
    if fired := model.fired and [weapon for weapon in model.weapons if weapon.name in model.fired]:
        modes, used = {w.mode_of for w in fired} - {None}, set(map(_class_of, fired)) - {"grenade"}
        guns = [gun for gun in guns if gun.mode_of not in modes and _class_of(gun) in used]
    has_run = "advanced" in unit.flags or "advanced" in platform.flags
    if has_run and not may(state, model, "shoot_after_advance"):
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
    return any(_bearing(state, unit, target, weapon))


def _for_moving(state: Battle, unit: Unit, model: Model, strike: Strike) -> tuple[tuple[str, int], ...]:
    chart, platform, gun = charts_of(state).shooting, platform_of(state, unit), strike.weapon
    jolted = platform is not unit and ("moved" in unit.flags or state.models[platform.models[0]].moved)
    is_heavy = gun.kind == "heavy" and (model.moved or jolted)
    is_heavy = is_heavy and not may(state, model, "move_and_fire_heavy", strike)
    is_hasty = gun.kind == "assault" and "advanced" in unit.flags | platform.flags
    is_hasty = is_hasty and not may(state, model, "advance_and_fire_assault", strike)
    return (
        ("heavy, after moving", chart.heavy_moved * is_heavy),
        ("after advancing", chart.assault_advanced * is_hasty),
    )


def handicap(state: Battle, unit: Unit, model: Model, gun: Weapon) -> Handicap:
    by = sum(value for _, value in _for_moving(state, unit, model, Strike("shooting", gun)))
    return Handicap(0 if "auto_hit" in gun.rules else by)


def volleys_at(state: Battle, unit: Unit, target: Unit, weapon: str | None = None) -> list[Volley]:
    chart, cover, attacks = charts_of(state).shooting, in_cover(state, target, unit), []
    for model, gun, away in _bearing(state, unit, target, weapon):
        strike = Strike("shooting", gun, target.keywords, away)
        modifiers = (
            *_for_moving(state, unit, model, strike),
            ("aircraft", chart.aircraft * state.is_airborne(target)),
            ("the weapon", gun.to_hit),
        )
        skill = figure_of(state, model, "BS", strike)
        attack = attack_of(state, model, gun, target, "shooting", skill, modifiers, away=away, cover=cover)
        attacks.append((attack, model, shots_of(state, model, attack, strike)))
    return gathered(attacks)


def overwatch_volleys(state: Battle, unit: Unit, charger: Unit, full_skill: bool) -> list[Volley]:
    """With no modifiers. Passengers of an open-topped transport do not join in, nor do one-use weapons."""
    cover, attacks = in_cover(state, charger, unit), []
    for model, gun, away in bearing(state, unit, charger, None, partial(overwatch_guns, state), "overwatch"):
        own = figure_of(state, model, "BS", strike := Strike("overwatch", gun, charger.keywords, away))
        skill = own if full_skill else max(own, overwatch_need(state, model))
        attack = attack_of(state, model, gun, charger, "overwatch", skill, away=away, cover=cover)
        attacks.append((attack, model, shots_of(state, model, attack, strike)))
    return gathered(attacks)
