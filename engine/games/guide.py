"""What a game does for a guided tour."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from engine.core.decisions import Action, Decision, Done
from engine.core.state import Side
from engine.files.tour_scripts import Step, Tour, Walk
from engine.geometry.areas import Area
from engine.geometry.shapes import Point


class Spot(NamedTuple):
    """An outline, or with one point a circle."""

    points: tuple[Point, ...]
    radius: float = 0.0


class Guide(ABC):
    """A `scenario` or a `state` is the game's own."""

    @abstractmethod
    def basic_steps(self, scenario: Any) -> Iterator[Step]:
        """What to show between deployment and the end, where nobody has written a tour."""

    @abstractmethod
    def landmarks(self, state: Any) -> dict[str, list[Spot]]: ...

    @abstractmethod
    def zones(self, state: Any) -> dict[Side, Area]:
        """Those that the sides have so far."""

    def groups(self, state: Any) -> dict[str, list[str]]:
        """The models that other names than a model's or a side's stand for."""
        return {}

    @abstractmethod
    def walkers(self, state: Any) -> Collection[str]: ...

    @abstractmethod
    def walks(self, state: Any, walk: Walk) -> Iterator[Action]: ...

    def passes(self, decision: Decision) -> Iterable[Action]:
        """The ways to do nothing."""
        return (Done(),)

    def as_written(self, tour: Tour, decision: Decision) -> Iterable[Action]:
        """Answers in set-up that the tour gives itself."""
        return ()

    def on_stage(self, state: Any, action: Action, staged: Collection[str]) -> Iterable[Action]:
        """In place of a bot's action in set-up, if that would keep `staged` models off the table."""
        return ()

    def holds(self, state: Any) -> bool:
        """Whether what a step `holds` is so."""
        return False


def first_time(title: str, caption: str, show: str, **event: Any) -> Step:
    """Left out if the bots' game never comes to it."""
    return Step(title, caption, show=(show,), until=event, bots=True, quick=True, optional=True)
