"""A standard rolls a failed rout test again for as long as its bearer stands: keep him out of the fight."""

from __future__ import annotations

from math import dist, inf

from engine.core.state import opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.threats import exposure, threats_to
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.phases.start import takes_rout_tests
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, gap
from engine.text.language import later

_SHY = 14.0
"""The most that he gives up to stay out of the enemy's charge."""
_CLOSE, _TOUCHING = 6.0, 8.0
"""Within so many inches of any enemy he is uneasy, and by this much when next to it."""
_INWARD = 0.9
"""Where a boundary closes in, the cost of each inch from its middle, so that he does not hang back."""
_RASH, _RASH_ON_THE_FALLEN = 3.0, 2.0
"""What a charge costs him."""


class KeepStandard(Mission):
    PURPOSE = later("keeps the standard safe")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        """Where tokens decide the game, he is needed to carry them."""
        is_of_use = view.charts.colours.standard_rerolls and wishes.token_worth <= 1
        return bool(view.round and doctrine().keeps_standard and is_of_use)

    @cached_property
    def _has_friends_to_steady(self) -> bool:
        others = (model for model in self.view.on_table(self.side) if model.fighter.role != "standard")
        return takes_rout_tests(self.view, self.side) and any(model.steady for model in others)

    def _is_kept(self, model: Model) -> bool:
        return model.fighter.role == "standard" and self._has_friends_to_steady

    @cached_property
    def _threats(self) -> list[Model]:
        return threats_to(self.view, self.side)

    def spot(self, model: Model, base: Shape) -> float:
        if not self._is_kept(model):
            return 0.0
        view = self.view
        nearest = min([gap(base, enemy.shape) for enemy in view.on_table(opponent(self.side))], default=inf)
        cost = _SHY * exposure(view, self._threats, base) + _TOUCHING * max(1 - nearest / _CLOSE, 0.0)
        return -cost - (_INWARD * dist(base.centre, view.light.centre) if view.light else 0.0)

    def charge(self, model: Model, target: Model) -> float:
        return -(_RASH if target.steady else _RASH_ON_THE_FALLEN) if self._is_kept(model) else 0.0
