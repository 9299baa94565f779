"""Where a tower hides the treasure: search every tower at once, each party with its guards."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.state import Side
from engine.games.skirmish.bots.tactician.destinations import beside, pair_off
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.routes import measure
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape

_GUARDS_WITHIN = 5.0


class SearchTowers(Mission):
    def __init__(self, view: Battle, side: Side) -> None:
        super().__init__(view, side)
        assert view.scenario.searching
        self._within = view.scenario.searching.within
        self._towers = [t for number, t in enumerate(view.scenario.tower_areas) if number not in view.turned]

    @staticmethod
    def applies(view: Battle) -> bool:
        unturned = len(view.turned) < len(view.scenario.tower_areas)
        return bool(view.scenario.searching and unturned and not view.deeds.finder)

    def post(self, model: Model) -> Point | None:
        """Bearers are dealt out to the towers in turn, and so are the rest."""
        alike = [m.id for m in self.view.warband(self.side) if m.fighter.is_bearer == model.fighter.is_bearer]
        return self._towers[alike.index(model.id) % len(self._towers)].hull.centre

    @cached_property
    def _sent(self) -> dict[str, int]:
        """One bearer for each tower. The others take the nearest."""
        bearers = [model for model in self.view.on_table(self.side) if model.fighter.is_bearer]
        return pair_off(bearers, len(self._towers), lambda model, n: self._towers[n].gap(model.shape))

    def _tower(self, model: Model) -> Area:
        if model.id in self._sent:
            return self._towers[self._sent[model.id]]
        return min(self._towers, key=lambda tower: tower.gap(model.shape))

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.fighter.is_bearer:
            yield Goal(beside(self.view, model, [self._tower(model)], self._within), worth=120, haste=2.0)
        else:
            yield Goal((self._tower(model).hull.centre,), worth=15, near_enough=_GUARDS_WITHIN)

    def arrival(self, model: Model, spot: Spot) -> float:
        """Only a plain walk leaves the search open this turn."""
        if not (model.fighter.is_bearer and any(t.within(spot.base, self._within) for t in self._towers)):
            return 0.0
        way = measure(self.view, model.shape, spot.path) if spot.moved else None
        return 5.0 if spot.ran or (way and (way.jumps or way.climbs)) else 20.0

    def _is_in_reach(self, model: Model) -> bool:
        far = model.profile.move + self._within
        return model.fighter.is_bearer and any(tower.within(model.shape, far) for tower in self._towers)

    def charge(self, model: Model, target: Model) -> float:
        """A charge costs a bearer its own search, and may cost the target its."""
        own = 1.2 if self._is_in_reach(model) else 0.4 * model.fighter.is_bearer
        return 0.5 * self._is_in_reach(target) - own

    def pushed(self, target: Model, base: Shape) -> float:
        return 0.5 * (self._is_in_reach(target) - self._is_in_reach(replace(target, shape=base)))

    def is_busy(self, model: Model) -> bool:
        return model.fighter.is_bearer
