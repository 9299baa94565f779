"""The spots that a scenario's rules give the sides a reason to stand on, and who has them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import dist
from typing import NamedTuple, TypeVar, cast

from engine.core.state import SIDES, Side, opponent
from engine.games.operations.eyes import seen
from engine.games.operations.measuring import ring_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.games.operations.words.markers import key_of
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import Aim, Marking
from engine.rules.readings import markings
from engine.rules.spots import Ground, reaches
from engine.rules.words.counts import claim
from engine.rules.words.markers import Markers

T = TypeVar("T")


class Objective(NamedTuple):
    """One spot of the place of an aim. Its `number` is from 1, and its `value` 0 unless it shows one."""

    ground: Ground
    aim: Aim
    number: int
    value: int = 0

    @property
    def point(self) -> Point:
        return self.ground.hull.centre

    @property
    def is_a_point(self) -> bool:
        return len(self.ground.hull.core) == 1 and not self.ground.hull.radius

    def has(self, base: Shape) -> bool:
        return reaches(self.ground, base, self.aim.within, self.aim.wholly)


def until_a_change(state: Battle, key: object, work_out: Callable[[], T]) -> T:
    """Cached until a base moves or a rule notes something. Keeping the ledger keeps its id unique."""
    return state.remember((key, id(state.ledger)), lambda: (state.ledger, work_out()))[1]


def _while_they_lie(state: Battle, key: object, aims: Iterable[Aim], work_out: Callable[[], T]) -> T:
    """As `until_a_change`, but where the aims are all about markers, moves change nothing."""
    book = state.scenario.book
    if (known := book.kept.get(key)) and known[0] is state.ledger:
        return cast(T, known[1])
    found = until_a_change(state, key, work_out)
    if all(isinstance(book.place(aim.place), Markers) for aim in aims if aim.place):
        book.kept[key] = state.ledger, found
    return found


def spots_of(state: Battle, side: Side, aims: Iterable[Aim]) -> list[Objective]:
    now = seen(state, side)
    return [
        Objective(
            spot.ground, aim, spot.number + 1, state.ledger.value_of(key_of(now, aim.place), spot.number)
        )
        for aim in aims
        if aim.place
        for spot in now.spots(aim.place)
    ]


def _holds(state: Battle, side: Side) -> list[Aim]:
    return [aim for aim in state.scenario.book.aims(seen(state, side)) if aim.purpose == "hold"]


def contested(state: Battle) -> list[Objective]:
    """The spots that either side gains by holding, each once."""

    def work_out() -> list[Objective]:
        found: dict[Point, Objective] = {}
        for side in SIDES:
            for objective in spots_of(state, side, _holds(state, side)):
                found.setdefault(objective.point, objective)
        return list(found.values())

    aims = (aim for side in SIDES for aim in _holds(state, side))
    return _while_they_lie(state, "contested", aims, work_out)


def models_at(state: Battle, unit: Unit, objective: Objective) -> list[Model]:
    """Those of a unit on the table that are near enough to count."""
    hull, aim = objective.ground.hull, objective.aim
    if not unit.models:
        return []
    ring = ring_of(state, unit)
    if dist(ring.centre, hull.centre) > ring.radius + hull.reach + aim.within + 1:
        return []
    if not objective.is_a_point:
        return [model for model in state.members(unit) if objective.has(model.shape)]
    if (near := (memo := state.memo_of(unit)).get(key := (hull.centre, aim.within, aim.wholly))) is None:
        near = memo[key] = [model for model in state.members(unit) if objective.has(model.shape)]
    return cast(list[Model], near)


def claims(state: Battle, objective: Objective) -> dict[Side, tuple[bool, int]]:
    """Whether each side secures it, and how many of its models count there."""

    def work_out() -> dict[Side, tuple[bool, int]]:
        near = [model for unit in state.on_table() for model in models_at(state, unit, objective)]
        counted = {side: objective.aim.who.among(seen(state, side), near) for side in SIDES}
        return {side: claim(seen(state), [m for m in counted[side] if m.side == side]) for side in SIDES}

    return until_a_change(state, ("near", objective.point, id(objective.aim)), work_out)


def models_near(state: Battle, objective: Objective) -> dict[Side, int]:
    return {side: count for side, (_, count) in claims(state, objective).items()}


def holder(state: Battle, objective: Objective) -> Side | None:
    near = claims(state, objective)
    return next((side for side in SIDES if near[side] > near[opponent(side)]), None)


def flags_of(state: Battle) -> list[Objective]:
    """The points that are fought over, which are shown as flags."""
    return [objective for objective in contested(state) if objective.is_a_point]


def markings_of(state: Battle) -> list[Marking]:
    """Whatever else the rules draw on the table."""
    flagged = [flag.ground for flag in flags_of(state)]
    found = markings(state.scenario.book, seen(state))
    return [marking for marking in found if not all(ground in flagged for ground in marking.grounds)]
