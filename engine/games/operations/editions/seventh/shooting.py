"""Who may shoot at whom, snap shots, and the volleys of shooting and of overwatch."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import dist

from msgspec.structs import replace

from engine.core.decisions import Refusal, refuse
from engine.core.dice import mean
from engine.core.game import Flow
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.abilities.blows import Backfire
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.interface import Handicap
from engine.games.operations.editions.rolling import recoil, roll_table
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.damage import resolve
from engine.games.operations.editions.seventh.templates import Template, is_flame, lay_template
from engine.games.operations.editions.seventh.vehicles import (
    facing_toward,
    is_cruising,
    is_hull,
    is_reeling,
    locked_with,
    steady_guns,
)
from engine.games.operations.editions.seventh.wounding import cover_save
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.events import AttackMade
from engine.games.operations.measuring import firing_base
from engine.games.operations.phases.shooting import bearing, guns_of, overwatch_guns, overwatch_need, shots_of
from engine.games.operations.state import Battle, Operations
from engine.games.operations.talents import barred_by, figure_of, may, unit_may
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
        return refuse("shooting", "{unit}: locked in combat with {foe}.", unit=unit.name, foe=foes[0].name)
    return None


def check_open_to_fire(state: Battle, target: Unit) -> Refusal | None:
    if friends := locked_with(state, target):
        template = "{target}: locked in combat with your {friend}."
        return refuse("shooting", template, target=target.name, friend=friends[0].name)
    return None


def check_target(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    if unit.shot_at not in (None, target.id) and (
        "split" in unit.flags or not unit_may(state, unit, "split_fire")
    ):
        template = "{unit} fired at {first}; a unit has one target."
        return refuse("shooting", template, unit=unit.name, first=state.units[str(unit.shot_at)].name)
    return check_open_to_fire(state, target)


def _is_relentless(state: Battle, model: Model, gun: Weapon) -> bool:
    is_heavy = not _RELENTLESS.isdisjoint(model.type.keywords)
    return is_heavy or may(state, model, "move_and_fire_heavy", Strike("shooting", gun))


def bars_charge(state: Battle, model: Model, gun: Weapon) -> bool:
    return gun.kind in ("rapid_fire", "heavy", "ordnance", "salvo") and not _is_relentless(state, model, gun)


def _is_jolted(state: Battle, unit: Unit, model: Model, gun: Weapon) -> bool:
    """Whether it has moved, or been carried, in a way that upsets a heavy weapon."""
    carried = unit.transport and ("moved" in unit.flags or state.models[f"{unit.transport}.1"].moved)
    return bool(model.moved or carried) and not _is_relentless(state, model, gun)


def ready_guns(state: Battle, unit: Unit, model: Model) -> list[Weapon]:
    """A vehicle fires all its weapons, and any other model one."""
    if model.profile.ballistic_skill == 0 or (model.fired and not model.type.armour):
        return []
    used = {weapon.mode_of or weapon.name for weapon in model.weapons if weapon.name in model.fired}
    guns = [
        w for w in guns_of(state, model) if (w.mode_of or w.name) not in used and w.name not in model.spent
    ]
    jolted = [gun.kind in ("ordnance", "salvo") and _is_jolted(state, unit, model, gun) for gun in guns]
    return [
        replace(gun, range=gun.range / 2, shots=str(gun.moving_shots or gun.shots)) if is_jolted else gun
        for gun, is_jolted in zip(guns, jolted, strict=True)
        if not (is_jolted and gun.kind == "ordnance")
    ]


_ON_FOOT: str = later("a model on foot fires one weapon, and no Ordnance after moving")


def gun_limits(state: Battle, unit: Unit) -> list[str]:
    return [_ON_FOOT] * ("vehicle" not in unit.keywords)


def is_rattled(state: Battle, unit: Unit) -> bool:
    """Whether the whole unit fires only snap shots."""
    ride = state.models[f"{unit.transport}.1"] if unit.transport else None
    return (
        unit.broken
        or ("regrouped" in unit.flags and not unit_may(state, unit, "pass_regroup"))
        or bool(barred_by(state, unit, "aim"))
        or bool(ride and (is_reeling(ride) or is_cruising(state, ride)))
    )


def _steadied(state: Battle, model: Model) -> Counter[str]:
    """A vehicle's weapons at full skill: first those that cannot make snap shots, then the strongest."""
    guns = [gun for gun in model.weapons if gun.name not in model.spent or gun.name in model.fired]
    guns = one_mode_each([gun for gun in guns if gun.range])
    guns.sort(
        key=lambda g: (not g.has_template, -mean(g.shots) * mean(g.strength_for(model.profile.strength)))
    )
    return Counter(gun.mode_of or gun.name for gun in guns[: int(min(len(guns), steady_guns(state, model)))])


def eludes(state: Battle, model: Model, gun: Weapon, target: Unit) -> bool:
    """A flyer takes only snap shots, except from Skyfire and other flyers. And Skyfire makes only snap shots
    at all but flyers and skimmers."""
    if "skyfire" in gun.rules:
        return not state.is_airborne(target) and target.keywords.isdisjoint(("flyer", "skimmer"))
    return state.is_airborne(target) and not state.is_airborne(state.units[model.unit])


def _is_unsteady(state: Battle, unit: Unit, model: Model, gun: Weapon, steady: Counter[str] | None) -> bool:
    """`steady` counts a vehicle's weapons that are left at full skill."""
    if steady is not None:
        return steady[gun.mode_of or gun.name] <= 0
    return gun.kind == "heavy" and _is_jolted(state, unit, model, gun)


def handicap(state: Battle, unit: Unit, model: Model, gun: Weapon) -> Handicap:
    steady = _steadied(state, model) if model.type.armour else None
    snaps = is_rattled(state, unit) or _is_unsteady(state, unit, model, gun, steady)
    return Handicap(snaps=snaps, silent=snaps and (gun.has_template or "auto_hit" in gun.rules))


def _shots_at(state: Battle, unit: Unit, target: Unit, weapon: str | None) -> Iterator[Shot]:
    rattled, fired = is_rattled(state, unit), set[str]()
    steady = {model.id: _steadied(state, model) for model in state.members(unit) if model.type.armour}

    def snaps(model: Model, gun: Weapon) -> bool:
        is_wild = rattled or eludes(state, model, gun, target)
        return is_wild or _is_unsteady(state, unit, model, gun, steady.get(model.id))

    def is_usable(model: Model, gun: Weapon) -> bool:
        if gun.has_template:
            aimable = not (snaps(model, gun) or state.is_airborne(target))
            return aimable and Template(model.id, gun, target.id).can_be_aimed(state)
        return not ("auto_hit" in gun.rules and snaps(model, gun))

    def usable(model: Model) -> list[Weapon]:
        return [g for g in ready_guns(state, unit, model) if weapon in (None, g.name) and is_usable(model, g)]

    for model, gun, away in bearing(state, unit, target, weapon, usable):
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
    return charts_of(state).shooting.base - figure_of(state, model, "BS")


def _meeting(state: Battle, volley: Volley, model: Model, target: Unit) -> Volley:
    """With the cover and the facing that it meets. `cover` says whether cover can help at all."""
    eye = firing_base(state, model).centre
    nearest = min(state.members(target), key=lambda other: dist(other.position, eye))
    ignores = is_flame(volley.weapon) or "ignores_cover" in volley.weapon.rules or volley.may("ignore_cover")
    return volley._replace(
        cover=not ignores,
        cover_save=cover_save(state, target, state.units[model.unit], volley.may("lob")),
        facing=facing_toward(nearest, eye) if nearest.type.armour else 0,
    )


def shot_of(state: Battle, model: Model, strike: Strike, gun: Weapon, target: Unit, snap: bool) -> Volley:
    """Skill beyond a 2+ re-rolls a miss, which then needs 6, or less for each further point."""
    cause, own = strike.cause, charts_of(state).shooting.base - figure_of(state, model, "BS", strike)
    need = (
        own
        if not snap
        else overwatch_need(state, model)
        if cause == "overwatch"
        else state.edition.snap_need(state)
    )
    modifiers = [("the weapon", gun.to_hit)] * (not snap and cause != "overwatch")
    volley = attack_of(state, model, gun, target, cause, need, modifiers, away=strike.away, snap=snap)
    if not snap and own <= 1:
        volley = volley._replace(second_hit=max(2, NO_ROLL - 2 + own))
    if is_flame(gun) and "reroll_hits" in gun.rules:
        volley = volley._replace(reroll_wounds="failed", reroll_armour="failed")
    if gun.has_template:
        volley = volley._replace(hit=None, modifiers=(), snap=False)
    return _meeting(state, volley, model, target)


def volleys_at(state: Battle, unit: Unit, target: Unit, weapon: str | None = None) -> list[Volley]:
    """Templates come first, a volley for each."""
    templates, attacks = [], []
    is_split = unit.shot_at not in (None, target.id) and sum(len(m.fired) for m in state.members(unit)) > 1
    for model, gun, away, snap in islice(_shots_at(state, unit, target, weapon), 1 if is_split else None):
        volley = shot_of(
            state, model, strike := Strike("shooting", gun, target.keywords, away), gun, target, snap
        )
        shots = shots_of(state, model, volley, strike)
        if gun.has_template:
            templates.append(volley._replace(aimed=True, shots=shots * volley.times, models=(model.id,)))
        else:
            attacks.append((volley, model, shots))
    return templates + gathered(attacks)


def overwatch_volleys(state: Battle, unit: Unit, charger: Unit, full_skill: bool) -> list[Volley]:
    """A blast cannot fire, and a flame meets the charge from however far it comes."""
    if unit.broken or is_hull(state, unit):
        return []

    def usable(model: Model) -> list[Weapon]:
        guns = [gun for gun in overwatch_guns(state, model) if model.profile.ballistic_skill]
        return [
            replace(gun, range=_ANY_RANGE) if is_flame(gun) else gun
            for gun in guns
            if is_flame(gun) or not gun.has_template
        ]

    attacks, fired, is_wild = [], set[str](), bool(barred_by(state, unit, "aim"))
    for model, gun, away in bearing(state, unit, charger, None, usable, "overwatch"):
        if model.type.armour or model.id not in fired:
            fired.add(model.id)
            strike = Strike("overwatch", gun, charger.keywords, away)
            snap = not full_skill or is_reeling(model) or is_wild or eludes(state, model, gun, charger)
            volley = shot_of(state, model, strike, gun, charger, snap)
            flames = (charts_of(state).templates.overwatch_hits,)
            attacks.append(
                (volley, model, flames if is_flame(gun) else shots_of(state, model, volley, strike))
            )
    return gathered(attacks)


def fire(game: Operations, unit: str, target: str, volleys: Sequence[Volley]) -> Flow:
    """Every template is laid before any model is removed. The target's hits come first, then any other's."""
    state, struck, fired = game.state, defaultdict[str, list[Volley]](list, {target: []}), []
    for planned in (volley for volley in volleys if volley.aimed):
        game.emit(AttackMade(unit, target, planned.cause, planned.weapon.name, planned.models))
        (volley, row), firer = roll_table(game, planned), state.models[planned.models[0]]
        shots = (
            0 if row and row.fizzles else sum(game.amount("shots", text, firer.side) for text in volley.shots)
        )
        ones = (
            shots - game.roll_each("gets_hot", shots, 2, firer.side).total
            if shots and volley.having(Backfire)
            else 0
        )
        hits = Counter[str]()
        for _ in range(shots - ones):
            hits.update(model.unit for model in (yield from lay_template(game, volley, target, row)))
        for id_, count in hits.items():
            struck[id_].append(_meeting(state, volley, firer, state.units[id_])._replace(shots=(str(count),)))
        fired.append((volley, ones, row))
    struck[target] += [volley for volley in volleys if not volley.aimed]
    for id_, own in struck.items():
        yield from resolve(game, id_, own, attackers=volleys)
    for volley, ones, row in fired:
        yield from recoil(game, volley, ones, row, state.units[target])
