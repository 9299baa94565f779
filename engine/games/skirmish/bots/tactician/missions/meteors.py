"""Where meteors strike: keep out from under them."""

from __future__ import annotations

from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.worth import INCHES_A_LIFE, charge_end, damage, hits_on
from engine.games.skirmish.phases.hazards import meteor_risk, meteor_template
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, overlaps


class DodgeMeteors(Mission):
    @staticmethod
    def applies(view: Battle) -> bool:
        return view.scenario.meteors is not None

    @cached_property
    def _template(self) -> Shape | None:
        return meteor_template(self.view)

    def _loss(self, model: Model, base: Shape) -> float:
        view, meteors = self.view, self.view.scenario.meteors
        if not (meteors and self._template and overlaps(self._template, base)):
            return 0.0
        return meteor_risk(view, base) * damage(view, hits_on(view, model, meteors))

    def spot(self, model: Model, base: Shape) -> float:
        return -INCHES_A_LIFE * self._loss(model, base)

    def charge(self, model: Model, target: Model) -> float:
        return -self._loss(model, charge_end(model, target))

    def pushed(self, target: Model, base: Shape) -> float:
        return self._loss(target, base) - self._loss(target, target.shape)
