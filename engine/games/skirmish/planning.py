"""From "go there" to a move, for one model or several: the path, whether to run, and what comes of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import dist, hypot
from typing import NamedTuple

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import Feature, parts
from engine.games.skirmish.actions import Errand, Move
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.events import HidingChanged, ModelMoved, MoveKind
from engine.games.skirmish.phases.errands import check_errand, errands_of
from engine.games.skirmish.phases.moves import check_move, check_runner
from engine.games.skirmish.routes import (
    Measure,
    course_for,
    facings_to_try,
    last_stop,
    measure,
    move_allowance,
    run_allowance,
)
from engine.games.skirmish.sight import exposed_to, spotted_by
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.paths import Route, Router
from engine.geometry.physics import Slider
from engine.geometry.regions import Region, footprint, reachable, without
from engine.geometry.shapes import Point, at_most, more_than
from engine.geometry.sweep import Path, cut, length

_SHY = 0.02
"""How far from an enemy a sliding base is kept, since only a charge may touch one."""


class Plan(NamedTuple):
    """A move, legal if there is no refusal. One that was cut short says what refused the `whole` of it."""

    move: Move
    measure: Measure
    refusal: Refusal | None
    whole: Refusal | None = None


class MovePlanner:
    """Plans any number of moves for one model on one table.

    It searches `beyond` inches past the model's reach, to say by how much a spot is too far.
    Given a `facing`, it keeps to it; otherwise a base that is not round turns if it has to.
    """

    def __init__(
        self, state: Battle, model: Model, beyond: float = 0.0, facing: float | None = None, runs: bool = True
    ) -> None:
        self.state, self.model = state, model
        self.walk = move_allowance(state, model)
        self.no_running = check_runner(state, model)
        self._runs = runs and not self.no_running
        self.run = run_allowance(state, model) if self._runs else self.walk
        self._beyond = beyond
        self._facings = facings_to_try(state, model) if facing is None else [facing]

    @cached_method
    def _router(self, facing: float, running: bool, onto: Feature | None, bases: bool = True) -> Router:
        horizon = (self.run if running or self._beyond else self.walk) + self._beyond
        base = self.model.base_at(self.model.position, facing)
        return Router(
            course_for(self.state, self.model, horizon, base=base, running=running, onto=onto, bases=bases)
        )

    def to(self, goal: Point) -> Plan:
        """The best move that ends on the goal: a walk if that reaches, or else a run."""
        first = self._plan(goal, self._facings[0])
        if first.refusal is None:
            return first
        turned = (self._plan(goal, facing) for facing in self._facings[1:])
        return next((plan for plan in turned if plan.refusal is None), first)

    def near(self, point: Point, play: float) -> Plan:
        """The move to a point or, if that is refused, to a legal spot within `play` inches of it."""
        plan = self.to(point)
        if plan.refusal and (spot := self._slider.settle(point, play)) != point:
            plan = self.to(spot)
        if plan.refusal:
            for run in dict.fromkeys((plan.move.run, False)):
                if dist(self.model.position, point) > (self.run if run else self.walk) + play:
                    continue
                short = self.as_far_as_allowed(plan.move.path, run, plan.move.facing)
                if not short.refusal and short.measure.length and dist(short.move.path[-1], point) <= play:
                    return short
        return plan

    def toward(self, point: Point, play: float) -> Plan:
        """As `near`, but for a point that is out of reach it goes as far that way as it may."""
        line = self.model.position, point
        is_far = length(line) > (most := self.run + self._beyond / 2)
        plan = self.near(cut(line, most)[-1] if is_far else point, play)
        if plan.refusal and more_than(plan.measure.cost, self.run if plan.move.run else self.walk):
            return self.shortened(plan)._replace(whole=None if is_far else plan.refusal)
        return plan

    def shortened(self, plan: Plan) -> Plan:
        """The longest legal part of a refused move, if there is any. It runs only if that gets farther."""
        paces = (False, True) if self._runs else (False,)
        parts = (self.as_far_as_allowed(plan.move.path, run, plan.move.facing) for run in paces)
        legal = (part for part in parts if not part.refusal and part.measure.length)
        return max(legal, key=lambda part: part.measure.length - _SHY * part.move.run, default=plan)

    def as_far_as_allowed(self, path: Path, run: bool, facing: float | None = None) -> Plan:
        """A path cut short at the last legal stop that a walk or a run pays for."""
        facing = self._facings[0] if facing is None else facing
        onto = self.state.board.platform_under(self.model.base_at(path[-1], facing))
        course = self._router(facing, run, None if run else onto).course
        along = course.afforded(path, self.run if run else self.walk)
        return self._checked(last_stop(self.state, self.model, path, facing, along), run, facing)

    def region(self, running: bool) -> Region:
        """The ground that the base can end on, for shading."""
        state, facing = self.state, self._facings[0]
        budget, board = self.run if running else self.walk, state.board
        ruins = [] if running else [r for r in board.platforms if r.area.within(self.model.shape, budget)]
        ground = reachable(self._router(facing, running, None), budget)
        if running and (ruin := board.platform_under(self.model.shape)):
            ground = ground.intersection(ruin.area.polygon)
        for ruin in ruins:
            on_top = reachable(self._router(facing, False, ruin), budget).intersection(ruin.area.polygon)
            ground = ground.union(on_top)
        taken = [footprint(other.shape) for other in state.on_table() if other.id != self.model.id]
        return without(ground, [*taken, *(f.area.polygon for f in (*board.obstacles, *board.impassable))])

    def _checked(self, path: Path, run: bool, facing: float) -> Plan:
        move = Move(self.model.id, path, run, None if facing == self.model.facing else facing)
        return Plan(move, measure(self.state, self.model, path, facing), check_move(self.state, move))

    def _plan(self, goal: Point, facing: float) -> Plan:
        state, model = self.state, self.model
        base = model.base_at(goal, facing)
        onto = state.board.platform_under(base)
        walk: Route | None = None
        if near := at_most(dist(model.position, goal), self.walk):
            walk = self._router(facing, False, onto).to(goal)
            if walk and at_most(walk.cost, self.walk):
                return self._checked(walk.path, False, facing)
        if self._runs and (run := self._router(facing, True, None).to(goal)):
            return self._checked(run.path, True, facing)
        if not near:
            walk = self._router(facing, False, onto).to(goal)
        if walk:
            return self._too_far(self._checked(walk.path, False, facing))
        return self._no_way(goal, facing, onto)

    def _too_far(self, plan: Plan) -> Plan:
        """Add why running is no help."""
        if not plan.refusal or not at_most(plan.measure.length, run_allowance(self.state, self.model)):
            return plan
        why = self.no_running or check_move(
            self.state, Move(self.model.id, plan.move.path, True, plan.move.facing)
        )
        if why is None or why == plan.refusal:
            return plan
        refusal = plan.refusal
        both = refuse(refusal.rule, "{first} {why}", refusal.measured, refusal.limit, first=refusal, why=why)
        return plan._replace(refusal=both)

    def _no_way(self, goal: Point, facing: float, onto: Feature | None) -> Plan:
        """The straight line, with the most telling reason why there is no path."""
        state, model, wall = self.state, self.model, self.state.scenario.wall
        plan = self._checked((model.position, goal), self._runs, facing)
        base = model.base_at(goal, facing)
        if wall and (wide := wall.too_wide(model.fighter.base)) and wall.bars(model.position, goal):
            return plan._replace(refusal=wide)
        if footing := check_footing(state, model, base):
            return plan._replace(refusal=footing)
        if self._beyond and (unhindered := self._router(facing, False, onto, False).to(goal)):
            return self._checked(unhindered.path, False, facing)  # the check names who is in the way
        if plan.refusal is None or not at_most(plan.measure.length, self.run):
            template = "{measured} in a straight line is {excess} too far; {model} can go {limit}."
            far = refuse("move", template, plan.measure.length, self.run, model=model)
            return self._too_far(plan._replace(refusal=far)) if plan.refusal else plan
        return plan

    @cached_property
    def _slider(self) -> Slider:
        return slider_for(self.state, self.model, self._facings[0])


def slider_for(state: Battle, model: Model, facing: float) -> Slider:
    """Slides the model's base off everything that it may not stand on."""
    others = (other for other in state.on_table() if other.id != model.id)
    bases = (other.shape if other.side == model.side else other.shape.widened(_SHY) for other in others)
    solids = [*parts((*state.board.impassable, *state.board.obstacles)), *bases]
    return Slider(model.base_at(model.position, facing), state.board.size, solids)


def after_moves(state: Battle, plans: Sequence[Plan]) -> Battle:
    """The table as it will be, if no climb fails."""
    table = state.view(state.models[plans[0].move.model].side)
    for move, measured, *_ in plans:
        facing = table.models[move.model].facing if move.facing is None else move.facing
        kind: MoveKind = "run" if move.run else "move"
        ModelMoved(move.model, move.path, kind, facing, bool(measured.jumps), bool(measured.climbs)).apply(
            table
        )
        model = table.models[move.model]
        if model.hidden and (move.run or spotted_by(table, model) or exposed_to(table, model)):
            HidingChanged(model.id, False).apply(table)
    return table


def errands_after(state: Battle, plan: Plan) -> list[tuple[Errand, Refusal | None]]:
    """Each errand within reach of the path's end, and why this move would forbid it."""
    if not state.scenario.book.errands:
        return []
    table = after_moves(state, [plan])
    errands = errands_of(table, table.models[plan.move.model])
    return [(errand, check_errand(table, errand)) for errand in errands]


_PLAY = 1.5
"""How far from its place in the formation a model may be put, to find free ground."""
_DETOUR = 6.0


def plan_group(state: Battle, models: Iterable[str], shift: Point) -> list[Plan]:
    """Moves to take in order, the foremost model first. Each goes as far toward its place as it may,
    and one that cannot move has no plan. None runs for a shift that is within its walk, whatever it must
    go round."""
    table, plans = state.view(None), []
    movers = [table.models[model] for model in models]
    for model in sorted(movers, key=lambda m: -(m.position[0] * shift[0] + m.position[1] * shift[1])):
        runs = more_than(hypot(*shift), move_allowance(table, model))
        planner = MovePlanner(table, model, beyond=min(hypot(*shift), _DETOUR) + _PLAY, runs=runs)
        share = min(1.0, (planner.run + _DETOUR / 2) / max(hypot(*shift), _PLAY))
        goal = model.position[0] + shift[0] * share, model.position[1] + shift[1] * share
        plan = planner.near(goal, _PLAY)
        if plan.refusal:
            plan = planner.shortened(plan)
        if not plan.refusal and plan.measure.length > 0:
            plans.append(plan)
            table.change(model.id, shape=model.base_at(plan.move.path[-1], plan.move.facing))
    return plans
