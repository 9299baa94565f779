"""A list of choices that is worked out only as far as it is asked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar, cast, overload

T = TypeVar("T")


class LazyChoices(Sequence[T]):
    """Those of the `candidates` that a slow test `allows`. It compares as the tuple of them would."""

    def __init__(self, candidates: Sequence[T], allows: Callable[[T], bool]) -> None:
        self.candidates, self.allows = candidates, allows

    @cached_property
    def _all(self) -> tuple[T, ...]:
        return tuple(filter(self.allows, self.candidates))

    def __iter__(self) -> Iterator[T]:
        return iter(self._all)

    def __contains__(self, item: object) -> bool:
        return item in self.candidates and self.allows(cast(T, item))

    def __len__(self) -> int:
        return len(self._all)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return self._all[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | LazyChoices) and self._all == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all)

    def __repr__(self) -> str:
        return repr(self._all)
