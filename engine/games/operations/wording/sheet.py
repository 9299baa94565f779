"""The score sheet."""

from __future__ import annotations

from collections import Counter

from engine.core.events import Event
from engine.core.lines import Entry
from engine.core.referee_lines import referee_entries
from engine.core.state import Side
from engine.games.operations.events import PointsScored, UnitDestroyed
from engine.games.operations.eyes import lines_of
from engine.games.operations.game import OperationsGame
from engine.games.operations.state import OBJECTIVES
from engine.games.operations.wording.terms import line_name
from engine.rules.ledger import LineScored
from engine.text.language import named, tr, trn
from engine.text.words import listed


def _is_on(event: Event, side: Side, line: str) -> bool:
    if isinstance(event, LineScored):
        return (event.side, event.name) == (side, line)
    return isinstance(event, PointsScored) and (event.side, event.line) == (side, line)


def sheet(game: OperationsGame, side: Side) -> dict[str, list[Entry]]:
    state, points = game.state, []
    for line in state.scenario.book.score_lines:
        scored = {n: e for n, e in enumerate(game.events) if _is_on(e, side, line)}
        subjects = [getattr(event, "subject", "") for event in scored.values()]
        if line == OBJECTIVES:
            why = trn("held {n} time", "held {n} times", len(scored))
        elif all(subject in state.units for subject in subjects):
            why = listed(state.units[subject].name for subject in subjects)
        else:
            why = trn("scored {n} time", "scored {n} times", len(scored))
        worth = lines_of(state, side)[line]
        points.append(Entry(line_name(line), why if scored else tr("none"), worth, tuple(scored)))
    rewards = (text for own, text in state.ledger.rewards if own == side)
    points += [Entry(tr("Reward, not automated"), named("rule", text), None, ()) for text in rewards]
    gone = {
        event.unit: number for number, event in enumerate(game.events) if isinstance(event, UnitDestroyed)
    }
    out = Counter(model.unit for model in state.models.values() if not (model.wounds or model.left))
    losses = [
        Entry(
            unit.name,
            tr("destroyed")
            if unit.id in gone
            else tr("lost {lost} of {size}", lost=out[unit.id], size=unit.size),
            None,
            (gone[unit.id],) if unit.id in gone else (),
        )
        for unit in state.units.values()
        if unit.side == side and out[unit.id]
    ]
    return {tr("Points"): points + referee_entries(game, side), tr("Losses"): losses}
