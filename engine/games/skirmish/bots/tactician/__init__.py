"""`tactician`: takes cover, picks its fights by the exact odds, and plays for the objective."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from engine.core.decisions import Action, Decision, Done
from engine.games.skirmish.bots.tactician import casting, deployment, fighting, moving, preparing, terrain
from engine.games.skirmish.state import Battle

__all__ = ["decide"]

_ADVISERS: dict[str, Callable[[Battle, Decision, Random], Iterator[Action]]] = {
    "terrain": terrain.placings,
    "token": preparing.tokens,
    "deploy_order": deployment.orders,
    "zone": deployment.zones,
    "deploy": deployment.deployments,
    "share": preparing.shares,
    "discard": preparing.cards,
    "pass": preparing.cards,
    "rout": fighting.rout_choices,
    "charge": fighting.charges,
    "intercept": fighting.interceptors,
    "move": moving.moves,
    "cast": casting.casts,
    "shoot": fighting.shots,
    "strike": fighting.strikes,
}
"""For each kind of decision, what to do, best first. An adviser need not be sure that it is legal."""


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    """The first legal piece of advice. With none it ends the step, or takes a listed choice."""
    if adviser := _ADVISERS.get(decision.kind):
        for action in adviser(view, decision, rng):
            if decision.check(view, action) is None:
                return action
    return Done() if Done() in decision.choices else decision.choices[0]
