"""The game as far as it has been shown. Watching runs no rule: it only folds events."""

from __future__ import annotations

from engine.core.events import ActionTaken, DiceRolled, Event, PhaseBegan
from engine.core.state import Side
from engine.core.words import Line
from engine.skirmish.events import AttackMade
from engine.skirmish.state import Battle
from engine.skirmish.turn import SkirmishGame
from engine.skirmish.wording.log import line_for


class Playback:
    """Holds only what `viewer` may know; with none, what an onlooker may; or if `all_seeing`, all."""

    def __init__(self, game: SkirmishGame, viewer: Side | None = None, *, all_seeing: bool = False) -> None:
        self.game, self.viewer, self._all_seeing = game, viewer, all_seeing
        self._rewind()

    def _rewind(self) -> None:
        self.count = 0
        self.state = Battle.before_play(self.game.setup)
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
        if event is None:
            return
        if line := line_for(self.state, event):
            self.lines.append(line)
        if isinstance(event, DiceRolled):
            self.dice = (event,) if self._dice_are_old else (*self.dice, event)
            self._dice_are_old = False
        elif isinstance(event, AttackMade | ActionTaken | PhaseBegan):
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
