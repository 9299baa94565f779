"""Whoever waits has the better of a gate: how long both sides do, and which goes on waiting."""

from __future__ import annotations

from engine.core.state import Side, opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.worth import is_shooter
from engine.games.skirmish.state import Battle

A_CROWD = 4
"""Fewer are worth neither a wait nor a way round."""
_AT_LEISURE = 20
"""In a game of no more rounds, nobody lingers."""


def lingering(view: Battle, side: Side) -> int:
    """The rounds that any side first gives the other to come."""
    has_time = view.scenario.wall and (view.last_round is None or view.last_round > _AT_LEISURE)
    return doctrine().lingers if has_time and len(view.on_table(opponent(side))) >= A_CROWD else 0


def is_the_one_to_wait(view: Battle, side: Side) -> bool:
    """If both made for the gate, they would fight pair by pair."""
    return doctrine().holds_gates or _taste(view, side) > _taste(view, opponent(side))


def _taste(view: Battle, side: Side) -> tuple[float, ...]:
    band, wall = view.warband(side), view.scenario.wall
    assert wall
    stuck = any(wall.too_wide(model.fighter.base) for model in band)
    fire = sum(model.profile.ballistic_skill for model in band if is_shooter(view, model))
    return stuck, fire, -sum(model.profile.move for model in band) / len(band), side == view.coin
