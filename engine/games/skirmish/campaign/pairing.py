"""Who meets whom."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

Meetings = Callable[[int, int], int]
Byes = Callable[[int], int]
Two = tuple[int, int | None]

_SMALL_FIELD, _HORIZON = 10, 3
"""How many entrants, and how many rounds, are looked ahead for. Ten have 945 pairings."""


def pair(ranked: Sequence[int], meetings: Meetings, byes: Byes, rounds_after: int = 0) -> list[Two]:
    """From the entrants, best first. In order of weight: as few as possible meet again; the bye goes to
    the lowest of those who have had fewest; later rounds need no rematch; near neighbours meet."""
    resting = [_resting(ranked, meetings, byes)] if len(ranked) % 2 else []
    playing = [entrant for entrant in ranked if entrant not in resting]
    bye: list[Two] = [(entrant, None) for entrant in resting]
    size = len(playing)
    # Of two pairings that are as near, the one that keeps the top of the table together is taken.
    apart = {
        (high, low): (low - high) ** 2 * size**3 + (low - high) * (size - high)
        for high, low in combinations(range(size), 2)
    }
    met = {(high, low): meetings(playing[high], playing[low]) for high, low in apart}

    def seated(places: Sequence[tuple[int, int]]) -> list[Two]:
        return [*((playing[high], playing[low]) for high, low in places), *bye]

    nearest = _matched({two: met[two] * size**7 + apart[two] for two in apart})
    if not rounds_after or len(ranked) > _SMALL_FIELD:
        return seated(nearest)
    fewest = sum(met[two] for two in nearest)
    others = [way for way in _pairings(range(size)) if sum(met[two] for two in way) == fewest]
    others.sort(key=lambda way: sum(apart[two] for two in way))
    ways = [seated(way) for way in (nearest, *others)]
    for fresh in _fresh_rounds(ranked, meetings, byes):
        ways = _lasting(ways, fresh, min(rounds_after, _HORIZON))
    return ways[0]


def _resting(ranked: Sequence[int], meetings: Meetings, byes: Byes) -> int:
    """The bye is one more opponent in the matching, so that it forces no rematch on the others."""
    size = len(ranked)
    resting = {(place, size): byes(entrant) * size + size - place for place, entrant in enumerate(ranked)}
    rematch = max(resting.values()) + 1
    playing = {(a, b): meetings(ranked[a], ranked[b]) * rematch for a, b in combinations(range(size), 2)}
    return next(ranked[place] for place, other in _matched(playing | resting) if other == size)


def _matched(weights: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    from networkx import Graph, min_weight_matching

    graph: Graph[int] = Graph()
    graph.add_weighted_edges_from((*two, weight) for two, weight in weights.items())
    return sorted((min(edge), max(edge)) for edge in min_weight_matching(graph))


def _pairings(places: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    if not places:
        yield []
    for other in places[1:]:
        for rest in _pairings([place for place in places[1:] if place != other]):
            yield [(places[0], other), *rest]


def _fresh_rounds(ranked: Sequence[int], meetings: Meetings, byes: Byes) -> Iterator[list[frozenset[Two]]]:
    """The rounds that could be played with no rematch; then, for an odd number, with no second bye either."""
    size = len(ranked)
    rounds = [
        frozenset((ranked[high], ranked[low] if low < size else None) for high, low in way)
        for way in _pairings(range(size + size % 2))
        if not any(low < size and meetings(ranked[high], ranked[low]) for high, low in way)
    ]
    yield [frozenset(two for two in way if two[1] is not None) for way in rounds]
    if size % 2:
        yield [way for way in rounds if not any(other is None and byes(one) for one, other in way)]


def _lasting(ways: list[list[Two]], fresh: list[frozenset[Two]], rounds: int) -> list[list[Two]]:
    """The pairings after which the most fresh rounds can follow."""
    for count in range(rounds, 0, -1):
        if found := [way for way in ways if _can_follow(frozenset(way), fresh, count)]:
            return found
    return ways


def _can_follow(played: frozenset[Two], fresh: list[frozenset[Two]], count: int) -> bool:
    if count == 1:
        return any(map(played.isdisjoint, fresh))
    left = list(filter(played.isdisjoint, fresh))
    return any(_can_follow(way, left[place + 1 :], count - 1) for place, way in enumerate(left))
