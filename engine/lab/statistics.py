"""Estimates with 95% intervals, from running sums, so that no game need be kept."""

from __future__ import annotations

from collections.abc import Mapping
from math import atan, comb, cos, erfc, fsum, inf, pi, sin, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeVar

import numpy as np

from engine.core.figures import FigureKind, Part

Z = 1.959963984540054
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447}
_POISSON = (0.0, 0.0513, 0.3554, 0.8177)
"""The 5th percentile of what is expected, when 0 to 3 are seen."""
_SPARE_FREEDOM = 3
"""Found by simulation: with it, rare losses of any size are covered 19 times in 20."""
_ROUNDING = 1e-14
_MANY = 1000
"""Games, beyond which the normal curve will do."""
K = TypeVar("K")
RISK = 0.05
"""That one answer, with all its figures, calls anything real that is luck."""


class Estimate(NamedTuple):
    """`games` are those that count toward it."""

    value: float
    low: float
    high: float
    games: int

    @property
    def holds_zero(self) -> bool:
        return self.low <= 0 <= self.high


def wilson(hits: float, tries: float, sure: float = Z) -> Estimate:
    """Unlike the plain interval, it is honest about 0 out of 20. Within three of none or of all it still
    claims too much, so there it reaches as far as Poisson's bound (after Brown, Cai and DasGupta)."""
    share, pull = hits / tries, sure * sure / tries
    middle = (share + pull / 2) / (1 + pull)
    half = sure * sqrt(share * (1 - share) / tries + pull / (4 * tries)) / (1 + pull)
    low, high = (
        min(middle - half, _fewest(hits) / tries),
        max(middle + half, 1 - _fewest(tries - hits) / tries),
    )
    return Estimate(share, max(low, 0.0), min(high, 1.0), round(tries))


def _fewest(seen: float) -> float:
    """The least that can be expected of something that was seen only so often."""
    return float(np.interp(seen, range(len(_POISSON)), _POISSON, right=inf))


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three places."""
    if freedom <= max(_T_FOR_FEW):
        return _T_FOR_FEW.get(freedom, inf)
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + fsum(term / freedom**power for power, term in enumerate(terms, 1))


def student_tail(t: float, freedom: int) -> float:
    """The chance of a value so far from zero, either way (Abramowitz and Stegun, 26.7.3 and 4)."""
    if freedom > _MANY:
        return erfc(abs(t) / sqrt(2))
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    terms, term = [], cos(angle) if odd else 1.0
    for power in range(2 + odd, freedom + 1, 2):
        terms.append(term)
        term *= cos(angle) ** 2 * (power - 1) / power
    within = sin(angle) * fsum(terms)
    return max(0.0, 1 - (2 / pi * (angle + within) if odd else within))


def coin_tail(hits: int, tries: int) -> float:
    """The chance that a fair coin strays so far from half, either way."""
    fewer = min(hits, tries - hits)
    if tries > _MANY:
        return min(1.0, erfc((tries - 2 * fewer - 1) / sqrt(2 * tries)))
    return min(1.0, 2 * sum(comb(tries, count) for count in range(fewer + 1)) / (1 << tries))


def beyond_luck(chances: Mapping[K, float], risk: float) -> set[K]:
    """Those that stand out, although so many were looked at (Holm). Each has its chance of being luck."""
    found = set[K]()
    for key in sorted(chances, key=chances.__getitem__):
        if chances[key] > risk / (len(chances) - len(found)):
            break
        found.add(key)
    return found


def games_to_tell(size: float, deviation: float, risk: float) -> int:
    """How many show a difference of this size four times in five. `deviation` is that of one game."""
    normal = NormalDist()
    return round(((normal.inv_cdf(1 - risk / 2) + normal.inv_cdf(0.8)) * deviation / size) ** 2)


class Moments:
    """The sums and products of one figure's parts, in one variant or in two that are paired by seed."""

    def __init__(self, variants: int = 1) -> None:
        self.games = self._differing = 0
        self._counting = np.zeros(variants)
        self._sums = np.zeros(2 * variants)
        self._products = np.zeros((2 * variants, 2 * variants))

    def add(self, *parts: Part) -> None:
        row = np.array(parts).ravel()
        self.games += 1
        self._differing += parts[-1][0] != (parts[0][0] if len(parts) > 1 else 0)
        self._counting += row[1::2] > 0
        self._sums += row
        self._products += row[:, None] * row

    def estimate(self, kind: FigureKind) -> Estimate | None:
        """The figure itself. None if no game counts toward it."""
        top, bottom = map(float, self._sums)
        if not bottom:
            return None
        if kind == "rate":
            return wilson(top, bottom)
        value, variance, games = self._spread((1,))
        if games < 2:
            return Estimate(value, -inf, inf, games)
        # The few games in which something happened say little of how large it can be.
        freedom = min(games - 1, self._differing + _SPARE_FREEDOM) if self._differing else games - 1
        sure, steady = student(freedom), variance <= _ROUNDING * value * value
        if kind == "share":
            # As many independent tries as would vary so much (after Kish); failing that, one for each game.
            value = min(value, 1.0)
            tries = games if steady or value == 1 else value * (1 - value) / variance
            return wilson(value * tries, tries, sure)._replace(value=value, games=games)
        if kind == "signed" or value < 0 or (steady and value):
            half = sure * (1 / games if steady else sqrt(variance))
            return Estimate(value, value - half, value + half, games)
        # The score interval of a count of events, each of which adds `step` to the mean.
        step = variance / value if value else 1 / games
        middle, half = value + sure * sure * step / 2, sure * sqrt(variance + (sure * step / 2) ** 2)
        return Estimate(
            value, max(0.0, min(middle - half, _fewest(value / step) * step)), middle + half, games
        )

    def difference(self, kind: FigureKind) -> Estimate | None:
        """The second variant's figure less the first's.

        Only the pairs of games that differ tell how large a difference can be. Rates, and figures that never
        differed, get one more imagined pair (after Agresti and Min), so that no interval has no width.
        """
        if not self._sums[1::2].all():
            return None
        value, error, freedom, games = self._contrast(kind)
        half = student(freedom) * error
        return Estimate(value, value - half, value + half, games)

    def luck(self, kind: FigureKind) -> float:
        """The chance of such a `difference` where there is none. However alike the pairs that differ are,
        they could all have fallen one way as coins do."""
        value, error, freedom, _ = self._contrast(kind)
        if not (freedom and self._differing):
            return 1.0
        return max(student_tail(value / error, freedom), 0.5 ** (self._differing - 1))

    def _contrast(self, kind: FigureKind) -> tuple[float, float, int, int]:
        """The difference, its standard error, the degrees of freedom and the games."""
        value, variance, games = self._spread((-1, 1))
        imagined = kind == "rate" or not self._differing or variance <= _ROUNDING * value * value
        freedom = games - 1 if imagined else min(games - 1, self._differing)
        return value, sqrt(variance + imagined / (games + 2) ** 2), freedom, games

    def _spread(self, signs: tuple[int, ...]) -> tuple[float, float, int]:
        """A sum of the ratios, its variance, and the games that count. By the delta method: each game's pull
        on the ratios is linear in its parts."""
        tops, bottoms, games = self._sums[::2], self._sums[1::2], int(self._counting.min())
        ratios = tops / bottoms
        slopes = (np.column_stack((np.ones(len(signs)), -ratios)) * (signs / bottoms)[:, None]).ravel()
        variance = max(0.0, float(slopes @ self._products @ slopes)) * games / max(games - 1, 1)
        return float(ratios @ signs), variance, games
