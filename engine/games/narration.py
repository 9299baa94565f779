"""A game of any kind, told as a log, a story or a result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from engine.core.events import Event
from engine.core.lines import Entry, Line, add_line
from engine.games.registry import AnyGame, AnySetup, kind_of


def narrate(chosen: AnySetup, played: Iterable[Event]) -> Iterator[Line]:
    """The log of a whole game."""
    kind = kind_of(chosen.scenario)
    state, lines = kind.rules(chosen).empty_table(), list[Line]()
    for event in played:
        if line := kind.line_for(state, event):
            add_line(lines, line)
        event.apply(state)
    return iter(lines)


def story_of(game: AnyGame, entry: Entry) -> list[tuple[int, int, Line]]:
    """The events behind a line of the score sheet: each one's number, its round, and its words."""
    kind, state, story = kind_of(game.setup.scenario), game.rules.empty_table(), []
    for number, event in enumerate(game.events):
        if number in entry.events and (line := kind.line_for(state, event)):
            story.append((number, state.round, kind.in_full(state, event, line)))
        event.apply(state)
    return story


def summary(game: AnyGame) -> dict[str, Any]:
    """The result as `play --json` prints it. An unfinished game has no reason and no score."""
    outcome = game.outcome
    return {
        "scenario": game.setup.scenario.id,
        "seed": game.setup.seed,
        "rounds": game.state.round,
        "decisions": game.state.decisions,
        "winner": outcome.winner if outcome else None,
        "reason": outcome.reason if outcome else None,
        "score": outcome.score if outcome else None,
    }
