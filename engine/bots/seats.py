"""Who can sit at a side, and asking a bot for its answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from engine.bots.stream import Stream
from engine.core.decisions import Action, Decision
from engine.core.errors import folded, pick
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
    "novice": later("plays sensibly but gently, and misses chances"),
    "tactician": later("takes cover, picks targets by the odds, and plays for the objective"),
    "strategist": later("looks ahead by playing on, and takes longer"),
}
STYLES = {
    "rush": later("runs at the enemy, and charges whatever it can"),
    "hold": later("takes good ground, and lets the enemy come"),
    "shoot": later("keeps its distance, and fires for as long as it can"),
    "objective": later("goes for what the scenario asks, and fights only those in its way"),
    "front": later("advances as one line, at the pace of its slowest"),
}
STYLE_NAMES = {
    "rush": later("Rush", "style"),
    "hold": later("Hold", "style"),
    "shoot": later("Shoot", "style"),
    "objective": later("Objective", "style"),
    "front": later("Front", "style"),
}
NOVICE = "novice"
LEVELS = {
    NOVICE: later("Easy"),
    "tactician": later("Normal"),
    "strategist": later("Hard"),
    "random": later("Random", "level"),
}
HELPER = "tactician"
"""The bot that does a set-up step for a person."""


def in_style(style: str) -> str:
    """The seat of the tactician that keeps to a style."""
    return f"{HELPER}:{style}"


BOT_SEATS = (*DESCRIPTIONS, *map(in_style, STYLES))


def level_of(seat: str) -> str | None:
    """A bot's level or style."""
    return LEVELS.get(seat) or next(
        (name for style, name in STYLE_NAMES.items() if in_style(style) == seat), None
    )


def level_name(seat: str) -> str:
    """What the window calls a seat. The terminal has the names that are typed."""
    return tr("{level} bot", level=level) if (level := level_of(seat)) else seat_name(seat)


def seat_named(name: str) -> str:
    """The window's names for the levels serve too."""
    levels = {folded(said): seat for seat, level in LEVELS.items() for said in (level, tr(level))}
    name = levels.get(folded(name), name)
    return pick(later("seat", "unknown"), name, [HUMAN, *BOT_SEATS])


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
