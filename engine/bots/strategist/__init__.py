"""`strategist`: tries the tactician's move and a few others, by playing on from its own view."""

from __future__ import annotations

from random import Random
from typing import Any

from engine.bots.strategist.futures import Verdict
from engine.bots.strategist.operations import OperationsForesight
from engine.bots.strategist.skirmish import SkirmishForesight
from engine.core.decisions import Action, Decision
from engine.skirmish.state import Battle


def verdict(view: Any, decision: Decision, rng: Random) -> Verdict:
    return (SkirmishForesight if isinstance(view, Battle) else OperationsForesight)(
        view, decision, rng
    ).verdict()


def decide(view: Any, decision: Decision, rng: Random) -> Action:
    return verdict(view, decision, rng).plan.action
