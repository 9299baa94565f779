"""Moving a whole unit toward a point, each model within its own move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import atan2, degrees, dist, inf, sqrt

import shapely

from engine.games.operations.actions import MoveUnit, Stride
from engine.games.operations.formations.ranks import SPARE, Ranks, around
from engine.games.operations.manoeuvres import NORMAL, Manoeuvre, check_move
from engine.games.operations.measuring import ring_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Model
from engine.geometry.bases import Base
from engine.geometry.paths import Router
from engine.geometry.physics import Crowd
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Point, Shape, at_most
from engine.geometry.sweep import Path, cut, length

_BEYOND = 5.0
"""How far past its move a unit looks for the way round something."""
_LOOSEST = 0.95
"""A unit closes up as it moves, to at most this many base widths times the root of its number."""
_BACK_OFF = 0.25
_DETOUR = 3.0
"""Inches that a lone model will drive to end one inch nearer to its goal."""


class Marcher:
    """Plans any number of moves for one unit on one table.

    It is quicker if it may do so `roughly`, or if it need find no way that goes `beyond` a model's move.
    """

    def __init__(
        self, state: Battle, manoeuvre: Manoeuvre, *, roughly: bool = False, beyond: bool = True
    ) -> None:
        self.state, self.manoeuvre = state, manoeuvre
        self.unit = state.units[manoeuvre.unit]
        self.models, self.ground = state.members(self.unit), manoeuvre.ground(state, _BEYOND * beyond)
        self.ground.round_squads = self._roughly = roughly
        self._sought = (_BEYOND if roughly else inf) if beyond else 0.0
        self.budgets = {model.id: manoeuvre.allowance(state, model) for model in self.models}
        self.centre = ring_of(state, self.unit).centre
        self._lead = min(self.models, key=lambda model: dist(model.position, self.centre))
        self._routers: dict[tuple[str, float], Router] = {}
        self._crowd: Crowd | None = None
        self._footings: dict[tuple[Base, float, Point], Shape | None] = {}

    def standing(self, model: Model, spot: Point) -> Shape | None:
        """Its base there, if that has footing. Squadmates ask about the same spots."""
        if (key := (model.base, model.facing * bool(model.shape.faces), spot)) not in self._footings:
            base = model.base_at(spot)
            self._footings[key] = base if self.ground.has_footing(base) else None
        return self._footings[key]

    # Ways

    def route(self, model: Model, goal: Point, facing: float | None = None) -> Path | None:
        """One model's cheapest path, however long, by a full search."""
        route = self._router(model, model.facing if facing is None else facing).to(goal)
        return route.path if route else None

    def _router(self, model: Model, facing: float) -> Router:
        if (model.id, facing) not in self._routers:
            course = self.ground.course(model, facing).starting_at(model.position)
            course.horizon = min(course.horizon, self.budgets[model.id] + self._sought)
            self._routers[model.id, facing] = Router(course)
        return self._routers[model.id, facing]

    def way(self, model: Model, goal: Point, corners: Sequence[Point] = ()) -> tuple[float, Path]:
        """Straight there or, if that is barred, by a run of the given corners. With its cost."""
        best: tuple[float, Path] = (
            self.ground.cost(model, straight := (model.position, goal), model.facing),
            straight,
        )
        for first in range(len(corners) if best[0] > self.budgets[model.id] else 0):
            for last in range(first + 1, len(corners) + 1):
                path = (model.position, *corners[first:last], goal)
                if length(path) < best[0]:
                    best = min(best, (self.ground.cost(model, path, model.facing), path))
        return best

    def _afforded(self, model: Model, path: Path, facing: float) -> Path:
        budget = max(self.budgets[model.id] - SPARE / 10, 0.0)
        return cut(path, self.ground.course(model, facing).afforded(path, budget))

    def _guide(self, model: Model, goal: Point, facing: float) -> Path:
        """A way toward the goal, to the last free point that is near enough to search for."""
        line, course = (model.position, goal), self.ground.course(model, facing)
        far = min(length(line), self.budgets[model.id] + _BEYOND - 1)
        while far > _BACK_OFF and not course.is_free(cut(line, far)[-1]):
            far -= 2 * _BACK_OFF
        return self.route(model, cut(line, max(far, 0.0))[-1], facing) or line

    # One model

    def _drive(self, model: Model, goal: Point, facing: float) -> Path:
        """The guide or, if that stops short, the best way round, which may take more than one move."""
        guide, course = self._guide(model, goal, facing), self.ground.course(model, facing)
        budget, open_for = self.budgets[model.id], course.afforded(guide, 2 * course.horizon)
        is_open = at_most(length(guide), open_for)
        if is_open and (open_for >= budget or at_most(dist(model.position, goal), budget)):
            return guide
        best, way = open_for + _DETOUR * dist(cut(guide, open_for)[-1], goal), guide
        x, y = model.position
        for stop in self._router(model, facing).stops(inf):
            path, cost = stop.path, stop.cost
            if cost + (left := dist(corner := path[-1], goal)) >= best:
                continue
            # From a corner it heads for the goal, or first holds its old course to get past a flank.
            abreast = cut((corner, (corner[0] + goal[0] - x, corner[1] + goal[1] - y)), left / 2)[-1]
            for on in ((corner, goal), (corner, abreast, goal)):
                onward = course.afforded(on, 3 * length(on))
                if (score := cost + onward + _DETOUR * dist(cut(on, onward)[-1], goal)) < best:
                    best, way = score, (*path, *on[1:])
                if at_most(length(on), onward):
                    break
        return way

    def _alone(self, goal: Point, facing: float | None) -> MoveUnit | None:
        model, (x, y) = self._lead, self._lead.position
        if model.type.min_move and "hover" not in model.type.keywords and (far := dist(goal, (x, y))):
            stretch = max(1.0, (model.type.min_move + SPARE) / far)
            goal = x + (goal[0] - x) * stretch, y + (goal[1] - y) * stretch
        ahead = round(degrees(atan2(goal[1] - y, goal[0] - x)) / 15) * 15.0 % 360
        turns = (ahead if facing is None else facing, model.facing) if model.shape.faces else (model.facing,)
        if self._roughly and (move := self._straight(goal, turns[0])):
            return move
        found = []
        for driving in dict.fromkeys(turns):
            if not self.ground.course(model, driving).is_free(model.position):
                continue
            way = self._drive(model, goal, driving)
            path = self._afforded(model, way, driving)
            if move := self._stopping(model, path, turns if facing is None else turns[:1]):
                # What is left of the way counts, as a way round may lead away from the goal at first.
                course, done = self.ground.course(model, driving), length(move.strides[0].path)
                open_for = course.afforded(way, 3 * length(way))
                found.append((open_for - done + _DETOUR * dist(cut(way, open_for)[-1], goal), move))
                if (
                    dist(move.strides[0].path[-1], goal) < _BACK_OFF
                    or length(move.strides[0].path) > 0.9 * self.budgets[model.id]
                ):
                    break
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def _straight(self, goal: Point, facing: float) -> MoveUnit | None:
        """The whole way in one line, if nothing is in it. That spares laying out all that is about."""
        model = self._lead
        path = cut((model.position, goal), max(self.budgets[model.id] - SPARE / 10, 0.0))
        if not length(path) or not self.ground.has_footing(model.base_at(path[-1], facing)):
            return None
        move = MoveUnit(self.unit.id, (Stride(model.id, path, facing if model.shape.faces else None),))
        return None if check_move(self.state, self.manoeuvre, move.strides, self.ground) else move

    def _stopping(self, model: Model, path: Path, facings: Iterable[float]) -> MoveUnit | None:
        """The path, cut at the last point where the model may stand."""
        along, least = length(path), model.type.min_move * ("hover" not in model.type.keywords)
        while along >= least * (self.manoeuvre.kind in NORMAL):
            part = cut(path, along) if along else (model.position,) * 2
            for facing in facings:
                if self.ground.has_footing(model.base_at(part[-1], facing)):
                    move = MoveUnit(
                        self.unit.id, (Stride(model.id, part, facing if model.shape.faces else None),)
                    )
                    if not check_move(self.state, self.manoeuvre, move.strides, self.ground):
                        return move
            along -= max(_BACK_OFF, self._roughly * (length(path) - along) / 3)
        return None

    # A squad

    def _slots(self, goal: Point) -> tuple[list[Point], Point, Path]:
        """Where each model would like to be; and where the one in the middle gets to, by which way."""
        lead, (x, y) = self._lead, self.centre
        aim = goal[0] + lead.position[0] - x, goal[1] + lead.position[1] - y
        guide = self._guide(lead, aim, lead.facing)
        end = self._afforded(lead, guide, lead.facing)[-1]
        spread = ring_of(self.state, self.unit).radius
        share = min(1.0, _LOOSEST * lead.base.width * sqrt(len(self.models)) / spread)
        offsets = ((m.position[0] - lead.position[0], m.position[1] - lead.position[1]) for m in self.models)
        return [(end[0] + dx * share, end[1] + dy * share) for dx, dy in offsets], end, guide

    def glance(self, goal: Point) -> list[Point]:
        """Roughly where each model would end. It seeks only one way, so it can follow a pointer."""
        slots = zip(self.models, self._slots(goal)[0], strict=True)
        return self._settled(
            [cut((model.position, slot), self.budgets[model.id])[-1] for model, slot in slots]
        )

    def sketch(self, goal: Point, *, physics: bool = True) -> tuple[list[Point], Sequence[Point]]:
        """Where each model can get to, and the corners on the way."""
        (slots, end, guide), wishes = self._slots(goal), []
        for model, slot in zip(self.models, slots, strict=True):
            cost, path = self.way(model, slot, guide[1:-1])
            if cost == inf:
                path = self.way(model, end, guide[1:-1])[1]
            wishes.append(
                slot
                if at_most(cost, self.budgets[model.id])
                else self._afforded(model, path, model.facing)[-1]
            )
        return self._settled(wishes) if physics else wishes, guide[1:-1]

    def _settled(self, wishes: list[Point]) -> list[Point]:
        if self._crowd is None:
            ring, reach = ring_of(self.state, self.unit), max(self.budgets.values()) + 2
            off = self.state.charts.spacing.engagement
            near = {other.id: other for other in self.ground.neighbours(ring, reach)}.values()
            bases = [other.shape.widened(off * (other.side != self.unit.side)) for other in near]
            walls = [part for feature in self.ground.unfit for part in feature.area.parts]
            self._crowd = Crowd([model.shape.reach for model in self.models], (*bases, *walls))
        return self._crowd.settle(wishes)

    def _drawn_up(self, goal: Point, physics: bool) -> MoveUnit | None:
        wishes, corners = self.sketch(goal, physics=physics)
        ranks, strides = Ranks(self.state.charts.spacing.coherency), dict[str, Stride]()
        middle = min(wishes, key=lambda wish: dist(wish, goal))
        waiting = sorted(zip(self.models, wishes, strict=True), key=lambda pair: dist(pair[1], middle))
        for coherent in (True, True, False):
            left = []
            for model, wish in waiting:
                spots = (*around(wish), *(() if coherent else around(model.position)))
                if stride := self.take_place(model, spots, ranks, corners, coherent=coherent):
                    strides[model.id] = stride
                else:
                    left.append((model, wish))
            waiting = left
        move = MoveUnit(
            self.unit.id,
            tuple(strides[m.id] for m in self.models if m.id in strides and length(strides[m.id].path)),
        )
        return None if waiting or check_move(self.state, self.manoeuvre, move.strides, self.ground) else move

    def take_place(
        self,
        model: Model,
        spots: Iterable[Point],
        ranks: Ranks,
        corners: Sequence[Point] = (),
        *,
        coherent: bool = True,
    ) -> Stride | None:
        """The first of the spots that the model can reach and stand on, which it then holds in the ranks."""
        budget, start = self.budgets[model.id], model.position
        for spot in spots:
            if dist(start, spot) > budget:
                continue
            if ranks.is_taken(spot, model.base.width / 2):
                continue
            base: Shape = model.base_at(spot)
            if ranks.has_room(base) and (not coherent or ranks.is_near(base)) and self.standing(model, spot):
                cost, path = self.way(model, spot, corners)
                if at_most(cost, budget):
                    ranks.bases[model.id] = base
                    return Stride(model.id, path)
        return None

    def toward(self, goal: Point, *, facing: float | None = None, physics: bool = False) -> MoveUnit | None:
        """A legal move that takes the unit's centre as near to the goal as it can find, if there is one."""
        if len(self.models) == 1:
            return self._alone(goal, facing)
        line = self.centre, goal
        far = min(length(line), max(self.budgets.values()))
        for point in (goal, cut(line, 0.6 * far)[-1], cut(line, 0.25 * far)[-1]):
            if move := self._drawn_up(point, physics):
                return move
        return None

    def region(self) -> Region:
        """Roughly the ground that the unit can reach, for shading."""
        reach = shapely.union_all([footprint(model.shape, self.budgets[model.id]) for model in self.models])
        return without(
            reach.intersection(self.state.board.area.polygon), (f.area.polygon for f in self.ground.unfit)
        )

    def adjusted(
        self, strides: Sequence[Stride], model: Model, goal: Point, facing: float | None = None
    ) -> MoveUnit:
        """The same move with one model going elsewhere, or as far that way as it may. It may be illegal."""
        path = self.route(model, goal, facing) or self.route(model, goal) or (model.position, goal)
        turned = model.facing if facing is None else facing
        if (
            self.budgets[model.id] < length(path)
            or self.budgets[model.id] < self.ground.cost(model, path, turned) < inf
        ):
            path = self._afforded(model, path, turned)
        others = (stride for stride in strides if stride.model != model.id)
        return MoveUnit(self.unit.id, (*others, Stride(model.id, path, facing)))
