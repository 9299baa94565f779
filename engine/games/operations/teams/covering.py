"""Sharing costs out among heaps that each reach a minimum: the bin covering problem.

A heap is a list of indices into the costs.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from engine.games.operations.teams.exact_covering import heaps_by_flow

Heaps = list[list[int]]


def cover(costs: Sequence[int], need: int, wanted: int, *, exact: bool = True) -> Heaps:
    """As many heaps as there can be, up to `wanted`. They hold every cost, unless there is no heap at all.

    Without `exact` it may find fewer than there can be.
    """
    capped = [min(cost, need) for cost in costs]
    small = [cost for cost in capped if cost < need]
    wanted = min(wanted, len(capped) - len(small) + min(len(small) // 2, sum(small) // need))
    heaps = _one_by_one(capped, need, wanted)
    if exact and len(heaps) < wanted:
        heaps = heaps_by_flow(capped, need, wanted, len(heaps) + 1) or heaps
    if heaps:
        used = {index for heap in heaps for index in heap}
        heaps[-1] += [index for index in range(len(costs)) if index not in used]
    return heaps


def _one_by_one(costs: Sequence[int], need: int, wanted: int) -> Heaps:
    """Each heap takes the dearest that is left, and whatever makes up the minimum with least to spare."""
    left, heaps = sorted(range(len(costs)), key=lambda index: -costs[index]), Heaps()
    while len(heaps) < wanted and sum(costs[index] for index in left) >= need:
        first, *others = left
        heaps.append([first, *_just_reaching(costs, others, need - costs[first])])
        left = [index for index in others if index not in heaps[-1]]
    return heaps


def _just_reaching(costs: Sequence[int], among: Sequence[int], goal: int) -> list[int]:
    """Those with the smallest sum of at least `goal`, the earlier for choice."""
    sums = [1]  # bit n of sums[i] is set if some of the first i make n
    for index in among:
        sums.append(sums[-1] | sums[-1] << costs[index])
    above = sums[-1] >> goal
    rest, chosen = goal + (above & -above).bit_length() - 1, []
    for place in reversed(range(len(among))):
        if not sums[place] >> rest & 1:
            chosen.append(among[place])
            rest -= costs[among[place]]
    return chosen


def level(costs: Sequence[int], heaps: Heaps) -> Heaps:
    """Share each pair of heaps out again until none can be made more even. The least never gets less."""
    heaps, changed = list(heaps), True
    totals = [sum(costs[index] for index in heap) for heap in heaps]
    while changed:
        changed = False
        for a, b in combinations(range(len(heaps)), 2):
            if abs(totals[a] - totals[b]) < 2:
                continue
            both, total = [*heaps[a], *heaps[b]], totals[a] + totals[b]
            half = _just_reaching(costs, both, (total + 1) // 2)
            if (points := sum(costs[index] for index in half)) < max(totals[a], totals[b]):
                heaps[a], heaps[b] = half, [index for index in both if index not in half]
                totals[a], totals[b], changed = points, total - points, True
    return heaps
