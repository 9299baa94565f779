"""What a game gives the scenario editor."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.core.errors import BadInput
from engine.core.setup import Plan, Setup
from engine.drafts.draft import Data, Draft
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout
from engine.rules.now import Eyes


class Problem(NamedTuple):
    """`page` is where to mend it, and `entry` which of that page's list. Only one that `stops` play keeps the
    draft from being saved."""

    text: str
    page: str = ""
    stops: bool = True
    entry: int | None = None


class Editor(ABC):
    """It tries drafts with the usual forces, and reads their files only once. An `Any` is the game's own."""

    fields: Mapping[str, tuple[str, str]]
    choices: Mapping[str, Mapping[Any, str]]
    eyes: Eyes[Any, Any] | None = None
    """What the words may speak of, if the game's scenarios have rules."""

    @staticmethod
    @abstractmethod
    def blank() -> Plan:
        """The least that can be played."""

    @abstractmethod
    def layout(self, draft: Draft) -> Layout: ...

    @abstractmethod
    def offers(self, draft: Draft) -> Offers: ...

    @abstractmethod
    def setup(self, plan: Any, seed: int) -> Setup:
        """A person against the bot."""

    @abstractmethod
    def warnings(self, setup: Any) -> Iterable[Problem]: ...

    def faults(self, plan: Any) -> Iterable[BadInput]:
        """All that are in its rules, where checking a set-up stops at the first."""
        return ()

    @staticmethod
    def from_version_one(original: Data, data: Data) -> tuple[Data, Data]:
        """The two scenarios of an old draft, as files of today would have them. `data` may be unplayable."""
        return original, data

    @staticmethod
    def as_written(plan: Any) -> Any:
        """As its file should have it."""
        return plan
