"""The ways into a skirmish and its campaign."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from engine.games.skirmish.campaign.storage import Binder, is_tournament
from engine.games.skirmish.setup import Setup
from scenes.games.base import GameScreens
from scenes.ui.app import App
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

if TYPE_CHECKING:
    from engine.games.registry import AnySetup
    from scenes.games.skirmish.set_up import SetUpScreen
    from scenes.games.skirmish.stage import SkirmishStage


class SkirmishScreens(GameScreens):
    label, tip = later("New game…"), later("Choose the scenario, warbands, players and options.")
    showcase = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate")

    def stage(self) -> type[SkirmishStage]:
        from scenes.games.skirmish.stage import SkirmishStage

        return SkirmishStage

    def set_up(self, app: App, scenario: str | None) -> SetUpScreen:
        """It opens on the last choices that were made."""
        from scenes.games.skirmish.set_up import SetUpScreen

        return SetUpScreen(app)

    def more_commands(self, app: App) -> list[Command]:
        def show() -> None:
            from scenes.games.skirmish.campaign.hub import show_campaigns

            show_campaigns(app)

        tip = tr("Build a warband, and take it through a chain of battles.")
        return [Command(tr("Campaign and tournament…"), show, tip=tip)]

    def chart_commands(self, app: App, setup: AnySetup | None) -> list[Command]:
        def show() -> None:
            from scenes.games.skirmish.own_book import OwnBookDialog

            app.open(OwnBookDialog(app))

        if setup and not (isinstance(setup, Setup) and setup.charts.core == "warheim"):
            return []
        tip = tr("Correct the charts and numbers that we had to guess.")
        return [Command(tr("For the owner of the book…"), show, tip=tip)]

    def open_save(self, app: App, path: Path) -> bool:
        if found := is_tournament(path):
            from scenes.games.skirmish.campaign.hub import show_tournament

            show_tournament(app, Binder.opened(path))
        return found
