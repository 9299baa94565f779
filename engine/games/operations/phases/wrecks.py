"""Getting out of a destroyed transport."""

from __future__ import annotations

from engine.core.decisions import Action
from engine.core.game import Flow
from engine.games.operations.actions import PlaceUnit
from engine.games.operations.events import ModelRemoved
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import Landing, land
from engine.games.operations.measuring import shapes_of
from engine.games.operations.phases.asking import LandingDecision
from engine.games.operations.state import Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit


def bail_out(game: Operations, riders: Unit) -> Flow:
    """Models for which there is no room are lost. The caller mourns the unit."""
    state, hull = game.state, shapes_of(game.state, riders)[0]
    landing = Landing(riders.id, "wreck")
    action: Action = Lander(state, landing).anywhere(hull.centre)
    assert isinstance(action, PlaceUnit)
    if action.strides:
        action = yield LandingDecision(
            side=riders.side,
            player=riders.player,
            kind=Ask.WRECK,
            choices=(action,),
            units=(riders.id,),
            landing=landing,
        )
        assert isinstance(action, PlaceUnit)
    if action.strides:
        land(game, landing, action.strides)
    for model in state.members(riders):
        if not model.on_table:
            game.emit(ModelRemoved(model.id, "wreck"))
