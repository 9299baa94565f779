"""The Inchwise engine: headless and deterministic. Only the names exported here are public."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.bots.seats import Bot, play_out
from engine.core.decisions import Action, Choose, Decision, Done, IllegalAction, Refusal
from engine.core.dice import DiceSource, ScriptedDice
from engine.core.errors import BadInput
from engine.core.options import Value
from engine.core.state import Outcome
from engine.files.saves import load, save
from engine.files.setups import DEFAULT_FORCES, DEFAULT_SCENARIO, make_setup
from engine.skirmish.actions import (
    Cast,
    Charge,
    Deploy,
    Deposit,
    Hide,
    Move,
    PickUp,
    PlaceTerrain,
    PlaceToken,
    Search,
    Shoot,
    Wield,
)
from engine.skirmish.planning import MovePlanner
from engine.skirmish.state import Battle
from engine.skirmish.turn import SkirmishGame as Game

__all__ = [
    "Action",
    "BadInput",
    "Bot",
    "Cast",
    "Charge",
    "Choose",
    "Decision",
    "Deploy",
    "Deposit",
    "Done",
    "Game",
    "Hide",
    "IllegalAction",
    "Move",
    "Outcome",
    "PickUp",
    "PlaceTerrain",
    "PlaceToken",
    "Refusal",
    "ScriptedDice",
    "Search",
    "Shoot",
    "Wield",
    "load",
    "new_game",
    "plan_move",
    "play_out",
    "save",
]


def new_game(
    scenario: str | Path = DEFAULT_SCENARIO,
    *,
    red: str = "human",
    blue: str = "human",
    red_force: str | Path = DEFAULT_FORCES["red"],
    blue_force: str | Path = DEFAULT_FORCES["blue"],
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    charts: Iterable[Path] = (),
    dice: DiceSource | None = None,
) -> Game:
    """Start a game. A seat is `human`, a shipped bot, or any name for a bot of your own."""
    setup = make_setup(
        scenario,
        red=red,
        blue=blue,
        red_force=red_force,
        blue_force=blue_force,
        seed=seed,
        options=options,
        charts=charts,
    )
    return Game(setup, dice=dice)


def plan_move(view: Battle, model: str, goal: tuple[float, float]) -> Move | None:
    """The legal move that takes a model to the goal by the cheapest path, if there is one."""
    plan = MovePlanner(view, view.models[model]).to(goal)
    return None if plan.refusal else plan.move
