"""Where the scenario scatters a warband: let no model go alone into a crowd, and the leader least of all."""

from __future__ import annotations

from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.missions.race import Race
from engine.games.skirmish.bots.tactician.threats import exposure, threats_to, weight_near
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import worth
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.geometry.sweep import cut
from engine.text.language import later

_SHY, _RASH = 30.0, 1.6
"""What it costs to stand in the charge of a far greater crowd, and to charge into one."""
_LEADER = 0.3
"""The leader acts as if the odds were this much worse, since the rout tests are its to take."""


class CloseRanks(Mission):
    PURPOSE = later("does not go alone into a crowd")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.round) and wishes.scatters

    @cached_property
    def _threats(self) -> list[Model]:
        """None for a side that must get past them whatever the odds."""
        view, side = self.view, self.side
        return [] if self.wishes.race and Race(view, side).is_committed else threats_to(view, side)

    @cached_property
    def _friends(self) -> list[Model]:
        return [model for model in self.view.on_table(self.side) if model.steady]

    def _odds_against(self, model: Model, point: Point) -> float:
        """From 0, where the side is no weaker there, to 1."""
        if not (crowd := weight_near(self._threats, point)):
            return 0.0
        own = worth(model) + weight_near([m for m in self._friends if m.id != model.id], point)
        odds = max(1 - own / crowd, 0.0)
        return min(odds + _LEADER * (model.fighter.rank == "leader"), 1.0)

    def spot(self, model: Model, base: Shape) -> float:
        odds = 0.0 if model.tokens else self._odds_against(model, base.centre)
        return odds and -_SHY * odds * exposure(self.view, self._threats, base)

    def charge(self, model: Model, target: Model) -> float:
        if not target.steady or held_by(self.view, target):
            return 0.0
        return -_RASH * self._odds_against(model, cut((model.position, target.position), 4.0)[-1])
