"""The scatter die, as it is rolled and as every way that it can fall."""

from __future__ import annotations

from functools import cache
from math import cos, fsum, radians, sin

import numpy as np
from numpy.typing import NDArray

from engine.core.dice import chance, totals
from engine.core.state import Side
from engine.games.operations.editions.seventh.charts import Scatter, charts_of
from engine.games.operations.state import Operations
from engine.geometry.shapes import Point

HEADINGS = range(360)
"""The arrow points to a whole degree, anticlockwise from east."""


def _shift(heading: int, inches: int) -> Point:
    return inches * cos(radians(heading)), inches * sin(radians(heading))


def scatter(game: Operations, side: Side, less: int = 0, *, reroll: bool = False) -> Point:
    """How far east and north something strays."""
    chart = charts_of(game.state).scatter
    if any(game.roll("scatter", "D6", side, need=chart.hit_on).passed for _ in range(1 + reroll)):
        return 0.0, 0.0
    inches = max(0, game.roll("scatter_distance", chart.dice, side, bonus=-less).total)
    return _shift(game.draw(HEADINGS, 1)[0], inches) if inches else (0.0, 0.0)


def _astray(chart: Scatter, less: int, reroll: bool) -> list[tuple[int, float]]:
    missing = (1 - chance("D6", chart.hit_on)) ** (1 + reroll)
    return [(total - less, missing * share) for total, share in totals(chart.dice) if total > less]


def on_target(chart: Scatter, less: int = 0, reroll: bool = False) -> float:
    return 1 - fsum(share for _, share in _astray(chart, less, reroll))


@cache
def every_scatter(chart: Scatter, less: int, reroll: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A row for each shift, and its probability."""
    ways = [((0.0, 0.0), on_target(chart, less, reroll))]
    for inches, share in _astray(chart, less, reroll):
        ways += [(_shift(heading, inches), share / len(HEADINGS)) for heading in HEADINGS]
    return np.array([shift for shift, _ in ways]), np.array([share for _, share in ways])
