"""How far it is round the terrain. Bases are left out, so the answers can be kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush, nsmallest
from itertools import combinations, count, repeat, starmap
from math import comb, cos, dist, inf, sin, tau
from operator import add
from threading import Lock

from msgspec import Struct

from engine.core.terrain import Board, Feature, parts
from engine.games.skirmish.bots.tactician.wishes import grounds, wishes_of
from engine.games.skirmish.state import Battle, Model
from engine.geometry.bases import Base
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.course import Course
from engine.geometry.shapes import Point, Shape, grown, overlaps, posed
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
_WARY = 1.001
"""A search counts the way from a bend to the end this much more than the way to the bend. So it has seen all
of a bend's equally short ways before it settles on one, whichever start it is bound for."""
_GRAZING = 0.05


class Way(Struct, frozen=True):
    """`path` holds the bends ahead and the end. With no way, `length` is infinite."""

    length: float
    path: Path


class Chart:
    """The bends round one table's terrain for one base at one facing, and the legs between them."""

    def __init__(self, board: Board, base: Shape, mines: Sequence[Shape] = ()) -> None:
        solids = (*board.impassable, *board.platforms)
        self.course = Course(
            base,
            board.size,
            [*parts(solids), *mines],
            slow=[feature.area for feature in board.difficult],
            slow_extra=_ROUGH,
            hurdles=[feature.area for feature in board.obstacles],
            hurdle_cost=_HURDLE,
        )
        pad = base.radius + _CLEARANCE
        hulls = [feature.area.hull for feature in solids]
        if sum(len(hull.core) for hull in hulls) > _MOST_BENDS:
            hulls = [_box_round(feature) for feature in solids]
        bends = [bend for hull in (*hulls, *mines) for bend in _mitres(grown(hull, base), pad)]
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
        self._lock = Lock()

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
        with self._lock:  # a bot and a hint may ask at once
            return self._search.way(start, _grazes) or self._search.way(start, None) or Way(inf, ())

    @cached_property
    def _search(self) -> _Search:
        return _Search(self._chart, self._ends)


class _Search:
    """A* back from the ends, which goes on from where it stopped when it is asked about another start.
    Few of a table's bends are ever needed. No answer depends on what was asked before."""

    def __init__(self, chart: Chart, ends: list[Point]) -> None:
        self._chart, self._ends = chart, ends
        self._bends, self._points = [*chart.bends, *starmap(open_ground, ends)], [*chart.points, *ends]
        self._ways = [(inf, Path())] * len(chart.bends) + [(0.0, Path())] * len(ends)
        self._settled = [False] * len(chart.bends) + [True] * len(ends)
        # For a bend that has not yet looked for a straight way to an end, the least that one could be.
        self._untried = list(map(min, repeat(inf), *[map(dist, repeat(end), chart.points) for end in ends]))
        if len(chart.bends) > (most := chart.course.patience // _ENDS_TRIED):
            for far in sorted(range(len(chart.bends)), key=self._untried.__getitem__)[most:]:
                self._untried[far] = inf  # it is reached by the near ones
        self._least = [_WARY * size for size in self._untried] + [0.0] * len(ends)

    def way(self, start: Point, is_useful: Callable[[Waypoint, Point], bool] | None) -> Way | None:
        least, settled, aways = self._least, self._settled, list(map(dist, self._points, repeat(start)))
        # On a crowded table, only the bends close by are in sight.
        sight = max(nsmallest(2 * _NEIGHBOURS, aways)) if len(aways) > _MOST_BENDS else inf
        heapify(queue := list(zip(map(add, least, aways), count())))
        best: tuple[float, float, float, int] = inf, inf, inf, 0
        while queue and queue[0][0] < _WARY * best[0]:
            queued, n = heappop(queue)
            if queued != least[n] + aways[n]:
                continue
            if not settled[n]:
                for other in self._work_on(n):
                    heappush(queue, (least[other] + aways[other], other))
            length = self._ways[n][0]
            is_hopeful = settled[n] and length + aways[n] <= best[0] and aways[n] <= sight
            if is_hopeful and (not is_useful or is_useful(self._bends[n], start)):
                total = length + self._chart.course.cost(start, self._points[n])
                best = min(best, (total, length + aways[n], length, n))
        return Way(best[0], (self._points[best[3]], *self._ways[best[3]][1])) if best[0] < inf else None

    def _work_on(self, n: int) -> list[int]:
        """Try a bend's straight way, or else settle it. Returns the bends to queue again."""
        ways, least, untried = self._ways, self._least, self._untried
        if untried[n] < inf:
            ways[n] = min(ways[n], self._straight_from(n))
            least[n], untried[n] = _WARY * ways[n][0], inf
            return [n]
        length, path, nearer = ways[n][0], (self._points[n], *ways[n][1]), []
        for other, cost in self._chart.legs[n]:
            if length + cost <= ways[other][0] and (way := (length + cost, path)) < ways[other]:
                ways[other] = way
                if way[0] < untried[other]:
                    least[other] = _WARY * way[0]
                    nearer.append(other)
        self._settled[n] = True
        return nearer

    def _straight_from(self, n: int) -> tuple[float, Path]:
        """The cheapest leg from a bend to one of the nearest ends."""
        bend, point, best, found = self._bends[n], self._points[n], inf, Path()
        sizes = list(map(dist, self._ends, repeat(point)))
        for number in sorted(range(len(sizes)), key=sizes.__getitem__)[:_ENDS_TRIED]:
            if sizes[number] >= best:
                break
            end = self._ends[number]
            if _grazes(bend, end) and (cost := self._chart.course.cost(point, end)) < best:
                best, found = cost, (end,)
        return best, found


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
    """Round any minefield, if there is a way round."""
    base = model.fighter.base
    facing = 0.0 if base.kind == "round" else model.facing
    if model.side != "neutral" and (aims := wishes_of(view, model.side).minefields):
        mines = (
            ground.hull.widened(aim.within) for aim in aims for ground in grounds(view, model.side, aim.place)
        )
        ahead = tuple(mine for mine in mines if not overlaps(mine, model.shape))
        if (field := _field(view.board, base, facing, points, ahead)).way(model.position).length < inf:
            return field
    return _field(view.board, base, facing, points)


@lru_cache(maxsize=128)
def _field(
    board: Board, base: Base, facing: float, points: tuple[Point, ...], mines: tuple[Shape, ...] = ()
) -> Field:
    return Field(_chart(board, base, facing, mines), points)


@lru_cache(maxsize=8)
def _chart(board: Board, base: Base, facing: float, mines: tuple[Shape, ...]) -> Chart:
    return Chart(board, base.at(0.0, 0.0, facing), mines)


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
