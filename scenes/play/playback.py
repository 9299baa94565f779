"""The game as far as it has been shown. Watching runs no rule: it only folds events."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.events import ActionTaken, DiceRolled, Event, PhaseBegan
from engine.core.lines import Line, add_line
from engine.core.state import Side, State
from engine.games.registry import AnyGame, kind_of
from scenes.play.story import Story, Summary
from scenes.table.deeds import Deed

S = TypeVar("S", bound=State)
_STRIDE = 128
"""Events between the snapshots that seeking starts from."""


def _snapshot(state: S) -> S:
    """Events replace a state's parts, except for plain dicts, which they may change in place."""
    own = copy(state)
    for name in state.__struct_fields__:
        if type(part := getattr(state, name)) is dict:
            setattr(own, name, dict(part))
    return own


class Telling(NamedTuple):
    """How a game's events are told. An `attack` is the event with which an attack's dice begin."""

    attack: type[Event]
    deed_of: Callable[[Any, Event], Deed | None]
    summary: Summary


class Playback(Generic[S]):
    """Holds what `viewer` may know, or an onlooker if there is none. `all_seeing` shows every secret."""

    def __init__(
        self, game: AnyGame, telling: Telling, viewer: Side | None = None, *, all_seeing: bool = False
    ) -> None:
        self.game, self.viewer, self._all_seeing = game, viewer, all_seeing
        self.kind = kind_of(game.setup.scenario)
        self.telling, self.beginnings = telling, (telling.attack, ActionTaken, PhaseBegan)
        """The events with which a run of dice and results begins."""
        self.revision = 0
        """Changes whenever the state does."""
        self._only: Sequence[Event] | None = None
        self._rewind()

    def _rewind(self) -> None:
        self.count = 0
        self.state: S = self.kind.rules(self.game.setup).empty_table()
        self.revision += 1
        self.lines: list[Line] = []
        self.story = Story(self.telling.summary)
        self.dice: tuple[DiceRolled, ...] = ()
        """The latest rolls that belong together."""
        self._dice_are_old = False
        self._snapshots: list[tuple[S, tuple[Line, ...], Story, tuple[DiceRolled, ...], bool]] = []

    @property
    def events(self) -> Sequence[Event]:
        return self.game.events if self._only is None else self._only

    def show_only(self, events: Sequence[Event] | None) -> None:
        """Show these events in place of the game's. They must begin with those already shown."""
        self._only = events

    def follow(self, game: AnyGame, count: int) -> None:
        """Start on the first `count` events of another game with the same set-up."""
        self.game, self._only = game, game.events[:count]
        self._rewind()

    def watch_as(self, viewer: Side | None) -> None:
        """With no viewer, every secret shows. It reads the whole game, so that later seeks are short."""
        count, self.viewer, self._all_seeing = self.count, viewer, viewer is None
        self.start_over()
        self.seek(count)

    def reword(self) -> None:
        """Write the log again, in the language that is spoken now."""
        count = self.count
        self.start_over()
        self.seek(count)

    @property
    def caught_up(self) -> bool:
        return self.count >= len(self.events)

    @property
    def upcoming(self) -> Event | None:
        event = self.events[self.count]
        return event if self._all_seeing else event.seen_by(self.viewer)

    def advance(self) -> None:
        if self.count == _STRIDE * len(self._snapshots):
            self._snapshots.append(
                (_snapshot(self.state), tuple(self.lines), self.story.copy(), self.dice, self._dice_are_old)
            )
        event = self.upcoming
        self.count += 1
        self.revision += 1
        if event is None:
            return
        if line := self.kind.line_for(self.state, event):
            add_line(self.lines, line)
        if isinstance(event, PhaseBegan):
            self.story.close()
        self.story.add(self.count - 1, line, self.telling.deed_of(self.state, event))
        if isinstance(event, DiceRolled):
            self.dice = (event,) if self._dice_are_old else (*self.dice, event)
            self._dice_are_old = False
        elif isinstance(event, self.beginnings):
            self._dice_are_old = True
        event.apply(self.state)

    def seek(self, count: int) -> None:
        nearest = min(count // _STRIDE, len(self._snapshots) - 1)
        if count < self.count or _STRIDE * nearest > self.count:
            state, lines, story, self.dice, self._dice_are_old = self._snapshots[nearest]
            self.count, self.state, self.lines = _STRIDE * nearest, _snapshot(state), list(lines)
            self.story = story.copy()
            self.revision += 1
        while self.count < count:
            self.advance()

    def start_over(self) -> None:
        """Catch up with a game whose past has changed."""
        self._rewind()
        self.seek(len(self.events))
