"""What a hit does: the wound roll, the save and the damage."""

from __future__ import annotations

from engine.games.operations.abilities.blows import ChangeWeapon
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.harms import Damage, Defence
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.state import Battle
from engine.games.operations.units import Model


def wound_need(state: Battle, strength: int, toughness: int) -> int:
    steps = (
        strength >= 2 * toughness,
        strength > toughness,
        strength == toughness,
        2 * strength > toughness,
        True,
    )
    return charts_of(state).wounding.needs[steps.index(True)]


def save_against(state: Battle, defence: Defence, volley: Volley) -> int:
    """The better of its armour and any invulnerable save; 7 if it has neither."""
    armour = defence.armour + abs(volley.weapon.ap) - (state.charts.cover.save + defence.cover) * volley.cover
    return max(min(armour, defence.invulnerable, NO_ROLL), charts_of(state).wounding.always_fails + 1)


def damage(state: Battle, defence: Defence, volley: Volley, strength: int, model: Model) -> Damage:
    best = any(change.best_damage for change in volley.having(ChangeWeapon))
    return Damage(volley.weapon.damage, best, defence.less, defence.halved, defence.shrugs, defence.ignores)
