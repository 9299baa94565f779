"""Where gunners stand: in cover, with a target in range, and no nearer than that."""

from __future__ import annotations

from math import dist

from engine.games.operations.bots.tactician.targets import pace
from engine.games.operations.bots.tactician.worth import is_heavy, longest_range
from engine.games.operations.measuring import in_cover, ring_of, sees, unit_gap
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point, disc
from engine.geometry.sweep import cut

_SPARE = 3.0
"""So much of its range is kept in hand, for the models at the back."""


def shelters(view: Battle, near: Point, within: float) -> list[Point]:
    """The middles of the covering pieces that troops can stand in, the nearest first."""
    middles = (each.area.hull.centre for each in view.board.covering if each.rules.going != "impassable")
    return sorted((spot for spot in middles if dist(spot, near) <= within), key=lambda spot: dist(spot, near))


def firing_post(view: Battle, unit: Unit, foe: Unit, has_a_shot: bool) -> Point | None:
    """None to stay. It gives up a shot only for cover, and only if its guns are none the worse for a move."""
    here, there = ring_of(view, unit).centre, ring_of(view, foe)
    reach = longest_range(view, unit) - _SPARE
    if has_a_shot and (is_heavy(view, unit) or in_cover(view, unit, foe)):
        return None
    for spot in shelters(view, here, pace(view, unit) + _SPARE) if "infantry" in unit.keywords else ():
        if (
            dist(spot, here) > 1
            and there.distance(*spot) <= reach
            and sees(view, unit, disc(*spot, 0.5), foe)
        ):
            return spot
    if has_a_shot:
        return None
    # In range but with nothing in sight, it edges forward.
    return cut((here, there.centre), max(unit_gap(view, unit, foe) - reach, pace(view, unit)))[-1]
