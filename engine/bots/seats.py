"""Who can sit at a side, and asking a bot for its answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from engine.bots import random_bot, strategist, tactician
from engine.bots.operations import random_bot as random_operations
from engine.bots.operations import tactician as tactician_operations
from engine.bots.stream import Stream
from engine.core.copying import own_copy
from engine.core.decisions import Action, Decision
from engine.core.errors import BadInput, pick
from engine.core.language import later, tr
from engine.core.players import HUMAN
from engine.core.state import Outcome
from engine.core.words import listed
from engine.operations.game import OperationsGame
from engine.skirmish.state import Battle
from engine.skirmish.turn import SkirmishGame

G = TypeVar("G", bound=SkirmishGame | OperationsGame)
Bot = Callable[[Any, Decision, Random], Action]
"""A bot is one function of a view. It remembers nothing, so undo and loading cannot confuse it."""


def _either(skirmish: Bot, operations: Bot) -> Bot:
    return lambda view, decision, rng: (skirmish if isinstance(view, Battle) else operations)(
        view, decision, rng
    )


BOTS: dict[str, Bot] = {
    "random": _either(random_bot.decide, random_operations.decide),
    "tactician": _either(tactician.decide, tactician_operations.decide),
    "strategist": strategist.decide,
}
DESCRIPTIONS = {
    "random": later("plays any legal action"),
    "tactician": later("takes cover, picks targets by the odds, and plays for the objective"),
    "strategist": later("looks ahead by playing on, and takes longer"),
}
LEVELS = {"random": later("Easy"), "tactician": later("Normal"), "strategist": later("Hard")}
HELPER = "tactician"
"""The bot that does a set-up step for a person."""


def seat_named(name: str) -> str:
    return pick(later("seat", "unknown"), name, [HUMAN, *BOTS])


def bot(name: str) -> Bot:
    """A shipped bot. It plays both games, so a bot of your own can hand it any decision."""
    return BOTS[pick(later("bot", "unknown"), name, BOTS)]


def question_for(game: SkirmishGame | OperationsGame) -> tuple[Any, Decision, Random]:
    """All that a bot gets. Its random stream is its own, and restarts from the same place after an undo."""
    decision = game.decision
    assert decision is not None
    stream = Stream(f"bot {game.setup.seed} {decision.player or decision.side} {game.state.decisions}")
    return game.state.view(decision.side), decision, stream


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
            if (seat := seat_named(name)) == HUMAN:
                raise BadInput(
                    tr(
                        "{player} is a human seat, and there is no window to play in; choose {bots}",
                        player=player,
                        bots=listed(BOTS, "or"),
                    )
                )
            players[player] = BOTS[seat]
    while decision := game.decision:
        game.apply(players[decision.player or decision.side](*question_for(game)))
        if after:
            after(game)
    assert game.outcome is not None
    return game.outcome
