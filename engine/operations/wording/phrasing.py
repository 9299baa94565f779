"""What each edition calls things, so that the window need not know which it shows."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.core.words import signed
from engine.operations.armies import ABBREVIATIONS, Weapon
from engine.operations.editions.eighth import wounding as eighth
from engine.operations.editions.seventh import wounding as seventh
from engine.operations.editions.seventh.vehicles import FACINGS, facing_met, glancing_need, is_vehicle
from engine.operations.editions.volleys import NO_ROLL, Volley, toughness_of
from engine.operations.state import Battle, Model, Unit
from engine.operations.wording.terms import weapon_text

_STEPS = {
    "table": "Objectives",
    "markers": "Objectives",
    "bids": "Deploy",
    "deploy_team": "Deploy",
    "deploy": "Deploy",
    "turn": "Orders",
    "orders": "Orders",
    "card": "Card",
    "army": "Move",
    "reserves": "Move",
    "move": "Move",
    "shoot": "Shoot",
    "charge": "Charge",
    "charge_fights": "Fight",
    "fights": "Fight",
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


def _need(value: int) -> str:
    return f"{value}+" if value < NO_ROLL else "–"


def _wounds(name: str, model: Model) -> Figure:
    hurt = model.wounds < model.profile.wounds
    return Figure(name, f"{model.wounds}/" * hurt + str(model.profile.wounds), hurt)


def _figure(model: Model, field: str, needs: tuple[str, ...]) -> Figure:
    name, value = ABBREVIATIONS.get(field, "I"), getattr(model.profile, field)
    if field == "wounds":
        return _wounds(name, model)
    worse = value != getattr(model.type.profile, field)
    return Figure(name, _need(value) if field in needs else str(value), worse)


def _eighth_figures(model: Model) -> list[Figure]:
    return [_figure(model, field, ("weapon_skill", "ballistic_skill", "save")) for field in ABBREVIATIONS]


def _seventh_figures(model: Model) -> list[Figure]:
    def figures(*fields: str) -> list[Figure]:
        return [_figure(model, field, ("save",)) for field in fields]

    if not model.type.armour:
        skills = figures("move", "weapon_skill", "ballistic_skill", "strength", "toughness", "wounds")
        return skills + figures("initiative", "attacks", "leadership", "save")
    walks = "walker" in model.type.keywords
    names = [facing[0].upper() + "A" if walks else facing.title() for facing in FACINGS]
    armour = [Figure(name, str(value)) for name, value in zip(names, model.type.armour, strict=True)]
    legs = ("weapon_skill", "ballistic_skill", "strength", "initiative", "attacks")
    return [*figures("move", *(legs if walks else ("ballistic_skill",))), *armour, _wounds("HP", model)]


def _eighth_weapon(weapon: Weapon) -> str:
    return weapon_text(
        weapon, f"S {weapon.strength}, AP {signed(-abs(weapon.ap)).lstrip('+')}, D {weapon.damage}"
    )


def _seventh_weapon(weapon: Weapon) -> str:
    return weapon_text(weapon, f"S {weapon.strength}, AP {weapon.ap or '–'}")


def _wounding(state: Battle, volley: Volley, target: Unit, need: Callable[[Battle, int, int], int]) -> str:
    if not volley.strength.isdecimal():
        return f"S {volley.strength}"
    needed = need(state, int(volley.strength), toughness_of(state, target))
    return f"wound {needed}+" if needed < NO_ROLL else "cannot wound"


def _saving(save: int) -> str:
    return f"save {save}+" if save < NO_ROLL else "no save"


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
        harm = harm if need is None else f"glance {need}+" if need < NO_ROLL else "cannot harm"
        harm = f"{FACINGS[facing]} {model.type.armour[facing]}, {harm}"
    elif strength and model.wounds > 1 and seventh.kills_outright(state, strength, model):
        harm += ", kills outright"
    return f"{harm}, {_saving(seventh.save_need(state, model, volley))}"


PHRASING = {
    8: Phrasing(
        _STEPS | {"psychic": "Psychic", "morale": "Morale", "objectives": "Morale"},
        ("Orders", "Card", "Move", "Psychic", "Shoot", "Charge", "Fight", "Morale"),
        _eighth_figures,
        _eighth_weapon,
        _eighth_rolls,
        lambda weapon: abs(weapon.ap) > 1,
        "Advance",
        "It then fires only Assault weapons, and cannot charge.",
        "fall back",
        "It then cannot charge, or shoot unless it flies.",
        "Split fire",
    ),
    7: Phrasing(
        _STEPS
        | dict.fromkeys(("warp", "blessings"), "Psychic")
        | dict.fromkeys(("witchfire", "cease_fire"), "Shoot")
        | {"regroup": "Move", "nerve": "Charge", "objectives": "Fight"},
        ("Orders", "Psychic", "Card", "Move", "Shoot", "Charge", "Fight"),
        _seventh_figures,
        _seventh_weapon,
        _seventh_rolls,
        lambda weapon: 0 < weapon.ap <= 3,
        "Run",
        "It then cannot shoot or charge.",
        "pull away",
        "A hull holds nobody in combat, and is not held.",
        "Pick weapon",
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
    shots, hit = volley.mean_shots, "always hits" if volley.hit is None else f"hit {volley.hit}+"
    if volley.aimed:
        hit = f"{sum(n * share for n, share in state.edition.catches(state, volley, target)):.1f} hits"
    notes = [f"{name} {signed(value)}" for name, value in volley.modifiers] + ["snap shots"] * volley.snap
    notes += ["re-rolls"] * bool(volley.reroll_hits or volley.reroll_wounds)
    rolls = phrasing_of(state).rolls(state, volley, target)
    return f"{shots:g} × {volley.weapon.name}: {hit}, {rolls}" + f" ({', '.join(notes)})" * bool(notes)
