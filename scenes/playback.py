"""The game as far as it has been shown. Watching runs no rule: it only folds events."""

from __future__ import annotations

from typing import Generic, TypeVar

from engine.core.events import ActionTaken, DiceRolled, Event, PhaseBegan
from engine.core.state import Side, State
from engine.core.words import Line
from engine.files.games import AnyGame, kind_of
from engine.operations import events as operations
from engine.skirmish import events as skirmish

S = TypeVar("S", bound=State)
BEGINNINGS = skirmish.AttackMade, operations.AttackMade, ActionTaken, PhaseBegan
"""The events with which a run of dice and results begins."""


class Playback(Generic[S]):
    """Holds only what `viewer` may know; with none, what an onlooker may; or if `all_seeing`, all."""

    def __init__(self, game: AnyGame, viewer: Side | None = None, *, all_seeing: bool = False) -> None:
        self.game, self.viewer, self._all_seeing = game, viewer, all_seeing
        self.kind = kind_of(game.setup.scenario)
        self.revision = 0
        """Changes whenever the state does."""
        self._rewind()

    def _rewind(self) -> None:
        self.count = 0
        self.state: S = self.kind.rules(self.game.setup).empty_table()
        self.revision += 1
        self.lines: list[Line] = []
        self.dice: tuple[DiceRolled, ...] = ()
        """The latest rolls that belong together."""
        self._dice_are_old = False

    @property
    def caught_up(self) -> bool:
        return self.count >= len(self.game.events)

    @property
    def upcoming(self) -> Event | None:
        event = self.game.events[self.count]
        return event if self._all_seeing else event.seen_by(self.viewer)

    def advance(self) -> None:
        event = self.upcoming
        self.count += 1
        self.revision += 1
        if event is None:
            return
        if line := self.kind.line_for(self.state, event):
            self.lines.append(line)
        if isinstance(event, DiceRolled):
            self.dice = (event,) if self._dice_are_old else (*self.dice, event)
            self._dice_are_old = False
        elif isinstance(event, BEGINNINGS):
            self._dice_are_old = True
        event.apply(self.state)

    def seek(self, count: int) -> None:
        if count < self.count:
            self._rewind()
        while self.count < count:
            self.advance()

    def start_over(self) -> None:
        """Catch up with a game whose past has changed."""
        self._rewind()
        self.seek(len(self.game.events))
