"""Spending command points, and telling units to duck."""

from __future__ import annotations

from math import fsum

from engine.core.decisions import Action, Decision
from engine.core.dice import mean
from engine.games.operations.actions import DeclareCharge, Ready
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.boons import peril
from engine.games.operations.bots.tactician.goals import goal_of
from engine.games.operations.bots.tactician.targets import best_shot, pace
from engine.games.operations.bots.tactician.worth import prowess, worth
from engine.games.operations.editions.eighth.stratagems import STRATAGEMS, cost_of
from engine.games.operations.measuring import engaged_with
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.games.operations.talents import leadership_of, unit_may
from engine.games.operations.units import Stance, Unit

_A_POINT = 12.0
"""What a command point is worth, in army points."""
_DUCKING = 0.3
"""About the share of the harm that ducking spares a unit."""


def _nerve(view: Battle, unit: Unit) -> float:
    """What it stands to lose in a failed test."""
    if not unit.lost or unit_may(view, unit, "pass_morale"):
        return 0.0
    fled = unit.lost + mean("D6") + 1 - leadership_of(view, unit)
    return worth(view, unit) * min(1.0, fled / len(unit.models))


def _first_blow(view: Battle, unit: Unit) -> float:
    """What it would lose of its own blows by waiting for those of its chargers."""
    foes = engaged_with(view, unit) if unit.charged_by and "fought" not in unit.flags else []
    thinned = min(1.0, fsum(prowess(view, foe, unit) for foe in foes) / worth(view, unit))
    return thinned * max((prowess(view, unit, foe) for foe in foes), default=0.0)


def _ducks(view: Battle, unit: Unit, stance: Stance) -> bool:
    if stance == "go_to_ground" and (engaged_with(view, unit) or goal_of(view, unit).why != "stay"):
        return False
    return _DUCKING * peril(view, unit) > best_shot(view, unit, pace(view, unit) * (stance == "jink"))


def _wants(view: Battle, unit: Unit, stance: Stance, usual: Action, asked: str) -> bool | None:
    """None if this is not the moment to think of it."""
    if stance not in STRATAGEMS:
        return _ducks(view, unit, stance) if asked == Ask.CARD else None
    if (cost := cost_of(view, stance)) > view.command.get(unit.side, 0):
        return None
    if stance == "reroll":
        if not (isinstance(usual, DeclareCharge) and usual.unit == unit.id):
            return None
        return prowess(view, unit, view.units[usual.targets[0]]) / 3 > cost * _A_POINT
    return (_nerve if stance == "pass_morale" else _first_blow)(view, unit) > cost * _A_POINT


def ready_first(view: Battle, decision: Decision, usual: Action) -> Ready | None:
    """A word to a unit, before the `usual` answer is given."""
    if decision.kind not in (Ask.CARD, Ask.CHARGE, Ask.ALLOCATE, Ask.FIGHT) or not doctrine().commands:
        return None
    for unit in view.on_table(decision.side):
        # Before a card any unit may duck. Otherwise only one that is hurt, charged or charging needs a word.
        is_stirred = unit.lost or unit.charged_by or unit.ready or getattr(usual, "unit", None) == unit.id
        is_asked = unit.player == decision.seat and (is_stirred or decision.kind == Ask.CARD)
        for stance in view.edition.stances(view, unit) if is_asked else ():
            wants = _wants(view, unit, stance, usual, decision.kind)
            if wants is not None and wants != (stance in unit.ready):
                return Ready(unit.id, stance, wants)
    return None
