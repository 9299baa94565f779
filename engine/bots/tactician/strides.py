"""The moves worth considering for one model: a few dozen, however crowded the table."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, cos, dist, radians, sin

from engine.bots.tactician.spots import Outlook
from engine.geometry.course import Course
from engine.geometry.paths import Router
from engine.geometry.shapes import Point, Shape, posed
from engine.geometry.sweep import Path, cut, length
from engine.skirmish.actions import Move
from engine.skirmish.phases.moves import check_runner
from engine.skirmish.routes import course_for, move_allowance, run_allowance

_SHY = 0.1
"""A move that something stops ends this far short of it."""
_ARRIVING = 3.0
_WALKS = (0, 25, -25, 55, -55, 90, -90, 135, -135, 180)
_RUNS = (15, -15, 35, -35, 65, -65)
_SIDESTEPS = ((45, 1.5), (-45, 1.5), (90, 1.2), (-90, 1.2))
"""Degrees off the way to the goal and, for a sidestep, its length."""


def strides(outlook: Outlook) -> Iterator[Move]:
    view, model = outlook.view, outlook.model
    walk = move_allowance(view, model)
    paces = [(False, walk, _WALKS), (True, run_allowance(view, model), _RUNS)]
    for run, budget, turns in paces[: 1 if check_runner(view, model) else 2]:
        course = course_for(view, model, budget, running=run)
        paths = [*_onward(outlook, course, budget), *(_ray(outlook, course, t, budget) for t in turns)]
        if not run:
            paths += [_ray(outlook, course, turn, budget / 2) for turn in turns]
        paths += _into_cover(outlook, course, budget)
        for path in paths:
            if length(path) > (walk if run else _SHY):
                yield Move(model.id, path, run)


def detours(outlook: Outlook) -> Iterator[Move]:
    """For a model that bases hem in: a full search for a way round them, to some point farther on."""
    view, model = outlook.view, outlook.model
    way = outlook.way(model.position)
    ahead = (model.position, *way.path)
    run = not check_runner(view, model)
    budget = run_allowance(view, model) if run else move_allowance(view, model)
    router = Router(course_for(view, model, min(budget, 6.0) + 2, running=run))
    ends = [cut(ahead, along)[-1] for along in (6.0, 4.5, 3.0)]
    if way.length < _ARRIVING:  # the very spot may be taken, and one beside it will do
        ends += [posed([(2.0, 0.0)], *ahead[-1], angle)[0] for angle in range(0, 360, 45)]
    for route in filter(None, map(router.to, dict.fromkeys(ends))):
        onward = () if way.length < _ARRIVING else outlook.way(route.path[-1]).path
        path = _paid_for(router.course, (*route.path, *onward), min(budget, router.course.horizon))
        yield Move(model.id, path, run and length(path) > move_allowance(view, model))


def _paid_for(course: Course, path: Path, budget: float) -> Path:
    along = course.afforded(path, budget)
    return cut(path, along if along > min(budget, length(path)) - 1e-4 else along - _SHY)


def _ray(outlook: Outlook, course: Course, turn: float, budget: float) -> Path:
    x, y = start = outlook.model.position
    ahead = next((point for point in outlook.way(start).path if dist(point, start) > 0.01), (x + 1, y))
    angle = atan2(ahead[1] - y, ahead[0] - x) + radians(turn)
    far = course.stride(start, (cos(angle), sin(angle)), budget)
    far = far if far > budget - 1e-4 else max(far - _SHY, 0.0)
    return start, (x + far * cos(angle), y + far * sin(angle))


def _onward(outlook: Outlook, course: Course, budget: float) -> Iterator[Path]:
    """Along the way to the goal, and if that is blocked, after a step aside."""
    start = outlook.model.position
    way = outlook.way(start)
    straight = _paid_for(course, (start, *way.path), budget)
    yield straight
    yield from (cut(straight, share * length(straight)) for share in (0.25, 0.6, 0.8))
    if length(straight) < min(budget, way.length) - 2 * _SHY:
        for turn, far in _SIDESTEPS:
            step = _ray(outlook, course, turn, far)
            if length(step) > _SHY:
                yield _paid_for(course, (*step, *outlook.way(step[-1]).path), budget)


def _into_cover(outlook: Outlook, course: Course, budget: float) -> Iterator[Path]:
    """To the lee of each piece nearby, as the nearest enemy shooter sees it."""
    model = outlook.model
    for enemy in outlook.shooters[:1]:
        for feature in outlook.view.board.covering:
            if feature.area.within(model.shape, budget):
                lee = _lee(feature.area.hull, enemy.position, model.shape.reach + _SHY)
                if lee and course.cost(model.position, lee) <= budget:
                    yield model.position, lee


def _lee(piece: Shape, seen_from: Point, pad: float) -> Point | None:
    (x, y), away = seen_from, dist(seen_from, piece.centre)
    if away < pad:
        return None
    ux, uy = (piece.x - x) / away, (piece.y - y) / away
    span = piece.span(x, y, ux, uy, pad)
    return span and (x + ux * span[1], y + uy * span[1])
