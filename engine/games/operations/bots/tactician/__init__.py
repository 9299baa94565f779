"""`tactician` in Team Operations. It weighs everything in army points, and remembers nothing."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from engine.core.decisions import Action, Decision
from engine.games.operations.bots.tactician import attacking, cards, moving, powers, preparing
from engine.games.operations.state import Battle

_ANSWERS: dict[str, Callable[[Battle, Any, Random], Action]] = {
    "objective": preparing.place_objective,
    "bid": preparing.bid,
    "deploy_team": preparing.pick_team,
    "deploy": preparing.deploy,
    "arrive": preparing.arrive,
    "order": cards.lay_order,
    "player": cards.pick_player,
    "card": cards.pick_card,
    "move": moving.move,
    "consolidate": moving.consolidate,
    "blessing": powers.bless,
    "witchfire": powers.witchfire,
    "shoot": attacking.shoot,
    "charge": attacking.charge,
    "intervene": attacking.intervene,
    "fight": attacking.pick_fighter,
    "strike": attacking.strike,
}


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    """For any other step the first choice is good: a proposal, a Smite, or the whole pool to deny."""
    answer = _ANSWERS.get(decision.kind)
    return answer(view, decision, rng) if answer else decision.choices[0]
