"""The spots that a scenario's rules give the sides a reason to stand on, and who has them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import hypot
from typing import NamedTuple, TypeVar

from engine.core.state import SIDES, Side, opponent
from engine.games.operations.eyes import seen
from engine.games.operations.state import Battle
from engine.games.operations.words.markers import key_of
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import Aim, Marking
from engine.rules.readings import markings
from engine.rules.spots import Ground, reaches
from engine.rules.words.counts import claim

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


def contested(state: Battle) -> list[Objective]:
    """The spots that either side gains by holding, each once."""

    def work_out() -> list[Objective]:
        found: dict[Point, Objective] = {}
        for side in SIDES:
            holds = (aim for aim in state.scenario.book.aims(seen(state, side)) if aim.purpose == "hold")
            for objective in spots_of(state, side, holds):
                found.setdefault(objective.point, objective)
        return list(found.values())

    return until_a_change(state, "contested", work_out)


def claims(state: Battle, objective: Objective) -> dict[Side, tuple[bool, int]]:
    """Whether each side secures it, and how many of its models count there."""

    def work_out() -> dict[Side, tuple[bool, int]]:
        (x, y), far = objective.point, objective.ground.hull.reach + objective.aim.within + 1
        about = (
            m
            for m in state.models.values()
            if m.on_table and hypot(m.shape.x - x, m.shape.y - y) < far + m.shape.reach
        )
        near = [model for model in about if objective.has(model.shape)]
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
