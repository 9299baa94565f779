"""What differs between the rosters of one edition and another's."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from engine.games.operations.files.abilities import library, remembered
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.tree import Selection, Sheet

Table = dict[str, Any]
Row = dict[str, str]


class Dialect(ABC):
    """`edition` is the one that plays it. A blank among `rolls` is a roll that cannot be made."""

    edition: int
    columns: tuple[str, ...] = ("M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv")
    rolls: tuple[str, ...] = ("Sv",)
    has_sentences = True
    """Whether its rules are written out, or else go by name."""
    is_ninth = False

    def __init__(self) -> None:
        self.named, self.remembered = library(self.edition), remembered(self.edition)

    @abstractmethod
    def weapon(self, sheet: Sheet, notes: Notes) -> Table | None:
        """None for a profile that does no harm of its own, such as a marker or a heading."""

    def characteristics(self, sheet: Sheet, row: Row, notes: Notes) -> tuple[Row, Table]:
        """The row with what it leaves unsaid, and any other fields that it gives the type of model."""
        return row, {}

    def keywords(self, sheet: Sheet) -> list[str]:
        """Those that a profile itself gives."""
        return []

    def own_keywords(self, keywords: list[str], toughness: int, toughest: int) -> list[str]:
        """Without those of its unit that are not this model's."""
        return keywords

    def lone_keywords(self, keywords: list[str]) -> list[str]:
        """Those that go without saying, for a unit of one model."""
        return []

    def mastery(self, gear: Sequence[Selection]) -> int:
        return 0
