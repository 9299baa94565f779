"""Where the whole warband wins by reaching the enemy's zone: race for it, and stop the enemy doing so."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache

import shapely

from engine.bots.tactician.missions.mission import Goal, Mission
from engine.bots.tactician.ways import field_to
from engine.core.state import Side, opponent
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, Shape
from engine.skirmish.contact import held_by
from engine.skirmish.routes import run_allowance
from engine.skirmish.scenario.breakthrough import is_through
from engine.skirmish.state import Battle, Model

_DEPTH, _SPACING = 2.0, 4.0
"""Models aim this far inside the zone, to leave room for those behind, at points this far apart."""
_RACE = 4.0
"""A side races when its last model is at most this many turns from the zone."""
_DELAY = 1.5
"""The turns that a model is reckoned to lose by being engaged or down."""


class BreakThrough(Mission):
    @staticmethod
    def applies(view: Battle) -> bool:
        return view.scenario.breakthrough is not None

    def _finish(self, side: Side) -> tuple[Point, ...]:
        return _finishing_line(self.view.zone(opponent(side)).area)

    def _turns_to_win(self, side: Side) -> float:
        view, finish, turns = self.view, self._finish(side), 0.0
        for model in view.on_table(side):
            if not is_through(view, model):
                way = field_to(view, model, finish).way(model.position)
                stopped = not model.steady or bool(held_by(view, model))
                running = max(way.length - _DEPTH / 2, 0.1) / max(run_allowance(view, model), 0.01)
                turns = max(turns, running + _DELAY * stopped)
        return turns

    @cached_property
    def _racing(self) -> bool:
        if not self.view.round:
            return False
        turns = self._turns_to_win(self.side)
        return turns <= _RACE and turns <= self._turns_to_win(opponent(self.side)) + 0.5

    def goals(self, model: Model) -> Iterator[Goal]:
        if self._racing:
            yield Goal(self._finish(self.side), worth=50, near_enough=_DEPTH / 2, haste=2.0)

    def spot(self, model: Model, base: Shape) -> float:
        return 6.0 if self._racing and self.view.zone(opponent(self.side)).area.holds(base) else 0.0

    def charge(self, model: Model, target: Model) -> float:
        if self._racing and not self._bars_the_way(model, target):
            return -1.0
        return 0.0

    def _bars_the_way(self, model: Model, target: Model) -> bool:
        """Whether the target holds up a friend, or stands between the model and the zone."""
        view = self.view
        if any(not is_through(view, friend) for friend in held_by(view, target)):
            return True
        if is_through(view, model):
            return False
        wall = view.scenario.wall
        return wall is not None and any(
            mouth.distance(*target.position) < wall.tower_size / 2 for mouth in wall.mouths
        )

    def gives_hope(self) -> bool:
        return self._racing


@lru_cache(maxsize=8)
def _finishing_line(zone: Area) -> tuple[Point, ...]:
    inside = zone.polygon.buffer(-_DEPTH, join_style="mitre")
    if inside.is_empty:
        middle = zone.polygon.representative_point()
        return ((middle.x, middle.y),)
    return tuple((x, y) for x, y in shapely.get_coordinates(inside.segmentize(_SPACING)).tolist())
