"""What a task card asks for, and how likely a side is to complete it, judged before play."""

from __future__ import annotations

from math import prod

from engine.core.state import Side
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle
from engine.games.skirmish.tasks import standing
from engine.rules.aims import Aim

_FEW_SHOOTERS = 0.2
_GUESSES = {"strike_first": 0.5, "hold": 0.35, "duel": 0.25}


def aims_of(view: Battle, card: TaskCard, side: Side) -> list[Aim]:
    return [aim for condition in card.if_ for aim in condition.aims(seen(view, side))]


def can_walk(view: Battle, side: Side) -> bool:
    """Whether there is nothing to race for or from."""
    wishes = wishes_of(view, side)
    hurries = wishes.deposit or wishes.search or wishes.home or wishes.goals or wishes.visits or wishes.holds
    return not (view.scenario.closing_rule or hurries)


def can_hold_fire(view: Battle, side: Side) -> bool:
    band = view.warband(side)
    return sum(bool(model.kit.missiles) for model in band) <= _FEW_SHOOTERS * len(band)


def prospect(view: Battle, card: TaskCard, side: Side) -> float:
    """A rough chance, by rule of thumb. It only has to put a hand in order."""
    if standing(view, card, side) in ("failed", "impossible"):
        return 0.0
    return prod([_chance(view, aim, side) for aim in aims_of(view, card, side)] or [0.3])


def _chance(view: Battle, aim: Aim, side: Side) -> float:
    named = [view.models[model.id] for model in aim.who.ever.find(seen(view, side))]
    match aim.purpose, aim.subject:
        case "kill", _:
            return 1 - 0.7 ** len(named)
        case "go", _:
            return 0.05 * max([model.profile.move for model in named], default=0)
        case "guard", _:
            return 0.7 ** len(named)
        case "abstain", "ran":
            return 0.3 if can_walk(view, side) else 0.02
        case "abstain", _:
            return 0.4 if can_hold_fire(view, side) else 0.02
        case "hurry", _:
            return 0.35 if wishes_of(view, side).home else 0.1
    return _GUESSES.get(aim.purpose, 0.3)
