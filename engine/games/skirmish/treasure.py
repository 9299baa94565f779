"""Whose the treasure tokens are."""

from __future__ import annotations

from engine.core.state import Side
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.state import Battle


def tokens_of(state: Battle, side: Side, *, deposited: bool) -> list[Token]:
    """What a side has deposited, or what it carries."""
    return [
        token
        for token in state.tokens.values()
        if token.deposited == deposited and token.bearer and state.models[token.bearer].side == side
    ]


def counted_tokens(state: Battle, side: Side) -> list[Token]:
    """The side's tokens that this scenario rewards."""
    kinds = {"both": (True, False), "deposited": (True,), "carried": (False,)}[state.scenario.tokens.counted]
    return [token for kind in kinds for token in tokens_of(state, side, deposited=kind)]


def next_token(state: Battle) -> str:
    return f"token-{sum(name not in state.models for name in state.tokens) + 1}"
