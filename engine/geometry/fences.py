"""Lines of sight that one blocker plainly cuts, found for many pairs at once."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import dist

import numpy as np

from engine.geometry.shapes import EPS, Shape

_LONGEST = 16


class Fences:
    """The longest diagonals of the largest blockers. Whatever crosses one passes through its blocker."""

    def __init__(self, blockers: Sequence[Shape]) -> None:
        chords = [pair for shape in blockers for pair in _diagonals(shape)]
        ends = np.array(sorted(chords, key=lambda pair: -dist(*pair))[:_LONGEST]).reshape(-1, 2, 2)
        ends = ends[..., 0] + 1j * ends[..., 1]
        self._start, span = ends[:, :1], ends[:, 1:] - ends[:, :1]
        self._length = np.abs(span)[:, :, None]
        self._turn = np.conj(span) / np.abs(span)

    def open_pairs(self, ones: Sequence[Shape], others: Sequence[Shape]) -> list[tuple[int, int]]:
        """The numbers of all pairs that may see each other, and of some that do not."""
        reach = max(shape.reach for shape in (*ones, *others)) + 2 * EPS
        # Each fence is turned to lie along the x axis, from the origin.
        a, b = (
            (np.array([complex(shape.x, shape.y) for shape in shapes]) - self._start) * self._turn
            for shapes in (ones, others)
        )
        a, b = a[:, :, None], b[:, None, :]
        way = b - a
        margin = reach * np.abs(way)
        start = a.real * way.imag - a.imag * way.real
        end = start - self._length * way.imag
        is_astride = (a.imag * b.imag < 0) & (np.abs(a.imag) > reach) & (np.abs(b.imag) > reach)
        is_cut = is_astride & (start * end < 0) & (np.minimum(np.abs(start), np.abs(end)) > margin)
        rows, columns = np.nonzero(~is_cut.any(axis=0))
        return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _diagonals(shape: Shape) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    return sorted(combinations(shape.core, 2), key=lambda pair: -dist(*pair))[:2]
