"""A battle at one of a tournament's tables, with its clock."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from math import ceil
from time import monotonic

import pygame

from engine.core.errors import BadInput
from engine.core.referee import CallTime
from engine.games.skirmish.campaign.results import result_of
from engine.games.skirmish.campaign.state import Table
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.state import Battle
from scenes.games.skirmish.stage import SkirmishStage
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.result import ResultDialog
from scenes.play.panels.top_bar import Standing
from scenes.play.stage import Stage
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_TICK = 10
"""Seconds between looks at the clock, while the window sleeps."""


def names_at(tournament: Tournament, table: Table) -> dict[str, str]:
    return {side: tournament.name_of(place) for side, place in table.sides.items()}


class TableBattle(BattleScreen):
    """The result is entered when the player goes on from the score sheet, so until then it can be undone."""

    def __init__(
        self, app: App, binder: Binder, number: int, game: SkirmishGame, back: Callable[[], object]
    ) -> None:
        tournament = binder.tournament
        file = binder.battle_file(tournament.round, number)
        self._names = names_at(tournament, tournament.tables[number])
        super().__init__(
            app, SkirmishStage, game, keep_in=file, resumed=file if game.state.decisions else None
        )
        self.match.autosave = None
        self._binder, self._number, self._battle, self._return = binder, number, game, back
        self._round, self._place = tournament.round, deepcopy(tournament.tables[number])
        self._timed = tournament.record.clock and bool(game.setup.humans)
        self._looked = monotonic()
        self._wake_me()

    @property
    def seconds_left(self) -> float:
        return max(0.0, 60 * self._binder.tournament.record.rules.clock.minutes - self._place.seconds)

    def _wake_me(self) -> None:
        if self._timed:
            pygame.time.set_timer(pygame.USEREVENT, 1000 * _TICK + 100, 1)

    def _look_at_the_clock(self) -> None:
        if self._timed and self.game.decision:
            self._place.seconds += monotonic() - self._looked
            # The battle's own save says so if the disk fails.
            with suppress(BadInput), self._binder.changing() as tournament:
                tournament.table(self._round, self._number).seconds = self._place.seconds
            self._wake_me()
        self._looked = monotonic()

    def update(self, seconds: float) -> None:
        if monotonic() - self._looked >= _TICK:
            self._look_at_the_clock()
        if self._timed and not self.seconds_left and self.tool and not self.game.check(CallTime()):
            self.act(CallTime())
            self.app.tell(Hint(tr("Time is called"), (tr("Nobody gets the objective's points."),)))
        super().update(seconds)

    def standing(self) -> Standing:
        standing = super().standing()
        return (
            standing._replace(
                stage=f"{standing.stage} · " + tr("{minutes} min", minutes=ceil(self.seconds_left / 60))
            )
            if self._timed
            else standing
        )

    def how_to_win(self) -> Hint:
        hint = super().how_to_win()
        return hint._replace(
            lines=(*hint.lines, tr("{red} plays Red, and {blue} plays Blue.", **self._names))
        )

    def close_down(self) -> None:
        self._look_at_the_clock()

    def menu_commands(self) -> list[Command]:
        return [
            *super().menu_commands(),
            Command(later("Leave for now"), self._leave, tip=later("The battle and its clock wait.")),
        ]

    def _leave(self) -> None:
        self._look_at_the_clock()
        self._return()

    def result_dialog(self) -> ResultDialog:
        return _Sheet(self.app, self._battle, self.stage, self._go_on, self._names)

    def _go_on(self) -> None:
        self._binder.enter(self._round, self._number, result_of(self._battle.state), self._place)
        self._return()


class _Sheet(ResultDialog):
    def __init__(
        self,
        app: App,
        game: SkirmishGame,
        stage: Stage[Battle],
        go_on: Callable[[], object],
        names: Mapping[str, str],
    ) -> None:
        super().__init__(app, game, stage, names=names)
        self._go_on = go_on

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        note = tr(
            "The steps after the battle settle the experience: who recovers may get more, and some models "
            "gain less or none."
        )
        pen.paragraph(note, self.inner.left + 220, self.inner.bottom - 34, 440, 12, MUTED)

    def commands(self) -> tuple[Command, ...]:
        return Command(tr("See the table"), self.app.close), Command(tr("Go on"), self._go_on, primary=True)
