"""Acting for the one unit that a person asks about."""

from __future__ import annotations

from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.games.operations.bots import tactician
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask

_UNIT_BY_UNIT = (Ask.MOVE, Ask.SHOOT, Ask.CHARGE)


def could_act(decision: Decision) -> tuple[str, ...]:
    return decision.units if isinstance(decision, UnitsDecision) and decision.kind in _UNIT_BY_UNIT else ()


def for_one(view: Battle, decision: Decision, rng: Random, unit: str) -> Action | None:
    """What one of those that `could_act` should do now, if anything."""
    assert isinstance(decision, UnitsDecision)
    choices = tuple(choice for choice in decision.choices if getattr(choice, "unit", unit) == unit)
    uses = tuple(use for use in decision.uses if view.models[use.model].unit == unit)
    action = tactician.decide(view, replace(decision, units=(unit,), choices=choices, uses=uses), rng)
    is_its_own = action in uses or getattr(action, "unit", None) == unit
    return action if is_its_own and not decision.check(view, action) else None
