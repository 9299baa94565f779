"""`random` in Team Operations: any legal action."""

from __future__ import annotations

from random import Random

from engine.core.decisions import Action, Decision, Done
from engine.games.operations.actions import Advance, BreakOff, Embark
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.phases.moves import MoveDecision, check_mover, manoeuvre_of
from engine.games.operations.phases.set_up import DeployDecision
from engine.games.operations.state import Battle

_TRIES = 8


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    """Where the choices cannot be listed, it guesses until the check lets one through."""
    if isinstance(decision, DeployDecision | MoveDecision) and decision.units:
        for _ in range(_TRIES):
            if (action := _guess(view, decision, rng)) and decision.check(view, action) is None:
                return action
    return rng.choice(decision.choices)


def _guess(view: Battle, decision: DeployDecision | MoveDecision, rng: Random) -> Action | None:
    unit, whim = view.units[rng.choice(decision.units)], rng.random()
    spot = rng.uniform(0, view.board.size[0]), rng.uniform(0, view.board.size[1])
    if whim < 0.3:
        return Embark(
            unit.id, rng.choice([other.id for other in view.units.values() if other.player == unit.player])
        )
    if isinstance(decision, DeployDecision):
        return decision.choices[0] if whim < 0.35 else Lander(view, Landing(unit.id, "deploy")).anywhere(spot)
    if whim < 0.45:
        return Done() if whim < 0.33 else Advance(unit.id)
    if unit.transport:
        return Lander(view, Landing(unit.id, "disembark")).anywhere(spot)
    return (
        BreakOff(unit.id) if check_mover(view, unit) else Marcher(view, manoeuvre_of(view, unit)).toward(spot)
    )
