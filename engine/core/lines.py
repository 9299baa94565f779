"""What a game says of itself: the lines of its log and of its score sheet."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.core.events import DiceRolled
from engine.core.state import Side
from engine.text.language import later, spoken, tr


class Line(NamedTuple):
    """A line of the log. A `detail` belongs to the line above it. `news` is what a reader should not miss."""

    text: str
    side: Side | None = None
    weight: Literal["heading", "news", "plain", "detail"] = "plain"

    def joined(self, following: Line) -> Line | None:
        """One line that says both, if there is such."""
        return None


def add_line(lines: list[Line], line: Line) -> None:
    if lines and (both := lines[-1].joined(line)):
        lines[-1] = both
    else:
        lines.append(line)


class Entry(NamedTuple):
    """A line of the sheet: what for, why, how much, and the numbers of the events that it comes from."""

    name: str
    why: str
    points: int | None
    events: tuple[int, ...] = ()


class Gauge(NamedTuple):
    """A `reading`, or a figure for each of the `sides`. `about` explains it."""

    name: str
    about: str
    reading: str = ""
    sides: tuple[tuple[Side, int], ...] = ()


class RollWords(NamedTuple):
    """A roll's name and its two results. A `test` stands alone; other rolls are details of an attack."""

    name: str
    passed: str = later("passed")
    failed: str = later("failed")
    test: bool = True

    def shown(self) -> RollWords:
        return RollWords(spoken(self.name), spoken(self.passed), spoken(self.failed), self.test)


def need_text(roll: DiceRolled) -> str:
    return (
        "" if roll.need is None else tr("{need} or less", need=roll.need) if roll.under else f"{roll.need}+"
    )
