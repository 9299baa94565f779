"""Measuring and checking a path, and finding the best one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import dist, inf, isfinite
from typing import NamedTuple

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import Feature, parts
from engine.geometry.course import Course
from engine.geometry.paths import Route, Router
from engine.geometry.shapes import EPS, Point, Shape, gap, more_than
from engine.geometry.sweep import Path, closest_pass, crossings, cut, length
from engine.skirmish.contact import check_footing, check_light, in_contact
from engine.skirmish.state import Battle, Model

MOST_PATH_POINTS = 200
_BACK_OFF = 0.02
"""The step, in inches, by which a stop is moved along its path until the base may stand there."""


class Climb(NamedTuple):
    along: float
    up: bool
    ruin: Feature


class Measure(NamedTuple):
    """What a path passes over, and what that costs."""

    length: float
    cost: float
    difficult: float
    jumps: int
    climbs: tuple[Climb, ...]


def move_allowance(state: Battle, model: Model) -> float:
    return model.profile.move * (state.charts.injury.stood_up_move if "stood_up" in model.flags else 1)


def run_allowance(state: Battle, model: Model) -> float:
    return model.profile.move * state.charts.run.times_move


def charge_allowance(state: Battle, model: Model) -> float:
    return model.profile.move * state.charts.charge.times_move


def measure(state: Battle, base: Shape, path: Path) -> Measure:
    """Ground counts for as long as any part of the base is over it."""
    board, size = state.board, length(path)
    difficult = sum(end - start for start, end in crossings(base, path, parts(board.difficult)))
    jumps = sum(len(crossings(base, path, feature.area.parts)) for feature in board.obstacles)
    climbs = []
    for ruin in board.platforms:
        for start, end in crossings(base, path, ruin.area.parts):
            if start > 0:
                climbs.append(Climb(start, True, ruin))
            if end < size - EPS:
                climbs.append(Climb(end, False, ruin))
    climbs.sort(key=lambda climb: climb.along)
    cost = size + difficult * (board.chart.difficult_cost - 1) + jumps * board.chart.obstacle_cost
    return Measure(size, cost, difficult, jumps, tuple(climbs))


def check_path(state: Battle, model: Model, path: Path, facing: float) -> Refusal | None:
    """Why the path is barred, whatever its length and wherever it ends."""
    if not 2 <= len(path) <= MOST_PATH_POINTS:
        return refuse("move", "A path has 2 to {most} points.", most=MOST_PATH_POINTS)
    if not all(len(point) == 2 and isfinite(point[0]) and isfinite(point[1]) for point in path):
        return refuse("move", "A path is a list of (x, y) points on the table.")
    if not -360 <= facing <= 360:
        return refuse("move", "A facing is from −360 to 360 degrees.")
    if more_than(away := dist(path[0], model.position), 0.0):
        return refuse("move", "The path starts {measured} from where {model} stands.", away, model=model.name)
    base = model.base_at(model.position, facing)
    if facing != model.facing and (refusal := check_footing(state, model, base, may_engage=True)):
        return refuse("ruling", "There is no room to turn. {why}", why=refusal)
    for point in path[1:]:
        if (over := state.board.area.overhang(base.at(point))) > EPS:
            return refuse("move", "The base goes {excess} over the table's edge.", over)
        if state.dark and (refusal := check_light(state, model, base.at(point))):
            return refusal
    for feature in state.board.impassable:
        if crossings(base, path, feature.area.parts):
            depth = min(closest_pass(base, path, part)[0] for part in feature.area.parts)
            template = "The path cuts {excess} into the {piece}, which is impassable."
            return refuse("terrain", template, depth, piece=feature.piece.name)
    reach = length(path) + base.reach
    for other in state.on_table():
        near = other.id != model.id and dist(other.position, base.centre) < reach + other.shape.reach
        if near and crossings(base, path, (other.shape,)):
            template = "{other} is in the way by {excess}; a move crosses no base."
            return refuse("move", template, closest_pass(base, path, other.shape)[0], other=other.name)
    return None


def course_for(
    state: Battle,
    model: Model,
    horizon: float,
    *,
    base: Shape | None = None,
    running: bool = False,
    onto: Iterable[Feature] = (),
    bases: bool = True,
) -> Course:
    """The table as the model meets it. It climbs only the ruin it is on and those in `onto`, and
    with `running` it keeps to open ground."""
    board, base = state.board, base or model.shape
    closed = [ruin for ruin in board.platforms if ruin not in onto and not ruin.area.overlaps(base)]
    rough = (*board.difficult, *board.obstacles)
    solids = list(parts((*board.impassable, *closed, *(rough if running else ()))))
    if bases:
        solids += [other.shape for other in state.on_table() if other.id != model.id]
    if running:
        return Course(base, board.size, solids, horizon=horizon, inside=state.lit)
    return Course(
        base,
        board.size,
        solids,
        slow=[feature.area for feature in board.difficult],
        slow_extra=board.chart.difficult_cost - 1,
        hurdles=[feature.area for feature in board.obstacles],
        hurdle_cost=board.chart.obstacle_cost,
        horizon=horizon,
        inside=state.lit,
    )


def facings_to_try(state: Battle, model: Model) -> list[float]:
    """Its facing and, for a base that is not round, each eighth of a turn that it has room to make."""
    if model.fighter.base.kind == "round":
        return [model.facing]
    turns = [angle for angle in model.fighter.base.facings if angle != model.facing % 180]
    fits = (
        f for f in turns if not check_footing(state, model, model.base_at(model.position, f), may_engage=True)
    )
    return [model.facing, *fits]


class Approach(NamedTuple):
    route: Route
    facing: float


def approach(
    state: Battle, model: Model, target: Model, budget: float, *, only_target: bool = False
) -> Approach | None:
    """The cheapest way into contact with an enemy, and with `only_target` with no other."""
    across = state.charts.charge.across_obstacle
    fenced = any(feature.area.within(target.shape, across) for feature in state.board.obstacles)
    if model.fighter.base.kind == "round" and gap(model.shape, target.shape) > budget + across * fenced + EPS:
        return None
    if in_contact(state, model.shape, target.shape):
        return Approach(Route((model.position, model.position), 0.0), model.facing)
    gaps = [across * share for share in (0.25, 0.5, 0.75, 0.999)] if fenced else []
    ruin = state.board.platform_under(target.shape)
    others = [enemy for enemy in state.enemies(model) if enemy.id != target.id] if only_target else []
    for facing in facings_to_try(state, model):
        base = model.base_at(model.position, facing)

        def engages(point: Point, base: Shape = base) -> bool:
            there = base.at(point)
            return (
                in_contact(state, there, target.shape)
                and not check_footing(state, model, there, may_engage=True)
                and not any(in_contact(state, there, other.shape) for other in others)
            )

        if route := _way_in(state, model, base, budget, ruin, target.shape, engages, gaps):
            return Approach(route, facing)
    return None


def _way_in(
    state: Battle,
    model: Model,
    base: Shape,
    budget: float,
    ruin: Feature | None,
    target: Shape,
    engages: Callable[[Point], bool],
    gaps: list[float],
) -> Route | None:
    """One search from a model's place serves all of its targets."""
    key = model.id, base, budget, ruin
    course = state.remember(
        ("course", *key), lambda: course_for(state, model, budget, base=base, onto=[ruin] if ruin else [])
    )
    if not gaps and (route := Router(course).head_on(target, engages)):
        return route
    return state.remember(("router", *key), Router(course).explored).to_contact(target, engages, gaps)


def last_stop(state: Battle, model: Model, path: Path, facing: float, limit: float = inf) -> Path:
    """The path, cut at the last point within `limit` inches where the model may stand unengaged."""
    along = min(limit, length(path))
    while along > EPS:
        if not check_footing(state, model, model.base_at((part := cut(path, along))[-1], facing)):
            return part
        along -= _BACK_OFF
    return (path[0], path[0])


def first_stop(path: Path, start: float, may_stand: Callable[[Point], bool]) -> Path:
    """The path, cut at the first point after `start` inches that is accepted, or whole."""
    along, size = start + 2 * EPS, length(path)
    while along < size:
        if may_stand((part := cut(path, along))[-1]):
            return part
        along += _BACK_OFF
    return path


def stands_in(base: Shape, features: Iterable[Feature]) -> Feature | None:
    return next((feature for feature in features if feature.area.overlaps(base)), None)
