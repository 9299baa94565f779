"""Dice expressions, their exact odds, and the one seam that every roll comes through."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from math import fsum
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta

from engine.text.language import tr

MOST_DICE, MOST_FACES = 10, 20

DiceText = Annotated[str, Meta(extra={"kind": "dice"})]
"""A dice expression in a file: `D6`, `2K6`, `W3+1`."""

Amount = Annotated[str, Meta(extra={"kind": "amount"})]
"""A plain number or a dice expression."""

_EXPRESSION = re.compile(r"(\d{0,4})[dkw](\d{1,4})([+-]\d{1,3})?")


class Dice(NamedTuple):
    number: int
    faces: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}D{self.faces}" + (
            f"{self.bonus:+}" if self.bonus else ""
        )

    @property
    def highest(self) -> int:
        return self.number * self.faces + self.bonus


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read English `D`, Polish `K` or German `W` notation."""
    match = _EXPRESSION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not match:
        raise ValueError(tr("“{text}” is not a dice roll; write it like D6, 2D6 or D3+1", text=text[:40]))
    dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    if not (1 <= dice.number <= MOST_DICE and 2 <= dice.faces <= MOST_FACES):
        raise ValueError(
            tr(
                "a roll has 1 to {most_dice} dice of 2 to {most_faces} faces, not “{text}”",
                most_dice=MOST_DICE,
                most_faces=MOST_FACES,
                text=text,
            )
        )
    return dice


@lru_cache(maxsize=256)
def totals(text: str) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can show, lowest first, with its probability."""
    dice = parse_dice(text)
    ways = Counter({dice.bonus: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, dice.faces + 1):
                ways[total + face] += count
    return tuple((total, count / dice.faces**dice.number) for total, count in sorted(ways.items()))


@lru_cache(maxsize=1024)
def chance(text: str, need: int | None) -> float:
    """The probability of `need` or more; none if there is no such roll."""
    return 0.0 if need is None else fsum(share for total, share in totals(text) if total >= need)


def amounts(text: str) -> tuple[tuple[int, float], ...]:
    """As `totals`, for what may also be a plain number."""
    return ((int(text), 1.0),) if text.isdecimal() else totals(text)


@lru_cache(maxsize=256)
def mean(text: str) -> float:
    return fsum(total * share for total, share in amounts(text))


class DiceSource(Protocol):
    """Gives the game's nth die. The count is in the state, so undo rewinds the dice too."""

    def die(self, index: int, faces: int) -> int: ...


class SeededDice:
    """The same seed gives the same dice on every machine and Python version."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def die(self, index: int, faces: int) -> int:
        digest = blake2b(b"%d:%d" % (self._seed, index), digest_size=8).digest()
        return int.from_bytes(digest, "big") % faces + 1


class ScriptedDice:
    """Dice that fall as listed, for tests and worked examples."""

    def __init__(self, rolls: Iterable[int] = ()) -> None:
        self.rolls = list(rolls)

    def die(self, index: int, faces: int) -> int:
        if index >= len(self.rolls):
            raise LookupError(f"the script has {len(self.rolls)} dice and the game wants another D{faces}")
        if not 1 <= self.rolls[index] <= faces:
            raise ValueError(
                f"die {index + 1} of the script is {self.rolls[index]}, but a D{faces} is rolled"
            )
        return self.rolls[index]
