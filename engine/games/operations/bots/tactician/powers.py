"""Spending a pool of psychic dice."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from engine.core.decisions import Action, Done
from engine.games.operations.actions import Manifest
from engine.games.operations.bots.tactician.targets import best_shot, pace, prey_of
from engine.games.operations.bots.tactician.worth import harm, worth
from engine.games.operations.editions.seventh.psychic import PowerDecision, witchfire_volleys
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_REROLLS = 0.4
"""About how much a blessing adds to a unit's attacks."""
_A_DIE = 0.4
"""What a die is worth, in army points, if it is kept for a later power."""


def _best(view: Battle, decision: PowerDecision, prize: Callable[[Unit, Unit], float]) -> Action:
    """The prize times the chance of it, less the risk of perils and the dice."""
    attempts = [choice for choice in decision.choices if isinstance(choice, Manifest) and not choice.power]
    pairs = dict.fromkeys((attempt.unit, attempt.target) for attempt in attempts)
    prizes = {(unit, target): prize(view.units[unit], view.units[target]) for unit, target in pairs}

    def gain(attempt: Manifest) -> float:
        psyker = view.units[attempt.unit]
        a_wound = worth(view, psyker) / sum(model.wounds for model in view.members(psyker))
        won = prizes[attempt.unit, attempt.target] * decision.manifests(view, attempt.dice)
        return won - a_wound * decision.perils(view, attempt.dice) - _A_DIE * attempt.dice

    best = max(attempts, key=gain, default=None)
    return best if best and gain(best) > 0 else Done()


def bless(view: Battle, decision: PowerDecision, rng: Random) -> Action:
    def prize(psyker: Unit, friend: Unit) -> float:
        prey = prey_of(view, friend)
        return _REROLLS * max(best_shot(view, friend, pace(view, friend)), prey.gain_later if prey else 0.0)

    return _best(view, decision, prize)


def witchfire(view: Battle, decision: PowerDecision, rng: Random) -> Action:
    return _best(view, decision, lambda psyker, foe: harm(view, witchfire_volleys(view, psyker, foe), foe))
