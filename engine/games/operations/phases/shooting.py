"""The shooting step. The edition says what may fire at what, and rolls it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from msgspec.structs import replace

from engine.core.decisions import Action, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.lazy_choices import LazyChoices
from engine.core.players import side_of
from engine.games.operations.abilities.ability import Cause, Strike
from engine.games.operations.abilities.blows import Reach
from engine.games.operations.abilities.command import Overwatch
from engine.games.operations.actions import Fire, UseAbility
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import UnitFlagged
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import (
    firing_base,
    gap_to_one_in_sight,
    hidden_by,
    shapes_of,
    unit_gap,
    units_within,
)
from engine.games.operations.phases.asking import (
    UnitsDecision,
    acting_players,
    acting_units,
    check_acting,
    check_ban,
    check_enemy,
)
from engine.games.operations.phases.deeds import use_ability, uses_of
from engine.games.operations.scoring import settle
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import may, may_have_any, traits_of
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most, more_than
from engine.text.words import Listed

_REACH = Reach, ""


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
        return refuse("shooting", "{unit}: not on the table.", unit=platform.name)
    if unit.transport and "open_topped" not in platform.keywords:
        return refuse("transports", "Only the passengers of an open-topped transport may shoot.")
    if "shot" in unit.flags:
        return refuse("shooting", "{unit} already shot this turn.", unit=unit.name)
    return check_ban(state, unit, "shoot") or state.edition.check_shooter(state, unit)


def _has_thrown(state: Battle, unit: Unit) -> bool:
    return any(
        w.kind == "grenade" and w.name in model.fired for model in state.members(unit) for w in model.weapons
    )


def guns_of(state: Battle, model: Model) -> list[Weapon]:
    """With the range that its abilities give each."""
    guns = [weapon for weapon in model.weapons if weapon.range]
    for place, gun in enumerate(guns):
        if longer := traits_of(state, model, Reach, "", Strike("shooting", gun)):
            guns[place] = replace(gun, range=max(1.0, gun.range + sum(trait.by for trait in longer)))
    return guns


def overwatch_guns(state: Battle, model: Model) -> list[Weapon]:
    return [gun for gun in guns_of(state, model) if "one_use" not in gun.rules]


def overwatch_need(state: Battle, model: Model) -> int:
    return min(
        [state.edition.snap_need(state), *(trait.need for trait in traits_of(state, model, Overwatch))]
    )


def bearing(
    state: Battle,
    unit: Unit,
    target: Unit,
    weapon: str | None,
    ready: Callable[[Model], list[Weapon]],
    cause: Cause = "shooting",
) -> Iterator[tuple[Model, Weapon, float]]:
    """Each of the models' guns that would fire, with its model and the range to an enemy in its sight."""
    bases, may_throw = shapes_of(state, target), weapon is not None and not _has_thrown(state, unit)
    for model in state.members(unit):
        guns = [g for g in ready(model) if weapon in (None, g.name) and (may_throw or g.kind != "grenade")]
        if not guns:
            continue
        away = gap_to(base := firing_base(state, model), bases)
        guns = [
            g
            for g in guns
            if at_most(away, g.range) and not ("not_at_fly" in g.rules and "fly" in target.keywords)
        ]
        seen, ranges = gap_to_one_in_sight(state, unit, base, target) if guns else away, {}
        for gun in guns:
            is_blind = seen > away and may(
                state, model, "shoot_unseen", Strike(cause, gun, target.keywords, away)
            )
            ranges[gun.name] = away if is_blind else seen
        guns = [gun for gun in guns if at_most(ranges[gun.name], gun.range)]
        for gun in one_mode_each([gun for gun in guns if gun.kind != "pistol"] or guns):
            yield model, gun, ranges[gun.name]
            if gun.kind == "grenade":
                return


def shots_of(state: Battle, model: Model, volley: Volley, strike: Strike) -> tuple[str, ...]:
    gun = volley.weapon
    is_doubled = gun.kind == "rapid_fire" and (
        at_most(strike.away, gun.range / 2) or may(state, model, "rapid_fire_at_full_range", strike)
    )
    return (gun.shots,) * (1 + is_doubled)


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
        template = "{unit} can fire no {gun} now." if weapon else "{unit} can fire no more guns."
        if why := state.edition.gun_limits(state, unit):
            template = (
                "{unit} can fire no {gun} now; {why}." if weapon else "{unit} can fire no more guns; {why}."
            )
        return refuse("shooting", template, unit=unit.name, gun=weapon, why=Listed(why))
    if more_than(
        away := unit_gap(state, platform_of(state, unit), target), reach := max(gun.range for gun in guns)
    ):
        template = "{target}: {measured} away, {excess} beyond the range of {limit}."
        return refuse("shooting", template, away, reach, target=target.name)
    if hidden := hidden_by(state, unit, target):
        template = "{target}: in range but out of sight, behind: {things}."
        things = Listed([thing for thing, _ in hidden.things])
        return refuse("shooting", template, target=target.name, things=things)
    return refuse(
        "shooting",
        "The models that see {target} have no weapon in range that can hit.",
        target=target.name,
    )


def is_for_sight(refusal: Refusal) -> bool:
    """Whether a shot was refused for what is in the way."""
    return refusal.rule == "shooting" and "things" in refusal.names


def _armoury(state: Battle, unit: Unit) -> tuple[float, list[str]]:
    """The farthest that it could possibly shoot, and the names of its grenades."""
    models = state.members(unit)
    guns = [gun for model in models for gun in model.weapons if gun.range]
    is_stretched = any(_REACH in gun.talents.by_topic for gun in guns) or any(
        may_have_any(state, model, frozenset((_REACH,))) for model in models
    )
    if is_stretched:
        guns = [gun for model in models for gun in guns_of(state, model)]
    grenades = dict.fromkeys(gun.name for gun in guns if gun.kind == "grenade")
    return max(gun.range for gun in guns), list(grenades)


class _Shots:
    """What a player's acting units could fire at. Sight is slow to settle, so it waits until it is asked."""

    def __init__(self, state: Battle, player: str) -> None:
        self._state, self._settled = state, dict[tuple[str, str], Fire | None]()
        self._in_range: dict[str, list[Unit]] = {}
        self._weapons: dict[str, tuple[str | None, ...]] = {}
        for unit in (unit for unit in acting_units(state, player) if not check_shooter(state, unit)):
            if any(state.edition.ready_guns(state, unit, model) for model in state.members(unit)):
                platform, (reach, grenades) = platform_of(state, unit), _armoury(state, unit)
                self._in_range[unit.id] = [
                    foe for foe in state.enemies(unit) if units_within(state, platform, foe, reach)
                ]
                self._weapons[unit.id] = (None, *grenades)

    def _legal(self, id_: str, foe: str) -> Fire | None:
        """With everything or, if nothing else can, with a grenade."""
        if (id_, foe) not in self._settled:
            state, edition = self._state, self._state.edition
            unit, target = state.units[id_], state.units[foe]
            weapons = () if edition.check_target(state, unit, target) else self._weapons[id_]
            shots = (Fire(id_, foe, each) for each in weapons if edition.can_fire(state, unit, target, each))
            self._settled[id_, foe] = next(shots, None)
        return self._settled[id_, foe]

    def _allows(self, action: Action) -> bool:
        return not isinstance(action, Fire) or action == self._legal(action.unit, action.target)

    def _has_a_shot(self, id_: str) -> bool:
        unit = self._state.units[id_]
        nearest = sorted(self._in_range[id_], key=lambda foe: unit_gap(self._state, unit, foe))
        return any(self._legal(id_, foe.id) for foe in nearest)

    @cached_property
    def units(self) -> tuple[str, ...]:
        return tuple(filter(self._has_a_shot, self._in_range))

    def choices(self) -> LazyChoices[Action]:
        shots = [
            Fire(unit, foe.id, weapon)
            for unit in self.units
            for foe in self._in_range[unit]
            for weapon in self._weapons[unit]
        ]
        return LazyChoices([*shots, Done()], self._allows)


def can_shoot(state: Battle, player: str) -> bool:
    return bool(_Shots(state, player).units)


def shoot(game: Operations) -> Flow:
    state = game.state
    for player in acting_players(state):
        while True:
            shots = _Shots(state.view(None), player)  # a copy, as the choices may be read after play goes on
            units, uses = shots.units, uses_of(state, acting_units(state, player), "shoot")
            if not (units or uses):
                break
            action = yield ShootDecision(
                side=side_of(player), player=player, choices=shots.choices(), units=units, uses=uses
            )
            if isinstance(action, UseAbility):
                yield from use_ability(game, action, "shoot")
                settle(game)
                continue
            if not isinstance(action, Fire):
                break
            state.edition.under_fire(game, state.units[action.target])
            volleys = state.edition.volleys_at(
                state, state.units[action.unit], state.units[action.target], action.weapon
            )
            if action.weapon is None or not volleys:
                game.emit(UnitFlagged(action.unit, "shot"))
            yield from state.edition.fire(game, action.unit, action.target, volleys)
            settle(game)
