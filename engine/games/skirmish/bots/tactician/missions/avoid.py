"""Where rules do harm at a place: keep out of it."""

from __future__ import annotations

from math import dist, fsum

from engine.games.skirmish.bots.tactician.missions.mission import Mission, Spot
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds
from engine.games.skirmish.bots.tactician.worth import (
    INCHES_A_LIFE,
    charge_end,
    damage,
    hits_on,
    worth,
)
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.hands import hits_of
from engine.games.skirmish.hazards import risk
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import Aim
from engine.rules.now import Blows
from engine.rules.when import along
from engine.text.language import later


class Avoid(Mission):
    PURPOSE = later("keeps out of harm's way")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(wishes.hazards)

    @cached_property
    def _discs(self) -> list[tuple[Aim, Point, float]]:
        """Round each spot of each hazard, to pass over a base that is nowhere near."""
        found = (
            (aim, ground.hull)
            for aim in self.wishes.hazards
            for ground in grounds(self.view, self.side, aim.place)
        )
        return [(aim, hull.centre, hull.reach + aim.within) for aim, hull in found]

    @cached_method
    def _damage(self, model: Model, blows: Blows) -> float:
        return damage(self.view, hits_on(self.view, model, hits_of(blows)))

    def _loss(self, model: Model, base: Shape) -> float:
        view, loss = self.view, 0.0
        near = [aim for aim, centre, far in self._discs if dist(centre, base.centre) <= far + base.reach]
        for aim in dict.fromkeys(near):
            if aim.blows:
                loss += risk(view, self.side, aim, base) * self._damage(model, aim.blows)
            elif aim.who.ever.names(seen(view, model.side), model):
                loss += risk(view, self.side, aim, base) * aim.worth * worth(model)
        return loss

    def spot(self, model: Model, base: Shape) -> float:
        return -INCHES_A_LIFE * self._loss(model, base)

    def arrival(self, model: Model, spot: Spot) -> float:
        if not (self.wishes.minefields and spot.moved):
            return 0.0
        bases, now = list(along(model.shape, spot.path)), seen(self.view, self.side)
        crossed = (
            aim.worth
            for aim in self.wishes.minefields
            if aim.who.ever.names(now, model)
            and not any(risk(self.view, self.side, aim, end) for end in (model.shape, spot.base))
            and any(risk(self.view, self.side, aim, base) for base in bases)
        )
        return -INCHES_A_LIFE * worth(model) * fsum(crossed)

    def charge(self, model: Model, target: Model) -> float:
        return -self._loss(model, charge_end(model, target))

    def pushed(self, target: Model, base: Shape) -> float:
        return self._loss(target, base) - self._loss(target, target.shape)
