"""Telling the scenario's rules that their moment has come. Where it has none, that costs one look."""

from __future__ import annotations

from typing import Protocol, cast

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.eyes import EYES
from engine.games.skirmish.state import Model, Skirmish
from engine.geometry.shapes import Shape
from engine.geometry.sweep import Path
from engine.rules.now import Hands, Now
from engine.rules.playing import play, react


class _WithHands(Protocol):
    hands: Hands


def now_in(game: Skirmish, side: Side | None = None) -> Now:
    return Now(EYES, game.state, side, game, cast(_WithHands, game.rules).hands)


def at(game: Skirmish, moment: str, side: Side | None = None, phase: str = "") -> Flow:
    if moment in (book := game.state.scenario.book).moments:
        yield from play(book, moment, replace(now_in(game, side), subject=phase))


def befalls(
    game: Skirmish,
    moment: str,
    model: str,
    other: str | None = None,
    before: Shape | None = None,
    dropped: bool = False,
    path: Path = (),
) -> None:
    """A sudden moment of one model."""
    state = game.state
    if moment in (book := state.scenario.book).moments:
        this: Model = state.models[model]
        hands, second = cast(_WithHands, game.rules).hands, state.models[other] if other else None
        now = Now(EYES, state, this.side, game, hands, "", (this,), second, before=before, path=path)
        react(book, moment, replace(now, dropped=dropped))
