"""Distances, sight and cover between units."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from math import dist, inf
from typing import NamedTuple

from engine.core.state import Side, opponent
from engine.core.terrain import Piece
from engine.games.operations.footprints import Footprint, footprint_of, gap_to
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import EPS, Point, Shape, at_most, gap, within
from engine.geometry.sight import sight_line
from engine.geometry.sweep import in_the_way, is_screened

_SURE = 10 * EPS
_GLIMPSED = 4
"""The most bases of a unit that a glimpse tries."""


def shapes_of(state: Battle, unit: Unit) -> list[Shape]:
    """Its bases or, for passengers, their transport's hull."""
    return footprint_of(state, unit).shapes


def ring_of(state: Battle, unit: Unit) -> Shape:
    """A disc that holds the whole unit, to rule out far pairs quickly."""
    return footprint_of(state, unit).ring


def unit_gap(state: Battle, a: Unit, b: Unit) -> float:
    """Between the nearest two bases."""
    return footprint_of(state, a).gap(footprint_of(state, b))


def units_within(state: Battle, a: Unit, b: Unit, distance: float) -> bool:
    one, other = footprint_of(state, a), footprint_of(state, b)
    return within(one.ring, other.ring, distance) and at_most(one.gap(other), distance)


def engaged_with(state: Battle, unit: Unit) -> list[Unit]:
    if not unit.on_table or not unit.models:
        return []
    if (near := state.memo.get(key := ("engaged", unit.id))) is None:
        own, reach = footprint_of(state, unit), state.charts.spacing.engagement
        near = state.memo[key] = [
            foe
            for foe, there in _standing(state, opponent(unit.side))
            if dist(own.ring.centre, there.ring.centre) - own.ring.radius - there.ring.radius <= reach + EPS
            and at_most(own.gap(there), reach)
        ]
    return [state.units[enemy] for enemy in near] if near else []


def _standing(state: Battle, side: Side) -> list[tuple[str, Footprint]]:
    return state.remember(
        ("standing", side), lambda: [(u.id, footprint_of(state, u)) for u in state.on_table(side) if u.models]
    )


def stragglers(shapes: Sequence[Shape], coherency: float) -> Iterator[tuple[int, float]]:
    """The numbers of the bases that are too far from every other, and how far the nearest is."""
    for index, shape in enumerate(shapes if len(shapes) > 1 else ()):
        near = (*shapes[index + 1 :], *shapes[:index])
        if not any(within(shape, other, coherency) for other in near):
            yield index, gap_to(shape, near)


def _hulls(state: Battle, unit: Unit, target: Unit) -> list[Unit]:
    ends = unit.id, target.id, unit.transport
    others = (other for other in state.on_table() if "vehicle" in other.keywords and other.id not in ends)
    return [other for other in others if not state.is_airborne(other)]


def _in_the_way(state: Battle, unit: Unit, target: Unit) -> tuple[list[Shape], list[Shape]]:
    """The blocking terrain and other vehicles, and the screens, that lie between two units."""
    a, b = ring_of(state, unit), ring_of(state, target)
    hulls = [shape for other in _hulls(state, unit, target) for shape in shapes_of(state, other)]
    if state.is_airborne(unit) or state.is_airborne(target):
        return [], []
    corridor = (
        Shape((a.centre, b.centre), max(a.radius, b.radius))
        if dist(a.centre, b.centre) > EPS
        else a.widened(b.radius)
    )

    def between(shapes: Sequence[Shape]) -> list[Shape]:
        return [shape for shape in shapes if corridor.distance(shape.x, shape.y) <= shape.reach]

    return between((*state.board.blockers, *hulls)), between(state.board.screens)


def _lines(a: Shape, b: Shape) -> Iterator[tuple[Point, Point]]:
    """Between the centres, then between the edges on either hand."""
    yield a.centre, b.centre
    if (apart := dist(a.centre, b.centre)) > EPS:
        for way in (1, -1):
            nx, ny = way * (a.y - b.y) / apart, way * (b.x - a.x) / apart
            (ax, ay), (bx, by) = (max(s.core, key=lambda p: p[0] * nx + p[1] * ny) for s in (a, b))
            yield (ax + nx * a.radius, ay + ny * a.radius), (bx + nx * b.radius, by + ny * b.radius)


def has_plain_line(state: Battle, a: Shape, b: Shape, blockers: Sequence[Shape]) -> bool:
    """A quick guess at sight between any two shapes, past these blockers and the table's screens."""
    screens, depth = state.board.screens, state.board.chart.wood_depth
    return any(
        not (in_the_way(blockers, p, q, EPS) or is_screened(screens, p, q, depth)) for p, q in _lines(a, b)
    )


def sees(state: Battle, unit: Unit, base: Shape, target: Unit, only: Shape | None = None) -> bool:
    """Whether a base of the unit sees any model of the target, or `only` that one."""
    blockers, screens = state.remember(
        ("between", unit.id, target.id), lambda: _in_the_way(state, unit, target)
    )
    if not (blockers or screens):
        return True
    depth, others = state.board.chart.wood_depth, (only,) if only else shapes_of(state, target)
    return state.remember(
        ("sees", base, target.id, only),
        lambda: _has_a_line(base, tuple(others), tuple(blockers), tuple(screens), depth),
    )


def gap_to_one_in_sight(state: Battle, unit: Unit, base: Shape, target: Unit) -> float:
    """From a base of the unit to the nearest model of the target that it sees. Infinite if it sees none."""
    if not sees(state, unit, base, target):
        return inf
    if not state.charts.spacing.range_in_sight:
        return gap_to(base, shapes_of(state, target))
    others = sorted(shapes_of(state, target), key=partial(gap, base))
    return next((gap(base, other) for other in others if sees(state, unit, base, target, other)), inf)


@lru_cache(maxsize=4096)
def _has_a_line(
    base: Shape,
    others: tuple[Shape, ...],
    blockers: tuple[Shape, ...],
    screens: tuple[Shape, ...],
    depth: float,
) -> bool:
    """It is kept for longer than the state's memory, which any model's move wipes."""

    def is_free(p: Point, q: Point) -> bool:
        return not (in_the_way(blockers, p, q, EPS) or is_screened(screens, p, q, depth))

    # The three plain lines nearly always find one, and are far quicker to try than every line.
    return any(is_free(*line) for other in others for line in _lines(base, other)) or any(
        sight_line(base, other, blockers, screens, depth)
        for other in others
        if not _is_shut_out(base, other, blockers, screens, depth)
    )


def _is_shut_out(
    a: Shape, b: Shape, blockers: Sequence[Shape], screens: Sequence[Shape], depth: float
) -> bool:
    """Whether one blocker, or enough of one screen, lies right across the strip that holds both shapes.

    False settles nothing.
    """
    if not (apart := dist(a.centre, b.centre)):
        return False
    ux, uy = (b.x - a.x) / apart, (b.y - a.y) / apart
    start = max((x - a.x) * ux + (y - a.y) * uy for x, y in a.core) + a.radius + _SURE
    end = min((x - a.x) * ux + (y - a.y) * uy for x, y in b.core) - b.radius - _SURE
    aside = [((y - a.y) * ux - (x - a.x) * uy, each.radius + _SURE) for each in (a, b) for x, y in each.core]
    left, right = max(at + pad for at, pad in aside), min(at - pad for at, pad in aside)
    for shapes, is_solid in ((blockers, True), (screens, False)):
        for shape in shapes:
            if (one := shape.span(a.x - uy * left, a.y + ux * left, ux, uy, 0.0, start, end)) and (
                other := shape.span(a.x - uy * right, a.y + ux * right, ux, uy, 0.0, start, end)
            ):
                if is_solid and all(max(enter, start) < min(leave, end) for enter, leave in (one, other)):
                    return True
                if min(one[1], other[1], end) - max(one[0], other[0], start) > depth + _SURE:
                    return True
    return False


class Hidden(NamedTuple):
    """Why a unit does not see another: the `line` between their nearest bases, and what is on it."""

    line: tuple[Point, Point]
    things: list[tuple[Piece | str, Sequence[Shape]]]


def hidden_by(state: Battle, unit: Unit, target: Unit) -> Hidden | None:
    """None if any of its models sees the target. A vehicle is named by its unit."""
    if unit_sees(state, unit, target):
        return None
    pairs = product(shapes_of(state, unit), shapes_of(state, target))
    a, b = min(pairs, key=lambda pair: dist(pair[0].centre, pair[1].centre))
    walls = [(f.piece, f.area.parts) for f in state.board.features if f.rules.sight != "clear"]
    hulls = [(other.name, shapes_of(state, other)) for other in _hulls(state, unit, target)]
    things: list[tuple[Piece | str, Sequence[Shape]]] = [*walls, *hulls]
    lines = list(_lines(a, b))
    return Hidden(
        lines[0], [each for each in things if any(in_the_way(each[1], *line, EPS) for line in lines)]
    )


def unit_sees(state: Battle, unit: Unit, target: Unit) -> bool:
    return any(sees(state, unit, base, target) for base in shapes_of(state, unit))


def glimpses(state: Battle, unit: Unit, target: Unit) -> bool:
    """A quick guess at `unit_sees`, by the plain lines between a few bases. It never sees what is hidden."""

    def work_out() -> bool:
        blockers, screens = state.remember(
            ("between", unit.id, target.id), lambda: _in_the_way(state, unit, target)
        )
        ours, theirs = (
            shapes[:: len(shapes) // _GLIMPSED + 1]
            for shapes in (shapes_of(state, unit), shapes_of(state, target))
        )
        lines = (line for a, b in product(ours, theirs) for line in _lines(a, b))
        depth = state.board.chart.wood_depth
        return any(
            not (in_the_way(blockers, p, q, EPS) or is_screened(screens, p, q, depth)) for p, q in lines
        )

    return state.remember(("glimpses", unit.id, target.id), work_out)


def firing_base(state: Battle, model: Model) -> Shape:
    unit = state.units[model.unit]
    return shapes_of(state, unit)[0] if unit.transport else model.shape


def in_cover(
    state: Battle, target: Unit, shooter: Unit, kind: str | None = None, lobbed: bool = False
) -> bool:
    """Enough of the target stands in covering terrain, or behind some that the nearest shooter is not at.

    With a `kind`, only such terrain counts. Against shots that are `lobbed` it must stand in it.
    """

    def work_out() -> bool:
        bases, middle = shapes_of(state, target), ring_of(state, target)
        eye = min(shapes_of(state, shooter), key=lambda shape: dist(shape.centre, middle.centre))
        covering = [f for f in state.board.covering if kind in (None, f.piece.kind)]
        between = [part for f in covering if not (lobbed or f.area.within(eye, 0.0)) for part in f.area.parts]
        about = [f.area for f in covering if f.area.near(middle)]
        sheltered = sum(
            bool(in_the_way(between, eye.centre, base.centre, 0.0))
            or any(area.overlaps(base) for area in about)
            for base in bases
        )
        return sheltered >= state.charts.cover.share * len(bases) - EPS

    return not state.is_airborne(target) and state.remember(
        ("cover", target.id, shooter.id, kind, lobbed), work_out
    )
