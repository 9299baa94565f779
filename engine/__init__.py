"""The Inchwise engine: headless and deterministic. Only the names exported here are public."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.bots.seats import Bot
from engine.core.decisions import Action, Choose, Decision, Done, IllegalAction, Refusal
from engine.core.dice import DiceSource, ScriptedDice
from engine.core.errors import BadInput, pick
from engine.core.options import Value
from engine.core.referee import (
    Amend,
    RefereeAdd,
    RefereeHeal,
    RefereeMark,
    RefereeMove,
    RefereeRemove,
    RefereeRoll,
    RefereeScore,
    RefereeUnmark,
    RefereeWound,
)
from engine.core.state import Outcome, Side
from engine.games.bots import bot, play_out
from engine.games.operations.actions import (
    Advance,
    Aim,
    Allocate,
    BreakOff,
    DeclareCharge,
    Embark,
    Fire,
    Join,
    LayOrder,
    Manifest,
    MoveUnit,
    Part,
    PlaceObjective,
    PlaceUnit,
    Ready,
    Reserve,
    Stride,
    UseAbility,
)
from engine.games.operations.game import OperationsGame
from engine.games.registry import USUAL, game_of
from engine.games.saves import load, save
from engine.games.setups import make_any_setup
from engine.games.skirmish.actions import (
    Cast,
    Charge,
    Deploy,
    Deposit,
    Dispel,
    EnterPortal,
    Hide,
    Leave,
    LieInWait,
    Move,
    Perform,
    PickUp,
    PlaceTerrain,
    PlaceToken,
    React,
    Reaction,
    Search,
    Shoot,
    Turn,
    Wield,
)
from engine.games.skirmish.game import SkirmishGame as Game
from engine.games.skirmish.planning import MovePlanner
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import disc
from engine.text.language import later, tr

__all__ = [
    "Action",
    "Advance",
    "Aim",
    "Allocate",
    "Amend",
    "BadInput",
    "Bot",
    "BreakOff",
    "Cast",
    "Charge",
    "Choose",
    "Decision",
    "DeclareCharge",
    "Deploy",
    "Deposit",
    "Dispel",
    "Done",
    "Embark",
    "EnterPortal",
    "Fire",
    "Game",
    "Hide",
    "IllegalAction",
    "Join",
    "LayOrder",
    "Leave",
    "LieInWait",
    "Manifest",
    "Move",
    "MoveUnit",
    "OperationsGame",
    "Outcome",
    "Part",
    "Perform",
    "PickUp",
    "PlaceObjective",
    "PlaceTerrain",
    "PlaceToken",
    "PlaceUnit",
    "React",
    "Reaction",
    "Ready",
    "RefereeAdd",
    "RefereeHeal",
    "RefereeMark",
    "RefereeMove",
    "RefereeRemove",
    "RefereeRoll",
    "RefereeScore",
    "RefereeUnmark",
    "RefereeWound",
    "Refusal",
    "Reserve",
    "ScriptedDice",
    "Search",
    "Shoot",
    "Stride",
    "Turn",
    "UseAbility",
    "Wield",
    "bot",
    "load",
    "new_game",
    "plan_move",
    "play_out",
    "save",
]


def new_game(
    scenario: str | Path = USUAL.usual_scenario,
    *,
    red: str | Sequence[str] = "human",
    blue: str | Sequence[str] = "human",
    red_force: str | Path | Sequence[str | Path] = (),
    blue_force: str | Path | Sequence[str | Path] = (),
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    charts: str | Path | Iterable[str | Path] = (),
    dice: DiceSource | None = None,
) -> Game | OperationsGame:
    """Start a game. A seat is `human`, a shipped bot, or any name for a bot of your own.

    In Team Operations, lists of seats or forces give a side several players.
    """
    seats: dict[Side, Sequence[str]] = {"red": _several(red or "human"), "blue": _several(blue or "human")}
    forces: dict[Side, Sequence[str | Path]] = {"red": _several(red_force), "blue": _several(blue_force)}
    files = [Path(chart) for chart in _several(charts)]
    return game_of(make_any_setup(scenario, seats, forces, seed, options, files), dice=dice)


def _several(given: Any) -> list[Any]:
    several = (
        []
        if given is None
        else [given]
        if isinstance(given, str) or not isinstance(given, Iterable)
        else [*given]
    )
    for each in several:
        if not isinstance(each, str | Path):
            raise BadInput(tr("a name or a file is wanted, not {value}", value=repr(each)[:60]))
    return several


def plan_move(view: Battle, model: str, goal: tuple[float, float]) -> Move | None:
    """The legal move that takes a model to the goal by the cheapest path, if there is one."""
    if not view.board.area.holds(disc(goal[0], goal[1], 0.0)):
        return None
    plan = MovePlanner(view, view.models[pick(later("model", "unknown"), model, view.models)]).to(goal)
    return None if plan.refusal else plan.move
