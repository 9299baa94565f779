"""What becomes of a destroyed transport and its passengers."""

from __future__ import annotations

from engine.core.decisions import Action
from engine.core.game import Flow
from engine.geometry.shapes import at_most
from engine.operations.actions import PlaceUnit
from engine.operations.casualties import lose_models, mortal_wounds, mourn
from engine.operations.events import ModelRemoved
from engine.operations.formations.landing import Lander
from engine.operations.manoeuvres import Landing, land
from engine.operations.measuring import gap_to, shapes_of
from engine.operations.phases.asking import LandingDecision
from engine.operations.state import Operations, Unit


def wreck(game: Operations, transport: Unit) -> Flow:
    """It may explode; then its passengers get out, and some may die."""
    state, chart = game.state, game.state.charts.transports
    hull = state.models[f"{transport.id}.1"].shape
    if game.roll("explodes", "D6", transport.side, need=chart.explodes_on).passed:
        caught = [
            u.id
            for u in state.on_table()
            if u.models and at_most(gap_to(hull, shapes_of(state, u)), chart.blast_within)
        ]
        for unit in caught:
            if state.units[unit].models:
                yield from mortal_wounds(
                    game, unit, game.amount("explosion", chart.blast_wounds), "explosion"
                )
    for riders in state.passengers(transport):
        landing = Landing(riders.id, "wreck")
        action: Action = Lander(state, landing).anywhere(hull.centre)
        assert isinstance(action, PlaceUnit)
        if action.strides:
            action = yield LandingDecision(
                side=riders.side,
                player=riders.player,
                kind="wreck",
                choices=(action,),
                units=(riders.id,),
                landing=landing,
            )
            assert isinstance(action, PlaceUnit)
        land(game, landing, action.strides)
        for model in state.members(riders):
            if not model.on_table:
                game.emit(ModelRemoved(model.id, "wreck"))
        if left := len(state.units[riders.id].models):
            dead = left - game.roll_each("passengers", left, chart.passenger_survives, riders.side).total
            if dead:
                yield from lose_models(game, riders.id, dead, "wreck")
        yield from mourn(game, riders.id)
