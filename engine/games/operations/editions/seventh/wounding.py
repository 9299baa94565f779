"""What a hit does: wounds and instant death, armour penetration, saves, and who is hit first."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.dice import chance
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.harms import Damage, Defence, Harms
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.piercing import piercing
from engine.games.operations.editions.seventh.vehicles import damage_bonus, glancing_need, is_vehicle
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.editions.wounds import harm_of_a_hit, save_die
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import firing_base, in_cover
from engine.games.operations.state import Battle
from engine.games.operations.talents import figure_of
from engine.games.operations.units import Model, Unit

_STRONGEST = 10


def wound_need(state: Battle, strength: int, toughness: int) -> int:
    needs, row = charts_of(state).wounding.needs, max(0, 2 + toughness - strength)
    return needs[row] if row < len(needs) else NO_ROLL


def cover_save(state: Battle, target: Unit, shooter: Unit, lobbed: bool = False) -> int:
    chart = charts_of(state).cover
    if not in_cover(state, target, shooter, lobbed=lobbed):
        return NO_ROLL
    better = (save for kind, save in chart.better.items() if in_cover(state, target, shooter, kind, lobbed))
    return min((chart.save, *better))


def save_against(state: Battle, defence: Defence, volley: Volley) -> int:
    """The best one of its armour, cover and invulnerable saves; 7 if it has none. What adds to cover does so
    in the open too."""
    saves = (
        NO_ROLL if 0 < volley.weapon.ap <= defence.armour else defence.armour,
        min(volley.cover_save, defence.cover_save) - defence.cover if volley.cover else NO_ROLL,
        defence.invulnerable,
    )
    return max(min(*saves, NO_ROLL), state.charts.wounding.always_fails + 1)


def strength_of(weapon: Weapon, model: Model, changed: int) -> str:
    """A weapon doubles before an ability adds."""
    strength = weapon.strength_for(model.profile.strength)
    if strength == weapon.strength or not strength.isdecimal():
        return strength
    return str(max(1, min(int(strength) + changed - model.profile.strength, max(_STRONGEST, int(strength)))))


def kills_outright(state: Battle, volley: Volley, strength: int, model: Model) -> bool:
    return volley.kills or strength >= charts_of(state).wounding.instant_death * figure_of(state, model, "T")


def damage(state: Battle, defence: Defence, volley: Volley, strength: int, model: Model) -> Damage:
    if kills_outright(state, volley, strength, model):
        return Damage("1" if defence.endures else str(model.profile.wounds))
    return Damage("1", ignores=defence.ignores)


def next_victim(state: Battle, order: Sequence[str]) -> Model | None:
    return next((model for model in map(state.models.__getitem__, order) if model.wounds), None)


def nearest_first(state: Battle, volleys: Sequence[Volley], target: Unit) -> tuple[str, ...]:
    """By the distance to the nearest of the attacking models. Equals go in the order of the army list.
    While a vehicle lasts, its escorts are not hit, and one who is in a duel is hit last."""
    attackers = dict.fromkeys(model for volley in volleys for model in volley.models)
    bases = [firing_base(state, state.models[model]) for model in attackers]
    exposed = [model for model in target.models if state.models[model].type.armour] or target.models
    models = sorted(map(state.models.__getitem__, exposed), key=lambda m: round(gap_to(m.shape, bases), 6))
    return tuple(model.id for model in sorted(models, key=lambda model: bool(model.duel)))


def harm(
    state: Battle, volley: Volley, strength: int, toughness: int, model: Model, defence: Defence
) -> Harms:
    if not (model.type.armour and is_vehicle(state, state.units[model.unit])):
        return harm_of_a_hit(state, volley, strength, toughness, model, defence)
    unsaved = 1 - save_die(state, defence, volley).chance
    glances, penetrates = piercing(volley).chances(glancing_need(model, volley, strength))
    fatal = charts_of(state).vehicles.explodes_on - damage_bonus(state, volley.weapon, model)
    explodes = penetrates * (1 - chance("D6", defence.shrugs)) * chance("D6", fatal)
    return [
        (1, (), unsaved * (glances + penetrates - explodes)),
        (model.profile.wounds, (), unsaved * explodes),
    ]
