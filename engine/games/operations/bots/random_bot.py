"""`random` in Team Operations: any legal action."""

from __future__ import annotations

from random import Random

from engine.core.decisions import Action, Decision, Done
from engine.games.operations.actions import Advance, BreakOff, Embark, PlaceObjective, Ready
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.phases.company import company_for
from engine.games.operations.phases.laying import ObjectiveDecision
from engine.games.operations.phases.moves import MoveDecision, check_mover, manoeuvre_of
from engine.games.operations.phases.set_up import DeployDecision
from engine.games.operations.state import Battle

_TRIES, _SPOTS, _WHIM = 8, 50, 0.15


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    """Where the choices cannot be listed, it guesses until the check lets one through."""
    if rng.random() < _WHIM and (whims := _whims(view, decision, rng)):
        return rng.choice(whims)
    if isinstance(decision, DeployDecision | MoveDecision) and decision.units:
        for _ in range(_TRIES):
            if (action := _guess(view, decision, rng)) and decision.check(view, action) is None:
                return action
    if isinstance(decision, ObjectiveDecision):  # the one listed spot is always the same, and favours a side
        width, depth = view.board.size
        spots = (PlaceObjective(rng.uniform(0, width), rng.uniform(0, depth)) for _ in range(_SPOTS))
        return next((spot for spot in spots if not decision.check(view, spot)), decision.choices[0])
    return rng.choice((*decision.choices, *(decision.uses if isinstance(decision, UnitsDecision) else ())))


def _whims(view: Battle, decision: Decision, rng: Random) -> list[Action]:
    """What is open to a unit beside the answers that a decision lists."""
    if not isinstance(decision, DeployDecision | MoveDecision) or not decision.units:
        return []
    unit = view.units[rng.choice(decision.units)]
    stances = view.edition.stances(view, unit) if unit.on_table else ()
    ready = (Ready(unit.id, stance, stance not in unit.ready) for stance in stances)
    return [*decision.uses, *company_for(view, unit), *ready]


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
