"""How good a place is to end a move: a sum of small terms, each in inches of progress."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from math import dist, inf

from msgspec.structs import replace

from engine.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.bots.tactician.ways import Way, field_to
from engine.bots.tactician.worth import best_shot, harm, in_view, reach, worth
from engine.geometry.shapes import Point, gap, within
from engine.skirmish.attacks import shot, strike
from engine.skirmish.contact import engaged_with, held_by
from engine.skirmish.phases.magic import spells_of
from engine.skirmish.routes import charge_allowance, run_allowance
from engine.skirmish.spells import HOSTILE, Spell
from engine.skirmish.state import Battle, Model

_LOST = 1000.0
"""The distance counted from where no way leads to the goal, such as the top of a ruin."""
_DAWDLE = 0.3
"""What an inch counts for once a goal is near enough."""
_PER_SHOT, _PER_SHOT_TAKEN, _PER_CHARGE_TAKEN = 40.0, 20.0, 10.0
"""Inches for one henchman's worth of expected damage."""
_FEAR, _FEAR_IN_A_PUSH = 1.0, 0.35
"""The share of a Move that a danger may outweigh. It falls in a push, so that two wary sides still meet."""
_PUSH_EVERY = 3
_PER_CHARGE_COURTED = 40.0
"""Between pushes, a model that is not yet in the fight puts no limit on its fear of a charge."""
_PER_SPELL = {True: 4.5, False: 2.0}
"""Inches for a spell that can be cast, by whether the caster has one that wounds."""
_WATCHED = 3
"""How many of the nearest shooters, and of the nearest targets, are considered."""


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
        """The enemies that may come within a charge, with the harm that each would do."""
        view = self.view
        near = self._free_enemies(charge_allowance)[: 2 * _WATCHED]
        return [(enemy, harm(view, strike(view, enemy, self.model, charging=True))) for enemy in near]

    @cached_property
    def targets(self) -> list[Model]:
        if not self.model.kit.missiles or any(aim.holds_fire() for aim in self.missions):
            return []
        view, shape = self.view, self.model.shape
        free = [enemy for enemy in self.enemies if not enemy.hidden and not engaged_with(view, enemy)]
        return sorted(free, key=lambda enemy: not in_view(view, shape, enemy.shape))[:_WATCHED]

    @cached_property
    def spells(self) -> list[Spell]:
        """Those that it could cast on an enemy this turn."""
        if not self.model.fighter.is_caster or "searched" in self.model.flags:
            return []
        return [spell for spell in spells_of(self.view, self.model).values() if spell.effect in HOSTILE]

    @cached_property
    def holds_back(self) -> bool:
        """A warband gathers outside the enemy's charge, and goes in together: on a set round, or to help."""
        view, model = self.view, self.model
        if view.round % _PUSH_EVERY == 0 or self.goal.haste > 1:
            return False
        if any(within(e.shape, model.shape, charge_allowance(view, e) - 2) for e, _ in self.chargers):
            return False
        return not any(engaged_with(view, friend) for friend in self.friends)

    @cached_property
    def most_fear(self) -> float:
        """The most that one kind of danger may cost. In a push all of them together cost less than a Move."""
        share = _FEAR_IN_A_PUSH if self.view.round % _PUSH_EVERY == 0 else _FEAR
        return share * self.model.profile.move

    @cached_property
    def cost_of_fire(self) -> float:
        """Inches for each share of harm from shots. Even point-blank fire costs at most `most_fear`."""
        view, model = self.view, self.model
        close = model.position[0] + 0.01, model.position[1]
        worst = sum(
            harm(view, shot(view, replace(enemy, shape=enemy.base_at(close)), model, enemy.kit.missiles[0]))
            for enemy in self.shooters
        )
        return min(_PER_SHOT_TAKEN * worth(model), self.most_fear / max(worst, 0.01))


def progress(outlook: Outlook, spot: Spot) -> float:
    goal, left = outlook.goal, min(outlook.way(spot.base.centre).length, _LOST)
    return -goal.haste * max(left - goal.near_enough, 0.0) - _DAWDLE * min(left, goal.near_enough)


def mission(outlook: Outlook, spot: Spot) -> float:
    model = outlook.model
    return sum(aim.spot(model, spot.base) + aim.arrival(model, spot) for aim in outlook.missions)


def field_of_fire(outlook: Outlook, spot: Spot) -> float:
    """The shot to be had this turn or, at half the worth, next turn."""
    view, model = outlook.view, outlook.model
    for target in outlook.targets:
        now = 0.0 if spot.ran else best_shot(view, model, target, spot.base if spot.moved else None)
        if share := now or best_shot(view, replace(model, shape=spot.base), target) / 2:
            return _PER_SHOT * share * worth(target)
    return 0.0


def spell_in_range(outlook: Outlook, spot: Spot) -> float:
    """A caster that runs cannot cast."""
    if spot.ran or not outlook.spells:
        return 0.0
    far = max(spell.range for spell in outlook.spells)
    near = (e for e in outlook.enemies[:_WATCHED] if not e.hidden and within(spot.base, e.shape, far))
    if not any(in_view(outlook.view, spot.base, enemy.shape) for enemy in near):
        return 0.0
    return _PER_SPELL[any(spell.effect in ("bolt", "blast") for spell in outlook.spells)]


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
    view, base = outlook.view, spot.base
    shares = sum(
        share
        for enemy, share in outlook.chargers
        if gap(enemy.shape, base) <= charge_allowance(view, enemy) and in_view(view, enemy.shape, base)
    )
    if shares and outlook.holds_back:
        return -_PER_CHARGE_COURTED * shares * worth(outlook.model)
    return -min(_PER_CHARGE_TAKEN * shares * worth(outlook.model), outlook.most_fear / 2)


def shots_invited(outlook: Outlook, spot: Spot) -> float:
    """This is what makes it take cover."""
    if not outlook.shooters:
        return 0.0
    there = replace(outlook.model, shape=spot.base, flags=frozenset(("ran",) if spot.ran else ()))
    shares = sum(best_shot(outlook.view, enemy, there) for enemy in outlook.shooters)
    return -outlook.cost_of_fire * shares


Term = Callable[[Outlook, Spot], float]

GAINS: tuple[Term, ...] = (progress, mission, field_of_fire, spell_in_range)
COSTS: tuple[Term, ...] = (inertia, company, charges_invited, shots_invited)
"""Never above zero, so a spot whose gains are too small need not be costed."""
