"""What a game puts on paper."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from reportlab.lib.colors import Color, HexColor
from reportlab.platypus import Flowable

from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import Side
from engine.core.terrain import Piece
from engine.geometry.shapes import Point
from engine.paper.cards import Card
from engine.paper.maps import Map

GOLD = HexColor("#e8b42c")
ROOMY = 6.5
"""The padding of a row that is filled in with a pencil."""


class Zone(NamedTuple):
    """`where` says in words what is not told by its corners."""

    name: str
    outline: Sequence[Point]
    colour: Color
    where: str = ""


class Battlefield(NamedTuple):
    """The `listed` pieces are numbered. `ticks` get dimensions, and `rows` end the list of what is there."""

    zones: list[Zone]
    listed: list[Piece]
    ticks: list[Point]
    rows: list[list[str]]


class Printer(ABC):
    """A `setup`, `scenario`, `state` or `model` is the game's own."""

    # The scenario's sheet

    @abstractmethod
    def battlefield(self, setup: Any) -> Battlefield: ...

    def paint_rules(self, map_: Map, scenario: Any) -> None:
        """Over the terrain of the sheet's map."""

    @abstractmethod
    def points(self, scenario: Any) -> Iterable[tuple[str, str]]:
        """Each line of the score, and what it is worth."""

    def track(self, scenario: Any) -> Iterable[Flowable]:
        """What else there is to note with a pencil."""
        return ()

    @abstractmethod
    def cards(self, setup: Any) -> Iterable[Card]: ...

    # The battle's report

    trail: float
    """How strongly a move is drawn."""

    @abstractmethod
    def muster(self, state: Any, side: Side) -> list[str]: ...

    @abstractmethod
    def round_title(self, number: int) -> str: ...

    @abstractmethod
    def is_notable(self, state: Any, event: Event) -> bool:
        """Of an event that has a plain line in the log."""

    def retold(self, state: Any, event: Event, line: Line) -> Line:
        """For a reader who does not see the lines round it."""
        return line

    def heading_before(self, state: Any, event: Event) -> Line | None:
        """One that the log lacks. It comes once a round."""
        return None

    def stands_alone(self, event: Event) -> bool:
        """Whether its line is a heading that is printed whatever follows."""
        return False

    def tally(self, state: Any) -> list[str]:
        """Another column beside the losses: its head, Red's figure and Blue's."""
        return []

    def losses(self, state: Any, fallen: list[Any]) -> list[Line]:
        """Those that no line has told of."""
        return []

    @abstractmethod
    def zones(self, state: Any) -> dict[Side, Sequence[Point]]: ...

    def paint_ground(self, map_: Map, state: Any) -> None:
        """Under the trails."""

    def paint_markers(self, map_: Map, state: Any) -> None:
        """Over the trails, and under the models."""

    def paint_labels(self, map_: Map, state: Any) -> None:
        """Over the models."""
