"""In any scenario: close with the enemy and break it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from engine.bots.tactician.missions.mission import Goal, Mission
from engine.bots.tactician.worth import is_shooter
from engine.core.state import opponent
from engine.geometry.shapes import Point
from engine.skirmish.routes import charge_allowance
from engine.skirmish.state import Model

_SHOOTERS_KEEP_OFF = 10.0


class Hunt(Mission):
    @cached_property
    def _quarry(self) -> tuple[Point, ...]:
        return tuple(enemy.position for enemy in self.view.on_table(opponent(self.side)))

    def goals(self, model: Model) -> Iterator[Goal]:
        shoots = is_shooter(self.view, model)
        near = _SHOOTERS_KEEP_OFF if shoots else 0.5 * charge_allowance(self.view, model)
        yield Goal(self._quarry, near_enough=near)
