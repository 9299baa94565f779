"""The plan for a turn's moves: who is bound where, and who goes first.

It is made from the table as it stood before anybody moved, so it lasts the phase and still follows from the
view alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import repeat
from math import dist, inf
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.state import Memo, Side
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions import minding, missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.way_finding import Field, field_to
from engine.games.skirmish.bots.tactician.worth import reach
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.phases.common import check_free
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.shapes import Point

LOST = 1000.0
"""The distance counted from where no way leads to the goal, such as the top of a ruin."""
_ROUND_ABOUT = 1.0
"""A goal that cannot be stood on is reached from about this far."""
_NOTICED = 20
"""Enemies beyond the nearest so many make no difference to where a model stands."""


class Bearing(NamedTuple):
    """A model's goal, how far that is, and the ways to it."""

    goal: Goal
    to_go: float
    field: Field

    @property
    def is_settled(self) -> bool:
        return self.goal.worth != 0 and self.to_go <= self.goal.near_enough


class Foe(NamedTuple):
    """An enemy, with how far it charges and shoots if it is free to."""

    model: Model
    charge: float
    fire: float


class March:
    def __init__(self, opening: Battle, side: Side) -> None:
        self.opening, self._side, self._missions = opening, side, missions_of(opening, side)
        self._steady = minding([aim for aim in self._missions if not aim.FOLLOWS_FRIENDS], "goals")
        self._followers = [aim for aim in self._missions if aim.FOLLOWS_FRIENDS]
        self._judges = minding(self._missions, "spot", "arrival")
        self.holds_fire = any(aim.holds_fire() for aim in self._missions)

    @cached_property
    def order(self) -> list[str]:
        opening = self.opening
        free = [m.id for m in opening.on_table(self._side) if m.profile.move and not check_free(opening, m)]
        return sorted(free, key=self._turn)

    @cached_property
    def foes(self) -> list[Foe]:
        view = self.opening
        hostile = (m for m in view.on_table() if m.side != self._side and not m.peaceful)
        return [
            Foe(m, charge_allowance(view, m), reach(view, m))
            if m.steady and not held_by(view, m)
            else Foe(m, 0, 0)
            for m in hostile
        ]

    @cached_property
    def _foes_at(self) -> list[Point]:
        return [foe.model.position for foe in self.foes]

    def foes_about(self, point: Point) -> list[Foe]:
        """Those that are noticed from there, nearest first."""
        aways, foes = list(map(dist, self._foes_at, repeat(point))), self.foes
        return [foes[number] for number in sorted(range(len(foes)), key=aways.__getitem__)[:_NOTICED]]

    def _turn(self, name: str) -> tuple[bool, bool, float]:
        """Carriers go before their escorts, and the head of a column makes room for the rest."""
        bearing = self.bearing(self.opening, model := self.opening.models[name])
        return not (model.tokens and bearing.goal.haste > 1), bearing.is_settled, bearing.to_go

    @cached_method
    def _first_bearing(self, name: str) -> Bearing:
        model = self.opening.models[name]
        return _best_of(self.opening, model, _goals(self._steady, model))

    def bearing(self, view: Battle, model: Model) -> Bearing:
        first = self._first_bearing(model.id)
        more = _goals([aim.on(view) for aim in self._followers], model) if self._followers else None
        return _best_of(view, model, more, first) if more else first

    def judges_of_spots(self, view: Battle) -> list[Mission]:
        """The missions that care where a move ends."""
        return [aim.on(view) if aim.FOLLOWS_FRIENDS else aim for aim in self._judges]


def march_of(view: Battle, side: Side) -> March:
    """It is made again when anything but a move has changed the table, as an errand does."""
    models = view.models.copy()
    for old in reversed(view.set_out):
        models[old.id] = replace(
            models[old.id], shape=old.shape, facing=old.facing, flags=old.flags, hidden=old.hidden
        )
    opening = replace(
        view, models=models, set_out=(), decisions=0, dice_used=0, memo=Memo() if view.set_out else view.memo
    )
    return view.keep(("march", side), (opening, doctrine()), partial(March, opening, side))


def _goals(missions: Sequence[Mission], model: Model) -> list[Goal]:
    draws = doctrine().errands
    return [
        replace(goal, worth=goal.worth * draws) if draws != 1 and mission.FOR_THE_OBJECTIVE else goal
        for mission in missions
        for goal in mission.goals(model)
        if goal.points
    ]


def _best_of(view: Battle, model: Model, goals: list[Goal], found: Bearing | None = None) -> Bearing:
    """The goal with the most worth less distance."""
    best, here = found.goal.worth - min(found.to_go, LOST) if found else -inf, model.position
    for goal in sorted(goals, key=attrgetter("worth"), reverse=True):
        if best > -inf and _at_best(goal, here) <= best:
            continue  # finding the way is slow, and could not help it
        way = (field := field_to(view, model, goal.points)).way(here)
        if (value := goal.worth - min(way.length, LOST)) > best:
            found, best = Bearing(goal, way.length, field), value
    assert found
    return found


def _at_best(goal: Goal, here: Point) -> float:
    """Its worth less the distance as the crow flies."""
    return min(goal.worth, goal.worth - min(map(dist, goal.points, repeat(here)), default=0.0) + _ROUND_ABOUT)
