"""The rolls that many rules share: roll-offs and tests."""

from __future__ import annotations

from engine.core.state import SIDES, Side
from engine.games.skirmish.events import RollOffWon
from engine.games.skirmish.state import Model, Skirmish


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


def leadership_test(game: Skirmish, purpose: str, model: Model, leadership: int) -> bool:
    dice = game.state.charts.tests.leadership_dice
    return bool(game.roll(purpose, dice, model.side, model.id, need=leadership, under=True).passed)
