"""Putting options in order without weighing them all."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import TypeVar

T = TypeVar("T")

_AT_A_TIME = 60
_IN_HAND = 8


def best_first(hopes: Iterable[tuple[float, T]], more: Callable[[T], float | None]) -> Iterator[T]:
    """Options by their hope plus `more`, which is at most zero, or None for one that will not do.

    `hopes` come highest first. An option is weighed only if it could be the next best, and none is while
    many are in hand.
    """
    weighed: list[tuple[float, int, T]] = []
    for place, (hope, option) in enumerate(hopes):
        while weighed and (-weighed[0][0] >= hope or len(weighed) >= _IN_HAND):
            yield heappop(weighed)[2]
        if (rest := more(option)) is not None:
            heappush(weighed, (-hope - rest, place, option))
    while weighed:
        yield heappop(weighed)[2]


def gainful(options: Sequence[T], gain: Callable[[T], float]) -> Iterator[T]:
    """Those that gain anything, best first. In a great battle they are weighed a few dozen at a time."""
    for first in range(0, len(options), _AT_A_TIME):
        weighed = [(gain(option), option) for option in options[first : first + _AT_A_TIME]]
        yield from (option for value, option in sorted(weighed, key=lambda each: -each[0]) if value > 0)
