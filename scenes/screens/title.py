"""The title screen."""

from __future__ import annotations

from pathlib import Path

from pygame import Event, FRect

from engine.bots.seats import HELPER
from engine.games.saved_games import game_to_continue
from engine.games.skirmish.files.setups import make_setup
from scenes.games.skirmish.help import SkirmishHelp
from scenes.play.dialogs.saves import LoadDialog
from scenes.screens.router import (
    loop_bot_games,
    open_dropped,
    open_save,
    show_campaigns,
    show_editor,
    show_lab,
    show_operations_set_up,
    show_set_up,
    show_tours,
    start_game,
)
from scenes.screens.settings import SettingsDialog
from scenes.screens.title_art import title_art
from scenes.ui.app import LEFT_ALONE, App, Screen
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_LEFT, _WIDTH = 96, 380


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished = game_to_continue()

    def build(self) -> None:
        app, game = self.app, self._unfinished
        self._top = app.bounds.centery - 300
        resume = (
            [Command(tr("Continue"), lambda: open_save(app, game.path), primary=True, tip=game.about)]
            if game
            else []
        )
        commands = (
            *resume,
            Command(
                tr("Quick battle"),
                self._quick_battle,
                primary=not game,
                tip=tr("You are Red, against the bot, with set-up done."),
            ),
            Command(
                tr("New game…"),
                lambda: show_set_up(app),
                tip=tr("Choose the scenario, warbands, players and options."),
            ),
            Command(
                tr("Team Operations…"),
                lambda: show_operations_set_up(app),
                tip=tr("Armies cut into teams that take turns, with up to four players a side."),
            ),
            Command(
                tr("Campaign and tournament…"),
                lambda: show_campaigns(app),
                tip=tr("Build a warband, and take it through all four battles."),
            ),
            Command(
                tr("Playtest lab…"),
                lambda: show_lab(app),
                tip=tr("Bots play a scenario many times, to show what its rules do."),
            ),
            Command(tr("Scenario editor…"), lambda: show_editor(app), tip=tr("Make a scenario of your own.")),
            Command(
                tr("Guided tours…"),
                lambda: show_tours(app),
                tip=tr("Teach a scenario to a room in five minutes."),
            ),
            Command(tr("Load…"), lambda: app.open(LoadDialog(app))),
        )
        y, (*playing, lab, editor, tours, load) = self._top + 190, commands
        for command in playing:
            app.widgets.button(FRect(_LEFT, y, _WIDTH, 42), command)
            y += 50
        for place, command in enumerate((tours, load, lab, editor)):
            row, column = divmod(place, 2)
            app.widgets.button(
                FRect(_LEFT + (_WIDTH + 8) / 2 * column, y + 44 * row, _WIDTH / 2 - 4, 36), command
            )
        y += 88
        small = (
            Command(tr("Help"), lambda: app.open(SkirmishHelp(app)), "f1"),
            Command(tr("Settings"), lambda: app.open(SettingsDialog(app))),
            Command(tr("Quit"), app.quit),
        )
        app.widgets.row("small", FRect(_LEFT, y, _WIDTH, 36), small, 8)

    def _quick_battle(self) -> None:
        start_game(self.app, make_setup(blue=HELPER), set_up_for_me=True)

    def handle(self, event: Event) -> None:
        if event.type == LEFT_ALONE:
            loop_bot_games(self.app)

    def take_file(self, path: Path) -> None:
        open_dropped(self.app, path)

    def draw(self, pen: Pen) -> None:
        pen.surface.blit(title_art(pen.surface.size), (0, 0))
        width = pen.text("Inchwise", _LEFT - 4, self._top, 76, TEXT, bold=True)
        y = self._top + 104
        pen.rule(_LEFT, y, width - 6, GOLD)
        for tick in range(33):
            length = 12 if tick % 8 == 0 else 8 if tick % 4 == 0 else 4
            pen.box(FRect(_LEFT + (width - 7.5) * tick / 32, y, 1.5, length), GOLD)
        pen.text(tr("A tabletop that knows the rules"), _LEFT, y + 22, 19, TEXT)
        pen.text(tr("An unofficial fan tool"), _LEFT, pen.height - 34, 12, MUTED)
