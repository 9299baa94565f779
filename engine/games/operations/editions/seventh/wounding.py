"""What a hit does: wounds and instant death, armour penetration, saves, and who is hit first."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.dice import chance
from engine.games.operations.editions.attacks import invulnerable_save
from engine.games.operations.editions.odds import passing
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.vehicles import damage_bonus, glancing_need, is_vehicle
from engine.games.operations.editions.volleys import NO_ROLL, Chances, Volley
from engine.games.operations.measuring import firing_base, gap_to, in_cover
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit


def wound_need(state: Battle, strength: int, toughness: int) -> int:
    needs, row = charts_of(state).wounding.needs, max(0, 2 + toughness - strength)
    return needs[row] if row < len(needs) else NO_ROLL


def cover_save(state: Battle, target: Unit, shooter: Unit) -> int:
    chart = charts_of(state).cover
    if not in_cover(state, target, shooter):
        return NO_ROLL
    better = (save for kind, save in chart.better.items() if in_cover(state, target, shooter, kind))
    return min((chart.save, *better))


def save_need(state: Battle, model: Model, volley: Volley) -> int:
    """The best one of its armour, cover and invulnerable saves; 7 if it has none."""
    pierced = model.type.armour or 0 < volley.weapon.ap <= model.profile.save
    saves = (
        NO_ROLL if pierced else model.profile.save,
        volley.cover_save if volley.cover else NO_ROLL,
        invulnerable_save(state, model, volley.cause),
    )
    return max(min(saves), state.charts.wounding.always_fails + 1)


def kills_outright(state: Battle, strength: int, model: Model) -> bool:
    return strength >= charts_of(state).wounding.instant_death * model.profile.toughness


def nearest_first(state: Battle, volleys: Sequence[Volley], target: Unit) -> tuple[str, ...]:
    """By the distance to the nearest of the attacking models. Equals go in the order of the army list.
    While a vehicle lasts, its escorts are not hit."""
    attackers = dict.fromkeys(model for volley in volleys for model in volley.models)
    bases = [firing_base(state, state.models[model]) for model in attackers]
    exposed = [model for model in target.models if state.models[model].type.armour] or target.models
    return tuple(sorted(exposed, key=lambda model: round(gap_to(state.models[model].shape, bases), 6)))


def _piercing(volley: Volley, need: int) -> float:
    """Ordnance rolls two dice and keeps the higher."""
    once = chance("D6", need)
    return 1 - (1 - once) ** 2 if volley.weapon.kind == "ordnance" else once


def harm(state: Battle, volley: Volley, strength: int, toughness: int, model: Model) -> Chances:
    unsaved, whole = 1 - chance("D6", save_need(state, model, volley)), model.profile.wounds
    if model.type.armour and is_vehicle(state, state.units[model.unit]):
        need = glancing_need(model, volley, strength)
        fatal = charts_of(state).vehicles.explodes_on - damage_bonus(state, volley.weapon, model)
        explodes = _piercing(volley, need + 1) * chance("D6", fatal)
        return (1, unsaved * (_piercing(volley, need) - explodes)), (whole, unsaved * explodes)
    wounds = passing(wound_need(state, strength, toughness), volley.reroll_wounds)
    return ((whole if kills_outright(state, strength, model) else 1, wounds * unsaved),)
