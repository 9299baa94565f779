"""The moves worth considering for one model: a few dozen, however crowded the table."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise, starmap
from math import atan2, cos, dist, fsum, radians, sin

from engine.games.skirmish.actions import Move
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.keep_inside import FOR_ITS_LIFE
from engine.games.skirmish.bots.tactician.move_scoring import Outlook
from engine.games.skirmish.phases.moves import check_runner
from engine.games.skirmish.routes import course_for, move_allowance, run_allowance
from engine.geometry.caching import cached_property
from engine.geometry.course import Course
from engine.geometry.path_search import to_point
from engine.geometry.shapes import Point, Shape, posed
from engine.geometry.sweep import Path, box_round, crossings, cut, length

_SHY = 0.1
"""A move that something stops ends this far short of it."""
_ARRIVING, _HALFWAY = 3.0, 0.6
_STOPS_TRIED = 4
_WALKS = ((0, 1), (30, 1), (-30, 1), (60, 1), (-60, 1), (95, 1), (-95, 1), (135, 1), (-135, 1), (180, 1))
_STEPS = ((35, 0.5), (-35, 0.5), (90, 0.5), (-90, 0.5), (140, 0.5), (-140, 0.5), (180, 0.4))
_RUNS = ((15, 1), (-15, 1), (35, 1), (-35, 1), (65, 1), (-65, 1))
"""Degrees off the way to the goal, and the share of the move."""
_OVERTAKING, _ELBOW = (30, 50, 75), 1.0
"""Degrees off the file, and the inches before the block at which it turns out."""
_SIDESTEPS = ((45, 1.5), (-45, 1.5))
"""Degrees off the way to the goal, and inches."""
_ESCAPES, _ESCAPES_TRIED = (0.9, 0.7, 0.5, 0.3), 16
"""The shares of a move at which it seeks a refuge, and to how many it seeks a way."""


class Pace:
    """The moves of one model at a walk, or at a run."""

    def __init__(self, outlook: Outlook, run: bool) -> None:
        view, model = outlook.view, outlook.model
        self.outlook, self.run, self._start = outlook, run, model.position
        self._walk = move_allowance(view, model)
        self.budget = run_allowance(view, model) if run else self._walk
        x, y = start = model.position
        ahead = next((point for point in outlook.way(start).path if dist(point, start) > 0.01), (x + 1, y))
        self._heading = atan2(ahead[1] - y, ahead[0] - x)

    @cached_property
    def course(self) -> Course:
        return course_for(self.outlook.view, self.outlook.model, self.budget, running=self.run)

    def is_worth_making(self, path: Path) -> bool:
        """A run goes farther than a walk."""
        return length(path) > (self._walk if self.run else _SHY)

    def onward(self, is_hopeful: Callable[[Point], bool]) -> Iterator[Path]:
        """Along the way to the goal, and if that is blocked, after a step aside."""
        outlook, course, budget, start = self.outlook, self.course, self.budget, self._start
        way = outlook.way(start)
        straight = _paid_for(course, (start, *way.path), budget)
        yield straight
        for along in self._short_stops(straight):
            if is_hopeful((part := cut(straight, along))[-1]):
                yield part
        if length(straight) < min(budget, way.length) - 2 * _SHY and self._is_blocked(straight):
            if length(straight) > _ELBOW:
                yield from self._overtaking(straight, is_hopeful)
                return
            for turn, far in _SIDESTEPS:
                if not is_hopeful(cut((start, *way.path), budget - far * (1 - cos(radians(turn))))[-1]):
                    break
                if length(step := self.toward(self.off(turn, far))) > _SHY:
                    rest = way.path if len(way.path) == 1 else outlook.way(step[-1]).path
                    yield _paid_for(course, (*step, *rest), budget)

    def _short_stops(self, path: Path) -> list[float]:
        """Just outside the enemy's charge, and halfway."""
        reach = [enemy.shape.widened(far + _SHY) for enemy, far in self.outlook.chargers]
        entries = crossings(self.outlook.model.shape, path, reach) if reach else []
        return [*(start for start, _ in entries[:1] if start > 0), length(path) * _HALFWAY]

    def _overtaking(self, blocked: Path, is_hopeful: Callable[[Point], bool]) -> Iterator[Path]:
        """Out of the file just short of whoever is in the way, and straight on beside it."""
        course, lead = self.course, cut(blocked, length(blocked) - _ELBOW)
        left, (x, y) = self.budget - fsum(starmap(course.going, pairwise(lead))), lead[-1]
        heading = atan2(blocked[-1][1] - y, blocked[-1][0] - x)
        for side in (1, -1):
            for turn in _OVERTAKING:
                ux, uy = cos(angle := heading + radians(side * turn)), sin(angle)
                far = course.stride((x, y), (ux, uy), left) - _SHY
                if far > _ELBOW and is_hopeful(end := (x + far * ux, y + far * uy)):
                    yield (*lead, end)
                if far > left - 3 * _SHY:
                    break

    def _is_blocked(self, path: Path) -> bool:
        """Whether it ends for something other than slow going."""
        return self.run or fsum(starmap(self.course.going, pairwise(path))) < self.budget - 4 * _SHY

    def ends(self) -> Iterator[Point]:
        """Points all round, and the lee of each piece nearby as the nearest enemy shooter sees it."""
        for turn, share in _RUNS if self.run else (*_WALKS, *_STEPS):
            yield self.off(turn, share * self.budget)
        base = self.outlook.model.shape
        for enemy in self.outlook.shooters[:1]:
            for _, rules, area in self.outlook.view.board.around(box_round((self._start,), self.budget)):
                lee = rules.cover != "none" and _lee(area.hull, enemy.position, base.reach + _SHY)
                if lee and _SHY < dist(self._start, lee) <= self.budget:
                    yield lee

    def to_the_best_of(self, stops: Sequence[Point]) -> Path | None:
        """To the one that leaves least to go, of those that it can reach."""
        outlook, course = self.outlook, self.course
        ranked = sorted([(outlook.left_from(at), at) for at in stops if course.is_free(at)])
        near = (at for left, at in ranked if outlook.to_go - left <= self.budget)
        route = next(filter(None, (to_point(course, at) for at in islice(near, _STOPS_TRIED))), None)
        return route.path if route else None

    def off(self, turn: float, far: float) -> Point:
        angle = self._heading + radians(turn)
        return self._start[0] + far * cos(angle), self._start[1] + far * sin(angle)

    def toward(self, end: Point) -> Path:
        """Straight at a point, for as far as it gets."""
        (x, y), size = self._start, dist(self._start, end)
        if size < _SHY:
            return self._start, self._start
        ux, uy = (end[0] - x) / size, (end[1] - y) / size
        far = self.course.stride(self._start, (ux, uy), self.budget, size)
        far = far if far > size - 1e-4 else max(far - _SHY, 0.0)
        return self._start, (x + far * ux, y + far * uy)


def _dawdles(outlook: Outlook) -> bool:
    """A gentle side runs only for its life."""
    return doctrine().dawdles and outlook.goal.worth < FOR_ITS_LIFE


def paces(outlook: Outlook) -> list[Pace]:
    """A run, if the model may make one, and then a walk."""
    run = [] if check_runner(outlook.view, outlook.model) or _dawdles(outlook) else [Pace(outlook, True)]
    return [*run, Pace(outlook, False)]


def detours(outlook: Outlook) -> Iterator[Move]:
    """For a model that bases hem in: a full search for a way round them, to some point farther on."""
    view, model = outlook.view, outlook.model
    way = outlook.way(model.position)
    ahead = (model.position, *way.path)
    run = not check_runner(view, model)
    budget = run_allowance(view, model) if run else move_allowance(view, model)
    course = course_for(view, model, min(budget, 6.0) + 2, running=run)
    ends = [cut(ahead, along)[-1] for along in (5.5, 3.0)]
    if way.length < _ARRIVING:  # the very spot may be taken, and one beside it will do
        ends += [posed([(2.0, 0.0)], *ahead[-1], angle)[0] for angle in range(0, 360, 45)]
    for route in filter(None, (to_point(course, end) for end in dict.fromkeys(ends))):
        onward = () if way.length < _ARRIVING else outlook.way(route.path[-1]).path
        path = _paid_for(course, (*route.path, *onward), min(budget, course.horizon))
        yield Move(model.id, path, run and length(path) > move_allowance(view, model))


def escapes(pace: Pace, to_beat: float) -> Iterator[Path]:
    """For its life: a full search for a way to anywhere that is less than `to_beat` from its goal. The way
    round the terrain may be barred by bases, while another is open."""
    course, goal = pace.course, pace.outlook.goal.points[0]
    ring = (pace.off(turn, share * pace.budget) for turn in range(0, 360, 20) for share in _ESCAPES)
    ends = course.free_of([end for end in ring if dist(end, goal) < to_beat])
    for end in sorted(ends, key=partial(dist, goal))[:_ESCAPES_TRIED]:
        if route := to_point(course, end):
            yield route.path


def _paid_for(course: Course, path: Path, budget: float) -> Path:
    along = course.afforded(path, budget)
    return cut(path, along if along > min(budget, length(path)) - 1e-4 else along - _SHY)


def _lee(piece: Shape, seen_from: Point, pad: float) -> Point | None:
    (x, y), away = seen_from, dist(seen_from, piece.centre)
    if away < pad:
        return None
    ux, uy = (piece.x - x) / away, (piece.y - y) / away
    span = piece.span(x, y, ux, uy, pad)
    return span and (x + ux * span[1], y + uy * span[1])
