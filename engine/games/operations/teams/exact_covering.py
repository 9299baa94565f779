"""Bin covering, exactly, as an integer flow (Valério de Carvalho's arc-flow model).

A node is the points that a heap has so far, and an arc adds one cost. A path from 0 to the minimum is a heap.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

Arc = tuple[int, int]
"""The points before, and the cost that is added."""


def heaps_by_flow(costs: Sequence[int], need: int, most: int, least: int) -> list[list[int]]:
    """The most heaps that there can be, up to `most`; none if that is fewer than `least`."""
    stock = Counter(cost for cost in costs if cost)
    arcs = _arcs(stock, need)
    flow = dict(zip(arcs, _solve(arcs, stock, need, most, least), strict=True))
    unused = {cost: [index for index, own in enumerate(costs) if own == cost] for cost in stock}
    heaps = []
    for _ in range(sum(count for (before, _), count in flow.items() if before == 0)):
        points, heap = 0, []
        while points < need:
            cost = next(cost for cost in stock if flow.get((points, cost)))
            flow[points, cost] -= 1
            heap.append(unused[cost].pop())
            points += cost
        heaps.append(heap)
    return heaps


def _arcs(stock: Counter[int], need: int) -> list[Arc]:
    """A heap takes its dearest first, which leaves out most arcs and no heap."""
    reached, arcs = {0}, set[Arc]()
    for cost in sorted(stock, reverse=True):
        starts = set(reached)
        for _ in range(stock[cost]):
            arcs |= {(before, cost) for before in starts}
            starts = {before + cost for before in starts if before + cost < need} - reached
            reached |= starts
    return sorted(arcs)


def _solve(arcs: Sequence[Arc], stock: Counter[int], need: int, most: int, least: int) -> list[int]:
    """The flow along each arc."""
    import highspy  # slow to import, and few armies are tight enough to need it

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    nodes = sorted({0} | {before + cost for before, cost in arcs if before + cost < need})
    bounds = [(least, most), *[(0, 0)] * (len(nodes) - 1), *((0, count) for count in stock.values())]
    for low, high in bounds:
        solver.addRow(low, high, 0, np.array([], np.int32), np.array([]))
    node_rows = {node: row for row, node in enumerate(nodes)}
    stock_rows = {cost: row for row, cost in enumerate(stock, len(nodes))}
    for column, (before, cost) in enumerate(arcs):
        entries = {node_rows[before]: 1.0, stock_rows[cost]: 1.0}
        if before + cost < need:
            entries[node_rows[before + cost]] = -1.0
        rows, values = np.array([*entries], np.int32), np.array([*entries.values()])
        solver.addCol(-float(before == 0), 0, stock[cost], len(rows), rows, values)
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return [0] * len(arcs)
    return [round(value) for value in solver.getSolution().col_value]
