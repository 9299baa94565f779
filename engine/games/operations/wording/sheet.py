"""The score sheet."""

from __future__ import annotations

from engine.core.lines import Entry
from engine.core.referee_lines import referee_entries
from engine.core.state import Side
from engine.games.operations.events import PointsScored, UnitDestroyed
from engine.games.operations.game import OperationsGame
from engine.games.operations.wording.terms import SCORE_NAMES
from engine.text.language import tr, trn
from engine.text.words import listed


def sheet(game: OperationsGame, side: Side) -> dict[str, list[Entry]]:
    state, points = game.state, []
    for line, name in SCORE_NAMES.items():
        scored = {
            n: e
            for n, e in enumerate(game.events)
            if isinstance(e, PointsScored) and (e.side, e.line) == (side, line)
        }
        why = (
            trn("held {n} time", "held {n} times", len(scored))
            if line == "objectives"
            else listed(state.units[e.subject].name for e in scored.values())
        )
        points.append(Entry(tr(name), why if scored else tr("none"), state.score[side][line], tuple(scored)))
    gone = {
        event.unit: number for number, event in enumerate(game.events) if isinstance(event, UnitDestroyed)
    }
    losses = [
        Entry(
            unit.name,
            tr("destroyed")
            if unit.id in gone
            else tr("lost {lost} of {size}", lost=unit.size - len(unit.models), size=unit.size),
            None,
            (gone[unit.id],) if unit.id in gone else (),
        )
        for unit in state.units.values()
        if unit.side == side and len(unit.models) < unit.size
    ]
    return {tr("Points"): points + referee_entries(game, side), tr("Losses"): losses}
