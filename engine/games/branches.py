"""A new game that shares another's past."""

from __future__ import annotations

import secrets
from collections.abc import Collection

from msgspec.structs import replace

from engine.core.events import ActionTaken
from engine.core.players import HUMAN, side_of
from engine.core.referee import MOST_SKIPPED, OtherDice
from engine.core.state import Side
from engine.games.registry import AnyGame, game_of, seats_of


def fork_of(game: AnyGame, count: int) -> int:
    """How many events there were when a player was last asked, as of the first `count`."""
    if count >= len(game.events) and game.decision:
        return len(game.events)
    asked = [number for number, event in enumerate(game.events) if isinstance(event, ActionTaken)]
    return max((number for number in asked if number <= count), default=min(asked, default=len(game.events)))


def branch(game: AnyGame, count: int, people: Collection[Side], bot: str, *, other_dice: bool) -> AnyGame:
    """People take these sides after `count` events, and `bot` any other seat that a person had."""
    seats = {
        player: HUMAN if side_of(player) in people else bot if seat == HUMAN else seat
        for player, seat in seats_of(game.setup).items()
    }
    new = game_of(replace(game.setup, seats=seats), game.events[: fork_of(game, count)])
    if other_dice and new.decision:
        new.apply(OtherDice(1 + secrets.randbelow(MOST_SKIPPED)))
    return new
