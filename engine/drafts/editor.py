"""What a game gives the scenario editor."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.core.setup import Setup
from engine.drafts.draft import Draft
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout


class Problem(NamedTuple):
    """`page` is where to mend it. Only one that `stops` play keeps the draft from being saved."""

    text: str
    page: str = ""
    stops: bool = True


class Editor(ABC):
    """It tries drafts with the usual forces, and reads their files only once. An `Any` is the game's own."""

    fields: Mapping[str, tuple[str, str]]
    choices: Mapping[str, Mapping[object, str]]

    @abstractmethod
    def layout(self, draft: Draft) -> Layout: ...

    @abstractmethod
    def offers(self, draft: Draft) -> Offers: ...

    @abstractmethod
    def setup(self, plan: Any, seed: int) -> Setup:
        """A person against the bot."""

    @abstractmethod
    def warnings(self, setup: Any) -> Iterable[Problem]: ...

    @staticmethod
    def as_written(plan: Any) -> Any:
        """As its file should have it."""
        return plan
