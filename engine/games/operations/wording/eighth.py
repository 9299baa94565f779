"""What 8th edition calls things."""

from __future__ import annotations

from engine.core.terms import notation
from engine.games.operations.armies import ABBREVIATIONS, Weapon
from engine.games.operations.editions.defences import save_need
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.edition_terms import (
    STEPS,
    Figure,
    Phrasing,
    figure_of,
    saving_text,
    strength_text,
    wounding_text,
)
from engine.games.operations.wording.rulebook import eighth as rulebook
from engine.games.operations.wording.terms import weapon_text
from engine.text.language import later, tr
from engine.text.words import signed


def _figures(model: Model) -> list[Figure]:
    return [figure_of(model, field, ("weapon_skill", "ballistic_skill", "save")) for field in ABBREVIATIONS]


def _weapon(weapon: Weapon) -> str:
    return weapon_text(
        weapon,
        tr(
            "S {strength}, AP {ap}, D {damage}",
            strength=strength_text(weapon.strength),
            ap=signed(-abs(weapon.ap)).lstrip("+"),
            damage=notation(weapon.damage),
        ),
    )


def _rolls(state: Battle, volley: Volley, target: Unit) -> str:
    save = save_need(state, state.models[target.models[0]], volley)
    return f"{wounding_text(state, volley, target)}, {saving_text(save)}"


PHRASING = Phrasing(
    STEPS
    | {
        Phase.PSYCHIC: later("Psychic", "step"),
        Phase.MORALE: later("Morale", "step"),
        Phase.OBJECTIVES: later("Morale", "step"),
    },
    (
        later("Orders", "step"),
        later("Card", "step"),
        later("Move", "step"),
        later("Psychic", "step"),
        later("Shoot", "step"),
        later("Charge", "step"),
        later("Fight", "step"),
        later("Morale", "step"),
    ),
    _figures,
    _weapon,
    _rolls,
    lambda weapon: abs(weapon.ap) > 1,
    lambda volley: volley.cover,
    later("Advance"),
    later("It then fires only Assault weapons, and cannot charge."),
    later("fall back"),
    later("It then cannot charge, or shoot unless it flies."),
    later("Split fire"),
    later("{unit} advanced."),
    later("{unit} fell back."),
    rulebook.core,
)
