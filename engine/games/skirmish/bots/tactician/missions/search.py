"""Where a marker hides the treasure: search every spot at once, each party with its guards."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.state import Side
from engine.games.skirmish.bots.tactician.destinations import beside, pair_off
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import measure
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.spots import Ground
from engine.text.language import later

_GUARDS_WITHIN = 5.0


class SearchSpots(Mission):
    PURPOSE = later("makes for a spot to search")

    def __init__(self, view: Battle, side: Side) -> None:
        super().__init__(view, side)
        search = self.wishes.search
        assert search
        now = seen(view, side)
        self._within, self._searchers = search.within, {model.id for model in search.who.ever.find(now)}
        self._spots = [
            spot.ground for number, spot in enumerate(search.marked(now)) if number not in view.turned
        ]

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        if not wishes.search or view.deeds.finder:
            return False
        return any(number not in view.turned for number in range(len(wishes.search.marked(seen(view)))))

    def post(self, model: Model) -> Point | None:
        """Bearers are dealt out to the spots in turn, and so are the rest."""
        alike = [
            m.id
            for m in self.view.models.values()
            if m.side == self.side and (m.id in self._searchers) == (model.id in self._searchers)
        ]
        return self._spots[alike.index(model.id) % len(self._spots)].hull.centre

    @cached_property
    def _sent(self) -> dict[str, int]:
        """One bearer for each ground. The others take the nearest."""
        bearers = [model for model in self.view.on_table(self.side) if model.id in self._searchers]
        return pair_off(bearers, len(self._spots), lambda model, n: self._spots[n].gap(model.shape))

    def _spot_of(self, model: Model) -> Ground:
        if model.id in self._sent:
            return self._spots[self._sent[model.id]]
        return min(self._spots, key=lambda ground: ground.gap(model.shape))

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._searchers:
            yield Goal(beside(self.view, model, [self._spot_of(model)], self._within), worth=120, haste=2.0)
        else:
            yield Goal((self._spot_of(model).hull.centre,), worth=15, near_enough=_GUARDS_WITHIN)

    def arrival(self, model: Model, spot: Spot) -> float:
        """Only a plain walk leaves the search open this turn."""
        if not (model.id in self._searchers and any(t.within(spot.base, self._within) for t in self._spots)):
            return 0.0
        way = measure(self.view, model, spot.path) if spot.moved else None
        return 5.0 if spot.ran or (way and (way.jumps or way.climbs)) else 20.0

    def _is_in_reach(self, model: Model) -> bool:
        far = model.profile.move + self._within
        return model.id in self._searchers and any(ground.within(model.shape, far) for ground in self._spots)

    def charge(self, model: Model, target: Model) -> float:
        """A charge costs a bearer its own search, and may cost the target its."""
        own = 1.2 if self._is_in_reach(model) else 0.4 * (model.id in self._searchers)
        return 0.5 * self._is_in_reach(target) - own

    def pushed(self, target: Model, base: Shape) -> float:
        return 0.5 * (self._is_in_reach(target) - self._is_in_reach(replace(target, shape=base)))

    def is_busy(self, model: Model) -> bool:
        return model.id in self._searchers
