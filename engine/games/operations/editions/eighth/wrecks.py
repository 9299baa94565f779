"""What becomes of a destroyed vehicle and its passengers."""

from __future__ import annotations

from engine.core.events import LEFT
from engine.core.game import Flow
from engine.games.operations.abilities.defences import Explodes
from engine.games.operations.casualties import lose_models, mortal_wounds, mourn
from engine.games.operations.editions.eighth.charts import Transports, charts_of
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import shapes_of
from engine.games.operations.phases.wrecks import bail_out
from engine.games.operations.state import Operations
from engine.games.operations.talents import traits_of
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most
from engine.rules.ledger import RuleUsed

_BLOWN = "explodes"


def death_throes(game: Operations, unit: Unit) -> Flow:
    """A transport with no explosion of its own has that of the charts."""
    state, chart = game.state, charts_of(game.state).transports
    for id_ in (f"{unit.id}.{number}" for number in range(1, unit.size + 1)):
        model = state.models[id_]
        if model.wounds or model.fate in (LEFT, "morale") or (_BLOWN, id_) in state.ledger.used:
            continue
        own = traits_of(state, model, Explodes)
        if own or (model.type.capacity and not unit.models and id_.endswith(".1")):
            game.emit(RuleUsed(_BLOWN, id_))
            yield from _explode(game, model, own[0] if own else None, chart)


def _explode(game: Operations, model: Model, own: Explodes | None, chart: Transports) -> Flow:
    state = game.state
    if not game.roll("explodes", "D6", model.side, need=own.on if own else chart.explodes_on).passed:
        return
    reach = game.amount("explosion", own.within) if own else chart.blast_within
    units = (unit for unit in state.on_table() if unit.models)
    for id_ in [unit.id for unit in units if at_most(gap_to(model.shape, shapes_of(state, unit)), reach)]:
        if state.units[id_].models:
            count = game.amount("explosion", own.wounds if own else chart.blast_wounds)
            yield from mortal_wounds(game, id_, count, "explosion")


def wreck(game: Operations, transport: Unit) -> Flow:
    """Its passengers get out, and some may die."""
    state, chart = game.state, charts_of(game.state).transports
    for riders in state.passengers(transport):
        yield from bail_out(game, riders)
        if left := len(state.units[riders.id].models):
            dead = left - game.roll_each("passengers", left, chart.passenger_survives, riders.side).total
            if dead:
                yield from lose_models(game, riders.id, dead, "wreck")
        yield from mourn(game, riders.id)
