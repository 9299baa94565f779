"""What happens to the things on a skirmish's table: tokens, face-down markers and task cards."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.events import Event
from engine.core.state import Side, opponent
from engine.core.units import Coordinate
from engine.games.skirmish.cards import Task
from engine.games.skirmish.scenario.treasure import Marker, Token
from engine.games.skirmish.state import Battle

# Tokens


class TokenPlaced(Event, frozen=True):
    token: str
    x: Coordinate
    y: Coordinate
    side: Side

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.token, (self.x, self.y)))


class TokenGained(Event, frozen=True):
    token: str
    model: str
    how: Literal["dealt", "picked_up", "found", "led"]

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.token, bearer=self.model))
        if self.how == "found":
            state.record(finder=state.models[self.model].side)


class TokenDropped(Event, frozen=True):
    token: str
    model: str
    x: Coordinate
    y: Coordinate

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.token, (self.x, self.y)))


class TokenDeposited(Event, frozen=True):
    token: str
    model: str

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.token, bearer=self.model, deposited=True))
        if self.token in state.models:
            state.change(self.token, away="left")


class ModelLetGo(Event, frozen=True):
    """A model that was being led is no longer a token. It is placed by the event that follows."""

    model: str

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.model))
        state.tokens = {name: token for name, token in state.tokens.items() if name != self.model}


class TokenLost(Event, frozen=True):
    token: str

    def apply(self, state: Battle) -> None:
        state.move_token(Token(self.token))


# Face-down markers


class MarkersDealt(Event, frozen=True):
    """One marker for each spot that can be searched, face down to everybody."""

    markers: tuple[Marker, ...]

    def apply(self, state: Battle) -> None:
        state.markers, state.is_dealt = self.markers, True

    def seen_by(self, side: Side | None) -> Event:
        return MarkersDealt(tuple("?" for _ in self.markers))


class MarkerTurned(Event, frozen=True):
    """`model` is None when the game's end shows it. `tower` is the spot's number."""

    tower: int
    marker: Marker
    model: str | None = None

    def apply(self, state: Battle) -> None:
        markers = list(state.markers)
        markers[self.tower] = self.marker
        state.markers, state.turned = tuple(markers), state.turned | {self.tower}

    @property
    def tells(self) -> bool:
        return True


# Task cards. A `slot` is a card's place among the state's tasks.


def _known(state: Battle, card: str) -> str:
    if card != SECRET and card not in state.charts.tasks:
        raise KeyError(card)
    return card


class TasksDrawn(Event, frozen=True):
    side: Side
    cards: tuple[str, ...]
    pool: bool = False
    secret: bool = False

    def apply(self, state: Battle) -> None:
        holder = None if self.pool else self.side
        state.tasks += tuple(Task(_known(state, card), holder, self.secret) for card in self.cards)

    def seen_by(self, side: Side | None) -> Event:
        return replace(self, cards=(SECRET,) * len(self.cards)) if self.secret and side != self.side else self


class HandKept(Event, frozen=True):
    """A side's cards after it has given some up. The hand is named whole, so no gap in it tells which."""

    side: Side
    cards: tuple[str, ...]
    secret: bool = False

    def apply(self, state: Battle) -> None:
        others = tuple(task for task in state.tasks if task.holder != self.side)
        state.tasks = others + tuple(Task(_known(state, card), self.side, self.secret) for card in self.cards)

    def seen_by(self, side: Side | None) -> Event:
        return replace(self, cards=(SECRET,) * len(self.cards)) if self.secret and side != self.side else self


class TaskPassed(Event, frozen=True):
    """`side` gives a card to its opponent, so both know it."""

    side: Side
    card: str
    secret: bool = False

    def apply(self, state: Battle) -> None:
        state.tasks += (Task(_known(state, self.card), opponent(self.side), self.secret, passed=True),)

    def seen_by(self, side: Side | None) -> Event:
        return replace(self, card=SECRET) if self.secret and side is None else self

    @property
    def tells(self) -> bool:
        return self.secret


class TaskRevealed(Event, frozen=True):
    slot: int
    card: str

    def apply(self, state: Battle) -> None:
        tasks = list(state.tasks)
        tasks[self.slot] = replace(tasks[self.slot], card=_known(state, self.card), secret=False)
        state.tasks = tuple(tasks)

    @property
    def tells(self) -> bool:
        return True


class TaskCompleted(Event, frozen=True):
    side: Side
    slot: int
    card: str

    def apply(self, state: Battle) -> None:
        tasks = list(state.tasks)
        task = tasks[self.slot]
        tasks[self.slot] = replace(task, card=_known(state, self.card), done_by=(*task.done_by, self.side))
        state.tasks = tuple(tasks)


class DuelsChanged(Event, frozen=True):
    duels: tuple[tuple[str, str], ...]

    def apply(self, state: Battle) -> None:
        state.record(duels=tuple((state.models[a].id, state.models[b].id) for a, b in self.duels))
