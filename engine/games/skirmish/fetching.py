"""What a planned move leads to: the errands that the model could run from its end."""

from __future__ import annotations

from engine.core.decisions import Refusal
from engine.games.skirmish.events import ModelMoved, MoveKind
from engine.games.skirmish.phases.errands import Errand, check_errand, errands_of
from engine.games.skirmish.planning import Plan
from engine.games.skirmish.state import Battle


def errands_after(state: Battle, plan: Plan) -> list[tuple[Errand, Refusal | None]]:
    """Each errand within reach of the path's end, and why this move would forbid it."""
    move, model = plan.move, state.models[plan.move.model]
    if not state.scenario.has_tokens:
        return []
    table, facing = state.view(model.side), model.facing if move.facing is None else move.facing
    kind: MoveKind = "run" if move.run else "move"
    ModelMoved(model.id, move.path, kind, facing, bool(plan.measure.jumps), bool(plan.measure.climbs)).apply(
        table
    )
    return [(errand, check_errand(table, errand)) for errand in errands_of(table, table.models[model.id])]
