"""Who can sit at a side, and asking a bot for its answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random

from engine.bots import random_bot, tactician
from engine.core.decisions import Action, Decision
from engine.core.errors import BadInput, pick
from engine.core.state import SIDES, Outcome, Side
from engine.skirmish.setup import HUMAN
from engine.skirmish.state import Battle
from engine.skirmish.turn import SkirmishGame

Bot = Callable[[Battle, Decision, Random], Action]
"""A bot is one function. It remembers nothing, so undo and loading cannot confuse it."""

BOTS: dict[str, Bot] = {"random": random_bot.decide, "tactician": tactician.decide}
DESCRIPTIONS = {
    "random": "plays any legal action",
    "tactician": "takes cover, picks targets by the odds, and plays for the objective",
}
HELPER = "tactician"
"""The bot that does a set-up step for a person."""


def seat_named(name: str) -> str:
    return pick("seat", name, [HUMAN, *BOTS])


def question_for(game: SkirmishGame) -> tuple[Battle, Decision, Random]:
    """All that a bot gets. Its random stream is its own, and restarts from the same place after an undo."""
    decision = game.decision
    assert decision is not None
    stream = Random(f"bot {game.setup.seed} {decision.side} {game.state.decisions}")
    return game.view(decision.side), decision, stream


def play_out(
    game: SkirmishGame,
    bots: Mapping[Side, Bot] | None = None,
    after: Callable[[SkirmishGame], None] | None = None,
) -> Outcome:
    """Play to the end. A side that is not in `bots` is played by the bot that its seat names."""
    players = dict(bots or {})
    for side in SIDES:
        if side not in players:
            if (seat := seat_named(game.setup.seats[side])) == HUMAN:
                raise BadInput(
                    f"{side} is a human seat, and there is no window to play in; choose {' or '.join(BOTS)}"
                )
            players[side] = BOTS[seat]
    while game.decision:
        game.apply(players[game.decision.side](*question_for(game)))
        if after:
            after(game)
    assert game.outcome is not None
    return game.outcome
