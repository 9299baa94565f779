"""Who may shoot at whom, snap shots, and the volleys of shooting and of overwatch."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from engine.core.decisions import Refusal, refuse
from engine.core.dice import mean
from engine.core.game import Flow
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.damage import resolve
from engine.games.operations.editions.seventh.templates import Template, has_template, is_flame, lay_template
from engine.games.operations.editions.seventh.vehicles import (
    facing_toward,
    is_cruising,
    is_hull,
    is_reeling,
    locked_with,
    steady_guns,
)
from engine.games.operations.editions.seventh.wounding import cover_save
from engine.games.operations.editions.volleys import NO_ROLL, Cause, Volley
from engine.games.operations.events import AttackMade
from engine.games.operations.measuring import firing_base, units_within
from engine.games.operations.phases.shooting import bearing, overwatch_guns, shots_of
from engine.games.operations.state import Battle, Operations
from engine.games.operations.units import Model, Unit
from engine.text.language import later

Shot = tuple[Model, Weapon, float, bool]
"""A model, its gun, the range, and whether it is a snap shot."""
_RELENTLESS = frozenset(("vehicle", "bike", "relentless"))
_ANY_RANGE = 999.0


def check_shooter(state: Battle, unit: Unit) -> Refusal | None:
    if "advanced" in unit.flags:
        return refuse("movement", "{unit} ran instead of shooting.", unit=unit.name)
    if foes := locked_with(state, unit):
        return refuse("shooting", "{unit} is locked in combat with {foe}.", unit=unit.name, foe=foes[0].name)
    return None


def bodyguard_of(state: Battle, unit: Unit) -> Unit | None:
    """The squad that a lone character counts as having joined."""
    if "character" not in unit.keywords or "vehicle" in unit.keywords or len(unit.models) > 1:
        return None
    squads = (
        u
        for u in state.on_table(unit.side)
        if len(u.models) > 1 and "vehicle" not in u.keywords and not u.broken
    )
    return next((u for u in squads if units_within(state, unit, u, state.charts.spacing.coherency)), None)


def check_open_to_fire(state: Battle, target: Unit) -> Refusal | None:
    if friends := locked_with(state, target):
        template = "{target} is locked in combat with your {friend}."
        return refuse("shooting", template, target=target.name, friend=friends[0].name)
    if squad := bodyguard_of(state, target):
        template = "{target} stands with {squad}, and cannot be picked out."
        return refuse("ruling", template, target=target.name, squad=squad.name)
    return None


def check_target(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    if unit.shot_at not in (None, target.id):
        template = "{unit} has fired at {first}; a unit has one target."
        return refuse("shooting", template, unit=unit.name, first=state.units[str(unit.shot_at)].name)
    return check_open_to_fire(state, target)


def bars_charge(model: Model, gun: Weapon) -> bool:
    return gun.kind in ("rapid_fire", "heavy", "ordnance") and _RELENTLESS.isdisjoint(model.type.keywords)


def _is_jolted(state: Battle, unit: Unit, model: Model) -> bool:
    """Whether it has moved, or been carried, in a way that upsets a heavy weapon."""
    carried = unit.transport and ("moved" in unit.flags or state.models[f"{unit.transport}.1"].moved)
    return bool(model.moved or carried) and _RELENTLESS.isdisjoint(model.type.keywords)


def ready_guns(state: Battle, unit: Unit, model: Model) -> list[Weapon]:
    """A vehicle fires all its weapons, and any other model one."""
    if model.profile.ballistic_skill == 0 or (model.fired and not model.type.armour):
        return []
    used = {weapon.mode_of or weapon.name for weapon in model.weapons if weapon.name in model.fired}
    guns = [
        w
        for w in model.weapons
        if w.range and (w.mode_of or w.name) not in used and w.name not in model.spent
    ]
    return [gun for gun in guns if gun.kind != "ordnance" or not _is_jolted(state, unit, model)]


_ON_FOOT: str = later("a model on foot fires one weapon, and no Ordnance after moving")


def gun_limits(state: Battle, unit: Unit) -> list[str]:
    return [_ON_FOOT] * ("vehicle" not in unit.keywords)


def is_rattled(state: Battle, unit: Unit) -> bool:
    """Whether the whole unit fires only snap shots."""
    ride = state.models[f"{unit.transport}.1"] if unit.transport else None
    return (
        unit.broken
        or "regrouped" in unit.flags
        or bool(ride and (is_reeling(ride) or is_cruising(state, ride)))
    )


def _steadied(state: Battle, model: Model) -> Counter[str]:
    """A vehicle's weapons at full skill: first those that cannot make snap shots, then the strongest."""
    guns = one_mode_each([gun for gun in model.weapons if gun.range])
    guns.sort(
        key=lambda g: (not has_template(g), -mean(g.shots) * mean(g.strength_for(model.profile.strength)))
    )
    return Counter(gun.mode_of or gun.name for gun in guns[: int(min(len(guns), steady_guns(state, model)))])


def eludes(state: Battle, model: Model, gun: Weapon, target: Unit) -> bool:
    """A flyer takes only snap shots, except from Skyfire and other flyers."""
    skyfire = "skyfire" in gun.rules or state.is_airborne(state.units[model.unit])
    return state.is_airborne(target) and not skyfire


def _shots_at(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> Iterator[Shot]:
    rattled, fired = is_rattled(state, unit), set[str]()
    steady = {model.id: _steadied(state, model) for model in state.members(unit) if model.type.armour}

    def snaps(model: Model, gun: Weapon) -> bool:
        if rattled or eludes(state, model, gun, target):
            return True
        if model.id in steady:
            return steady[model.id][gun.mode_of or gun.name] <= 0
        return gun.kind == "heavy" and _is_jolted(state, unit, model)

    def is_usable(model: Model, gun: Weapon) -> bool:
        if has_template(gun):
            aimable = not (snaps(model, gun) or state.is_airborne(target))
            return aimable and Template(model.id, gun, target.id).can_be_aimed(state)
        return not ("auto_hit" in gun.rules and snaps(model, gun))

    def guns_of(model: Model) -> list[Weapon]:
        return [g for g in ready_guns(state, unit, model) if weapon in (None, g.name) and is_usable(model, g)]

    for model, gun, away in bearing(state, unit, target, weapon, guns_of):
        if model.id in steady:
            if is_usable(model, gun):  # the first of two alike may have taken the last steady place
                yield model, gun, away, snaps(model, gun)
            steady[model.id][gun.mode_of or gun.name] -= 1
        elif model.id not in fired:
            fired.add(model.id)
            yield model, gun, away, snaps(model, gun)


def can_fire(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> bool:
    return any(_shots_at(state, unit, target, weapon))


def skill_need(state: Battle, model: Model) -> int:
    return charts_of(state).shooting.base - model.profile.ballistic_skill


def _meeting(state: Battle, volley: Volley, model: Model, target: Unit) -> Volley:
    """With the cover and the facing that it meets."""
    eye, save = firing_base(state, model).centre, cover_save(state, target, state.units[model.unit])
    nearest = min(state.members(target), key=lambda other: dist(other.position, eye))
    return volley._replace(
        cover=save < NO_ROLL and not is_flame(volley.weapon) and "ignores_cover" not in volley.weapon.rules,
        cover_save=save,
        facing=facing_toward(nearest, eye) if nearest.type.armour else 0,
    )


def shot_of(state: Battle, model: Model, gun: Weapon, target: Unit, cause: Cause, snap: bool) -> Volley:
    need = charts_of(state).shooting.snap_need if snap else skill_need(state, model)
    modifiers = [("the weapon", gun.to_hit)] * (not snap and cause != "overwatch")
    volley = attack_of(state, model, gun, target, cause, need, modifiers, snap=snap)
    if is_flame(gun) and "reroll_hits" in gun.rules:
        volley = volley._replace(reroll_wounds="failed")
    if has_template(gun):
        volley = volley._replace(hit=None, modifiers=(), snap=False)
    return _meeting(state, volley, model, target)


def volleys_at(state: Battle, unit: Unit, target: Unit, weapon: str | None = None) -> list[Volley]:
    """Templates come first, a volley for each."""
    templates, attacks = [], []
    for model, gun, away, snap in _shots_at(state, unit, target, weapon):
        volley = shot_of(state, model, gun, target, "shooting", snap)
        if has_template(gun):
            templates.append(volley._replace(aimed=True, shots=shots_of(gun, away), models=(model.id,)))
        else:
            attacks.append((volley, model, shots_of(gun, away)))
    return templates + gathered(attacks)


def overwatch_volleys(state: Battle, unit: Unit, charger: Unit, full_skill: bool) -> list[Volley]:
    """A blast cannot fire, and a flame meets the charge from however far it comes."""
    if unit.broken or is_hull(state, unit):
        return []

    def guns_of(model: Model) -> list[Weapon]:
        guns = [gun for gun in overwatch_guns(model) if model.profile.ballistic_skill]
        return [
            replace(gun, range=_ANY_RANGE) if is_flame(gun) else gun
            for gun in guns
            if is_flame(gun) or not has_template(gun)
        ]

    attacks, fired = [], set[str]()
    for model, gun, away in bearing(state, unit, charger, None, guns_of):
        if model.type.armour or model.id not in fired:
            fired.add(model.id)
            snap = not full_skill or is_reeling(model)
            shots = (charts_of(state).templates.overwatch_hits,) if is_flame(gun) else shots_of(gun, away)
            attacks.append((shot_of(state, model, gun, charger, "overwatch", snap), model, shots))
    return gathered(attacks)


def fire(game: Operations, unit: str, target: str, volleys: Sequence[Volley]) -> Flow:
    """Every template is laid before any model is removed. The target's hits come first, then any other's."""
    state, struck = game.state, defaultdict[str, list[Volley]](list, {target: []})
    for volley in (volley for volley in volleys if volley.aimed):
        game.emit(AttackMade(unit, target, volley.cause, volley.weapon.name, volley.models))
        firer, hits = state.models[volley.models[0]], Counter[str]()
        for _ in range(sum(game.amount("shots", shots, firer.side) for shots in volley.shots)):
            hits.update(model.unit for model in (yield from lay_template(game, volley, target)))
        for id_, count in hits.items():
            struck[id_].append(_meeting(state, volley, firer, state.units[id_])._replace(shots=(str(count),)))
    struck[target] += [volley for volley in volleys if not volley.aimed]
    for id_, own in struck.items():
        yield from resolve(game, id_, own, attackers=volleys)
