"""The end of a turn, and how a game ends."""

from __future__ import annotations

from typing import NoReturn

from engine.core.events import GameEnded
from engine.core.game import Flow
from engine.core.state import SIDES, Side, opponent
from engine.games.operations.eyes import lines_of, seen, total
from engine.games.operations.markers import follow_carriers
from engine.games.operations.moments import at, catch_up, now_in
from engine.games.operations.state import Battle, Operations
from engine.rules.playing import judge, play_last, react, verdict

Verdict = tuple[Side | None, str]


def end_turn(game: Operations) -> Flow:
    state = game.state
    for side in (state.lead, opponent(state.lead)) if state.by_teams else ():
        yield from at(game, "turn_end", side)
    yield from at(game, "round_end")
    if state.round >= state.last_turn:
        settle(game)
        finish(game)


def _wiped_out(state: Battle) -> list[Side]:
    left = {unit.side for unit in state.units.values() if unit.models}
    return [side for side in SIDES if side not in left]


def settle(game: Operations) -> None:
    """Between two actions: play the rules that what has happened sets off, and see if the game is over."""
    state, book = game.state, game.state.scenario.book
    carriers = set(state.carried.values())
    follow_carriers(game)
    catch_up(game, carriers)
    if not state.round:
        return
    if "always" in book.rules_at:
        react(book, "always", now_in(game))
        catch_up(game)
    gone = _wiped_out(state)
    # A side that has left the table may have won by it.
    if "always" in book.endings_at and all(_has_left(state, side) for side in gone):
        judge(book, "always", now_in(game))
    if gone:
        finish(game, (opponent(gone[0]) if len(gone) == 1 else None, "wiped_out"))


def _has_left(state: Battle, side: Side) -> bool:
    return any(model.left and model.side == side for model in state.models.values())


def check_wiped_out(game: Operations) -> None:
    """A side with nothing left, in reserve or anywhere else, loses. This may be asked within an action."""
    if _wiped_out(game.state):
        settle(game)


def finish(game: Operations, ending: Verdict | None = None) -> NoReturn:
    """With no `ending` the last turn is over. Points that are scored as the game ends count toward winning
    it, so only the rules that speak of the winner wait for the verdict."""
    state, book = game.state, game.state.scenario.book
    play_last(book.last_rules(decisive=True), now_in(game), ending or (None, "draw"))
    ending = ending or verdict(book, "last_round", seen(state)) or (None, "draw")
    play_last(book.last_rules(decisive=False), now_in(game), ending)
    score = {s: {"total": total(state, s), **lines_of(state, s), **state.by_hand(s)} for s in SIDES}
    game.end(GameEnded(*ending, score))


def points_left(state: Battle, side: Side) -> int:
    """What a unit paid for as a whole counts for as long as any of it lives."""
    units = (unit for unit in state.units.values() if unit.side == side and (unit.models or unit.host))
    return sum(unit.sheet.extra_points + sum(model.points for model in state.members(unit)) for unit in units)
