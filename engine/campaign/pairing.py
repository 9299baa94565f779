"""Who meets whom."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations


def pair(
    ranked: Sequence[int], meetings: Callable[[int, int], int], byes: Callable[[int], int]
) -> list[tuple[int, int | None]]:
    """From the entrants, best first. As few as possible meet again, and then all meet as near
    neighbours as can be."""
    from networkx import Graph, min_weight_matching

    resting = [min(reversed(ranked), key=byes)] if len(ranked) % 2 else []
    playing = [entrant for entrant in ranked if entrant not in resting]
    size = len(playing)
    graph: Graph[int] = Graph()
    for high, low in combinations(range(size), 2):
        # Of two pairings that are as near, the one that keeps the top of the table together is taken.
        apart = (low - high) ** 2 * size**3 + (low - high) * (size - high)
        graph.add_edge(high, low, weight=meetings(playing[high], playing[low]) * size**7 + apart)
    pairs = sorted(sorted(edge) for edge in min_weight_matching(graph))
    return [
        *((playing[high], playing[low]) for high, low in pairs),
        *((entrant, None) for entrant in resting),
    ]
