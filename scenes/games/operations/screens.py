"""The ways into Team Operations."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from engine.games.operations.rosters.reading import is_roster, read_roster
from scenes.games.base import GameScreens
from scenes.ui.app import App
from scenes.ui.words import later

if TYPE_CHECKING:
    from scenes.games.operations.set_up import OperationsSetUpScreen
    from scenes.games.operations.stage import OperationsStage


class OperationsScreens(GameScreens):
    label = later("Team Operations…")
    tip = later("Armies cut into teams that take turns, with up to four players a side.")
    showcase = ("team-operations",)
    routine_note = later(
        "In Team Operations: casualties, wrecks, challenges and all of close combat after the charge roll."
    )

    def stage(self) -> type[OperationsStage]:
        from scenes.games.operations.stage import OperationsStage

        return OperationsStage

    def set_up(self, app: App, scenario: str | None) -> OperationsSetUpScreen:
        from scenes.games.operations.set_up import OperationsSetUpScreen

        return OperationsSetUpScreen(app, scenario)

    def open_dropped(self, app: App, path: Path) -> bool:
        """A roster leads to the set-up."""
        if found := is_roster(path):
            read_roster(path)  # a bad one leaves the screen as it is
            app.show(self.set_up(app, None))
            app.pointer = -1, -1
            app.screen.take_file(path)
        return found
