"""Going from screen to screen. Each is imported when first shown, as they all lead to one another."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.games.operations.rosters.reading import is_roster, read_roster
from engine.games.registry import AnyGame, AnySetup, game_of
from engine.games.saves import load
from engine.games.skirmish.campaign.storage import Binder, is_tournament
from scenes.ui.app import App

if TYPE_CHECKING:
    from scenes.play.set_up_page import SetUpPage


def show_title(app: App) -> None:
    from scenes.screens.title import TitleScreen

    app.show(TitleScreen(app))


def show_set_up(app: App) -> None:
    from scenes.games.skirmish.set_up import SetUpScreen

    app.show(SetUpScreen(app))


def show_operations_set_up(app: App, scenario: str | None = None) -> None:
    from scenes.games.operations.set_up import OperationsSetUpScreen

    app.show(OperationsSetUpScreen(app, scenario))


def show_lab(app: App, page: SetUpPage | None = None) -> None:
    """For the game that a set-up page has, or the usual one."""
    from scenes.games.skirmish.set_up import SetUpScreen
    from scenes.screens.lab.screen import LabScreen

    app.show(LabScreen(app, page or SetUpScreen(app)))


def show_editor(app: App) -> None:
    from scenes.screens.editor.start import StartScreen

    app.show(StartScreen(app))


def show_tours(app: App) -> None:
    from scenes.screens.club.tour_list import ToursDialog

    app.open(ToursDialog(app))


def loop_bot_games(app: App) -> None:
    from scenes.screens.club.bot_loop import BotLoop

    app.show(BotLoop(app))


def show_campaigns(app: App) -> None:
    from scenes.games.skirmish.campaign.hub import HubScreen

    app.show(HubScreen(app))


def show_tournament(app: App, binder: Binder) -> None:
    """Or the campaign, if it is one."""
    from scenes.games.skirmish.campaign.journey import JourneyScreen
    from scenes.games.skirmish.campaign.rounds import RoundsScreen

    app.show((JourneyScreen if binder.tournament.record.campaign else RoundsScreen)(app, binder))


def start_game(app: App, setup: AnySetup, *, set_up_for_me: bool, page: SetUpPage | None = None) -> None:
    """`page` is where it was chosen, for the way from its menu to the lab."""
    from scenes.play.battle import BattleScreen

    battle = BattleScreen(app, game_of(setup))
    battle.to_the_lab = partial(show_lab, app, page) if page else None
    app.show(battle)
    if set_up_for_me:
        battle.skip_set_up(undoable=False)


def show_game(app: App, game: AnyGame, keep_in: Path | None = None, resumed: Path | None = None) -> None:
    """Play on, or replay a game that is over."""
    from scenes.play.battle import BattleScreen
    from scenes.screens.replay import ReplayScreen

    app.show(ReplayScreen(app, game) if game.outcome else BattleScreen(app, game, keep_in, resumed))


def open_save(app: App, path: Path) -> None:
    if is_tournament(path):
        show_tournament(app, Binder.opened(path))
    else:
        show_game(app, load(path), resumed=path)


def open_dropped(app: App, path: Path) -> None:
    """A roster leads to the set-up of Team Operations, and anything else is taken for a save."""
    if is_roster(path):
        read_roster(path)  # a bad one leaves the screen as it is
        show_operations_set_up(app)
        app.pointer = -1, -1
        app.screen.take_file(path)
    else:
        open_save(app, path)


def watch_from(app: App, game: AnyGame, event: int) -> None:
    """Replay a finished game from the action that led to an event."""
    from scenes.screens.replay import ReplayScreen

    app.show(ReplayScreen(app, game, event))
