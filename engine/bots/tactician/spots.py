"""How good a place is to end a move: a sum of small terms, each in inches of progress."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from engine.bots.tactician.missions.mission import Goal, Mission
from engine.bots.tactician.ways import Way, field_to
from engine.bots.tactician.worth import best_shot, harm, in_view, reach, worth
from engine.geometry.shapes import Point, Shape, gap
from engine.skirmish.attacks import strike
from engine.skirmish.contact import engaged_with, held_by
from engine.skirmish.routes import charge_allowance, run_allowance
from engine.skirmish.state import Battle, Model

_LOST = 1000.0
"""The distance counted from where no way leads to the goal, such as the top of a ruin."""
_DAWDLE = 0.3
"""What an inch counts for once a goal is near enough."""
_PER_SHOT, _PER_SHOT_TAKEN, _PER_CHARGE_TAKEN = 40.0, 14.0, 8.0
"""Inches for one henchman's worth of expected damage."""
_MOST_FEAR = 0.4
"""No danger outweighs this share of a Move, so that two wary sides still meet."""
_WATCHED = 3
"""How many of the nearest shooters, and of the nearest targets, are considered."""


class Spot(NamedTuple):
    base: Shape
    moved: bool = False
    ran: bool = False


class Outlook:
    """One model's situation: its goal, and the enemies that matter to it."""

    def __init__(self, view: Battle, model: Model, missions: Sequence[Mission]) -> None:
        self.view, self.model, self.missions = view, model, missions
        goals = [goal for mission in missions for goal in mission.goals(model)]
        self.goal: Goal = goals[0]
        best = -inf
        for goal in sorted(goals, key=lambda goal: -goal.worth):
            if goal.worth > best:
                value = goal.worth - min(field_to(view, model, goal.points).way(model.position).length, _LOST)
                if value > best:
                    self.goal, best = goal, value
        self._field = field_to(view, model, self.goal.points)

    def way(self, start: Point) -> Way:
        return self._field.way(start)

    @cached_property
    def enemies(self) -> list[Model]:
        """Nearest first."""
        return sorted(self.view.enemies(self.model), key=lambda e: dist(e.position, self.model.position))

    @cached_property
    def friends(self) -> list[Model]:
        return [friend for friend in self.view.on_table(self.model.side) if friend.id != self.model.id]

    def _free_enemies(self, range_of: Callable[[Battle, Model], float]) -> list[Model]:
        view, model = self.view, self.model
        run = run_allowance(view, model)
        return [
            enemy
            for enemy in self.enemies
            if enemy.steady
            and (far := range_of(view, enemy))
            and gap(enemy.shape, model.shape) <= far + run
            and not held_by(view, enemy)
        ]

    @cached_property
    def shooters(self) -> list[Model]:
        return self._free_enemies(reach)[:_WATCHED]

    @cached_property
    def chargers(self) -> list[tuple[Model, float]]:
        """The enemies that may come within a charge, with the harm that each would do, worst first."""
        view = self.view
        near = self._free_enemies(charge_allowance)[: 2 * _WATCHED]
        harms = [(enemy, harm(view, strike(view, enemy, self.model, charging=True))) for enemy in near]
        return sorted(harms, key=lambda pair: -pair[1])

    @cached_property
    def targets(self) -> list[Model]:
        if not self.model.kit.missiles:
            return []
        view, shape = self.view, self.model.shape
        free = [enemy for enemy in self.enemies if not enemy.hidden and not engaged_with(view, enemy)]
        return sorted(free, key=lambda enemy: not in_view(view, shape, enemy.shape))[:_WATCHED]

    def wary(self, inches: float) -> float:
        return -min(inches * worth(self.model), _MOST_FEAR * self.model.profile.move)


def progress(outlook: Outlook, spot: Spot) -> float:
    goal, left = outlook.goal, min(outlook.way(spot.base.centre).length, _LOST)
    return -goal.haste * max(left - goal.near_enough, 0.0) - _DAWDLE * min(left, goal.near_enough)


def mission(outlook: Outlook, spot: Spot) -> float:
    return sum(aim.spot(outlook.model, spot.base) for aim in outlook.missions)


def field_of_fire(outlook: Outlook, spot: Spot) -> float:
    """The shot to be had this turn or, at half the worth, next turn."""
    view, model = outlook.view, outlook.model
    for target in outlook.targets:
        now = 0.0 if spot.ran else best_shot(view, model, target, spot.base if spot.moved else None)
        if shot := now or best_shot(view, replace(model, shape=spot.base), target) / 2:
            return _PER_SHOT * shot * worth(target)
    return 0.0


def inertia(outlook: Outlook, spot: Spot) -> float:
    """No shuffling for a trifle."""
    return -0.25 * spot.moved


def company(outlook: Outlook, spot: Spot) -> float:
    """Near enough to a friend not to be all alone, and not base to base."""
    centre = spot.base.centre
    nearest = min((dist(centre, friend.position) for friend in outlook.friends), default=3.0)
    return -0.6 * (nearest > outlook.view.charts.all_alone.friend_within) - 0.3 * (
        nearest < 2.4 * spot.base.reach
    )


def charges_invited(outlook: Outlook, spot: Spot) -> float:
    view = outlook.view
    for enemy, share in outlook.chargers:
        if gap(enemy.shape, spot.base) <= charge_allowance(view, enemy) and in_view(
            view, enemy.shape, spot.base
        ):
            return outlook.wary(_PER_CHARGE_TAKEN * share)
    return 0.0


def shots_invited(outlook: Outlook, spot: Spot) -> float:
    """This is what makes it take cover."""
    if not outlook.shooters:
        return 0.0
    there = replace(outlook.model, shape=spot.base, flags=frozenset(("ran",) if spot.ran else ()))
    shares = sum(best_shot(outlook.view, enemy, there) for enemy in outlook.shooters)
    return outlook.wary(_PER_SHOT_TAKEN * shares)


Term = Callable[[Outlook, Spot], float]

GAINS: tuple[Term, ...] = (progress, mission, field_of_fire)
COSTS: tuple[Term, ...] = (inertia, company, charges_invited, shots_invited)
"""Never above zero, so a spot whose gains are too small need not be costed."""
