"""Acting for a person, who may have begun a step in any order."""

from __future__ import annotations

from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.strategist import SkirmishForesight
from engine.games.skirmish.bots.strategist.plans import keen_doctrine
from engine.games.skirmish.bots.tactician.styles import doctrine_for
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask

_MODEL_BY_MODEL = (Ask.MOVE, Ask.CHARGE, Ask.SHOOT, Ask.CAST)


def stand_in(view: Battle, decision: Decision, rng: Random) -> Action:
    with doctrine.following(replace(doctrine_for(view, decision.side), looks_again=True)):
        return tactician.follow(view, decision, rng)


def could_act(decision: Decision) -> tuple[str, ...]:
    return tuple(decision.models) if decision.kind in _MODEL_BY_MODEL else ()


def for_one(view: Battle, decision: Decision, rng: Random, model: str) -> Action | None:
    """What one of those that `could_act` should do now, if anything."""
    choice = SkirmishForesight(view, decision, rng).choice()
    with doctrine.following(choice.habits if choice else keen_doctrine(view, decision.side)):
        wanted = tactician.wanted(view, replace(decision, models=(model,)), rng)
        own = (action for action in wanted if getattr(action, "model", None) == model)
        return next((action for action in own if not decision.check(view, action)), None)
