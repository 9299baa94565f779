"""How a game stands for a side, from −1 for lost to 1 for won, by weights fitted to the bots' own games."""

from __future__ import annotations

import tomllib
from functools import cache
from math import fsum

from assets import ROOT
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.bots.strategist.signs import Signs, fails_a_rout_test, signs
from engine.games.skirmish.bots.tactician.clock import is_tested
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.endings import after_a_rout
from engine.games.skirmish.state import Battle

WEIGHTS = ROOT / "bots" / "skirmish-prospects.toml"


def contest_of(state: Battle) -> str:
    """What the game is about, which names its table of weights."""
    wishes = [wishes_of(state, side) for side in SIDES]
    if any(each.home for each in wishes):
        return "prize"
    if any(each.token_worth > 1 for each in wishes):
        return "tokens"
    return "boundary" if state.scenario.closing_rule else "fight"


@cache
def _tables() -> dict[str, dict[str, float]]:
    return tomllib.loads(WEIGHTS.read_text("utf-8"))


def weighed(table: str, found: Signs) -> float:
    weights = _tables()[table]
    return fsum([weights.get(name, 0.0) * figure for name, figure in found])


def lead(state: Battle, side: Side) -> float:
    """At the start of a turn, if its rout test is passed. The prospects are the tanh of it."""
    contest = contest_of(state)
    return weighed(contest, signs(state, side)) - weighed(contest, signs(state, opponent(side)))


def rout_at_stake(state: Battle, side: Side) -> tuple[float, float]:
    """The chance that the turn which is starting ends the game by a rout, and the prospects if it does."""
    if not is_tested(state, state.side):
        return 0.0, 0.0
    winner = after_a_rout(state, opponent(state.side))
    return fails_a_rout_test(state, state.side), result(winner, side)


def result(winner: Side | None, side: Side) -> float:
    return float((winner == side) - (winner == opponent(side)))
