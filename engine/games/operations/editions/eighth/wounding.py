"""What a hit does: the wound roll, the save and the damage."""

from __future__ import annotations

from engine.core.dice import amounts, chance
from engine.games.operations.editions.attacks import invulnerable_save
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.odds import passing
from engine.games.operations.editions.volleys import NO_ROLL, Chances, Volley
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


def save_need(state: Battle, model: Model, volley: Volley) -> int:
    """The better of its armour and any invulnerable save; 7 if it has neither."""
    armour = model.profile.save + abs(volley.weapon.ap) - state.charts.cover.save * volley.cover
    return max(
        min(armour, invulnerable_save(state, model, volley.cause), NO_ROLL),
        charts_of(state).wounding.always_fails + 1,
    )


def harm(state: Battle, volley: Volley, strength: int, toughness: int, model: Model) -> Chances:
    wounding = passing(wound_need(state, strength, toughness), volley.reroll_wounds)
    unsaved = wounding * (1 - chance("D6", save_need(state, model, volley)))
    return [(dealt, unsaved * share) for dealt, share in amounts(volley.weapon.damage) if dealt > 0]
