"""Where reserves are to come: gather away from a stronger enemy, and fight once they have joined."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import dist, fsum

from engine.core.state import opponent
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.threats import TOGETHER, exposure, threats_to, weight_near
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import strength, worth
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape, direction
from engine.text.language import later

_ENOUGH = 0.8
"""A body with this share of the enemy's strength, or of its own warband's, waits no longer."""
_PATIENCE = 6
"""The last round of waiting, since reserves may never come."""
_INCHES, _SHY, _FALL_BACK = 30.0, 10.0, 6.0


class Muster(Mission):
    PURPOSE = later("gathers with its friends until the reserves come")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return wishes.has_reserves and 0 < view.round <= _PATIENCE

    @cached_property
    def _threats(self) -> list[Model]:
        return threats_to(self.view, self.side)

    def _body(self, model: Model) -> float:
        return weight_near(self.view.on_table(self.side), model.position)

    @cached_property
    def _rally(self) -> Point | None:
        """Where to gather, if the side should: by a strong body that has room, and back from the enemy."""
        view, band = self.view, self.view.on_table(self.side)
        coming = fsum(worth(model) for model in view.warband(self.side) if model.away == "reserve")
        whole = fsum(map(worth, band)) + coming
        if not (band and self._threats) or max(map(self._body, band)) >= _ENOUGH * min(
            whole, strength(view, opponent(self.side))
        ):
            return None

        def nearest(model: Model) -> Point:
            return min((enemy.position for enemy in self._threats), key=partial(dist, model.position))

        def room(model: Model) -> float:
            return min(dist(model.position, nearest(model)), 2 * TOGETHER)

        core = max(band, key=lambda model: self._body(model) + room(model) / 4)
        (x, y), (width, height) = core.position, view.board.size
        (dx, dy), back = direction(nearest(core), (x, y)), min(2 * TOGETHER - room(core), _FALL_BACK)
        return min(max(x + back * dx, 2.0), width - 2), min(max(y + back * dy, 2.0), height - 2)

    def post(self, model: Model) -> Point | None:
        return self._rally

    def goals(self, model: Model) -> Iterator[Goal]:
        if self._rally:
            yield Goal((self._rally,), _INCHES, near_enough=4.0)

    def spot(self, model: Model, base: Shape) -> float:
        return -_SHY * exposure(self.view, self._threats, base) if self._rally else 0.0
