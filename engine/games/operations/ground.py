"""Where a unit's bases may stand, and what their paths cost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import dist, floor, fsum, inf

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import Feature, parts
from engine.games.operations.footprints import footprint_of
from engine.games.operations.measuring import ring_of, stragglers
from engine.games.operations.state import Battle
from engine.games.operations.talents import unit_may
from engine.games.operations.units import Model, Unit
from engine.geometry.bases import Base
from engine.geometry.course import Course
from engine.geometry.shapes import EPS, Point, Shape, gap, overlaps, within
from engine.geometry.sweep import along, closest_pass, crossings, length

_CELL, _A_FEW = 4.0, 3
_Squares = dict[tuple[int, int], list[Model]]


def _cells(shape: Shape, margin: float = 0.0) -> Iterable[tuple[int, int]]:
    x, y, reach = shape.x / _CELL, shape.y / _CELL, (shape.reach + margin) / _CELL
    return product(
        range(floor(x - reach), floor(x + reach) + 1), range(floor(y - reach), floor(y + reach) + 1)
    )


def _is_clear(base: Shape, other: Shape, margin: float) -> bool:
    """A quick look that spares two hulls the exact measure. False settles nothing."""
    return bool(base.faces and other.faces) and (
        base.distance(other.x, other.y) - other.reach > margin
        or other.distance(base.x, base.y) - base.reach > margin
    )


def _crowd(state: Battle) -> _Squares:
    """The models on the table by the squares that they touch."""
    squares: _Squares = defaultdict(list)
    for unit in state.on_table():
        if (own := (memo := state.memo_of(unit)).get("squares")) is None:
            own = memo["squares"] = defaultdict(list)
            for model in (model for model in state.members(unit) if model.on_table):
                for cell in _cells(model.shape):
                    own[cell].append(model)
        for cell, models in own.items():
            squares[cell] += models
    return dict(squares)


class Ground:
    """The table as one unit meets it.

    It may end next to the enemy units in `touching`, and pass close to those in `passing`. It keeps
    more than `keep_off` from all others. Paths are looked at out to `horizon` inches from the unit.
    With `round_squads` it seeks no way between the models of a squad, unless it is among them.
    """

    round_squads = False

    def __init__(
        self,
        state: Battle,
        unit: Unit,
        *,
        horizon: float = 0.0,
        touching: Collection[str] = (),
        passing: Collection[str] = (),
        keep_off: float | None = None,
    ) -> None:
        self.state, self.unit, self._horizon = state, unit, horizon
        self._touching, self._passing = touching, {*touching, *passing}
        self._keep_off = state.charts.spacing.engagement if keep_off is None else keep_off
        board = state.board
        self.walls = (*board.impassable, *(() if state.all_are(unit, "infantry") else board.platforms))
        self.unfit = (*self.walls, *board.obstacles)
        self.flies = state.all_are(unit, "fly", "jump")
        self._is_nimble = bool(board.difficult) and unit_may(state, unit, "move_through_cover")
        self._squares = state.remember("crowd", lambda: _crowd(state))
        self._courses: dict[tuple[Base, float], Course] = {}

    def neighbours(self, base: Shape, margin: float) -> Iterator[Model]:
        """Models of other units near a base. One may come more than once."""
        for cell in _cells(base, margin):
            for other in self._squares.get(cell, ()):
                if other.unit != self.unit.id:
                    yield other

    def _underfoot(self, base: Shape) -> Feature | None:
        for feature in self.unfit:
            area = feature.area
            if area.near(base) and not _is_clear(base, area.hull, EPS) and area.overlaps(base):
                return feature
        return None

    def _may_touch(self, other: Model) -> bool:
        return other.side == self.unit.side or other.unit in self._touching

    def _crowding(self, base: Shape) -> Model | None:
        margin, centre = self._keep_off + EPS, base.centre
        reach, own = base.reach + margin + EPS, self.unit.id
        for cell in _cells(base, margin):
            for other in self._squares.get(cell, ()):
                shape = other.shape
                if other.unit == own or dist(centre, shape.centre) > reach + shape.reach:
                    continue
                if not _is_clear(base, shape, margin) and (
                    overlaps(base, shape) if self._may_touch(other) else within(base, shape, self._keep_off)
                ):
                    return other
        return None

    def has_footing(self, base: Shape) -> bool:
        """For searches, as measuring by how much a base fails is the slow part of `check_footing`."""
        return not (
            self.state.board.area.overhang(base) > EPS or self._crowding(base) or self._underfoot(base)
        )

    def check_footing(self, base: Shape) -> Refusal | None:
        """Why a base could not be left standing there, its squadmates aside."""
        if (over := self.state.board.area.overhang(base)) > EPS:
            return refuse("spacing", "A base is {excess} over the table's edge.", over)
        if feature := self._underfoot(base):
            template = "A base overlaps the {piece} by {excess}."
            if feature.rules.going == "platform":
                template = "A base overlaps the {piece} by {excess}; only infantry may enter it."
            return refuse("terrain", template, feature.area.gap(base), piece=feature.piece)
        if not (other := self._crowding(base)):
            return None
        name, away = self.state.units[other.unit].name, gap(base, other.shape)
        if self._may_touch(other):
            return refuse("spacing", "A base overlaps {other} by {excess}.", away, other=name)
        template = "{measured} from {other}; it must stay more than {limit} away."
        return refuse("spacing", template, max(away, 0.0), self._keep_off, other=name)

    def check_formation(self, models: Sequence[Model], bases: Sequence[Shape]) -> Refusal | None:
        """Why the unit's bases could not stand like this among themselves."""
        for index, base in enumerate(bases):
            for other in bases[:index]:
                if overlaps(base, other):
                    return refuse("spacing", "Two of its bases overlap by {excess}.", gap(base, other))
        limit = self.state.charts.spacing.coherency
        for index, away in stragglers(bases, limit):
            template = "A {model} is {measured} from its unit; each stays within {limit} of another."
            return refuse("spacing", template, away, limit, model=models[index].name)
        return None

    def _in_the_way(self) -> Iterator[tuple[str, Shape]]:
        """Friends on foot make way for one another; hulls and enemies do not."""
        state, unit, ring = self.state, self.unit, ring_of(self.state, self.unit)
        reach = state.charts.spacing.engagement
        for other in state.on_table():
            if (
                other.id == unit.id
                or not other.models
                or not within(ring, ring_of(state, other), self._horizon + reach)
            ):
                continue
            if other.side != unit.side:
                margin = 0.0 if other.id in self._passing else reach
                yield from ((other.name, shape.widened(margin)) for shape in self._bulk(other, margin))
            elif "vehicle" in other.keywords | unit.keywords:
                yield from ((other.name, shape) for shape in self._bulk(other, 0.0))

    def _bulk(self, other: Unit, margin: float) -> Sequence[Shape]:
        footprint, own = footprint_of(self.state, other), ring_of(self.state, self.unit)
        if (
            self.round_squads
            and len(footprint.shapes) > _A_FEW
            and not within(own, footprint.outline, margin)
        ):
            return (footprint.outline,)
        return footprint.shapes

    def course(self, model: Model, facing: float) -> Course:
        """One serves all of the unit's bases of a size, wherever each stands."""
        key = model.base, facing if model.shape.faces else 0.0
        if key not in self._courses:
            self._courses[key] = self._laid_out(model, facing)
        return self._courses[key]

    def _laid_out(self, model: Model, facing: float, path: Sequence[Point] = ()) -> Course:
        """With a `path`, only for that. Growing all that is about by a hull is slow."""
        board, base = self.state.board, model.base_at(model.position, facing)
        horizon = self._horizon + 2 * ring_of(self.state, self.unit).radius * (self.unit.size > 1)
        if self.flies:
            return Course(base, board.size, (), horizon=horizon)
        solids = [*parts(self.walls), *(shape for _, shape in self._in_the_way())]
        if legs := [leg for leg in pairwise(path) if dist(*leg)]:
            solids = [*dict.fromkeys(s for leg in legs for s in along(solids, *leg, base.reach + EPS))]
        return Course(
            base,
            board.size,
            solids,
            slow=[feature.area for feature in board.difficult if not self._is_nimble],
            slow_extra=board.chart.difficult_cost - 1,
            hurdles=[feature.area for feature in board.obstacles],
            hurdle_cost=board.chart.obstacle_cost,
            horizon=horizon,
        )

    def cost(self, model: Model, path: Sequence[Point], facing: float) -> float:
        """Infinite if something is in the way. A hull turns before it drives or after, whichever is open."""
        if length(path) > self._horizon + EPS:
            return length(path)
        best = inf
        for way in dict.fromkeys((facing, model.facing) if model.shape.faces else (facing,)):
            is_at_hand = not model.shape.faces or (model.base, way) in self._courses
            course = self.course(model, way) if is_at_hand else self._laid_out(model, way, path)
            if all(course.is_on_table(point) for point in path[1:-1]):
                best = min(best, fsum(course.cost(a, b) for a, b in pairwise(path) if dist(a, b)))
            if best <= length(path):
                break
        return best

    def why_barred(self, model: Model, path: Sequence[Point]) -> Refusal:
        walls = ((feature.piece, part) for feature in self.walls for part in feature.area.parts)
        for thing, shape in (*walls, *self._in_the_way()):
            if crossings(model.shape, path, (shape,)):
                template = "A {model} passes {excess} too near to the {name}."
                if isinstance(thing, str):
                    template = "A {model} passes {excess} too near to {name}."
                depth = closest_pass(model.shape, path, shape)[0]
                return refuse("spacing", template, depth, model=model.name, name=thing)
        return refuse("spacing", "A {model} leaves the table.", model=model.name)
