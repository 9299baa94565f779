"""`tactician`: takes cover, picks its fights by the exact odds, and plays for the objective."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from engine.core.decisions import Action, Decision, Done
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician import (
    casting,
    charging,
    deployment,
    fighting,
    moving,
    preparing,
    reacting,
    terrain,
)
from engine.games.skirmish.bots.tactician.styles import doctrine_for
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask

__all__ = ["decide", "follow", "wanted"]

_ADVISERS: dict[str, Callable[[Battle, Decision, Random], Iterator[Action]]] = {
    Ask.TERRAIN: terrain.placings,
    Ask.TOKEN: preparing.tokens,
    Ask.DEPLOY_ORDER: deployment.orders,
    Ask.ZONE: deployment.zones,
    Ask.DEPLOY: deployment.deployments,
    Ask.SHARE: preparing.shares,
    Ask.DISCARD: preparing.cards,
    Ask.PASS: preparing.cards,
    Ask.ROLE: preparing.roles,
    Ask.PICK: preparing.picks,
    Ask.ROUT: fighting.rout_choices,
    Ask.CHARGE: charging.charges,
    Ask.INTERCEPT: fighting.interceptors,
    Ask.MOVE: moving.moves,
    Ask.CAST: casting.casts,
    Ask.SHOOT: fighting.shots,
    Ask.REACT: reacting.reactions,
    Ask.PURSUE: reacting.pursuits,
    Ask.STANCE: reacting.stances,
    Ask.DISPEL: casting.dispels,
    Ask.STRIKE: fighting.strikes,
}
"""For each kind of decision, what to do, best first. An adviser need not be sure that it is legal."""
_OVERLOOKED = (Ask.CHARGE, Ask.SHOOT, Ask.CAST)


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    with doctrine.following(doctrine_for(view, decision.side)):
        return follow(view, decision, rng)


def wanted(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """All that it would like to do, best first. Some of it may be illegal."""
    return _ADVISERS[decision.kind](view, decision, rng)


def follow(view: Battle, decision: Decision, rng: Random) -> Action:
    """By the doctrine that is set: the first legal piece of advice. With none it ends the step, or takes
    a listed choice."""
    if adviser := _ADVISERS.get(decision.kind):
        lapses = doctrine().lapses * (decision.kind in _OVERLOOKED)
        if lapses and rng.random() < lapses / 2 and Done() in decision.choices:
            return Done()
        for action in adviser(view, decision, rng):
            if decision.check(view, action) is None and not (lapses and rng.random() < lapses):
                return action
    return Done() if Done() in decision.choices else decision.choices[0]
