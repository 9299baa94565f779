"""What a mission tells the bot. Worth is in inches: as good as getting that much nearer to a goal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.state import Side
from engine.geometry.shapes import Point, Shape
from engine.skirmish.state import Battle, Model


class Goal(NamedTuple):
    """Somewhere to go: the nearest of `points`. A model takes the goal with the most `worth` less distance.

    Once it is `near_enough`, inches count for little. `haste` is what each inch counts for until then.
    """

    points: tuple[Point, ...]
    worth: float = 0.0
    near_enough: float = 0.0
    haste: float = 1.0


class Mission:
    """One side's aims under one rule of the scenario. It is made afresh for each decision."""

    def __init__(self, view: Battle, side: Side) -> None:
        self.view, self.side = view, side

    @staticmethod
    def applies(view: Battle) -> bool:
        return True

    def goals(self, model: Model) -> Iterator[Goal]:
        yield from ()

    def spot(self, model: Model, base: Shape) -> float:
        """The worth of ending a move, or deploying, with the base there."""
        return 0.0

    def charge(self, model: Model, target: Model) -> float:
        """What a charge is worth beyond its blows, in henchmen put out of action."""
        return 0.0

    def is_busy(self, model: Model) -> bool:
        """Whether the model has better to do than to intercept a charge."""
        return False

    def gives_hope(self) -> bool:
        """Whether a side that is losing the fight may still win this way."""
        return False
