"""How far it is round the terrain. Bases are left out, so the answers can be kept."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush, nsmallest
from itertools import combinations, count, repeat, starmap
from math import comb, cos, dist, inf, sin, tau
from operator import add

from msgspec import Struct

from engine.core.terrain import Board, Feature, parts
from engine.games.skirmish.state import Battle, Model
from engine.geometry.bases import Base
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.course import Course
from engine.geometry.shapes import Point, Shape, grown, posed
from engine.geometry.sweep import Path, box_round
from engine.geometry.waypoints import Waypoint, open_ground

_CLEARANCE = 0.002
"""Bends stand this far off the terrain: less than a 25 mm base has to spare in the gate."""
_ROUGH = 1.5
"""What an inch of difficult ground costs extra, in inches. It also forbids running."""
_HURDLE = 3.0
_MOST_BENDS = 120
"""On a crowded table the paths stop bending round ground that can be crossed."""
_CHART_EFFORT, _NEIGHBOURS = 8, 14
"""A chart lasts the game, so it may take the effort of 8 searches. Each bend tries at least 14 neighbours."""
_ENDS_TRIED = 6
_SETTLED = -1.0
"""In place of a bend's best length, once its shortest way is known. No other can then beat it."""
_GRAZING = 0.05


class Way(Struct, frozen=True):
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
        hulls = [feature.area.hull for feature in solids]
        if sum(len(hull.core) for hull in hulls) > _MOST_BENDS:
            hulls = [_box_round(feature) for feature in solids]
        bends = [bend for hull in hulls for bend in _mitres(grown(hull, base), pad)]
        for feature in (*board.difficult, *board.obstacles):
            if len(bends) < _MOST_BENDS:
                bends += _mitres(_box_round(feature), base.reach + _CLEARANCE)
        self.bends: list[Waypoint] = [bend for bend in bends if self.course.is_free(bend[:2])]
        self.points = [bend[:2] for bend in self.bends]
        self.legs: list[list[tuple[int, float]]] = [[] for _ in self.bends]
        for i, j in _pairs(self.points, self.course.patience * _CHART_EFFORT):
            a, b = self.points[i], self.points[j]
            is_taut = _grazes(self.bends[i], b) and _grazes(self.bends[j], a)
            if is_taut and (cost := self.course.cost(a, b)) < inf:
                self.legs[i].append((j, cost))
                self.legs[j].append((i, cost))

    def beside(self, point: Point) -> list[Point]:
        """The point or, if the base cannot stand there, free points close round it."""
        if self.course.is_free(point):
            return [point]
        for away in (1.0, 2.0, 3.0, 4.0):
            turns = [tau * step / 6 for step in range(6)]
            ring = [(point[0] + away * cos(turn), point[1] + away * sin(turn)) for turn in turns]
            if free := [spot for spot in ring if self.course.is_free(spot)]:
                return free
        return []


class Field:
    """The way from anywhere to the nearest of some points."""

    def __init__(self, chart: Chart, points: tuple[Point, ...]) -> None:
        self._chart = chart
        self._ends = [spot for point in points for spot in chart.beside(point)]

    @cached_method
    def way(self, start: Point) -> Way:
        return self.straight(start) or self._round_about(start)

    def length_by(self, start: Point, bends: list[tuple[Point, float]]) -> float:
        """The length of a way. The `bends`, each with its own length, are tried before a full search."""
        if len(bends) > 1 and not self.straight(start):
            cost = self._chart.course.cost
            for bend, length in reversed(bends):
                if (total := length + cost(start, bend)) <= length + dist(start, bend) + _ROUGH:
                    return total
        return self.way(start).length

    def straight(self, start: Point) -> Way | None:
        """To the nearest end, if nothing is in the way."""
        if not (sizes := list(map(dist, self._ends, repeat(start)))):
            return Way(inf, ())
        end = self._ends[sizes.index(least := min(sizes))]
        return Way(least, (end,)) if self._chart.course.is_clear(start, end) else None

    def _round_about(self, start: Point) -> Way:
        bends, points, lengths, paths = self._onward
        least = list(map(add, lengths, map(dist, points, repeat(start))))
        order, cost = sorted(range(len(least)), key=least.__getitem__), self._chart.course.cost
        if len(order) > _MOST_BENDS:  # on such a table, only those close by are in sight
            close = set(nsmallest(2 * _NEIGHBOURS, order, key=lambda n: least[n] - lengths[n]))
            order = [n for n in order if n in close]
        best, found = inf, Path()
        for any_bend in (False, True):
            for n in order:
                if least[n] >= best:
                    break
                is_useful = any_bend or _grazes(bends[n], start)
                if is_useful and (total := lengths[n] + cost(start, points[n])) < best:
                    best, found = total, paths[n]
            if found:
                break
        return Way(best, found)

    def _straight_from(self, bend: Waypoint, sizes: Sequence[float]) -> tuple[float, Path]:
        """The cheapest leg to one of the nearest ends, which are `sizes` away."""
        best, found = inf, Path()
        for n in sorted(range(len(sizes)), key=sizes.__getitem__)[:_ENDS_TRIED]:
            if sizes[n] >= best:
                break
            end = self._ends[n]
            if _grazes(bend, end) and (cost := self._chart.course.cost(bend[:2], end)) < best:
                best, found = cost, (end,)
        return best, found

    @cached_property
    def _onward(self) -> tuple[list[Waypoint], list[Point], list[float], list[Path]]:
        """For each end and bend: itself, where it is, and the length and the path from there."""
        chart, ends = self._chart, self._ends
        bends = list(starmap(open_ground, ends))
        paths: list[Path] = [(end,) for end in ends]
        lengths, best = [0.0] * len(ends), [inf] * len(chart.bends)
        # A bend looks for a straight way to an end only when no way by another bend can be shorter.
        sizes = list(zip(*[map(dist, repeat(end), chart.points) for end in ends], strict=True))
        queue: list[tuple[float, int, Path]] = sorted(zip(map(min, sizes), count(), repeat(())))
        patience = chart.course.patience
        while queue:
            length, index, path = heappop(queue)
            if best[index] == _SETTLED:
                continue
            if not path:
                if (patience := patience - _ENDS_TRIED) < 0:  # the far bends are reached by the near ones
                    continue
                length, path = self._straight_from(chart.bends[index], sizes[index])
                if path and length <= best[index]:
                    best[index] = length
                    heappush(queue, (length, index, path))
                continue
            best[index], path = _SETTLED, (chart.points[index], *path)
            bends.append(chart.bends[index])
            lengths.append(length)
            paths.append(path)
            for other, cost in chart.legs[index]:
                if length + cost <= best[other]:
                    best[other] = length + cost
                    heappush(queue, (length + cost, other, path))
        return bends, [path[0] for path in paths], lengths, paths


def _pairs(points: list[Point], most: int) -> Iterable[tuple[int, int]]:
    """Every two of the points or, if those are too many, each with its neighbours."""
    numbers = range(len(points))
    if comb(len(points), 2) <= most:
        return combinations(numbers, 2)
    pairs = set[tuple[int, int]]()
    for i, point in enumerate(points):
        sizes = list(map(dist, points, repeat(point)))
        neighbours = nsmallest(max(_NEIGHBOURS, most // len(points)), numbers, key=sizes.__getitem__)
        pairs.update((min(i, j), max(i, j)) for j in neighbours if j != i)
    return sorted(pairs)


def _grazes(bend: Waypoint, point: Point) -> bool:
    """Whether the line from a point passes a bend on the outside. No other is worth taking to it."""
    x, y, back_x, back_y, on_x, on_y = bend
    dx, dy = point[0] - x, point[1] - y
    return (dx * back_y - dy * back_x) * (dx * on_y - dy * on_x) >= -_GRAZING or dx * dx + dy * dy < 1.0


def field_to(view: Battle, model: Model, points: tuple[Point, ...]) -> Field:
    base = model.fighter.base
    return _field(view.board, base, 0.0 if base.kind == "round" else model.facing, points)


@lru_cache(maxsize=128)
def _field(board: Board, base: Base, facing: float, points: tuple[Point, ...]) -> Field:
    return Field(_chart(board, base, facing), points)


@lru_cache(maxsize=8)
def _chart(board: Board, base: Base, facing: float) -> Chart:
    return Chart(board, base.at(0.0, 0.0, facing))


def _mitres(hull: Shape, pad: float) -> Iterator[Waypoint]:
    """Where the sides meet when each is pushed out by `pad`."""
    for index, (nx, ny, x, y, *_) in enumerate(hull.faces):
        mx, my = hull.faces[index - 1][:2]
        out = pad / max(1 + nx * mx + ny * my, 0.1)
        yield x + (nx + mx) * out, y + (ny + my) * out, my, -mx, -ny, nx


def _box_round(feature: Feature) -> Shape:
    """Four corners are enough for ground that can be crossed, and for anything on a crowded table."""
    facing = feature.piece.facing
    west, south, east, north = box_round(posed(feature.area.outline, 0, 0, -facing), 0.0)
    return Shape(posed(((west, south), (east, south), (east, north), (west, north)), 0, 0, facing))
