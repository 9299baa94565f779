"""What each edition calls things, so that the window need not know which it shows."""

from __future__ import annotations

from collections.abc import Callable
from math import fsum
from typing import NamedTuple

from engine.core.terms import notation, short_name, term
from engine.games.operations.armies import ABBREVIATIONS, Weapon
from engine.games.operations.editions.eighth import wounding as eighth
from engine.games.operations.editions.seventh import wounding as seventh
from engine.games.operations.editions.seventh.vehicles import FACINGS, facing_met, glancing_need, is_vehicle
from engine.games.operations.editions.volleys import NO_ROLL, Volley, toughness_of
from engine.games.operations.names import FACING_NAMES, VOLLEY_NOTES, weapon_name
from engine.games.operations.state import Battle, Model, Unit
from engine.games.operations.wording.terms import weapon_text
from engine.text.language import figure, later, tr, trc
from engine.text.words import sentence_case, signed

_STEPS = {
    "table": later("Objectives", "step"),
    "markers": later("Objectives", "step"),
    "bids": later("Deploy", "step"),
    "deploy_team": later("Deploy", "step"),
    "deploy": later("Deploy", "step"),
    "turn": later("Orders", "step"),
    "orders": later("Orders", "step"),
    "card": later("Card", "step"),
    "army": later("Move", "step"),
    "reserves": later("Move", "step"),
    "move": later("Move", "step"),
    "shoot": later("Shoot", "step"),
    "charge": later("Charge", "step"),
    "charge_fights": later("Fight", "step"),
    "fights": later("Fight", "step"),
}


class Figure(NamedTuple):
    """A characteristic, which may be `worse` than it began."""

    name: str
    value: str
    worse: bool = False


class Phrasing(NamedTuple):
    """`steps` names each phase, and `turn` lists those names in order. `rolls` says what a hit needs."""

    steps: dict[str, str]
    turn: tuple[str, ...]
    figures: Callable[[Model], list[Figure]]
    weapon: Callable[[Weapon], str]
    rolls: Callable[[Battle, Volley, Unit], str]
    is_piercing: Callable[[Weapon], bool]
    advance: str
    after_advancing: str
    falling_back: str
    after_falling_back: str
    one_weapon: str
    advanced: str
    fell_back: str


def _need(value: int) -> str:
    return f"{value}+" if value < NO_ROLL else "–"


def _wounds(name: str, model: Model) -> Figure:
    hurt = model.wounds < model.profile.wounds
    return Figure(name, f"{model.wounds}/" * hurt + str(model.profile.wounds), hurt)


def _figure(model: Model, field: str, needs: tuple[str, ...]) -> Figure:
    name, value = short_name(ABBREVIATIONS.get(field, "I")), getattr(model.profile, field)
    if field == "wounds":
        return _wounds(name, model)
    worse = value != getattr(model.type.profile, field)
    return Figure(name, _need(value) if field in needs else notation(value), worse)


def _eighth_figures(model: Model) -> list[Figure]:
    return [_figure(model, field, ("weapon_skill", "ballistic_skill", "save")) for field in ABBREVIATIONS]


def _seventh_figures(model: Model) -> list[Figure]:
    def figures(*fields: str) -> list[Figure]:
        return [_figure(model, field, ("save",)) for field in fields]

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
        _wounds(short_name("HP"), model),
    ]


def _eighth_weapon(weapon: Weapon) -> str:
    return weapon_text(
        weapon,
        tr(
            "S {strength}, AP {ap}, D {damage}",
            strength=strength_text(weapon.strength),
            ap=signed(-abs(weapon.ap)).lstrip("+"),
            damage=notation(weapon.damage),
        ),
    )


def _seventh_weapon(weapon: Weapon) -> str:
    return weapon_text(
        weapon, tr("S {strength}, AP {ap}", strength=strength_text(weapon.strength), ap=weapon.ap or "–")
    )


def _wounding(state: Battle, volley: Volley, target: Unit, need: Callable[[Battle, int, int], int]) -> str:
    if not volley.strength.isdecimal():
        return tr("S {strength}", strength=notation(volley.strength))
    needed = need(state, int(volley.strength), toughness_of(state, target))
    return tr("wound {needed}+", needed=needed) if needed < NO_ROLL else tr("cannot wound")


def _saving(save: int) -> str:
    return tr("save {save}+", save=save) if save < NO_ROLL else tr("no save")


def _eighth_rolls(state: Battle, volley: Volley, target: Unit) -> str:
    save = eighth.save_need(state, state.models[target.models[0]], volley)
    return f"{_wounding(state, volley, target, eighth.wound_need)}, {_saving(save)}"


def _seventh_rolls(state: Battle, volley: Volley, target: Unit) -> str:
    model = state.models[seventh.nearest_first(state, [volley], target)[0]]
    strength = int(volley.strength) if volley.strength.isdecimal() else None
    harm = _wounding(state, volley, target, seventh.wound_need)
    if model.type.armour and is_vehicle(state, target):
        facing = facing_met(model, volley)
        need = None if strength is None else max(1, glancing_need(model, volley, strength))
        harm = (
            harm if need is None else tr("glance {need}+", need=need) if need < NO_ROLL else tr("cannot harm")
        )
        harm = f"{term(FACING_NAMES, FACINGS[facing])} {model.type.armour[facing]}, {harm}"
    elif strength and model.wounds > 1 and seventh.kills_outright(state, strength, model):
        harm = ", ".join((harm, tr("kills outright")))
    return f"{harm}, {_saving(seventh.save_need(state, model, volley))}"


PHRASING = {
    8: Phrasing(
        _STEPS
        | {
            "psychic": later("Psychic", "step"),
            "morale": later("Morale", "step"),
            "objectives": later("Morale", "step"),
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
        _eighth_figures,
        _eighth_weapon,
        _eighth_rolls,
        lambda weapon: abs(weapon.ap) > 1,
        later("Advance"),
        later("It then fires only Assault weapons, and cannot charge."),
        later("fall back"),
        later("It then cannot charge, or shoot unless it flies."),
        later("Split fire"),
        later("{unit} advances."),
        later("{unit} falls back."),
    ),
    7: Phrasing(
        _STEPS
        | dict.fromkeys(("warp", "blessings"), later("Psychic", "step"))
        | dict.fromkeys(("witchfire", "cease_fire"), later("Shoot", "step"))
        | {
            "regroup": later("Move", "step"),
            "nerve": later("Charge", "step"),
            "objectives": later("Fight", "step"),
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
        _seventh_figures,
        _seventh_weapon,
        _seventh_rolls,
        lambda weapon: 0 < weapon.ap <= 3,
        later("Run"),
        later("It then cannot shoot or charge."),
        later("pull away"),
        later("A hull holds nobody in combat, and is not held."),
        later("Pick weapon"),
        later("{unit} runs."),
        later("{unit} pulls away."),
    ),
}


def phrasing_of(state: Battle) -> Phrasing:
    return PHRASING[state.scenario.edition]


def turn_steps(state: Battle) -> tuple[str, ...]:
    """The steps of a turn under its options. Whole armies use their powers after moving."""
    steps = phrasing_of(state).turn
    if state.by_teams:
        return tuple(step for step in steps if step != "Orders" or state.scenario.orders.enabled)
    return tuple(dict.fromkeys(phrasing_of(state).steps[step] for step in state.edition.whole_turn))


def volley_text(state: Battle, volley: Volley, target: Unit) -> str:
    shots, hit = (
        volley.mean_shots,
        tr("always hits") if volley.hit is None else tr("hit {hit}+", hit=volley.hit),
    )
    if volley.aimed:
        hit = tr(
            "{hits:.1f} hits",
            hits=fsum((n * share for n, share in state.edition.catches(state, volley, target))),
        )
    notes = [f"{term(VOLLEY_NOTES, name)} {signed(value)}" for name, value in volley.modifiers] + [
        tr("snap shots")
    ] * volley.snap
    notes += [tr("re-rolls")] * bool(volley.reroll_hits or volley.reroll_wounds)
    rolls = phrasing_of(state).rolls(state, volley, target)
    return (
        f"{figure(shots)} × {weapon_name(volley.weapon.name)}: {hit}, {rolls}"
        + f" ({', '.join(notes)})" * bool(notes)
    )


def strength_text(strength: str) -> str:
    return trc("strength", "user") if strength == "user" else notation(strength)
