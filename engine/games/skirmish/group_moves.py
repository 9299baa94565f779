"""Several models sent the same way with one gesture."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot

from engine.games.skirmish.planning import MovePlanner, Plan
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import Point

_PLAY = 1.5
"""How far from its place in the formation a model may be put, to find free ground."""
_DETOUR = 6.0


def plan_group(state: Battle, models: Iterable[str], shift: Point) -> list[Plan]:
    """Moves to take in order, the foremost model first. Each goes as far toward its place as it may,
    and one that cannot move has no plan."""
    table, plans = state.view(None), []
    movers = [table.models[model] for model in models]
    for model in sorted(movers, key=lambda m: -(m.position[0] * shift[0] + m.position[1] * shift[1])):
        planner = MovePlanner(table, model, beyond=min(hypot(*shift), _DETOUR) + _PLAY)
        share = min(1.0, (planner.run + _DETOUR / 2) / max(hypot(*shift), _PLAY))
        goal = model.position[0] + shift[0] * share, model.position[1] + shift[1] * share
        plan = planner.near(goal, _PLAY)
        if plan.refusal:
            short = (
                planner.as_far_as_allowed(plan.move.path, run, plan.move.facing) for run in (False, True)
            )
            plan = max((p for p in short if not p.refusal), key=lambda p: p.measure.length, default=plan)
        if not plan.refusal and plan.measure.length > 0:
            plans.append(plan)
            table.change(model.id, shape=model.base_at(plan.move.path[-1], plan.move.facing))
    return plans
