"""Small pieces of wording that both games use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.core.events import DiceRolled
from engine.core.language import figure, later, spoken, tr
from engine.core.locales import ENGLISH, language
from engine.core.state import Side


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


def spaced(key: str) -> str:
    return key.replace("_", " ")


def sentence_case(text: str) -> str:
    text = spoken(text)
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    *most, final = [spoken(item) for item in items] or [""]
    if not most:
        return final
    first = ", ".join(most)
    return (
        tr("{first} and {final}", first=first, final=final)
        if last == "and"
        else tr("{first} or {final}", first=first, final=final)
    )


class Listed(NamedTuple):
    """A list that is worded only when it is shown."""

    items: Sequence[object]
    last: Literal["and", "or"] = "and"

    def spoken(self) -> str:
        return listed(self.items, self.last)


def point_text(point: tuple[float, float], unit: str = "") -> str:
    """Beside decimal commas, a semicolon parts the two."""
    x, y = (figure(round(value, 2) + 0) + unit for value in point)
    return f"({x}, {y})" if language() == ENGLISH else f"({x}; {y})"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if chance <= 1e-12 or chance >= 1 - 1e-12:
        return f"{chance:.0%}"
    if chance < 0.001 or chance > 0.999:
        return f"<{figure(0.1)}%" if chance < 0.5 else f">{figure(99.9)}%"
    return figure(float(f"{100 * chance:.1f}")) + "%"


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
