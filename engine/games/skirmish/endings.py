"""How a battle ends."""

from __future__ import annotations

from typing import Literal, NoReturn

from engine.core.events import GameEnded
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.events import ExperienceAwarded, SideRouted, SpoilsEarned
from engine.games.skirmish.scenario.events import MarkerTurned
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scoring import experience, score, spoils
from engine.games.skirmish.state import Skirmish
from engine.games.skirmish.tasks import check_tasks


def check_endings(game: Skirmish) -> None:
    """After anything has moved or fallen: complete tasks, and end the game if a side is wiped out or a
    scenario part gives a verdict."""
    state = game.state
    check_tasks(game)
    if gone := state.wiped_out():
        if len(gone) == len(SIDES):
            finish(game, Verdict(None, "wiped_out"))
        rout(game, gone[0], "wiped_out")
    for part in state.scenario.giving_verdicts:
        if verdict := part.verdict(state):
            finish(game, verdict)


def rout(
    game: Skirmish, side: Side, cause: Literal["failed_test", "choice", "nobody_standing", "wiped_out"]
) -> NoReturn:
    game.emit(SideRouted(side, cause))
    stays, victory = opponent(side), game.state.scenario.victory
    finish(game, Verdict(stays if not victory or victory.wins_by_rout(game.state, stays) else None, "rout"))


def end_last_round(game: Skirmish) -> NoReturn:
    """Time is called, unless the scenario says who wins after its last round."""
    state, scenario = game.state, game.state.scenario
    decided = scenario.victory if scenario.time.round_cap else None
    finish(game, decided.after_last_round(state) if decided else Verdict(None, "time"))


def finish(game: Skirmish, verdict: Verdict) -> NoReturn:
    state = game.state
    check_tasks(game, verdict)
    for tower, marker in enumerate(state.markers):
        if tower not in state.turned:
            game.emit(MarkerTurned(tower, marker))
    for award in experience(state, verdict.winner):
        game.emit(ExperienceAwarded(*award))
    for found in spoils(state, verdict.winner):
        game.emit(SpoilsEarned(*found))
    game.end(GameEnded(*verdict, {side: score(state, side, verdict.winner) for side in SIDES}))
