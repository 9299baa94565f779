"""All that a game gives to the shared screens. Each fills it in once, in its own `screens.py`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scenes.ui.app import App
from scenes.ui.widgets import Command

if TYPE_CHECKING:
    from engine.games.registry import AnySetup
    from scenes.play.set_up_page import SetUpPage
    from scenes.play.stage import Stage


class GameScreens(ABC):
    """The title screen reads these, so each imports its screens only when they are wanted."""

    label: str
    tip: str
    """Of the title screen's button that leads to its set-up."""
    showcase: tuple[str, ...]
    """The scenarios that bots play on a projector that is left alone."""
    routine_note = ""
    """What the settings say of the decisions that may be left to the bot."""

    @abstractmethod
    def stage(self) -> type[Stage[Any]]: ...

    @abstractmethod
    def set_up(self, app: App, scenario: str | None) -> SetUpPage: ...

    def more_commands(self, app: App) -> list[Command]:
        """For the title screen."""
        return []

    def chart_commands(self, app: App, setup: AnySetup | None) -> list[Command]:
        """The button for correcting its charts; given a set-up, only if that plays by them."""
        return []

    def open_save(self, app: App, path: Path) -> bool:
        """Whether it is something of this game's that is kept beside the saves, and is now open."""
        return False

    def open_dropped(self, app: App, path: Path) -> bool:
        """Whether it is a file that only this game reads, and is now open."""
        return False
