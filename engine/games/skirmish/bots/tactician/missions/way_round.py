"""Going round an enemy that stays at home: by which flank, and where not to stop."""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign, dist, fsum

from engine.core.state import Side, opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.waiting import A_CROWD, is_the_one_to_wait, lingering
from engine.games.skirmish.bots.tactician.threats import threats_to
from engine.games.skirmish.bots.tactician.way_finding import field_to
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.routes import charge_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, Shape, gap
from engine.geometry.sweep import crosses

_WIDE_BERTH, _DEEPER, _SPARE = 14.0, 2.0, 0.1
"""What it costs to stop in the enemy's charge, and for each inch inside it, with a little to spare."""
_LEVEL, _UNDER_THE_WALL = 3.0, 5.0
"""A model turns in when it is so nearly level with its finish, and does not turn back once so far out."""
_COMMITTED = 15.0
"""Once those that are through have gone so many inches to one side in all, the rest follow them."""
_ELBOW_ROOM = 4.0
"""A warband that gathers at a point spreads about this far round it."""


def is_under_guard(view: Battle, side: Side) -> bool:
    """Whether a good part of the enemy can charge the far end of the gate from where it stands."""
    wall, enemies = view.scenario.wall, view.on_table(opponent(side))
    assert wall
    mouth = wall.tower_size / 2 + 1
    guards = sum(dist(e.position, wall.gate) - mouth < charge_allowance(view, e) for e in enemies)
    return guards >= A_CROWD and 3 * guards > len(enemies)


def runs_the_gauntlet(view: Battle, model: Model, ends: tuple[Point, ...]) -> bool:
    """Whether most of the enemy could charge a model on its way to the nearest of these."""
    if len(enemies := threats_to(view, model.side)) < A_CROWD:
        return False
    way = model.position, *field_to(view, model, ends).way(model.position).path
    reaches = (enemy.shape.widened(charge_allowance(view, enemy)) for enemy in enemies)
    return 2 * sum(crosses(model.shape, way, [reach]) for reach in reaches) > len(enemies)


def walks_round(view: Battle, side: Side) -> bool:
    """Whether the enemy has never left its own ground, and so can be gone round."""
    race = wishes_of(view, side).race
    if not (race and doctrine().walks_round and opponent(side) in view.stood_still):
        return False
    if (rounds := lingering(view, side)) and is_the_one_to_wait(view, side):
        rounds += 1  # by then the other has set out, if it means to
    if view.round <= max(rounds, 1):
        return False
    home, enemies = view.zone(opponent(side)).area, view.on_table(opponent(side))
    wall = view.scenario.wall
    is_stuck = wall and any(wall.too_wide(model.fighter.base) for model in view.on_table(side))
    if wall and is_under_guard(view, side):
        return False
    return (
        len(enemies) >= A_CROWD
        and not is_stuck
        and 4 * sum(home.gap(enemy.shape) > 1 for enemy in enemies) <= len(enemies)
    )


class WayRound:
    def __init__(self, view: Battle, side: Side, finish: Sequence[Point]) -> None:
        self._view, self._side, self._wall = view, side, view.scenario.wall
        guards = (enemy for enemy in view.on_table(opponent(side)) if enemy.steady)
        self._guards = [(enemy.shape, charge_allowance(view, enemy)) for enemy in guards]
        taken, self._nearest = self._flank_taken(), min(self._place(point)[1] for point in finish)
        flank = (point for point in finish if self._place(point)[0] * taken >= 0)
        self.finish = max(flank, key=self._appeal, default=finish[0])
        """On the flank that is least watched, and far enough in to leave room for all."""

    def _place(self, point: Point) -> Point:
        """How far aside from the gate a point is, and how far beyond the wall."""
        if not self._wall:
            return 0.0, 0.0
        aside, out = self._wall.place(point)
        return aside, -out * copysign(1, self._wall.offset(self._view.zone(self._side).area.hull.centre))

    def _flank_taken(self) -> float:
        """To which side of the gate those that are through have gone, or 0 if they have yet to choose."""
        places = (self._place(model.position) for model in self._view.on_table(self._side))
        aside = fsum(aside for aside, beyond in places if beyond >= 0)
        return aside if abs(aside) > _COMMITTED else 0.0

    def _appeal(self, point: Point) -> float:
        room = [dist(point, guard.centre) - charge for guard, charge in self._guards]
        aside, beyond = self._place(point)
        return (
            2 * min(min(room, default=0.0), _ELBOW_ROOM)
            + min(beyond - self._nearest, _ELBOW_ROOM)
            + abs(aside) / 4
        )

    def corner_for(self, model: Model) -> Point | None:
        """It keeps under the wall until it is level with its finish."""
        if not (wall := self._wall):
            return None
        aside, out = wall.place(self.finish)
        here, beyond = wall.place(model.position)
        is_level = copysign(1, aside) * (aside - here) < _LEVEL
        if beyond * out > 0 and (is_level or abs(beyond) > _UNDER_THE_WALL):
            return None
        return wall.point(aside + copysign(2, aside), copysign(wall.tower_size / 2 + 1, out))

    def stops(self, model: Model) -> list[Point]:
        """Hard by the wall, which may be the only ground that the enemy cannot charge."""
        if not (wall := self._wall):
            return []
        (aside, out), reach = wall.place(self.finish), model.shape.reach
        first, step = wall.gate_width / 2 + wall.tower_size + reach + _SPARE, 2 * reach + _SPARE
        hard_by = copysign(wall.thickness / 2 + reach + _SPARE / 2, out)
        count = int((abs(aside) - first) / step) + 2
        places = (wall.point(copysign(first + step * place, aside), hard_by) for place in range(count))
        near = (at for at in places if dist(at, model.position) <= run_allowance(self._view, model))
        return [at for at in near if not self.cost_of_stopping(model.shape.at(at))]

    def cost_of_stopping(self, base: Shape) -> float:
        """In the enemy's charge, or in the gate's mouth, where a model that fell would stop all the rest."""
        if self._wall:
            aside, beyond = self._place(base.centre)
            if beyond < 0:
                return 0.0
            if abs(aside) < self._wall.gate_width + base.reach:
                return _WIDE_BERTH
        depths = [charge + _SPARE - gap(guard, base) for guard, charge in self._guards]
        depth = max(depths, default=0.0)
        return (_WIDE_BERTH + _DEEPER * depth) * (depth > 0)

    def charge(self, target: Model) -> float:
        """It leaves those at home in peace, and clears away a stray."""
        view = self._view
        if target.side == "neutral" or view.zone(target.side).area.gap(target.shape) > 1:
            return 0.1
        return 0.0 if held_by(view, target) else -3.0
