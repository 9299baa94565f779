"""Rolling volleys.

Each one's dice fall in batches: the number of shots, hits and their re-rolls, a random Strength, wounds
and their re-rolls, saves, and then any random damage one wound at a time.
"""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.game import Flow
from engine.games.operations.casualties import mourn
from engine.games.operations.editions.rolling import Barrage, Hits, recoil, roll_hits, roll_table, struck
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import AttackMade
from engine.games.operations.state import Operations
from engine.games.operations.units import Model, Unit
from engine.rules.now import Blows


def resolve(game: Operations, unit: str, target: str, volleys: Sequence[Volley]) -> Flow:
    """The owner orders its losses once for all of them. The caller checks whether the game has ended."""
    side, foe = game.state.units[unit].side, game.state.units[target]
    if not (volleys and foe.models):
        return
    cause = "shooting" if volleys[0].cause == "overwatch" else volleys[0].cause
    barrage, fired = Barrage(game, foe, volleys, cause), []
    for planned in volleys:
        game.emit(AttackMade(unit, target, planned.cause, planned.weapon.name, planned.models))
        volley, row, hits = planned, None, Hits()
        if any(barrage.living()):
            volley, row = roll_table(game, planned)
            hits = Hits() if row and row.fizzles else roll_hits(game, volley, side)
            yield from barrage.land(planned, volley, hits, side)
        fired.append((volley, hits.ones, row))
    yield from mourn(game, target)
    for volley, ones, row in fired:
        yield from recoil(game, volley, ones, row, foe)


RULE_AP = -1
"""Of a scenario's hits that are armour-piercing."""


def suffer(game: Operations, victim: Model | Unit, hits: Blows) -> Flow:
    """Each hit has Damage 1, and cover is no help."""
    unit, volley, order = struck(game, victim, hits, RULE_AP)
    yield from Barrage(game, unit, [volley], hits.cause, order).land(
        volley, volley, Hits(hits.hits), unit.side
    )
    yield from mourn(game, unit.id)
