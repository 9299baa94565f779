"""Saving and opening a game of any kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import msgspec

from engine.core.events import Event, GameEnded, PhaseBegan
from engine.core.storable import plain_number
from engine.files.outputs import write_output
from engine.games import save_format
from engine.games.registry import KINDS, AnyGame, AnySetup, kind_of


def save(game: AnyGame, path: str | Path) -> None:
    """Write the game. A failure raises `BadInput` and leaves any older file as it was."""
    write_output(Path(path), save_format.SAVE, encode(game.setup, game.events))


def encode(setup: AnySetup, played: Sequence[Event]) -> bytes:
    return save_format.encode(kind_of(setup.scenario), setup, played)


def load(path: str | Path) -> AnyGame:
    """Open a saved game, ready to play on. See `notice` on the game for whether it resumed earlier."""
    return cast(AnyGame, save_format.load(path, KINDS))


def read_save(path: Path) -> tuple[AnySetup, list[Event]]:
    """The set-up and the events. Runs no rule."""
    _, setup, played = save_format.read(path, KINDS)
    return cast(AnySetup, setup), played


def for_onlookers(played: list[Event]) -> list[Event]:
    """The events without their secrets, unless the game is over."""
    if played and isinstance(played[-1], GameEnded):
        return played
    return [seen for event in played if (seen := event.seen_by(None))]


def log_lines(played: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """Each event as plain data, with its round."""
    round_ = 0
    for event in played:
        round_ = event.round if isinstance(event, PhaseBegan) else round_
        fields = msgspec.to_builtins(event, enc_hook=plain_number)
        yield {"type": fields["type"], "round": round_, **fields}
