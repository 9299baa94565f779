"""Where a warband's line will be when all have moved."""

from __future__ import annotations

from math import dist
from statistics import fmean
from typing import NamedTuple

from engine.core.state import opponent
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.routes import move_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, direction

_IN_THE_LINE = 14.0
"""Friends farther off than this are another party."""


class Ranks(NamedTuple):
    """The party's `middle`, and how far its line is from the enemy's nearest model, which is at `enemy`."""

    middle: Point
    enemy: Point
    away: float

    def ahead(self, point: Point) -> float:
        return self.away - dist(point, self.enemy)


def ranks_of(view: Battle, model: Model) -> Ranks | None:
    """Those yet to move are taken to go straight on. None once blows are struck, or with a wall between."""
    enemies = [enemy.position for enemy in view.on_table(opponent(model.side))]
    party = [
        m for m in view.on_table(model.side) if m.steady and dist(m.position, model.position) < _IN_THE_LINE
    ]
    if not enemies or len(party) < 3 or any(friend.id in engagements(view) for friend in party):
        return None
    middle = fmean(m.position[0] for m in party), fmean(m.position[1] for m in party)
    enemy = min(enemies, key=lambda place: dist(place, middle))
    if (wall := view.scenario.wall) and wall.offset(enemy) * wall.offset(model.position) < 0:
        return None
    steps = [
        0.0
        if "moved" in m.flags
        else (move_allowance if m.id in view.run_barred or m.tokens else run_allowance)(view, m)
        for m in party
    ]
    aways = sorted(dist(m.position, enemy) - step for m, step in zip(party, steps, strict=True))
    (dx, dy), step = direction(middle, enemy), min(fmean(steps), dist(middle, enemy) / 2)
    return Ranks((middle[0] + dx * step, middle[1] + dy * step), enemy, aways[len(aways) // 2])
