"""Small pieces of wording that both games use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.text.language import figure, spoken, tr
from engine.text.locales import ENGLISH, language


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
