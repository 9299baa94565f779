"""Small pieces of wording that both games use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.core.events import DiceRolled
from engine.core.state import Side


class Line(NamedTuple):
    """A line of the log. A `detail` belongs to the line above it. `news` is what a reader should not miss."""

    text: str
    side: Side | None = None
    weight: Literal["heading", "news", "plain", "detail"] = "plain"


def spaced(key: str) -> str:
    return key.replace("_", " ")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if chance <= 1e-12 or chance >= 1 - 1e-12:
        return f"{chance:.0%}"
    if chance < 0.001 or chance > 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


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
    passed: str = "passed"
    failed: str = "failed"
    test: bool = True


def need_text(roll: DiceRolled) -> str:
    return "" if roll.need is None else f"{roll.need} or less" if roll.under else f"{roll.need}+"
