"""How likely a side is to complete a task card, judged before play."""

from __future__ import annotations

from engine.core.state import Side, opponent
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.state import Battle
from engine.games.skirmish.tasks import named, progress

_FEW_SHOOTERS = 0.2


def can_walk(view: Battle) -> bool:
    """Whether there is nothing to race for or from."""
    scenario = view.scenario
    return not (scenario.darkness or scenario.depositing or scenario.searching or scenario.carrying_home)


def can_hold_fire(view: Battle, side: Side) -> bool:
    band = view.warband(side)
    return sum(bool(model.kit.missiles) for model in band) <= _FEW_SHOOTERS * len(band)


def prospect(view: Battle, card: TaskCard, side: Side) -> float:
    """A rough chance, by rule of thumb. It only has to put a hand in order."""
    if progress(view, card, side).standing in ("failed", "impossible"):
        return 0.0
    match card.deed:
        case "put_out":
            return 1 - 0.7 ** len(named(view, card, opponent(side)))
        case "reach":
            return 0.05 * max(model.profile.move for model in named(view, card, side))
        case "unbroken":
            return 0.7 ** len(named(view, card, side))
        case "win_walking":
            return 0.3 if can_walk(view) else 0.02
        case "win_unshot":
            return 0.4 if can_hold_fire(view, side) else 0.02
        case "win_early":
            return 0.35 if view.scenario.carrying_home else 0.1
        case "first_blood":
            return 0.5
        case "control":
            return 0.35
        case "duel":
            return 0.25
