"""A skirmish's table as it will about be, for maps that are drawn before play."""

from __future__ import annotations

from engine.games.skirmish.events import TerrainPlaced, ZoneChosen
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle
from engine.rules.sketch import sketch_ledger


def preview(setup: Setup) -> Battle:
    state, zones = Battle.before_play(setup), setup.scenario.zones_by_name
    for piece in setup.pieces:
        TerrainPlaced(piece).apply(state)
    ZoneChosen("red", next(iter(zones))).apply(state)
    state.ledger = sketch_ledger(setup.scenario.book)
    state.drawn = {side: zones[name] for side, name in state.zones.items()}
    return state
