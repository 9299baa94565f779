"""How a battle ends."""

from __future__ import annotations

from typing import NoReturn

from engine.core.events import GameEnded
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.events import ExperienceAwarded, RoutCause, SideRouted, SpoilsEarned
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scoring import experience, score, spoils
from engine.games.skirmish.special_rules.events import MarkerTurned
from engine.games.skirmish.special_rules.hooks import VERDICTS
from engine.games.skirmish.special_rules.victory import wins_by_rout
from engine.games.skirmish.state import Skirmish
from engine.games.skirmish.tasks import check_tasks


def check_endings(game: Skirmish) -> None:
    """After anything has moved or fallen: complete tasks, and end the game if a side is wiped out or a
    special rule gives a verdict."""
    state = game.state
    check_tasks(game)
    if gone := state.wiped_out():
        if len(gone) == len(SIDES):
            finish(game, Verdict(None, "wiped_out"))
        rout(game, gone[0], "wiped_out")
    for judge in VERDICTS:
        if verdict := judge(state):
            finish(game, verdict)


def rout(game: Skirmish, side: Side, cause: RoutCause) -> NoReturn:
    game.emit(SideRouted(side, cause))
    stays = opponent(side)
    finish(game, Verdict(stays if wins_by_rout(game.state, stays) else None, "rout"))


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
