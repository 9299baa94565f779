"""Where some models must get to a place, or leave there: send them, and stop the enemy's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist, fsum

from engine.core.state import opponent
from engine.games.skirmish.actions import Errand, Leave
from engine.games.skirmish.bots.tactician.destinations import points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.missions.way_round import runs_the_gauntlet
from engine.games.skirmish.bots.tactician.threats import exposure, threats_to
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds, is_a_dash, is_at, named_by
from engine.games.skirmish.bots.tactician.worth import (
    charge_end,
)
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import charge_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape, gap, hull
from engine.rules.aims import WIN, Aim
from engine.rules.spots import Ground, reaches
from engine.text.language import later

_INCHES = 18.0
"""How far a model goes for what is worth one henchman."""
_DEPTH, _SPACING = 1.5, 3.0
_STAY = 0.35
"""The share of a warband that stays on the table, unless leaving wins."""


_LANES, _WIDE_BERTH = 6.0, 0.6
"""The ways through are this far apart at the end. Each inch inside an enemy's charge adds so much to one."""
_WARY = 7.0
"""The most that a dash gives up to stay out of the enemy's charge."""


def _party(aim: Aim) -> int | None:
    """As many as it takes and a spare or, where the game hangs on it, a spare for each."""
    return (2 * aim.number if is_a_dash(aim) else aim.number + 1) if aim.number else None


class Reach(Mission):
    PURPOSE = later("heads for the objective")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(wishes.goals or wishes.vanguard)

    @cached_property
    def _sent(self) -> dict[str, tuple[Aim, Sequence[Ground]]]:
        """For each aim the nearest models that can do it."""
        view, sent = self.view, dict[str, tuple[Aim, Sequence[Ground]]]()
        aims = *self.wishes.goals, *filter(self._is_unguarded, self.wishes.vanguard)
        for aim in sorted(aims, key=lambda aim: aim.worth):
            if not (found := grounds(view, self.side, aim.place)):
                continue
            able = named_by(view, self.side, aim) if view.round else self._to_deploy(aim)
            away = {model.id: min(ground.gap(model.shape) for ground in found) for model in able}
            able.sort(key=lambda model: (not model.steady, away[model.id] / max(model.profile.move, 1)))
            sent |= {model.id: (aim, found) for model in able[: _party(aim)]}
        return sent

    def _is_unguarded(self, aim: Aim) -> bool:
        """Whether the enemy has come away from the place, so that a few could slip by to it."""
        view, found = self.view, grounds(self.view, self.side, aim.place)
        enemies = view.on_table(opponent(self.side)) if view.round else ()
        if not found:
            return False
        near = sum(any(ground.within(e.shape, self._run(e)) for ground in found) for e in enemies)
        if 4 * near >= len(enemies):
            return False
        ends = points_at(view, found, aim, _DEPTH, _LANES)
        first = min(view.on_table(self.side), key=lambda m: min(g.gap(m.shape) for g in found), default=None)
        return not (first and ends and runs_the_gauntlet(view, first, ends))

    def _to_deploy(self, aim: Aim) -> list[Model]:
        return [m for m in self.view.warband(self.side) if aim.who.ever.names(seen(self.view, self.side), m)]

    @property
    def runners(self) -> list[Model]:
        """Those that are on their way to win the game."""
        return [self.view.models[name] for name, (aim, _) in self._sent.items() if is_a_dash(aim)]

    @cached_property
    def _threats(self) -> list[Model]:
        return threats_to(self.view, self.side)

    def _points(self, model: Model) -> tuple[Point, ...]:
        aim, found = self._sent[model.id]
        depth = min(_DEPTH, aim.within or _DEPTH)
        if not is_a_dash(aim) or any(reaches(g, model.shape, aim.within + self._run(model)) for g in found):
            return points_at(self.view, found, aim, depth, _SPACING)
        ends = points_at(self.view, found, aim, depth, _LANES)
        return tuple(sorted(ends, key=partial(self._length, model))[:1])

    def _run(self, model: Model) -> float:
        return run_allowance(self.view, model)

    def _length(self, model: Model, end: Point) -> float:
        """Of the straight way to a point, and more for each enemy that could cut it off."""
        way = Shape(hull((model.position, end)))
        near = (charge_allowance(self.view, enemy) + 2 - gap(way, enemy.shape) for enemy in self._threats)
        return dist(model.position, end) + _WIDE_BERTH * fsum(max(inches, 0.0) for inches in near)

    def post(self, model: Model) -> Point | None:
        aim, found = self._sent.get(model.id, (None, ()))
        if not (aim and is_a_dash(aim)):
            return None
        home = self.view.zone(self.side).area.hull.centre
        return min(points_at(self.view, found, aim, _DEPTH, _SPACING), key=partial(dist, home), default=None)

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._sent:
            aim = self._sent[model.id][0]
            yield Goal(self._points(model), _INCHES * aim.worth, haste=2.5 if aim.worth >= WIN else 1.0)

    def spot(self, model: Model, base: Shape) -> float:
        aim, found = self._sent.get(model.id, (None, ()))
        if aim and is_at(found, aim, base):
            return 4.0 * aim.worth
        return -_WARY * exposure(self.view, self._threats, base) if aim and is_a_dash(aim) else 0.0

    def charge(self, model: Model, target: Model) -> float:
        aim, found = self._sent.get(model.id, (None, ()))
        return -0.3 * aim.worth if aim and not is_at(found, aim, charge_end(model, target)) else 0.0

    def wants(self, errand: Errand) -> bool:
        aim, _ = self._sent.get(errand.model, (None, ()))
        if not (isinstance(errand, Leave) and aim and aim.subject):
            return False
        # A side that has left the table for points alone is wiped out.
        return aim.worth >= WIN or len(self.view.on_table(self.side)) > _STAY * len(
            self.view.warband(self.side)
        )

    def is_busy(self, model: Model) -> bool:
        return model.id in self._sent

    def gives_hope(self) -> bool:
        return any(aim.worth >= WIN for aim, _ in self._sent.values())
