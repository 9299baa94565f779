"""Where one model can stand so that few of the enemy, and at best only one, can charge it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import cos, dist, fsum, inf, sin, tau
from typing import NamedTuple

from engine.games.skirmish.bots.tactician.way_finding import field_to
from engine.games.skirmish.bots.tactician.worth import in_view, is_shooter
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, disc

_BEARINGS = 16
_BASES = 1.0
"""The two bases take about this much off a charge from centre to centre."""
_BEHIND, _MARGIN = 2.5, 2.0
"""The rest wait so far behind the bait, and keep so far from the table's edge."""
_NEARLY = 2.0
"""An enemy that falls short by less than this could charge those who come to help."""
_PER_HELPER, _PER_SHOOTER, _PER_INCH = 0.5, 0.4, 0.13
"""What a snare costs, in enemies that can charge the bait."""


class Snare(NamedTuple):
    """The bait stands `at` the end of its prey's charge, and the rest wait in `ambush`."""

    prey: Model
    at: Point
    ambush: Point


def best_snare(view: Battle, band: Sequence[Model], threats: Sequence[tuple[Model, float]]) -> Snare | None:
    """`threats` are the enemies that are free to charge, with how far."""
    middle = fsum(m.shape.x for m in band) / len(band), fsum(m.shape.y for m in band) / len(band)
    shooters = [enemy.shape for enemy, _ in threats if is_shooter(view, enemy)]
    least, best = inf, None
    for snare in _snares(view, threats):
        spare = [far + _BASES - dist(snare.at, enemy.position) for enemy, far in threats]
        if max(spare) > _BASES + 0.3:
            continue  # it lies deeper in another's charge
        cost = sum((each > 0) + _PER_HELPER * (each > -_NEARLY) for each in spare)
        cost += _PER_INCH * dist(snare.at, middle)
        if cost < least and _is_inviting(view, snare):
            cost += _PER_SHOOTER * sum(in_view(view, each, disc(*snare.ambush, 0.5)) for each in shooters)
            if cost < least:
                least, best = cost, snare
    return best


def _snares(view: Battle, threats: Sequence[tuple[Model, float]]) -> Iterator[Snare]:
    width, height = view.board.size
    bearings = [(cos(tau * step / _BEARINGS), sin(tau * step / _BEARINGS)) for step in range(_BEARINGS)]
    for enemy, far in threats:
        x, y = enemy.position
        for dx, dy in bearings:
            at, ambush = ((x + out * dx, y + out * dy) for out in (far, far + _BEHIND))
            if _MARGIN < ambush[0] < width - _MARGIN and _MARGIN < ambush[1] < height - _MARGIN:
                yield Snare(enemy, at, ambush)


def _is_inviting(view: Battle, snare: Snare) -> bool:
    """Whether the bait would be on open ground, and its prey would see it and have a straight run."""
    base = disc(*snare.at, 0.6)
    for feature in view.board.features:
        going = feature.rules.going
        if going != "open" and feature.area.within(base, 0.0 if going == "difficult" else 0.5):
            return False
    prey = snare.prey
    return in_view(view, prey.shape, base) and bool(field_to(view, prey, (snare.at,)).straight(prey.position))
