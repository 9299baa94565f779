"""What 7th edition calls things."""

from __future__ import annotations

from engine.core.terms import short_name, term
from engine.games.operations.editions.defences import save_need
from engine.games.operations.editions.seventh import wounding
from engine.games.operations.editions.seventh.piercing import piercing
from engine.games.operations.editions.seventh.vehicles import FACINGS, facing_met, glancing_need, is_vehicle
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.names import FACING_NAMES
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.edition_terms import (
    STEPS,
    Figure,
    Phrasing,
    figure_of,
    saving_text,
    wounding_text,
    wounds_figure,
)
from engine.games.operations.wording.rulebook import seventh as rulebook
from engine.text.language import later, tr
from engine.text.words import sentence_case


def _figures(model: Model) -> list[Figure]:
    def figures(*fields: str) -> list[Figure]:
        return [figure_of(model, field, ("save",)) for field in fields]

    if not model.type.armour:
        skills = figures("move", "weapon_skill", "ballistic_skill", "strength", "toughness", "wounds")
        return skills + figures("initiative", "attacks", "leadership", "save")
    walks = "walker" in model.type.keywords
    names = [
        short_name(facing[0].upper() + "A") if walks else sentence_case(FACING_NAMES[facing])
        for facing in FACINGS
    ]
    armour = [Figure(name, str(value)) for name, value in zip(names, model.type.armour, strict=True)]
    legs = ("weapon_skill", "ballistic_skill", "strength", "initiative", "attacks")
    return [
        *figures("move", *(legs if walks else ("ballistic_skill",))),
        *armour,
        wounds_figure(short_name("HP"), model),
    ]


def _rolls(state: Battle, volley: Volley, target: Unit) -> str:
    model = state.models[wounding.nearest_first(state, [volley], target)[0]]
    strength = int(volley.strength) if volley.strength.isdecimal() else None
    harm = wounding_text(state, volley, target)
    if model.type.armour and is_vehicle(state, target):
        facing = facing_met(model, volley)
        need = None if strength is None else max(1, glancing_need(model, volley, strength))
        harm = (
            harm
            if need is None
            else tr("glance {need}+", need=need)
            if any(piercing(volley).chances(need))
            else tr("cannot harm")
        )
        harm = f"{term(FACING_NAMES, FACINGS[facing])} {model.type.armour[facing]}, {harm}"
    elif strength and model.wounds > 1 and wounding.kills_outright(state, volley, strength, model):
        harm = ", ".join((harm, tr("kills outright")))
    return f"{harm}, {saving_text(save_need(state, model, volley))}"


PHRASING = Phrasing(
    STEPS
    | dict.fromkeys((Phase.WARP, Phase.BLESSINGS), later("Psychic", "step"))
    | dict.fromkeys((Phase.WITCHFIRE, Phase.CEASE_FIRE), later("Shoot", "step"))
    | {
        Phase.REGROUP: later("Move", "step"),
        Phase.NERVE: later("Charge", "step"),
        Phase.OBJECTIVES: later("Fight", "step"),
    },
    (
        later("Orders", "step"),
        later("Psychic", "step"),
        later("Card", "step"),
        later("Move", "step"),
        later("Shoot", "step"),
        later("Charge", "step"),
        later("Fight", "step"),
    ),
    _figures,
    rulebook.weapon_line,
    _rolls,
    lambda weapon: 0 < weapon.ap <= 3,
    lambda volley: volley.cover and volley.cover_save < NO_ROLL,
    later("Run"),
    later("It then cannot shoot or charge."),
    later("pull away"),
    later("A hull holds nobody in combat, and is not held."),
    later("Pick weapon"),
    later("{unit} ran."),
    later("{unit} pulled away."),
    rulebook.core,
)
