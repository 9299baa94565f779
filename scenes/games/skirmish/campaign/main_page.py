"""What the campaign's and the tournament's main screens share: playing and simulating tables."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future

from engine.core.errors import BadInput
from engine.core.state import Side
from engine.games.skirmish.campaign.rulebook import rulebook
from engine.games.skirmish.campaign.state import Record
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.game import SkirmishGame
from scenes.games.skirmish.campaign.after_battle import AfterScreen
from scenes.games.skirmish.campaign.battle import TableBattle
from scenes.play.dialogs.rules import RulesDialog
from scenes.play.match import aside
from scenes.ui.app import App
from scenes.ui.page import Page


class MainPage(Page):
    def __init__(self, app: App, binder: Binder) -> None:
        super().__init__(app)
        self.binder, self.tournament = binder, binder.tournament
        self.queue: list[int] = []
        """The tables that bots have still to play."""
        self._queued_in, self.stalled = self.tournament.round, False
        self._playing: Future[SkirmishGame] | None = None

    @property
    def record(self) -> Record:
        return self.tournament.record

    def come_back(self) -> None:
        self.app.show(self)

    def play(self, number: int, *, set_up_for_me: bool = False) -> None:
        round_ = self.tournament.round
        begun = self.binder.battle(round_, number)
        game = begun or SkirmishGame(self.tournament.setup(round_, number))
        battle = TableBattle(self.app, self.binder, number, game, self.come_back)
        self.app.show(battle)
        if set_up_for_me and not begun:
            battle.skip_set_up(undoable=False)

    def after(self, number: int, side: Side) -> None:
        self.app.show(AfterScreen(self.app, self.binder, number, side, self.come_back))

    def simulate(self, tables: Iterable[int]) -> None:
        self._forget_an_old_queue()
        self.queue += [number for number in tables if number not in self.queue]

    def _forget_an_old_queue(self) -> None:
        """If another window has paired a new round, the queued numbers would mean the wrong tables."""
        if self._queued_in != self.tournament.round:
            self._queued_in, self.queue, self._playing = self.tournament.round, [], None

    def next_round(self) -> None:
        try:
            self.binder.pair_after(self.tournament.round)
        finally:
            self.app.rebuild()

    def open_rules(self) -> None:
        setup = self.tournament.setup(self.tournament.round, 0)
        self.app.open(RulesDialog(self.app, setup, rulebook(self.record.rules, self.record.charts)))

    @property
    def busy(self) -> bool:
        return bool(self.queue)

    def update(self, seconds: float) -> None:
        follow(self.app, self.binder)
        self._forget_an_old_queue()
        if self._playing and self._playing.done():
            played, number, self._playing = self._playing, self.queue.pop(0), None
            try:
                self.binder.enter_simulated(self._queued_in, number, played.result())
            except BadInput as fault:
                self.queue, self.stalled = [], True
                self.app.complain(fault)
            self.app.rebuild()
        elif self.queue and not self._playing:
            first = self.queue[0]
            self._playing = aside(lambda: self.tournament.simulate(first))


def follow(app: App, binder: Binder) -> None:
    """Show what a command or another window has changed."""
    try:
        if binder.catch_up():
            app.rebuild()
    except BadInput as fault:
        app.complain(fault)
