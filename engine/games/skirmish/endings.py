"""How a battle ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NoReturn

from engine.core.events import GameEnded
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.caches import may_have_ended
from engine.games.skirmish.charms import sustain
from engine.games.skirmish.events import ExperienceAwarded, RoutCause, SideRouted
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.in_play import lapse
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scoring import experience, score
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.table_events import MarkerTurned
from engine.games.skirmish.tasks import check_tasks
from engine.rules.playing import judge, play_last, react, verdict
from engine.rules.rule import Rule


def check_endings(game: Skirmish, mover: Model | None = None) -> None:
    """After anything has moved or fallen: play what holds at any time, complete tasks, and end the game if a
    side is wiped out or an ending holds.

    `mover` is given if all that happened is one model's move.
    """
    state, book = game.state, game.state.scenario.book
    if not state.round:
        return
    if state.in_play:
        lapse(game)
    if "always" in book.rules_at:
        react(book, "always", now_in(game))
    if book.lasting:
        sustain(game)
    check_tasks(game)
    gone = state.wiped_out()
    # A side that has left the table may have won by it.
    if may_have_ended(state, mover) and all(_has_left(state, side) for side in gone):
        judge(book, "always", now_in(game))
    if gone:
        if len(gone) == len(SIDES):
            finish(game, Verdict(None, "wiped_out"))
        rout(game, gone[0], "wiped_out")


def _has_left(state: Battle, side: Side) -> bool:
    return any(model.away == "left" for model in state.warband(side))


def after_a_rout(state: Battle, stays: Side) -> Side | None:
    """Who would win if this side's enemy routed now. With no ending for a rout, the side that stays."""
    book = state.scenario.book
    if "rout" not in book.endings_at:
        return stays
    found = verdict(book, "rout", seen(state, stays), only=stays)
    return stays if found and found[0] == stays else None


def after_last_round(state: Battle) -> Verdict:
    """Time is called, unless the scenario says who wins after its last round."""
    book = state.scenario.book
    if not ("last_round" in book.endings_at and state.scenario.time.round_cap):
        return Verdict(None, "time")
    return Verdict(*verdict(book, "last_round", seen(state)) or (None, "last_round"))


def rout(game: Skirmish, side: Side, cause: RoutCause) -> NoReturn:
    game.emit(SideRouted(side, cause))
    state, stays = game.state, opponent(side)
    book = state.scenario.book
    found = verdict(book, "rout", seen(state, stays), only=stays)
    if found and any(ending.key == found[1] and ending.winner == "draw" for ending in book.endings):
        finish(game, Verdict(*found))
    finish(game, Verdict(after_a_rout(state, stays), "rout"))


def finish(game: Skirmish, ending: Verdict | None = None) -> NoReturn:
    """With no `ending` the last round is over. Points that are scored then count toward winning."""
    state, book = game.state, game.state.scenario.book
    last_rules: Sequence[Rule] = book.rules_at.get("game_end", ())
    if ending is None:
        play_last(book.last_rules(decisive=True), now_in(game), (None, "last_round"))
        ending, last_rules = after_last_round(state), book.last_rules(decisive=False)
    check_tasks(game, ending)
    for spot, marker in enumerate(state.markers):
        if spot not in state.turned:
            game.emit(MarkerTurned(spot, marker))
    for award in experience(state, ending.winner):
        game.emit(ExperienceAwarded(*award))
    play_last(last_rules, now_in(game), ending)
    game.end(GameEnded(*ending, {side: score(state, side, ending.winner) for side in SIDES}))
