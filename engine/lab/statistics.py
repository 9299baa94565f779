"""Estimates with 95% intervals, from running sums, so that no game need be kept."""

from __future__ import annotations

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from engine.lab.records import Part

Z = 1.959963984540054
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447}


class Estimate(NamedTuple):
    """`games` are those that count toward it."""

    value: float
    low: float
    high: float
    games: int

    @property
    def holds_zero(self) -> bool:
        return self.low <= 0 <= self.high


def wilson(hits: float, tries: float) -> Estimate:
    """Unlike the plain interval, it is honest about 0 out of 20."""
    share, pull = hits / tries, Z * Z / tries
    middle = (share + pull / 2) / (1 + pull)
    half = Z * sqrt(share * (1 - share) / tries + pull / (4 * tries)) / (1 + pull)
    return Estimate(
        share, 0.0 if not hits else middle - half, 1.0 if hits == tries else middle + half, round(tries)
    )


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three places."""
    if freedom <= max(_T_FOR_FEW):
        return _T_FOR_FEW.get(freedom, inf)
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


class Moments:
    """The sums and products of one figure's parts, in one variant or in two that are paired by seed."""

    def __init__(self, variants: int = 1) -> None:
        self.games = 0
        self._counting = np.zeros(variants)
        self._sums = np.zeros(2 * variants)
        self._products = np.zeros((2 * variants, 2 * variants))

    def add(self, *parts: Part) -> None:
        row = np.array(parts).ravel()
        self.games += 1
        self._counting += row[1::2] > 0
        self._sums += row
        self._products += row[:, None] * row

    def estimate(self, *, rate: bool) -> Estimate | None:
        """The figure itself. None if no game counts toward it."""
        top, bottom = map(float, self._sums)
        if not bottom:
            return None
        return wilson(top, bottom) if rate else self._around((1,), 0.0)

    def difference(self, *, rate: bool) -> Estimate | None:
        """The second variant's figure less the first's.

        Two rates get one more imagined pair of games, half differing each way (after Agresti and Min), so
        that a few games which happen to agree do not give an interval of no width.
        """
        if not self._sums[1::2].all():
            return None
        return self._around((-1, 1), 1 / float(self._counting.min() + 2) ** 2 * rate)

    def _around(self, signs: tuple[int, ...], doubt: float) -> Estimate:
        """By the delta method: each game's pull on the ratios is linear in its parts."""
        tops, bottoms, games = self._sums[::2], self._sums[1::2], int(self._counting.min())
        ratios = tops / bottoms
        slopes = (np.column_stack((np.ones(len(signs)), -ratios)) * (signs / bottoms)[:, None]).ravel()
        variance = max(0.0, float(slopes @ self._products @ slopes)) * games / max(games - 1, 1)
        value, half = float(ratios @ signs), student(games - 1) * sqrt(variance + doubt) if games > 1 else inf
        half += 1e-12 * (len(signs) > 1)  # rounding must not pass for a difference
        return Estimate(value, value - half, value + half, games)
