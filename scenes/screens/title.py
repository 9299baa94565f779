"""The title screen."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from pygame import Event, FRect

from engine.bots.seats import HELPER
from engine.core.players import HUMAN
from engine.games.registry import USUAL
from engine.games.saved_games import game_to_continue
from engine.games.setups import make_any_setup
from scenes.games.registry import GAMES, UsualHelp
from scenes.play.dialogs.saves import LoadDialog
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
            [Command(tr("Continue"), lambda: app.go.open_save(game.path), primary=True, tip=game.about)]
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
            *(
                Command(tr(own.label), partial(app.go.set_up, name), tip=tr(own.tip))
                for name, own in GAMES.items()
            ),
            *(command for own in GAMES.values() for command in own.more_commands(app)),
            Command(
                tr("Playtest lab…"),
                app.go.lab,
                tip=tr("Bots play a scenario many times, to show what its rules do."),
            ),
            Command(tr("Scenario editor…"), app.go.editor, tip=tr("Make a scenario of your own.")),
            Command(
                tr("Guided tours…"),
                app.go.tours,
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
        for command in app.go.chart_commands():
            app.widgets.button(FRect(_LEFT, y, _WIDTH, 36), command)
            y += 44
        small = (
            Command(tr("Help"), lambda: app.open(UsualHelp(app)), "f1"),
            Command(tr("Settings"), app.go.settings),
            Command(tr("Quit"), app.quit),
        )
        app.widgets.row("small", FRect(_LEFT, y, _WIDTH, 36), small, 8)

    def _quick_battle(self) -> None:
        setup = make_any_setup(
            USUAL.usual_scenario, {"red": [HUMAN], "blue": [HELPER]}, {"red": [], "blue": []}
        )
        self.app.go.start(setup, set_up_for_me=True)

    def handle(self, event: Event) -> None:
        if event.type == LEFT_ALONE:
            self.app.go.bot_loop()

    def take_file(self, path: Path) -> None:
        self.app.go.open_dropped(path)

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
