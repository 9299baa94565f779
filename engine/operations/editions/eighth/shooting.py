"""The shooting step, and overwatch."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import Action, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.players import side_of
from engine.geometry.shapes import at_most, more_than
from engine.operations.actions import Fire
from engine.operations.armies import Weapon, one_mode_each
from engine.operations.editions.eighth.damage import resolve
from engine.operations.editions.eighth.volleys import Volley, attack_of, gathered
from engine.operations.events import UnitFlagged
from engine.operations.measuring import (
    engaged_with,
    firing_base,
    gap_to,
    in_cover,
    sees,
    shapes_of,
    unit_gap,
    units_within,
)
from engine.operations.phases.asking import (
    UnitsDecision,
    acting_players,
    acting_units,
    check_acting,
    check_enemy,
)
from engine.operations.scoring import check_wiped_out
from engine.operations.state import Battle, Model, Operations, Unit


class ShootDecision(UnitsDecision, frozen=True, kw_only=True):
    """The choices fire everything at one target; a `Fire` may also name one weapon."""

    kind: str = "shoot"

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Fire) or action in self.choices:
            return super().check(state, action)
        if refusal := check_acting(state, self.seat, action.unit):
            return refusal
        unit = state.units[action.unit]
        return (
            check_shooter(state, unit)
            or check_enemy(state, unit, action.target)
            or check_target(state, unit, state.units[action.target])
            or _check_guns(state, unit, state.units[action.target], action.weapon)
        )


def _platform(state: Battle, unit: Unit) -> Unit:
    """Passengers shoot as their transport would."""
    return state.units[unit.transport] if unit.transport else unit


def check_shooter(state: Battle, unit: Unit) -> Refusal | None:
    platform = _platform(state, unit)
    if not platform.on_table:
        return refuse("shooting", "{unit} is not on the table.", unit=platform.name)
    if unit.transport and "open_topped" not in platform.keywords:
        return refuse("transports", "Only the passengers of an open-topped transport may shoot.")
    if "shot" in unit.flags:
        return refuse("shooting", "{unit} has shot this turn.", unit=unit.name)
    if "fell_back" in unit.flags | platform.flags and "fly" not in platform.keywords:
        return refuse("movement", "{unit} fell back, and cannot shoot.", unit=platform.name)
    return None


def check_target(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    platform = _platform(state, unit)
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
        model.profile.wounds < state.charts.shooting.character_wounds for model in state.members(target)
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
    platform = _platform(state, unit)
    guns = [w for w in model.weapons if w.range and w.name not in model.fired and w.name not in model.spent]
    modes = {weapon.mode_of for weapon in model.weapons if weapon.name in model.fired} - {None}
    guns = [gun for gun in guns if gun.mode_of not in modes]
    if used := {_class_of(weapon) for weapon in model.weapons if weapon.name in model.fired}:
        guns = [gun for gun in guns if _class_of(gun) in used - {"grenade"}]
    if "advanced" in unit.flags | platform.flags:
        guns = [gun for gun in guns if gun.kind == "assault"]
    return [gun for gun in guns if gun.kind == "pistol"] if engaged_with(state, platform) else guns


def _has_thrown(state: Battle, unit: Unit) -> bool:
    return any(
        w.kind == "grenade" and w.name in model.fired for model in state.members(unit) for w in model.weapons
    )


def _bearing(
    state: Battle, unit: Unit, target: Unit, weapon: str | None, overwatch: bool
) -> Iterator[tuple[Model, Weapon, float]]:
    """Each gun that would fire, with its model and range."""
    bases, may_throw = shapes_of(state, target), weapon is not None and not _has_thrown(state, unit)
    for model in state.members(unit):
        guns = (
            [w for w in model.weapons if w.range and "one_use" not in w.rules]
            if overwatch
            else ready_guns(state, unit, model)
        )
        guns = [gun for gun in guns if weapon in (None, gun.name) and (may_throw or gun.kind != "grenade")]
        if not guns:
            continue
        away = gap_to(base := firing_base(state, model), bases)
        guns = [
            g
            for g in guns
            if at_most(away, g.range) and not ("not_at_fly" in g.rules and "fly" in target.keywords)
        ]
        if guns and sees(state, unit, base, target):
            for gun in one_mode_each([gun for gun in guns if gun.kind != "pistol"] or guns):
                yield model, gun, away
                if gun.kind == "grenade":
                    return


def _shots(gun: Weapon, away: float) -> tuple[str, ...]:
    return (gun.shots,) * (2 if gun.kind == "rapid_fire" and at_most(away, gun.range / 2) else 1)


def volleys_at(state: Battle, unit: Unit, target: Unit, weapon: str | None = None) -> list[Volley]:
    chart, platform, cover = state.charts.shooting, _platform(state, unit), in_cover(state, target, unit)
    jolted = platform is not unit and ("moved" in unit.flags or state.models[platform.models[0]].moved)
    attacks = []
    for model, gun, away in _bearing(state, unit, target, weapon, overwatch=False):
        modifiers = (
            ("heavy, after moving", chart.heavy_moved * (gun.kind == "heavy" and (model.moved or jolted))),
            ("after advancing", chart.assault_advanced * ("advanced" in unit.flags | platform.flags)),
            ("aircraft", chart.aircraft * state.is_airborne(target)),
            ("the weapon", gun.to_hit),
        )
        attack = attack_of(
            state, model, gun, target, "shooting", model.profile.ballistic_skill, modifiers, cover=cover
        )
        attacks.append((attack, model, _shots(gun, away)))
    return gathered(attacks)


def overwatch_volleys(state: Battle, unit: Unit, charger: Unit, full_skill: bool) -> list[Volley]:
    """With no modifiers. Passengers of an open-topped transport do not join in, nor do one-use weapons."""
    cover, attacks = in_cover(state, charger, unit), []
    for model, gun, away in _bearing(state, unit, charger, None, overwatch=True):
        own = model.profile.ballistic_skill
        skill = own if full_skill else max(own, state.charts.shooting.overwatch_need)
        attacks.append(
            (attack_of(state, model, gun, charger, "overwatch", skill, cover=cover), model, _shots(gun, away))
        )
    return gathered(attacks)


def _check_guns(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> Refusal | None:
    if volleys_at(state, unit, target, weapon):
        return None
    guns = [
        gun
        for model in state.members(unit)
        for gun in ready_guns(state, unit, model)
        if weapon in (None, gun.name)
    ]
    if not guns:
        platform = _platform(state, unit)
        why = "; after advancing only Assault weapons fire" * ("advanced" in unit.flags | platform.flags)
        why += "; an engaged unit fires only pistols" * bool(engaged_with(state, platform))
        return refuse(
            "shooting", "{unit} has no {gun} left to fire{why}.", unit=unit.name, gun=weapon or "gun", why=why
        )
    if more_than(
        away := unit_gap(state, _platform(state, unit), target), reach := max(gun.range for gun in guns)
    ):
        template = "{target} is {measured} away, {excess} beyond the range of {limit}."
        return refuse("shooting", template, away, reach, target=target.name)
    return refuse(
        "shooting",
        "No model has {target} in range and in sight of a weapon that can hit it.",
        target=target.name,
    )


def legal_fire(state: Battle, player: str) -> list[Fire]:
    found = []
    for unit in acting_units(state, player):
        guns = (
            []
            if check_shooter(state, unit)
            else [gun for m in state.members(unit) for gun in ready_guns(state, unit, m)]
        )
        for target in state.enemies(unit) if guns else ():
            if units_within(
                state, _platform(state, unit), target, max(gun.range for gun in guns)
            ) and not check_target(state, unit, target):
                for weapon in (None, *dict.fromkeys(gun.name for gun in guns if gun.kind == "grenade")):
                    if any(_bearing(state, unit, target, weapon, overwatch=False)):
                        found.append(Fire(unit.id, target.id, weapon))
                        break
    return found


def shoot(game: Operations) -> Flow:
    state = game.state
    for player in acting_players(state):
        while fire := legal_fire(state, player):
            units = tuple(dict.fromkeys(option.unit for option in fire))
            action = yield ShootDecision(
                side=side_of(player), player=player, choices=(*fire, Done()), units=units
            )
            if not isinstance(action, Fire):
                break
            volleys = volleys_at(state, state.units[action.unit], state.units[action.target], action.weapon)
            if action.weapon is None or not volleys:
                game.emit(UnitFlagged(action.unit, "shot"))
            yield from resolve(game, action.unit, action.target, volleys)
            check_wiped_out(game)
