"""The rolls that many rules share: roll-offs and tests."""

from __future__ import annotations

from collections.abc import Callable
from math import fsum
from typing import cast

from engine.core.dice import chance, parse_dice
from engine.core.events import DiceRolled
from engine.core.state import SIDES, Side
from engine.games.skirmish.abilities import Purpose
from engine.games.skirmish.events import RollOffWon
from engine.games.skirmish.perks import boon
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.throws import Dice, Throw, throws


def roll_off(game: Skirmish, purpose: str, bonus: dict[Side, int] | None = None) -> Side:
    winner = game.roll_off(purpose, game.state.charts.roll_off.dice, bonus or dict.fromkeys(SIDES, 0))
    game.emit(RollOffWon(purpose, winner))
    return winner


def characteristic_test(game: Skirmish, purpose: str, model: Model, value: int) -> bool:
    chart = game.state.charts.tests
    need = min(value, chart.always_fails - 1)
    return bool(
        game.roll(purpose, chart.characteristic_dice, model.side, model.id, need=need, under=True).passed
    )


def characteristic_chance(state: Battle, value: int) -> float:
    chart = state.charts.tests
    return 1 - chance(chart.characteristic_dice, min(value, chart.always_fails - 1) + 1)


def agility_test(game: Skirmish, purpose: str, model: Model) -> bool:
    return characteristic_test(game, purpose, model, max(model.profile.strength, model.profile.initiative))


def throw(
    game: Skirmish,
    purpose: str,
    dice: Dice,
    model: Model,
    need: int | None = None,
    *,
    passes: Callable[[Throw], bool] | None = None,
    under: bool = False,
) -> Throw:
    """A roll of which not every die may count, or which may take more than its `need`."""
    read = dice.read(shown := game.cast(dice.number, parse_dice(dice.text).faces, purpose, model.side))
    passed = (
        None
        if need is None
        else passes(read)
        if passes
        else read.total <= need
        if under
        else read.total >= need
    )
    game.emit(DiceRolled(purpose, shown, read.total, model.side, model.id, need, under, passed))
    return read


def _nerve(state: Battle, purpose: str, model: Model, leadership: int, shaken: bool) -> tuple[Dice, int, int]:
    """The dice of a Leadership test, its need, and how often it may be tried."""
    own = boon(state, model)
    kinds: tuple[Purpose, ...] = ("leadership", cast(Purpose, purpose))
    keeps = max(-1, min(1, own.keeps(*kinds) + shaken))
    tries = 1 + any(kind in own.rerolls for kind in kinds)
    return Dice(state.charts.tests.leadership_dice, keeps), leadership + own.leadership, tries


def leadership_test(
    game: Skirmish, purpose: str, model: Model, leadership: int, shaken: bool = False
) -> bool:
    """A `shaken` one is on the highest dice."""
    dice, need, tries = _nerve(game.state, purpose, model, leadership, shaken)
    return any(throw(game, purpose, dice, model, need, under=True).total <= need for _ in range(tries))


def leadership_chance(state: Battle, purpose: str, model: Model, leadership: int) -> float:
    dice, need, tries = _nerve(state, purpose, model, leadership, False)
    return 1 - fsum(share for each, share in throws(dice) if each.total > need) ** tries
