"""Where a rout is won only with a model at a place: keep one there once the enemy wavers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.state import opponent
from engine.games.skirmish.bots.tactician.clock import is_wavering
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds, named_by
from engine.games.skirmish.bots.tactician.worth import charge_end
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape
from engine.rules.aims import Aim
from engine.rules.spots import Ground
from engine.text.language import later


class KeepWatch(Mission):
    PURPOSE = later("keeps a model where it must be to win if the enemy routs")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.round and wishes.watch)

    def _beyond(self, base: Shape) -> float:
        """How much too far a base is from the nearest spot."""
        return min(ground.gap(base) for ground in self._grounds) - self._aim.within

    @cached_property
    def _aim(self) -> Aim:
        assert self.wishes.watch
        return self.wishes.watch

    @cached_property
    def _grounds(self) -> Sequence[Ground]:
        return grounds(self.view, self.side, self._aim.place)

    @cached_property
    def _keeper(self) -> str | None:
        if not (is_wavering(self.view, opponent(self.side)) and self._grounds):
            return None
        bearers = [model for model in named_by(self.view, self.side, self._aim) if not model.tokens]
        return min(bearers, key=lambda model: self._beyond(model.shape)).id if bearers else None

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id == self._keeper:
            yield Goal(
                tuple(ground.hull.centre for ground in self._grounds), worth=105, near_enough=3.0, haste=2.0
            )

    def spot(self, model: Model, base: Shape) -> float:
        return 15.0 if model.id == self._keeper and self._beyond(base) <= 0 else 0.0

    def charge(self, model: Model, target: Model) -> float:
        return -2.0 if model.id == self._keeper and self._beyond(charge_end(model, target)) > 0 else 0.0

    def is_busy(self, model: Model) -> bool:
        return model.id == self._keeper
