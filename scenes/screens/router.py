"""Opens the screens by name. Each is imported when first wanted, so that the title comes up sooner."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.games.registry import USUAL, AnyGame, AnySetup, game_of
from engine.games.saves import load
from scenes.games.registry import GAMES, stage_for
from scenes.screens.settings import SettingsDialog
from scenes.screens.title import TitleScreen
from scenes.ui.app import App, Screen
from scenes.ui.routes import Choices, Routes
from scenes.ui.widgets import Command


class Router(Routes):
    def __init__(self, app: App) -> None:
        self.app = app

    def title(self) -> None:
        self.app.show(TitleScreen(self.app))

    def settings(self) -> None:
        self.app.open(SettingsDialog(self.app))

    def chart_commands(self, setup: AnySetup | None = None) -> list[Command]:
        return [command for game in GAMES.values() for command in game.chart_commands(self.app, setup)]

    def set_up(self, game: str, scenario: str | None = None) -> None:
        self.app.show(GAMES[game].set_up(self.app, scenario))

    def start(
        self,
        setup: AnySetup,
        *,
        set_up_for_me: bool,
        page: Choices | None = None,
        back: Command | None = None,
    ) -> None:
        """Its menu leads `back`, and to the lab with the `page` where it was chosen."""
        from scenes.play.battle import BattleScreen

        battle = BattleScreen(self.app, stage_for(setup), game_of(setup))
        battle.to_the_lab = partial(self.lab, page) if page else None
        battle.way_back = back
        self.app.show(battle)
        if set_up_for_me:
            battle.skip_set_up(undoable=False)

    def game(self, game: AnyGame, keep_in: Path | None = None, resumed: Path | None = None) -> None:
        """Play on, or replay a game that is over."""
        from scenes.play.battle import BattleScreen

        if game.outcome:
            self.replay(game)
        else:
            battle = BattleScreen(self.app, stage_for(game.setup), game, keep_in, resumed)
            battle.to_the_lab = partial(self._lab_for, battle, game.setup)
            self.app.show(battle)

    def _lab_for(self, battle: Screen, setup: AnySetup) -> None:
        from scenes.screens.lab.under_way import UnderWay

        self.lab(UnderWay(battle, setup))

    def replay(
        self,
        game: AnyGame,
        moment: int | None = None,
        back: Command | None = None,
        about: str = "",
        names: Mapping[str, str] | None = None,
    ) -> None:
        from scenes.screens.replay import ReplayScreen

        self.app.show(ReplayScreen(self.app, game, moment, back, about, names))

    def lab(self, page: Choices | None = None) -> None:
        """For the game that a page has, or the usual one."""
        from scenes.screens.lab.screen import LabScreen

        lab, shown = (
            LabScreen(self.app, page or GAMES[USUAL.name].set_up(self.app, None)),
            self.app.last_shown,
        )
        shown[LabScreen] = lab.after(shown[LabScreen]) if LabScreen in shown else lab
        self.app.show(shown[LabScreen])

    def editor(self) -> None:
        from scenes.screens.editor.start import StartScreen

        self.app.show(StartScreen(self.app))

    def tours(self) -> None:
        from scenes.screens.club.tour_list import ToursDialog

        self.app.open(ToursDialog(self.app))

    def bot_loop(self) -> None:
        from scenes.screens.club.bot_loop import BotLoop

        self.app.show(BotLoop(self.app))

    def rescue(self, fault: Exception) -> None:
        from scenes.screens.rescue import rescue

        rescue(self.app, fault)

    def open_save(self, path: Path) -> None:
        if not any(game.open_save(self.app, path) for game in GAMES.values()):
            self.game(load(path), resumed=path)

    def open_dropped(self, path: Path) -> None:
        if not self.offer_to_games(path):
            self.open_save(path)

    def offer_to_games(self, path: Path) -> bool:
        """Whether a game has taken a dropped file for its own."""
        return any(game.open_dropped(self.app, path) for game in GAMES.values())
