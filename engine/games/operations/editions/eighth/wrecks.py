"""What becomes of a destroyed transport and its passengers."""

from __future__ import annotations

from engine.core.game import Flow
from engine.games.operations.casualties import lose_models, mortal_wounds, mourn
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.measuring import gap_to, shapes_of
from engine.games.operations.phases.wrecks import bail_out
from engine.games.operations.state import Operations
from engine.games.operations.units import Unit
from engine.geometry.shapes import at_most


def wreck(game: Operations, transport: Unit) -> Flow:
    """It may explode; then its passengers get out, and some may die."""
    state, chart = game.state, charts_of(game.state).transports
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
        yield from bail_out(game, riders)
        if left := len(state.units[riders.id].models):
            dead = left - game.roll_each("passengers", left, chart.passenger_survives, riders.side).total
            if dead:
                yield from lose_models(game, riders.id, dead, "wreck")
        yield from mourn(game, riders.id)
