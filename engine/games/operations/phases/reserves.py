"""The first step of an activation: reserves arrive."""

from __future__ import annotations

from engine.core.decisions import Done
from engine.core.game import Flow
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import PlaceUnit
from engine.games.operations.events import UnitReserved
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import Landing, land
from engine.games.operations.markers import follow_carriers
from engine.games.operations.phases.asking import LandingDecision
from engine.games.operations.state import Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import all_have
from engine.games.operations.units import Unit


def arrive(game: Operations) -> Flow:
    """By the edition's own roll or by choice, which is not for units that a rule holds back."""
    state, chart = game.state, game.state.charts.reserves
    waiting = [
        unit
        for unit in state.units_of(state.acting)
        if unit.where == "reserve" and not unit.held and state.round >= chart.from_turn
    ]
    certain = state.round >= chart.certain_turn
    if state.scenario.turn.reserves == "chosen":
        for unit in waiting:
            yield from bring_on(game, _way_in(game, unit), may_wait=not certain)
        return
    coming = [
        u
        for u in waiting
        if certain or game.roll("reserves", "D6", u.side, u.models[0], need=chart.need).passed
    ]
    for unit in coming:
        yield from bring_on(game, _way_in(game, unit))


def bring_on(game: Operations, landing: Landing, *, may_wait: bool = False) -> Flow:
    """A unit for which there is no room stays in reserve."""
    state, unit = game.state, game.state.units[landing.unit]
    follow_carriers(game)  # a marker stays behind when its carrier is set down elsewhere
    lander, (width, depth) = Lander(state, landing), state.board.size
    proposal = lander.anywhere((width / 2, depth / 2))
    has_room = lander.is_whole(proposal)
    choices = (proposal, *[Done()] * may_wait) if has_room else (Done(),)
    action = yield LandingDecision(
        side=unit.side,
        player=unit.player,
        kind=Ask.ARRIVE,
        choices=choices,
        units=(unit.id,),
        landing=landing,
    )
    if not isinstance(action, PlaceUnit):
        if not has_room:
            game.emit(UnitReserved(unit.id))
    elif landing.kind == "deep_strike" and state.edition.deep_strike:
        yield from state.edition.deep_strike(game, unit.id, action.strides)
    else:
        land(game, landing, action.strides)


def _way_in(game: Operations, unit: Unit) -> Landing:
    if all_have(game.state, unit, Arrives, "deep_strike"):
        return Landing(unit.id, "deep_strike")
    if all_have(game.state, unit, Arrives, "outflank"):
        either = game.state.map.flanks(unit.side)
        flanks = either[:1], either[1:], either
        return Landing(
            unit.id, "flank", flanks[game.roll("outflank", "D3", unit.side, unit.models[0]).total - 1]
        )
    return Landing(unit.id, "edge", (game.state.map.own_edge(unit.side),))
