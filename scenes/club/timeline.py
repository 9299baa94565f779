"""A whole game as a line: its rounds, its casualties and its tasks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pygame import FRect

from engine.core.events import PhaseBegan
from engine.core.state import Side
from engine.games.operations import events as operations
from engine.games.registry import AnyGame, kind_of
from engine.games.skirmish import events as skirmish
from engine.games.skirmish.special_rules.events import TaskCompleted
from scenes.names import name_of
from scenes.panels.panel import Panel
from scenes.pen import Pen
from scenes.style import EDGE, GOLD, MUTED, TEXT, WHITE
from scenes.table.tokens import badge_image

HEIGHT = 58
_MARGIN, _TRACK, _NEAR = 18, 35, 6
_FEATS = TaskCompleted, operations.PointsScored


class Mark(NamedTuple):
    """`moment` is the number of events up to and with it."""

    moment: int
    kind: Literal["round", "casualty", "task"]
    text: str
    side: Side | None = None


def marks_of(game: AnyGame) -> Iterator[Mark]:
    """Only what both sides saw. In Team Operations, points that were scored stand for tasks."""
    state, line_for = game.rules.empty_table(), kind_of(game.setup.scenario).line_for
    for count, event in enumerate(game.events, 1):
        if isinstance(event, PhaseBegan) and event.round > state.round:
            yield Mark(count, "round", str(event.round))
        elif isinstance(event, skirmish.ModelRemoved | operations.ModelRemoved):
            model = state.models[event.model]
            yield Mark(count, "casualty", name_of(model), model.side)
        elif isinstance(event, _FEATS) and (line := line_for(state, event)):
            yield Mark(count, "task", line.text, event.side)
        event.apply(state)


class Timeline(Panel[int]):
    """Red's losses stand above the line and Blue's below it."""

    def __init__(self, rect: FRect, marks: list[Mark], length: int) -> None:
        super().__init__(rect)
        self.marks, self._length = marks, max(length, 1)
        self._backdrop: Pen | None = None

    def x_of(self, count: int) -> float:
        return _MARGIN + (self.rect.width - 2 * _MARGIN) * count / self._length

    def count_at(self, x: float) -> int:
        share = (x - self.rect.left - _MARGIN) / (self.rect.width - 2 * _MARGIN)
        return round(self._length * max(0.0, min(share, 1.0)))

    def mark_at(self, point: tuple[float, float]) -> Mark | None:
        x, y = point[0] - self.rect.left, point[1] - self.rect.top
        near = [m for m in self.marks if abs(self.x_of(m.moment) - x) < _NEAR and abs(_y_of(m) - y) < _NEAR]
        return min(near, key=lambda mark: abs(self.x_of(mark.moment) - x), default=None)

    def paint(self, pen: Pen, content: int) -> None:
        if self._backdrop is None:  # hundreds of marks, and the handle moves at every event
            self._backdrop = Pen(pen.surface.copy(), pen.scale)
            self._paint_marks(self._backdrop)
        pen.surface.blit(self._backdrop.surface, (0, 0))
        pen.box(FRect(_MARGIN, _TRACK - 2, self.x_of(content) - _MARGIN, 4), GOLD, 2)
        pen.dot(self.x_of(content), _TRACK, 7, WHITE)
        pen.dot(self.x_of(content), _TRACK, 4, GOLD)

    def _paint_marks(self, pen: Pen) -> None:
        pen.box(FRect(_MARGIN, _TRACK - 2, pen.width - 2 * _MARGIN, 4), EDGE, 2)
        free = 0.0
        for mark in self.marks:
            x = self.x_of(mark.moment)
            if mark.kind == "round":
                pen.box(FRect(x, 16, 1, HEIGHT - 22), MUTED)
                if x > free:
                    free = x + 6 + pen.text(mark.text, x + 8, 2, 12, TEXT, bold=True)
        for mark in self.marks:
            if mark.kind == "task":
                pen.picture(badge_image(("flag", GOLD), pen.px(13)), self.x_of(mark.moment), _y_of(mark))
            elif mark.side:
                pen.side_mark(mark.side, self.x_of(mark.moment), _y_of(mark), 3)


def _y_of(mark: Mark) -> float:
    return 11 if mark.kind != "casualty" else _TRACK - 11 if mark.side == "red" else _TRACK + 11
