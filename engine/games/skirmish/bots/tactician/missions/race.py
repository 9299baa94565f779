"""Where the whole warband wins by getting to a place, or leaving there: race for it when that looks best."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import dist, inf

from engine.core.state import Side, opponent
from engine.games.skirmish.actions import Errand, Leave
from engine.games.skirmish.bots.tactician.destinations import points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.missions.way_round import WayRound, runs_the_gauntlet, walks_round
from engine.games.skirmish.bots.tactician.way_finding import field_to
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds, is_at, wishes_of
from engine.games.skirmish.bots.tactician.worth import strength
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.psychology import losses, losses_to_rout
from engine.games.skirmish.routes import charge_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import Aim
from engine.rules.spots import Ground
from engine.text.language import later

_DEPTH, _SPACING = 3.5, 4.0
"""Models aim this far inside the zone, to leave room for those behind, at points this far apart."""
_JUST_INSIDE, _CLOSE = 1.0, 1.2
"""The same on a way round, which makes for a far corner."""
_RACE = 4.0
"""A side races when its last model is at most this many turns from the zone."""
_OUTFOUGHT = 0.8
"""With less than this share of the enemy's strength, a side races however far it has to go."""
_THROUGH_A_TURN = 3
"""How many models a gate lets by."""
_LOITERING = 40.0
_DELAY = 1.5
"""The turns that a model is reckoned to lose by being engaged or down."""


class Race(Mission):
    PURPOSE = later("counts in the race for the far side")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return wishes.race is not None

    @cached_method
    def _course(self, side: Side) -> tuple[Aim, Sequence[Ground]]:
        aim = wishes_of(self.view, side).race
        assert aim
        return aim, grounds(self.view, side, aim.place)

    def _finish(self, side: Side) -> tuple[Point, ...]:
        aim, found = self._course(side)
        return points_at(self.view, found, aim, _DEPTH, _SPACING) or (self.view.scenario.centre,)

    def _is_in(self, side: Side, base: Shape) -> bool:
        aim, found = self._course(side)
        return is_at(found, aim, base)

    def _is_through(self, model: Model) -> bool:
        return self._is_in(model.side, model.shape)

    def _turns_to_win(self, side: Side, enough: float = inf) -> float:
        """The turns until the whole side is through. It stops counting once past `enough`."""
        if wishes_of(self.view, side).race is None:
            return inf
        view, finish = self.view, self._finish(side)
        queue = len(behind := self._behind_the_wall(side)) / _THROUGH_A_TURN
        turns = delay = max(queue - 1, 0.0) + _DELAY * bool(behind and self._holds_the_gate(opponent(side)))
        going = [model for model in view.on_table(side) if not self._is_through(model)]
        for model in going if enough < inf else ():  # as the crow flies, which often settles it
            away = min(map(dist, finish, repeat(model.position))) - _DEPTH
            turns = max(turns, away / max(run_allowance(view, model), 0.01) + delay)
        for model in going:
            if turns <= enough:
                way = field_to(view, model, finish).way(model.position)
                stopped = not model.steady or bool(held_by(view, model))
                running = max(way.length - _DEPTH + 1, 0.1) / max(run_allowance(view, model), 0.01)
                turns = max(turns, running + _DELAY * stopped + delay)
        return turns

    def _behind_the_wall(self, side: Side) -> list[Model]:
        if (wall := self.view.scenario.wall) is None:
            return []
        home = wall.offset(self.view.zone(side).area.hull.centre)
        return [model for model in self.view.on_table(side) if wall.offset(model.position) * home > 0]

    def _holds_the_gate(self, side: Side) -> bool:
        wall = self.view.scenario.wall
        return wall is not None and any(
            dist(m.position, wall.gate) < wall.tower_size for m in self.view.on_table(side)
        )

    @cached_property
    def _way_round(self) -> WayRound | None:
        view, side = self.view, self.side
        if not walks_round(view, side):
            return None
        aim, found = self._course(side)
        return WayRound(view, side, points_at(view, found, aim, _JUST_INSIDE, _CLOSE) or self._finish(side))

    @cached_property
    def _is_outfought(self) -> bool:
        """An outfought side slips away to the zone, since those that fall need not get there."""
        return strength(self.view, self.side) < _OUTFOUGHT * strength(self.view, opponent(self.side))

    @cached_property
    def _is_held_up(self) -> bool:
        """Whether the friends that are in a fight could bring on a rout if the rest left them to it."""
        view, side = self.view, self.side
        held = sum(bool(held_by(view, model)) for model in view.on_table(side))
        return held > 0 and held + losses(view, side) >= losses_to_rout(view, side)

    @cached_property
    def _is_barred(self) -> bool:
        """For the hindmost. A wall has `Gate` for that."""
        view, band = self.view, self.view.on_table(self.side)
        if view.scenario.wall or not band:
            return False
        last = max(band, key=lambda model: min(map(dist, self._unguarded, repeat(model.position))))
        return runs_the_gauntlet(view, last, self._unguarded)

    @cached_property
    def _racing(self) -> bool:
        if not self.view.round:
            return False
        if any(model.away == "left" for model in self.view.warband(self.side)):
            return True
        if self._is_barred:
            return False
        if self._way_round:
            return True
        if self._is_outfought:
            return self._turns_to_win(self.side) < inf
        if self._course(self.side)[0].subject and self._is_held_up:
            return False
        turns = self._turns_to_win(self.side, _RACE)
        return turns <= _RACE and turns <= self._turns_to_win(opponent(self.side), turns) + 0.5

    @property
    def goes_round(self) -> bool:
        """Whether the enemy stays at home, and there is room to get past it."""
        return bool(self._way_round) and not self._is_barred

    @property
    def is_committed(self) -> bool:
        """Whether the race is all that the side has left."""
        has_left = any(model.away == "left" for model in self.view.warband(self.side))
        return self._racing and (has_left or self._is_outfought)

    @cached_property
    def _unguarded(self) -> tuple[Point, ...]:
        """The points of the finish that no enemy could charge, if there are any."""
        if self._way_round:
            return (self._way_round.finish,)
        view, finish = self.view, self._finish(self.side)
        guards = [enemy for enemy in view.on_table(opponent(self.side)) if enemy.steady]
        free = (p for p in finish if all(dist(p, e.position) > charge_allowance(view, e) + 2 for e in guards))
        return tuple(free) or finish

    def goals(self, model: Model) -> Iterator[Goal]:
        if corner := self._way_round and self._way_round.corner_for(model):
            yield Goal((corner,), worth=150, haste=2.0)
        elif self._racing:
            yield Goal(
                self._unguarded,
                worth=50,
                near_enough=0.0 if self._course(self.side)[0].subject else 1.0,
                haste=2.0,
            )

    def stops(self, model: Model) -> Sequence[Point]:
        return self._way_round.stops(model) if self._way_round else ()

    def spot(self, model: Model, base: Shape) -> float:
        if not self._racing:
            return 0.0
        return 6.0 * self._is_in(self.side, base) - (
            self._way_round.cost_of_stopping(base) if self._way_round else 0.0
        )

    def arrival(self, model: Model, spot: Spot) -> float:
        """One that stopped for a shot would hold up the file behind it."""
        is_tempted = bool(model.kit.missiles or model.fighter.is_caster) and not spot.moved
        return -_LOITERING * bool(self._way_round and is_tempted and not self._is_through(model))

    def charge(self, model: Model, target: Model) -> float:
        """In a race, a charge must end in the zone or clear the way to it."""
        if not self._racing:
            return 0.0
        if self._way_round:
            return self._way_round.charge(target)
        if self._is_in(self.side, target.shape.widened(2 * model.shape.reach)):
            return 0.1
        return 0.0 if self._bars_the_way(model, target) else -1.0

    def _bars_the_way(self, model: Model, target: Model) -> bool:
        """Whether the target holds up a friend, or stands between the model and the zone."""
        view = self.view
        if any(not self._is_through(friend) for friend in held_by(view, target) if friend.side == self.side):
            return True
        if self._is_through(model):
            return False
        wall = view.scenario.wall
        return wall is not None and any(
            mouth.distance(*target.position) < wall.tower_size / 2 for mouth in wall.mouths
        )

    def wants(self, errand: Errand) -> bool:
        return isinstance(errand, Leave) and bool(self._course(self.side)[0].subject) and self._racing

    def is_busy(self, model: Model) -> bool:
        return self._racing

    def gives_hope(self) -> bool:
        return self._racing
