"""Where a side can afford fewer losses than its enemy: shoot from beyond its charge, and pick off strays."""

from __future__ import annotations

from math import fsum

from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.threats import threats_to
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import blows, charge_end, in_view
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, gap
from engine.text.language import later

_SHY, _RASH = 45.0, 1.5
"""What it costs to stand where the enemy's charges are sure to fell a model, and to charge to there."""
_UNSEEN = 0.25
"""What a charge counts for from an enemy that seems to have no sight, since `in_view` is only a guess."""
_FADES, _PATIENCE = 10, 24
"""Its caution begins to fade in the one round and is gone by the other, so that the game ends."""


class Conserve(Mission):
    PURPOSE = later("keeps out of fights that it cannot afford")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return wishes.is_brittle and 0 < view.round < _PATIENCE and turns_left(view) > _FADES

    @cached_property
    def _caution(self) -> float:
        return min((_PATIENCE - self.view.round) / (_PATIENCE - _FADES), 1.0)

    @cached_property
    def _threats(self) -> list[tuple[Model, float]]:
        """The enemies that will be free to charge, with how far each charges."""
        view = self.view
        free = (enemy for enemy in threats_to(view, self.side) if not check_barred(enemy, "move", "charge"))
        return [(enemy, charge_allowance(view, enemy)) for enemy in free]

    def _danger(self, model: Model, base: Shape, but: str = "") -> float:
        """The harm of all the charges that could reach the model there."""
        view, harms = self.view, []
        for enemy, far in self._threats:
            if enemy.id != but and (away := gap(enemy.shape, base)) <= far:
                is_open = away <= enemy.profile.initiative or in_view(view, enemy.shape, base)
                harms.append(blows(view, enemy, model, charging=True) * (1.0 if is_open else _UNSEEN))
        return fsum(harms)

    def spot(self, model: Model, base: Shape) -> float:
        return -_SHY * self._caution * self._danger(model, base)

    def charge(self, model: Model, target: Model) -> float:
        return -_RASH * self._risk(model, target, charge_end(model, target))

    def _risk(self, model: Model, target: Model, end: Shape) -> float:
        """The danger that a charge adds, shared with the friends in that fight."""
        view = self.view
        added = max(self._danger(model, end, target.id) - self._danger(model, model.shape, target.id), 0.0)
        helpers = len(held_by(view, target)) + sum(other == target.id for _, other in view.charges)
        return self._caution * added / (1 + helpers)
