"""The bots, each of which plays every game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from engine.bots.hints import Advice
from engine.bots.seats import BOT_SEATS, Bot, play_with
from engine.core.copying import own_copy
from engine.core.decisions import Action, Decision
from engine.core.errors import BadInput, pick
from engine.core.players import HUMAN
from engine.core.state import Outcome
from engine.games.registry import AnyGame, AnyState, kind_of
from engine.text.language import later, tr, trn
from engine.text.words import listed

G = TypeVar("G", bound=AnyGame)


def _for_any_game(name: str) -> Bot:
    return lambda view, decision, rng: kind_of(view.scenario).bots[name](view, decision, rng)


BOTS = {name: _for_any_game(name) for name in BOT_SEATS}


def bot(name: str) -> Bot:
    """A shipped bot. It plays both games, so a bot of your own can hand it any decision."""
    return BOTS[pick(later("bot", "unknown"), name, BOTS)]


def _on_a_copy(own: Bot) -> Bot:
    """The shipped bots change no view, so theirs can share the game's parts. A script's might."""
    return own if own in BOTS.values() else lambda view, decision, rng: own(own_copy(view), decision, rng)


def play_out(
    game: G, bots: Mapping[Any, Bot] | None = None, after: Callable[[G], None] | None = None
) -> Outcome:
    """Play to the end. A player that is not in `bots` is played by the bot that its seat names."""
    players = {
        pick(later("player", "unknown"), player, game.setup.seats): _on_a_copy(own)
        for player, own in (bots or {}).items()
    }
    for player, name in game.setup.seats.items():
        if player not in players:
            if (seat := pick(later("seat", "unknown"), name, [HUMAN, *BOTS])) == HUMAN:
                raise BadInput(
                    tr(
                        "{player} is a human seat, and there is no window to play in; choose {bots}",
                        player=player,
                        bots=listed(BOTS, "or"),
                    )
                )
            players[player] = BOTS[seat]
    return play_with(game, players, after)


def stand_in(view: AnyState, decision: Decision, rng: Random) -> Action:
    """The tactician, finishing a step that a person may have begun."""
    return kind_of(view.scenario).helper.stand_in(view, decision, rng)


def advise(view: AnyState, decision: Decision, rng: Random, about: str = "") -> Advice:
    """A move in words, with its reason, for a player who asks for a hint. It is `about` a model or a unit,
    if that one has something to do."""
    kind = kind_of(view.scenario)
    if about not in kind.helper.could_act(decision):
        return _strategists_advice(view, decision, rng)
    if action := kind.helper.for_one(view, decision, rng, about):
        return kind.explain(view, decision, action)
    advice = _strategists_advice(view, decision, rng)
    if actor_of(advice.action) == about:
        return advice
    return advice._replace(why=f"{advice.why} {tr('The one that you picked does best to wait.')}")


def actor_of(action: Action) -> str:
    """The model or the unit that does it, if any."""
    return getattr(action, "model", "") or getattr(action, "unit", "")


def _strategists_advice(view: AnyState, decision: Decision, rng: Random) -> Advice:
    kind = kind_of(view.scenario)
    plan, _, futures = kind.foresight(view, decision, rng).verdict()
    advice = kind.explain(view, decision, plan.action)
    if plan.aim:
        return advice._replace(
            why=trn(
                "It played on {n} time, and found that {aim}.",
                "It played on {n} times, and found that {aim}.",
                futures,
                aim=plan.aim,
            )
        )
    return advice
