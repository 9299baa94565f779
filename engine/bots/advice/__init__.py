"""A bot's move in words, with its reason, for a player who asks for a hint."""

from __future__ import annotations

from random import Random
from typing import Any

from engine.bots import strategist
from engine.bots.advice import operations, skirmish
from engine.bots.advice.words import Advice
from engine.core.decisions import Decision
from engine.core.language import trn
from engine.skirmish.state import Battle

__all__ = ["Advice", "advise"]


def advise(view: Any, decision: Decision, rng: Random) -> Advice:
    plan, _, futures = strategist.verdict(view, decision, rng)
    advice = (
        skirmish.explain(view, decision, plan.action)
        if isinstance(view, Battle)
        else operations.explain(view, decision, plan.action)
    )
    if plan.aim:
        return advice._replace(
            why=trn(
                "It played on {n} time, and found that {aim}.",
                "It played on {n} times, and found that {aim}.",
                futures,
                aim=plan.aim,
            )
        )
    return advice
