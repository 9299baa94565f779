"""What a tour points at."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from engine.core.state import SIDES
from engine.games.guide import Spot
from engine.games.registry import AnyGame, kind_of
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.play.panels.panel import Panel
from scenes.table.marks import MODELS
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import EDGE, FAINT, GOLD, INK, TEXT, Colour, side_text
from scenes.ui.words import tr

_ROW = 36
_LIT: Colour = (255, 240, 60)


class Highlights(Node):
    layer = MODELS  # over them, and under their labels

    def __init__(self, spots: Callable[[], Sequence[Spot]]) -> None:
        super().__init__()
        self._spots = spots

    def paint(self, canvas: Canvas) -> None:
        for points, radius in self._spots():
            if radius:
                canvas.ring(points[0], radius, INK, 5, grow=1)
                canvas.ring(points[0], radius, _LIT, 3)
            else:
                canvas.trail([*points, points[0]], _LIT, 3)


def frame_panel(pen: Pen, rect: FRect) -> None:
    area = to_pixels(rect, pen.scale)
    pygame.draw.rect(pen.surface, _LIT, area, pen.px(3), pen.px(6))
    pen.changed.append(area)


class ScoreBoard(Panel[None]):
    """A finished game's score, line by line."""

    def __init__(self, table: FRect, game: AnyGame) -> None:
        kind = kind_of(game.setup.scenario)
        assert game.outcome is not None
        self._headline, self._totals = kind.verdict_of(game.state)[0], game.outcome.score
        self._lines: dict[str, dict[str, int]] = {}
        for side in SIDES:
            for entry in next(iter(kind.sheet(game, side).values())):
                self._lines.setdefault(entry.name, {})[side] = entry.points or 0
        super().__init__(FRect(0, 0, 520, 124 + _ROW * len(self._lines)).move_to(center=table.center))

    def paint(self, pen: Pen, content: None) -> None:
        pen.box(FRect(0, 0, pen.width, pen.height - 2), INK, 0, GOLD)
        pen.heading(self._headline, 24, 12, 26, most=300)
        columns, y = dict(zip(SIDES, (pen.width - 150, pen.width - 56), strict=True)), 60.0
        for name, points in self._lines.items():
            pen.text(name, 24, y, 21, most=300)
            for side, x in columns.items():
                pen.text(
                    str(points.get(side, 0)), x, y, 21, TEXT if points.get(side) else FAINT, align="centre"
                )
            y += _ROW
        pen.rule(24, y + 2, pen.width - 48, EDGE)
        pen.text(tr("Total"), 24, y + 12, 24, bold=True, most=300)
        for side, x in columns.items():
            pen.side_mark(side, x, 32, 10)
            pen.text(
                str(self._totals[side]["total"]), x, y + 9, 28, side_text(side), bold=True, align="centre"
            )
