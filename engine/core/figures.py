"""A figure that the lab can report: a sum over games, divided by another."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.text.language import figure
from engine.text.words import signed

FigureKind = Literal["rate", "share", "mean", "signed"]
"""A `rate` is of games, each of which counts or does not. A `share` is any other percentage. A `mean` is of
something that is never below zero, unless it is `signed`."""


class Figure(NamedTuple):
    name: str
    about: str
    kind: FigureKind = "mean"
    unit: str = ""

    @property
    def is_percentage(self) -> bool:
        return self.kind in ("rate", "share")

    def text(self, value: float, *, difference: bool = False) -> str:
        shown = 100 * value if self.is_percentage else value
        places = 0 if abs(shown) >= 100 else 2 if not self.is_percentage and abs(shown) < 1 else 1
        sign = (
            signed(1 if shown >= 0 else -1)[0] if (difference or shown < 0) and round(shown, places) else ""
        )
        return f"{sign}{figure(abs(shown), f'.{places}f')}{'%' if self.is_percentage else self.unit}"


Part = tuple[float, float]
"""What a game adds to the top and to the bottom of a figure."""


class Measures(NamedTuple):
    """What one game adds to its own figures. `tasks` has how often each card was in play, and completed."""

    figures: dict[str, Part]
    tasks: dict[str, tuple[int, int]]
