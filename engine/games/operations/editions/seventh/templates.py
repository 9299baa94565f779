"""Aiming blasts and flames, and what they touch."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from math import dist, isfinite
from typing import NamedTuple

import numpy as np

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.dice import chance
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.abilities.blows import Backfire, StrengthRow
from engine.games.operations.actions import Aim
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.events import BlastLanded, FlameLaid
from engine.games.operations.editions.seventh.scatter import every_scatter, scatter
from engine.games.operations.editions.volleys import Chances, Volley
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import firing_base, ring_of, sees, shapes_of
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import figure_of, may
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import EPS, Point, Shape, disc, gap, more_than, within
from engine.geometry.templates import rim_toward, teardrop, touched_counts, touches


def is_flame(weapon: Weapon) -> bool:
    return "template" in weapon.rules


class Template(NamedTuple):
    """One model's template weapon, and the unit that it is fired at."""

    model: str
    weapon: Weapon
    target: str

    def _firer(self, state: Battle) -> Shape:
        return firing_base(state, state.models[self.model])

    def radius(self, state: Battle) -> float:
        chart = charts_of(state).templates
        return (chart.large_blast if "large_blast" in self.weapon.rules else chart.blast) / 2

    def flame_line(self, state: Battle, aim: Point) -> tuple[Point, Point]:
        """Its tip, on the firer's base, and a point beyond that."""
        firer = self._firer(state)
        x, y = rim_toward(firer, aim if dist(aim, firer.centre) > EPS else (firer.x + 1, firer.y))
        return (x, y), (2 * x - firer.x, 2 * y - firer.y)

    def shapes(self, state: Battle, aim: Point) -> tuple[Shape, ...]:
        if is_flame(self.weapon):
            chart = charts_of(state).templates
            return teardrop(*self.flame_line(state, aim), chart.flame_length, chart.flame_width)
        return (disc(*aim, self.radius(state)),)

    def touched(self, state: Battle, aim: Point) -> list[Model]:
        """No template touches a flyer, nor a flame the base that it comes from."""
        shapes, own = self.shapes(state, aim), self._firer(state) if is_flame(self.weapon) else None
        return [
            model
            for unit in state.on_table()
            if unit.models and touches(shapes, ring_of(state, unit)) and not state.is_airborne(unit)
            for model in state.members(unit)
            if touches(shapes, model.shape) and model.shape != own
        ]

    def is_seen(self, state: Battle, only: Shape | None = None) -> bool:
        unit = state.units[state.models[self.model].unit]
        return sees(state, unit, self._firer(state), state.units[self.target], only)

    def skill(self, state: Battle) -> int:
        """What is taken from its scatter: nothing, for a shot that is lobbed unseen."""
        return figure_of(state, state.models[self.model], "BS") * self.is_seen(state)

    def astray(self, state: Battle, row: StrengthRow | None) -> Point | None:
        """Where a row of its table sends it: onto the nearest model of another unit than its target."""
        side, target = state.models[self.model].side, state.units[self.target]
        if not row or row.strays == "no":
            return None
        units = state.on_table(side if row.strays == "friend" else None)
        others = [
            s for u in units if u.id != target.id and not state.is_airborne(u) for s in shapes_of(state, u)
        ]
        return min(others, key=lambda base: gap_to(base, shapes_of(state, target))).centre if others else None

    def _check_centre(self, state: Battle, aim: Point) -> Refusal | None:
        firer, target = self._firer(state), state.units[self.target]
        if all(more_than(base.distance(*aim), 0.0) for base in shapes_of(state, target)):
            return refuse("templates", "A blast's centre goes over a model of {unit}.", unit=target.name)
        under = min(shapes_of(state, target), key=lambda base: base.distance(*aim))
        if more_than(away := gap(firer, under), self.weapon.range):
            template = "That model is {measured} away, {excess} beyond the range of {limit}."
            return refuse("templates", template, away, self.weapon.range)
        if not (
            self.is_seen(state, under)
            or may(state, state.models[self.model], "shoot_unseen", Strike("shooting", self.weapon))
        ):
            return refuse("templates", "The firer cannot see that model.")
        return None

    def check(self, state: Battle, aim: Point) -> Refusal | None:
        if not (isfinite(aim[0]) and isfinite(aim[1])) or state.board.area.overhang(disc(*aim, 0)) > EPS:
            return refuse("templates", "That is off the table.")
        if not is_flame(self.weapon) and (refusal := self._check_centre(state, aim)):
            return refusal
        touched = self.touched(state, aim)
        if friend := next((m for m in touched if m.side == state.models[self.model].side), None):
            return refuse("templates", "It would touch your own {unit}.", unit=state.units[friend.unit].name)
        if all(model.unit != self.target for model in touched):
            return refuse("templates", "It must touch a model of {unit}.", unit=state.units[self.target].name)
        return None

    def _legal_aims(self, state: Battle, bases: list[Shape]) -> Iterator[Point]:
        return (base.centre for base in bases if not self.check(state, base.centre))

    def _within_reach(self, state: Battle) -> list[Shape]:
        firer, bases = self._firer(state), shapes_of(state, state.units[self.target])
        return [base for base in bases if within(firer, base, self.weapon.range)]

    def can_be_aimed(self, state: Battle) -> bool:
        return state.remember(
            ("aimable", self), lambda: any(self._legal_aims(state, self._within_reach(state)))
        )

    def best_aim(self, state: Battle) -> Point:
        """The centre of the model that brings most of the target under it. There must be a legal one."""

        def work_out() -> Point:
            target = state.units[self.target]
            bases, middle = shapes_of(state, target), ring_of(state, target).centre

            def appeal(base: Shape) -> tuple[int, float]:
                shapes = self.shapes(state, base.centre)
                return -sum(touches(shapes, other) for other in bases), dist(base.centre, middle)

            return next(self._legal_aims(state, sorted(self._within_reach(state), key=appeal)))

        return state.remember(("aim", self), work_out)

    def hits(self, state: Battle, aim: Point, reroll: bool) -> Chances:
        """On its target, over every way that it can scatter."""
        if is_flame(self.weapon):
            return ((sum(model.unit == self.target for model in self.touched(state, aim)), 1.0),)
        shifts, shares = every_scatter(charts_of(state).scatter, self.skill(state), reroll)
        centres = shifts + aim
        on_table = ((centres >= 0) & (centres <= state.board.size)).all(axis=1)
        counts = touched_counts(centres, self.radius(state), shapes_of(state, state.units[self.target]))
        return list(enumerate(np.bincount(counts * on_table, shares).tolist()))


def template_of(volley: Volley, target: str) -> Template:
    return Template(volley.models[0], volley.weapon, target)


def rerolls_scatter(volley: Volley) -> bool:
    return volley.reroll_hits in ("failed", "any", "one")


def catches(state: Battle, volley: Volley, target: Unit, row: StrengthRow | None = None) -> Chances:
    template = template_of(volley, target.id)
    hits = template.hits(
        state, template.astray(state, row) or template.best_aim(state), rerolls_scatter(volley)
    )
    fires = chance("D6", 2) if volley.having(Backfire) else 1.0
    return hits if fires == 1 else [(0, 1 - fires), *((count, share * fires) for count, share in hits)]


class TemplateDecision(UnitsDecision, frozen=True, kw_only=True):
    """The one listed choice covers most of the target."""

    kind: Ask = Ask.TEMPLATE
    template: Template
    reroll: bool

    def check(self, state: Battle, action: Action) -> Refusal | None:
        return (
            self.template.check(state, (action.x, action.y))
            if isinstance(action, Aim)
            else self.out_of_turn()
        )


def lay_template(
    game: Operations, volley: Volley, target: str, row: StrengthRow | None
) -> Generator[Decision, Action, list[Model]]:
    """Have it aimed, scatter it if it is a blast, and return the models that it hits."""
    state, template = game.state, template_of(volley, target)
    firer, reroll = state.models[template.model], rerolls_scatter(volley)
    if not (aim := template.astray(state, row)):
        action = yield TemplateDecision(
            side=firer.side,
            player=state.units[firer.unit].player,
            choices=(Aim(*template.best_aim(state)),),
            units=(firer.unit,),
            template=template,
            reroll=reroll,
        )
        assert isinstance(action, Aim)
        aim = float(action.x), float(action.y)
    if is_flame(volley.weapon):
        hit = template.touched(state, aim)
        game.emit(FlameLaid(firer.unit, *template.flame_line(state, aim), tuple(model.id for model in hit)))
        return hit
    east, north = scatter(game, firer.side, template.skill(state), reroll=reroll)
    at, (width, depth) = (aim[0] + east, aim[1] + north), state.board.size
    hit = template.touched(state, at) if 0 <= at[0] <= width and 0 <= at[1] <= depth else []
    game.emit(BlastLanded(firer.unit, aim, at, template.radius(state), tuple(model.id for model in hit)))
    return hit
