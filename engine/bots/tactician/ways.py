"""How far it is round the terrain. Bases are left out, so the answers can be kept."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import cos, dist, inf, sin, tau
from typing import NamedTuple

from engine.core.terrain import Board, Feature, parts
from engine.geometry.course import Course
from engine.geometry.shapes import Point, Shape, grown, posed
from engine.geometry.sweep import Path
from engine.skirmish.state import Battle, Model

_CLEARANCE = 0.002
"""Bends stand this far off the terrain: less than a 25 mm base has to spare in the gate."""
_ROUGH = 1.5
"""What an inch of difficult ground costs extra, in inches. It also forbids running."""
_HURDLE = 3.0
_MOST_BENDS = 120
"""On a crowded table the paths stop bending round ground that can be crossed."""


class Way(NamedTuple):
    """`path` holds the bends ahead and the end. With no way, `length` is infinite."""

    length: float
    path: Path


class Chart:
    """The bends round one table's terrain for one base at one facing, and the legs between them."""

    def __init__(self, board: Board, base: Shape) -> None:
        solids = (*board.impassable, *board.platforms)
        self.course = Course(
            base,
            board.size,
            parts(solids),
            slow=[feature.area for feature in board.difficult],
            slow_extra=_ROUGH,
            hurdles=[feature.area for feature in board.obstacles],
            hurdle_cost=_HURDLE,
        )
        pad = base.radius + _CLEARANCE
        bends = [bend for feature in solids for bend in _mitres(grown(feature.area.hull, base), pad)]
        for feature in (*board.difficult, *board.obstacles):
            if len(bends) < _MOST_BENDS:
                bends += _box_round(feature, base.reach + _CLEARANCE)
        self.bends = [bend for bend in bends if self.course.is_free(bend)]
        self.legs: list[list[tuple[int, float]]] = [[] for _ in self.bends]
        for (i, a), (j, b) in combinations(enumerate(self.bends), 2):
            if (cost := self.course.cost(a, b)) < inf:
                self.legs[i].append((j, cost))
                self.legs[j].append((i, cost))

    def beside(self, point: Point) -> list[Point]:
        """The point or, if the base cannot stand there, free points close round it."""
        for away in (0.0, 1.0, 2.0, 3.0, 4.0):
            turns = [tau * step / 6 for step in range(6 if away else 1)]
            ring = [(point[0] + away * cos(turn), point[1] + away * sin(turn)) for turn in turns]
            if free := [spot for spot in ring if self.course.is_free(spot)]:
                return free
        return []


class Field:
    """The way from anywhere to the nearest of some points."""

    def __init__(self, chart: Chart, points: tuple[Point, ...]) -> None:
        self._course = chart.course
        self._known: dict[Point, Way] = {}
        self._onward = [Way(0.0, (spot,)) for point in points for spot in chart.beside(point)]
        waiting = {index: self._search(bend) for index, bend in enumerate(chart.bends)}
        while waiting:
            index = min(waiting, key=lambda index: waiting[index].length)
            length, path = waiting.pop(index)
            if length == inf:
                break
            path = (chart.bends[index], *path)
            self._onward.append(Way(length, path))
            for other, cost in chart.legs[index]:
                if other in waiting and length + cost < waiting[other].length:
                    waiting[other] = Way(length + cost, path)

    def way(self, start: Point) -> Way:
        if start not in self._known:
            self._known[start] = self._search(start)
        return self._known[start]

    def _search(self, start: Point) -> Way:
        best = Way(inf, ())
        for least, length, path in sorted([(n + dist(start, path[0]), n, path) for n, path in self._onward]):
            if least >= best.length:
                break
            if (total := length + self._course.cost(start, path[0])) < best.length:
                best = Way(total, path)
        return best


def field_to(view: Battle, model: Model, points: tuple[Point, ...]) -> Field:
    return _field(view.board, model.base_at((0.0, 0.0)), points)


@lru_cache(maxsize=128)
def _field(board: Board, base: Shape, points: tuple[Point, ...]) -> Field:
    return Field(_chart(board, base), points)


@lru_cache(maxsize=8)
def _chart(board: Board, base: Shape) -> Chart:
    return Chart(board, base)


def _mitres(hull: Shape, pad: float) -> Iterator[Point]:
    """Where the sides meet when each is pushed out by `pad`."""
    for index, (nx, ny, x, y, *_) in enumerate(hull.faces):
        mx, my = hull.faces[index - 1][:2]
        out = pad / max(1 + nx * mx + ny * my, 0.1)
        yield x + (nx + mx) * out, y + (ny + my) * out


def _box_round(feature: Feature, pad: float) -> Path:
    """Four corners are enough for ground that can be crossed."""
    facing = feature.piece.facing
    xs, ys = zip(*posed(feature.area.outline, 0, 0, -facing), strict=True)
    box = [(x, y) for x in (min(xs) - pad, max(xs) + pad) for y in (min(ys) - pad, max(ys) + pad)]
    return posed(box, 0, 0, facing)
