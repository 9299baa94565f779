"""Where a rout is won only with a bearer near a tower: keep one there once the enemy wavers."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.state import opponent
from engine.games.skirmish.bots.tactician.clock import is_wavering
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.worth import charge_end
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape


class KeepWatch(Mission):
    @staticmethod
    def applies(view: Battle) -> bool:
        return bool(view.round and view.scenario.victory and view.scenario.victory.on_rout == "near_tower")

    def _beyond(self, base: Shape) -> float:
        """How much too far a base is from the nearest tower."""
        scenario = self.view.scenario
        assert scenario.victory
        return min(tower.gap(base) for tower in scenario.tower_areas) - scenario.victory.near_tower

    @cached_property
    def _keeper(self) -> str | None:
        if not is_wavering(self.view, opponent(self.side)):
            return None
        bearers = [m for m in self.view.on_table(self.side) if m.fighter.is_bearer and not m.tokens]
        return min(bearers, key=lambda model: self._beyond(model.shape)).id if bearers else None

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id == self._keeper:
            towers = tuple(tower.hull.centre for tower in self.view.scenario.tower_areas)
            yield Goal(towers, worth=105, near_enough=3.0, haste=2.0)

    def spot(self, model: Model, base: Shape) -> float:
        return 15.0 if model.id == self._keeper and self._beyond(base) <= 0 else 0.0

    def charge(self, model: Model, target: Model) -> float:
        return -2.0 if model.id == self._keeper and self._beyond(charge_end(model, target)) > 0 else 0.0

    def is_busy(self, model: Model) -> bool:
        return model.id == self._keeper
