"""Using the abilities that a step offers."""

from __future__ import annotations

from engine.games.operations.actions import UseAbility
from engine.games.operations.bots.tactician.boons import boon
from engine.games.operations.bots.tactician.targets import best_shot
from engine.games.operations.bots.tactician.worth import worth
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.phases.deeds import deeds_of
from engine.games.operations.state import Battle

_WORTH_SAYING = 0.5
_KEPT = {"turn": 0.0, "game": 0.03, "army": 0.1}
"""The share of its unit's worth that a use must gain, as it could be kept for a later turn."""


def best_deed(view: Battle, decision: UnitsDecision, step: str) -> UseAbility | None:
    gains = {}
    for id_ in dict.fromkeys(view.models[use.model].unit for use in decision.uses):
        unit = view.units[id_]
        for use, (ability, deed) in deeds_of(view, unit, step).items():
            gain = boon(view, ability, deed.do, view.models[use.model], view.units[use.target])
            gain -= best_shot(view, unit) if deed.instead_of_shooting and gain > 0 else 0.0
            gains[use] = gain - _KEPT[deed.per] * worth(view, unit) * (view.round < view.last_turn)
    return max((use for use in gains if gains[use] > _WORTH_SAYING), key=gains.__getitem__, default=None)
