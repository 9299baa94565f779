"""Where a warband's line will be when all have moved."""

from __future__ import annotations

from functools import partial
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
    here, engaged = model.position, engagements(view)
    party = [m for m in view.on_table(model.side) if dist(m.shape.centre, here) < _IN_THE_LINE and m.steady]
    if len(party) < 3 or (engaged and any(friend.id in engaged for friend in party)):
        return None
    if not (enemies := [enemy.shape.centre for enemy in view.on_table(opponent(model.side))]):
        return None
    middle = fmean([m.shape.x for m in party]), fmean([m.shape.y for m in party])
    enemy = min(enemies, key=partial(dist, middle))
    if (wall := view.scenario.wall) and wall.offset(enemy) * wall.offset(model.position) < 0:
        return None
    steps = [
        0.0
        if "moved" in m.flags
        else (move_allowance if m.id in view.run_barred or m.tokens else run_allowance)(view, m)
        for m in party
    ]
    aways = sorted([dist(m.shape.centre, enemy) - step for m, step in zip(party, steps, strict=True)])
    (dx, dy), step = direction(middle, enemy), min(fmean(steps), dist(middle, enemy) / 2)
    return Ranks((middle[0] + dx * step, middle[1] + dy * step), enemy, aways[len(aways) // 2])
