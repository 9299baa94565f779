"""The shooting step. The edition says what may fire at what, and rolls it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from engine.core.decisions import Action, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.players import side_of
from engine.games.operations.actions import Fire
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.events import UnitFlagged
from engine.games.operations.measuring import firing_base, gap_to, sees, shapes_of, unit_gap, units_within
from engine.games.operations.phases.asking import (
    UnitsDecision,
    acting_players,
    acting_units,
    check_acting,
    check_enemy,
)
from engine.games.operations.scoring import settle
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most, more_than
from engine.text.words import Listed


class ShootDecision(UnitsDecision, frozen=True, kw_only=True):
    """The choices fire everything at one target; a `Fire` may also name one weapon."""

    kind: Ask = Ask.SHOOT

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Fire) or action in self.choices:
            return super().check(state, action)
        if refusal := check_acting(state, self.seat, action.unit):
            return refusal
        unit = state.units[action.unit]
        return (
            check_shooter(state, unit)
            or check_enemy(state, unit, action.target)
            or state.edition.check_target(state, unit, state.units[action.target])
            or _check_guns(state, unit, state.units[action.target], action.weapon)
        )


def platform_of(state: Battle, unit: Unit) -> Unit:
    """Passengers shoot as their transport would."""
    return state.units[unit.transport] if unit.transport else unit


def check_shooter(state: Battle, unit: Unit) -> Refusal | None:
    platform = platform_of(state, unit)
    if not platform.on_table:
        return refuse("shooting", "{unit} is not on the table.", unit=platform.name)
    if unit.transport and "open_topped" not in platform.keywords:
        return refuse("transports", "Only the passengers of an open-topped transport may shoot.")
    if "shot" in unit.flags:
        return refuse("shooting", "{unit} has shot this turn.", unit=unit.name)
    return state.edition.check_shooter(state, unit)


def _has_thrown(state: Battle, unit: Unit) -> bool:
    return any(
        w.kind == "grenade" and w.name in model.fired for model in state.members(unit) for w in model.weapons
    )


def overwatch_guns(model: Model) -> list[Weapon]:
    return [weapon for weapon in model.weapons if weapon.range and "one_use" not in weapon.rules]


def bearing(
    state: Battle, unit: Unit, target: Unit, weapon: str | None, guns_of: Callable[[Model], list[Weapon]]
) -> Iterator[tuple[Model, Weapon, float]]:
    """Each of the models' guns that would fire, with its model and range."""
    bases, may_throw = shapes_of(state, target), weapon is not None and not _has_thrown(state, unit)
    for model in state.members(unit):
        guns = [g for g in guns_of(model) if weapon in (None, g.name) and (may_throw or g.kind != "grenade")]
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


def shots_of(gun: Weapon, away: float) -> tuple[str, ...]:
    return (gun.shots,) * (2 if gun.kind == "rapid_fire" and at_most(away, gun.range / 2) else 1)


def _check_guns(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> Refusal | None:
    if state.edition.volleys_at(state, unit, target, weapon):
        return None
    guns = [
        gun
        for model in state.members(unit)
        for gun in state.edition.ready_guns(state, unit, model)
        if weapon in (None, gun.name)
    ]
    if not guns:
        template = "{unit} has no {gun} left to fire." if weapon else "{unit} has no gun left to fire."
        if why := state.edition.gun_limits(state, unit):
            template = (
                "{unit} has no {gun} left to fire; {why}."
                if weapon
                else "{unit} has no gun left to fire; {why}."
            )
        return refuse("shooting", template, unit=unit.name, gun=weapon, why=Listed(why))
    if more_than(
        away := unit_gap(state, platform_of(state, unit), target), reach := max(gun.range for gun in guns)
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
            else [gun for m in state.members(unit) for gun in state.edition.ready_guns(state, unit, m)]
        )
        for target in state.enemies(unit) if guns else ():
            if units_within(
                state, platform_of(state, unit), target, max(gun.range for gun in guns)
            ) and not state.edition.check_target(state, unit, target):
                for weapon in (None, *dict.fromkeys(gun.name for gun in guns if gun.kind == "grenade")):
                    if state.edition.can_fire(state, unit, target, weapon):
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
            volleys = state.edition.volleys_at(
                state, state.units[action.unit], state.units[action.target], action.weapon
            )
            if action.weapon is None or not volleys:
                game.emit(UnitFlagged(action.unit, "shot"))
            yield from state.edition.fire(game, action.unit, action.target, volleys)
            settle(game)
