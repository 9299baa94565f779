"""The chances of getting away from a charge and of catching those who flee."""

from __future__ import annotations

from math import fsum

from engine.core.dice import parse_dice, totals
from engine.games.skirmish.fleeing import flight_dice
from engine.games.skirmish.routes import Approach, approach, charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.throws import throws
from engine.geometry.shapes import at_most


def escape_chance(state: Battle, model: Model, charger: Model, way: Approach) -> float:
    """Over open ground: it must flee farther than the charger has to spare."""
    spare = charge_allowance(state, charger) - way.route.cost
    return fsum(share for throw, share in throws(flight_dice(state, model)) if throw.total > spare)


def catching_chance(state: Battle, model: Model, quarry: Model) -> float:
    dice = state.charts.pursuit.dice
    way = approach(state, model, quarry, parse_dice(dice).highest)
    return fsum(share for far, share in totals(dice) if way and at_most(way.route.cost, far))
