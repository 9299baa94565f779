"""The score sheet."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from engine.core.state import Side
from engine.skirmish.scoring import group_of, victims
from engine.skirmish.state import Battle
from engine.skirmish.turn import SkirmishGame
from engine.skirmish.wording.terms import AWARD_CAUSES, SCORE_LINES, spaced


class Entry(NamedTuple):
    """A line of the sheet: what for, why, and how much."""

    name: str
    why: str
    points: int


def summary(game: SkirmishGame) -> dict[str, Any]:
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


def small_points(state: Battle, side: Side) -> list[Entry]:
    """The lines that this scenario scores, as the finished game recorded them."""
    assert state.outcome is not None
    scored, fallen = state.outcome.score[side], victims(state, side)
    enemies = len(state.models) - len(state.warband(side))
    why = {
        "objective": "achieved" if state.outcome.winner == side else "not achieved",
        "casualties": f"{len(fallen)} of {enemies} put out of action",
        "heroes": ", ".join(model.name for model in fallen if model.fighter.is_bearer) or "none",
    }
    return [
        Entry(name, why[key], scored.get(key, 0))
        for key, name in SCORE_LINES.items()
        if key in why and getattr(state.scenario.score, key).most
    ]


def experience_earned(state: Battle, side: Side) -> list[Entry]:
    """One line for each hero and each group of henchmen."""
    entries = []
    for model in state.warband(side):
        earned = Counter[str]()
        for who, points, cause in state.awards:
            earned[cause] += points * (who == model.id)
        if earned := +earned:
            group = len(group_of(state, model))
            name = model.name if group == 1 else f"{model.fighter.type} × {group}"
            why = ", ".join(f"{AWARD_CAUSES.get(cause, spaced(cause))} +{n}" for cause, n in earned.items())
            entries.append(Entry(name, why, earned.total()))
    return entries
