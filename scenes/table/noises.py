"""Which events are heard."""

from __future__ import annotations

from engine.core.events import DiceRolled, Event, GameEnded
from engine.games.operations import events as operations
from engine.games.skirmish import events as skirmish
from engine.games.skirmish.special_rules.events import TaskCompleted, TokenDeposited
from scenes.sounds import Name

_NOISES: dict[type[Event], Name] = {
    DiceRolled: "dice",
    GameEnded: "end",
    **dict.fromkeys((skirmish.ModelMoved, operations.UnitMoved), "step"),
    **dict.fromkeys((skirmish.ModelRemoved, operations.ModelRemoved), "fall"),
    **dict.fromkeys((skirmish.TurnBegan, operations.TurnBegan), "round"),
    **dict.fromkeys((TaskCompleted, TokenDeposited, operations.PointsScored), "task"),
}


def noise_of(event: Event) -> Name | None:
    return _NOISES.get(type(event))
