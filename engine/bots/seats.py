"""Who can sit at a side, and asking a bot for its answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from engine.bots.stream import Stream
from engine.core.decisions import Action, Decision
from engine.core.errors import pick
from engine.core.game import Game
from engine.core.players import HUMAN
from engine.core.state import Outcome
from engine.core.terms import seat_name
from engine.text.language import later, tr

G = TypeVar("G", bound=Game[Any])
Bot = Callable[[Any, Decision, Random], Action]
"""A bot is one function of a view. It remembers nothing, so undo and loading cannot confuse it."""


DESCRIPTIONS = {
    "random": later("plays any legal action"),
    "tactician": later("takes cover, picks targets by the odds, and plays for the objective"),
    "strategist": later("looks ahead by playing on, and takes longer"),
}
LEVELS = {"random": later("Easy"), "tactician": later("Normal"), "strategist": later("Hard")}
HELPER = "tactician"
"""The bot that does a set-up step for a person."""


def level_name(seat: str) -> str:
    """What the window calls a seat. The terminal has the names that are typed."""
    return tr("{level} bot", level=LEVELS[seat]) if seat in LEVELS else seat_name(seat)


def seat_named(name: str) -> str:
    return pick(later("seat", "unknown"), name, [HUMAN, *DESCRIPTIONS])


def question_for(game: Game[Any]) -> tuple[Any, Decision, Random]:
    """All that a bot gets. Its random stream is its own, and restarts from the same place after an undo."""
    decision = game.decision
    assert decision is not None
    stream = Stream(f"bot {game.setup.seed} {decision.player or decision.side} {game.state.decisions}")
    return game.state.view(decision.side), decision, stream


def play_with(game: G, players: Mapping[str, Bot], after: Callable[[G], None] | None = None) -> Outcome:
    while decision := game.decision:
        game.apply(players[decision.player or decision.side](*question_for(game)))
        if after:
            after(game)
    assert game.outcome is not None
    return game.outcome
