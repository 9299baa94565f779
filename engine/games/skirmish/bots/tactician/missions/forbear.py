"""Where a rout loses the game for both: leave a wavering enemy alone, unless it is fighting us."""

from __future__ import annotations

from engine.core.state import opponent
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.clock import is_wavering
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import damage
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.text.language import later


class Forbear(Mission):
    PURPOSE = later("does not drive the enemy off")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return wishes.dreads_a_rout

    @cached_property
    def _may_run(self) -> bool:
        return is_wavering(self.view, opponent(self.side))

    def spares(self, target: Model) -> bool:
        if target.side != opponent(self.side) or not self._may_run:
            return False
        return all(foe.side != self.side for foe in engaged_with(self.view, target))

    def attack(self, attack: Attack) -> float:
        return -2 * damage(self.view, attack) if self.spares(self.view.models[attack.target]) else 0.0
