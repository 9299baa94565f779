"""Measuring and checking a path, and finding the best one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from math import dist, fsum, inf, isfinite
from operator import itemgetter
from typing import NamedTuple

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import Feature
from engine.games.skirmish.contact import check_footing, check_light, check_room, in_contact
from engine.games.skirmish.going import ranges, way_for
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area
from engine.geometry.course import Course
from engine.geometry.path_search import to_contact
from engine.geometry.paths import Route
from engine.geometry.shapes import EPS, Point, Shape, gap
from engine.geometry.sweep import Path, box_round, closest_pass, crosses, crossings, cut, length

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
    if model.status == "stunned":
        return state.charts.injury.crawl
    share = state.charts.injury.stood_up_move if "stood_up" in model.flags else 1
    return model.flies or model.profile.move * model.pace * share


def run_allowance(state: Battle, model: Model) -> float:
    return model.profile.move * model.pace * (state.charts.run.times_move + model.nature.stride)


def charge_allowance(state: Battle, model: Model) -> float:
    on_foot = model.profile.move * model.pace * (state.charts.charge.times_move + model.nature.stride)
    return model.flies or (on_foot + model.total("further") if model.charms else on_foot)


def measure(
    state: Battle, model: Model, path: Path, facing: float | None = None, pieces: list[Feature] | None = None
) -> Measure:
    """Ground counts for as long as any part of the base is over it. `pieces` are those about the path."""
    board, size = way_for(state, model), length(path)
    base = model.shape if facing is None else model.turned_to(facing)
    if not (pieces := board.around(box_round(path, base.reach)) if pieces is None else pieces):
        return Measure(size, size, 0, 0, ())
    slow: list[Shape] = []
    jumps, climbs = 0, []
    for feature in pieces:
        match feature.rules.going:
            case "difficult":
                slow += feature.area.parts
            case "obstacle":
                jumps += len(crossings(base, path, feature.area.parts))
            case "platform":
                for start, end in crossings(base, path, feature.area.parts):
                    if start > 0:
                        climbs.append(Climb(start, True, feature))
                    if end < size - EPS:
                        climbs.append(Climb(end, False, feature))
    difficult = fsum(end - start for start, end in crossings(base, path, slow)) if slow else 0
    climbs.sort(key=itemgetter(0))
    cost = size + difficult * (board.chart.difficult_cost - 1) + jumps * board.chart.obstacle_cost
    return Measure(size, cost, difficult, jumps, tuple(climbs))


def way_along(
    state: Battle, model: Model, path: Path, facing: float, *, exact: bool = True
) -> Measure | Refusal:
    """What a path costs, or why it is barred or cannot end where it does. Only an `exact` refusal says by
    how much."""
    board, base = way_for(state, model), model.shape
    if not _is_plain_step(state, model, path, facing):
        if refusal := _check_form(model, path, facing) or _check_turn_and_bounds(state, model, path, facing):
            return refusal
        base = model.turned_to(facing)
    start, end = path[0], path[-1]
    if len(path) == 2:
        pieces, size = board.beside(start, end, base.reach), dist(start, end)
    else:
        pieces, size = board.around(box_round(path, base.reach)), length(path)
    for piece, rules, area in pieces:
        if rules.going == "impassable" and crosses(base, path, area.parts):
            depth = min([closest_pass(base, path, part)[0] for part in area.parts]) if exact else 0.0
            template = "The path cuts {excess} into the {piece}, which is impassable."
            return refuse("terrain", template, depth, piece=piece)
    # No point of a path is farther than half its length from halfway between its ends.
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    others = state.near(middle, size / 2 + base.reach + state.charts.charge.across_obstacle, model.id)
    if model.flies:
        return check_footing(state, model, base.at(end)) or Measure(size, size, 0, 0, ())
    if others and crosses(base, path, [other.shape for other in others]):
        if not exact:
            return refuse("move", "A move crosses no base.")
        other = next(m for m in others if crosses(base, path, (m.shape,)))
        template = "{other} is in the way by {excess}; a move crosses no base."
        return refuse("move", template, closest_pass(base, path, other.shape)[0], other=other)
    if (pieces or others) and (refusal := check_room(state, model, base.at(end), pieces, others)):
        return refusal
    return measure(state, model, path, facing, pieces) if pieces else Measure(size, size, 0, 0, ())


def _is_plain_step(state: Battle, model: Model, path: Path, facing: float) -> bool:
    """Whether it is one leg with no turn, well inside a lit table. Most moves are, and need fewer checks."""
    if len(path) != 2 or path[0] is not model.shape.centre or len(path[1]) != 2 or facing != model.facing:
        return False
    (x, y), (width, height), reach = path[1], state.board.size, model.shape.reach
    return reach < x < width - reach and reach < y < height - reach and not state.dark


def _check_turn_and_bounds(state: Battle, model: Model, path: Path, facing: float) -> Refusal | None:
    base = model.turned_to(facing)
    if facing != model.facing and (refusal := check_footing(state, model, base, may_engage=True)):
        return refuse("ruling", "There is no room to turn. {why}", why=refusal)
    for point in path[1:]:
        if (over := state.board.area.overhang(there := base.at(point))) > EPS:
            return refuse("move", "The base goes {excess} over the table's edge.", over)
        if state.dark and (refusal := check_light(state, model, there)):
            return refusal
    return None


def _check_form(model: Model, path: Path, facing: float) -> Refusal | None:
    if not 2 <= len(path) <= MOST_PATH_POINTS:
        return refuse("move", "A path has 2 to {most} points.", most=MOST_PATH_POINTS)
    for point in path:
        if not (len(point) == 2 and isfinite(point[0]) and isfinite(point[1])):
            return refuse("move", "A path is a list of (x, y) points on the table.")
    if not -360 <= facing <= 360:
        return refuse("move", "A facing is from −360 to 360 degrees.")
    if (away := dist(path[0], model.shape.centre)) > EPS:
        return refuse("move", "The path starts {measured} from where {model} stands.", away, model=model)
    return None


def course_for(
    state: Battle,
    model: Model,
    horizon: float,
    *,
    base: Shape | None = None,
    running: bool = False,
    onto: Feature | None = None,
    bases: bool = True,
) -> Course:
    """The table as the model meets it. It climbs only the ruin it is on and the one it goes `onto`, and
    with `running` it keeps to open ground."""
    board, base = way_for(state, model), base or model.shape
    reach = horizon + base.reach
    solids: list[Shape] = []
    rough: dict[str, list[Area]] = {"difficult": [], "obstacle": []}
    for feature in board.around(box_round((base.centre,), reach)):
        going, area = feature.rules.going, feature.area
        if going in rough and (not running or ranges(model)):
            rough[going].append(area)
        elif going != "open" and not (going == "platform" and (feature == onto or area.overlaps(base))):
            solids += area.parts
    if bases and not model.flies:
        solids += [other.shape for other in state.near(base.centre, reach, model.id)]
    if running and not ranges(model):
        return Course(base, board.size, solids, horizon=horizon, inside=state.lit)
    return Course(
        base,
        board.size,
        solids,
        slow=rough["difficult"],
        slow_extra=board.chart.difficult_cost - 1,
        hurdles=rough["obstacle"],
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


def _is_fenced(state: Battle, target: Model) -> bool:
    across = state.charts.charge.across_obstacle
    return any(feature.area.within(target.shape, across) for feature in state.board.obstacles)


def is_beyond(state: Battle, model: Model, target: Model, budget: float) -> bool:
    """Whether an enemy is too far to be reached even in a straight line. Other bases may gain by turning."""
    if model.fighter.base.kind != "round" or (over := gap(model.shape, target.shape) - budget) <= EPS:
        return False
    return over > state.charts.charge.across_obstacle + EPS or not _is_fenced(state, target)


def approach(
    state: Battle, model: Model, target: Model, budget: float, *, only_target: bool = False
) -> Approach | None:
    """The cheapest way into contact with an enemy, and with `only_target` with no other."""
    if is_beyond(state, model, target, budget):
        return None
    # The same question comes again at each declaration, and most leave the ground between the two as it was.
    between = _ground_between(state, model.shape, target.shape, budget)
    basis = between, way_for(state, model), model.flies, model.facing, budget, only_target
    search = partial(_find_approach, state, model, target, budget, only_target)
    return state.keep(("approach", model.id, target.id), basis, search)


def _ground_between(state: Battle, a: Shape, b: Shape, budget: float) -> object:
    """Everything on the table that a way of at most `budget` from one base to another could meet."""
    most = budget + 2 * (state.charts.charge.across_obstacle + b.reach) + 3 * a.reach
    near = ((other.id, other.shape) for other in state.near(((a.x + b.x) / 2, (a.y + b.y) / 2), most / 2))
    bases = [
        (n, s) for n, s in near if dist(a.centre, s.centre) + dist(s.centre, b.centre) - 2 * s.reach <= most
    ]
    return state.board, state.lit, a, b, bases


def _find_approach(
    state: Battle, model: Model, target: Model, budget: float, only_target: bool
) -> Approach | None:
    across = state.charts.charge.across_obstacle
    if in_contact(state, model.shape, target.shape):
        return Approach(Route((model.position, model.position), 0.0), model.facing)
    gaps = [across * share for share in (0.25, 0.5, 0.75, 0.999)] if _is_fenced(state, target) else []
    ruin = state.board.platform_under(target.shape)
    others = [enemy for enemy in state.enemies(model) if enemy.id != target.id] if only_target else []

    def engages(base: Shape, point: Point) -> bool:
        there = base.at(point)
        return (
            in_contact(state, there, target.shape)
            and not check_footing(state, model, there, may_engage=True)
            and not any(in_contact(state, there, other.shape) for other in others)
        )

    for facing in facings_to_try(state, model):
        base = model.turned_to(facing)
        lay_out = partial(course_for, state, model, budget, base=base, onto=ruin)
        course = state.remember(
            ("course", model.id, base, budget, ruin, model.nature.keys), lay_out
        )  # one for all its targets
        if route := to_contact(course, target.shape, partial(engages, base), gaps):
            return Approach(route, facing)
    return None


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
    for feature in features:
        if feature.area.overlaps(base):
            return feature
    return None


def dash(state: Battle, model: Model, course: Course, way: Point, budget: float) -> Path:
    """Straight along a unit vector, to the last legal stop before the budget ends or something bars it."""
    (x, y), far = model.position, course.stride(model.position, way, budget)
    return last_stop(state, model, ((x, y), (x + way[0] * far, y + way[1] * far)), model.facing)
