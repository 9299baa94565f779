"""What each edition must have words for, and those that they share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.core.terms import notation, short_name
from engine.games.operations.armies import ABBREVIATIONS, Weapon
from engine.games.operations.editions.attacks import toughness_of
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.editions.wounds import wound_die
from engine.games.operations.rules import Operation
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.rulebook.common import Core
from engine.text.language import later, tr, trc

STEPS = {
    Phase.TABLE: later("Objectives", "step"),
    Phase.MARKERS: later("Objectives", "step"),
    Phase.BIDS: later("Deploy", "step"),
    Phase.DEPLOY_TEAM: later("Deploy", "step"),
    Phase.DEPLOY: later("Deploy", "step"),
    Phase.TURN: later("Orders", "step"),
    Phase.ORDERS: later("Orders", "step"),
    Phase.CARD: later("Card", "step"),
    Phase.ARMY: later("Move", "step"),
    Phase.RESERVES: later("Move", "step"),
    Phase.MOVE: later("Move", "step"),
    Phase.SHOOT: later("Shoot", "step"),
    Phase.CHARGE: later("Charge", "step"),
    Phase.CHARGE_FIGHTS: later("Fight", "step"),
    Phase.FIGHTS: later("Fight", "step"),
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
    meets_cover: Callable[[Volley], bool]
    advance: str
    after_advancing: str
    falling_back: str
    after_falling_back: str
    one_weapon: str
    advanced: str
    fell_back: str
    rulebook: Callable[[Operation, Any], Core]


def _need(value: int) -> str:
    return f"{value}+" if value < NO_ROLL else "–"


def wounds_figure(name: str, model: Model) -> Figure:
    hurt = model.wounds < model.profile.wounds
    return Figure(name, f"{model.wounds}/" * hurt + str(model.profile.wounds), hurt)


def figure_of(model: Model, field: str, needs: tuple[str, ...]) -> Figure:
    name, value = short_name(ABBREVIATIONS.get(field, "I")), getattr(model.profile, field)
    if field == "wounds":
        return wounds_figure(name, model)
    usual = getattr(model.type.profile, field)
    if isinstance(value, str) and not (value + usual).isdecimal():
        worse = value != usual
    else:
        worse = float(value) > float(usual) if field in needs else float(value) < float(usual)
    return Figure(name, _need(value) if field in needs else notation(value), worse)


def wounding_text(state: Battle, volley: Volley, target: Unit) -> str:
    if not volley.strength.isdecimal():
        return tr("S {strength}", strength=notation(volley.strength))
    needed = wound_die(
        state, volley, int(volley.strength), toughness_of(state, target, volley.first), target
    ).need
    return tr("wound {needed}+", needed=needed) if needed < NO_ROLL else tr("cannot wound")


def saving_text(save: int) -> str:
    return tr("save {save}+", save=save) if save < NO_ROLL else tr("no save")


def strength_text(strength: str) -> str:
    return trc("strength", "user") if strength == "user" else notation(strength)
