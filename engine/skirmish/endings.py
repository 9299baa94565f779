"""How a battle ends."""

from __future__ import annotations

from typing import Literal, NoReturn

from engine.core.events import GameEnded
from engine.core.state import SIDES, Side, opponent
from engine.skirmish.events import ExperienceAwarded, SideRouted
from engine.skirmish.scenario.parts import Verdict
from engine.skirmish.scoring import experience, score
from engine.skirmish.state import Skirmish


def check_endings(game: Skirmish) -> None:
    """End the game if a side is wiped out or a scenario part gives a verdict."""
    state = game.state
    gone = [side for side in SIDES if not state.on_table(side)]
    if len(gone) == len(SIDES):
        finish(game, Verdict(None, "wiped_out"))
    if gone:
        rout(game, gone[0], "wiped_out")
    for part in state.scenario.parts:
        if verdict := part.verdict(state):
            finish(game, verdict)


def rout(
    game: Skirmish, side: Side, cause: Literal["failed_test", "choice", "nobody_standing", "wiped_out"]
) -> NoReturn:
    game.emit(SideRouted(side, cause))
    finish(game, Verdict(opponent(side), "rout"))


def call_time(game: Skirmish) -> NoReturn:
    finish(game, Verdict(None, "time"))


def finish(game: Skirmish, verdict: Verdict) -> NoReturn:
    state = game.state
    for award in experience(state, verdict.winner):
        game.emit(ExperienceAwarded(*award))
    game.end(GameEnded(*verdict, {side: score(state, side, verdict.winner) for side in SIDES}))
