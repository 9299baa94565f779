"""A bot's own random numbers."""

from __future__ import annotations

from hashlib import blake2b
from itertools import chain, count, repeat
from random import Random
from struct import Struct

_WORDS, _BITS = Struct("<16I").unpack, 32
_SHARE = (2.0**-_BITS).__mul__


def _block(name: object, number: int) -> tuple[int, ...]:
    return _WORDS(blake2b(f"{name} {number}".encode()).digest())


class Stream(Random):
    """Hashed from its name as they are asked for, since seeding the usual generator costs more than most
    decisions' draws. It cannot be copied."""

    def seed(self, a: object = "", version: int = 2) -> None:
        words = chain.from_iterable(map(_block, repeat(a), count()))
        self._word, self.gauss_next = words.__next__, None
        self.random = map(_SHARE, words).__next__  # type: ignore[method-assign]

    __init__ = seed

    def getrandbits(self, k: int, /) -> int:
        bits: int = self._word()
        for _ in range((k - 1) // _BITS):
            bits = bits << _BITS | self._word()
        return bits & ((1 << k) - 1)
