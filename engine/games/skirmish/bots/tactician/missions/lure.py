"""Against an enemy that waits to be attacked: gather at one end of it, and draw it out a few at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist

from engine.core.state import opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.clock import is_tested, turns_left
from engine.games.skirmish.bots.tactician.haste import is_hasty
from engine.games.skirmish.bots.tactician.missions.conserve import Conserve
from engine.games.skirmish.bots.tactician.missions.mission import Goal
from engine.games.skirmish.bots.tactician.missions.race import Race
from engine.games.skirmish.bots.tactician.missions.snare import Snare, best_snare
from engine.games.skirmish.bots.tactician.threats import threats_to
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import blows, charge_end, worth
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.phases.charges import charge_route
from engine.games.skirmish.routes import move_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.text.language import later

_FADES, _PATIENCE = 16, 22
"""Its caution begins to fade in the one round and is gone by the other, so that the game ends."""
_TAKES = 8
"""It takes about so many turns."""
_GATHERED, _NEAR, _HURRY = 0.55, 7.5, 10
"""The bait steps in once this share of the warband is so near. After that round, 2 inches more will do."""
_WORTH, _BAIT = 8.0, 38.0
"""What its place is worth to a model in ambush, and to the bait."""
_SHY, _RASH = 0.6, 3.5
"""The share of `Conserve`'s fear that it feels while it gathers, and what a rash charge costs."""
_COSTLY = 0.6
"""That cost grows with the model's worth, to this power."""


class Lure(Conserve):
    PURPOSE = later("draws the enemy out a few at a time")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        """A wall and a closing boundary have missions of their own."""
        side = view.side
        if not doctrine().lures or opponent(side) not in view.stood_still or view.light or view.scenario.wall:
            return False
        has_time = 0 < view.round < _PATIENCE and turns_left(view) > _TAKES and not is_hasty(view)
        return has_time and len(threats_to(view, side)) > 1 and not Race(view, side).goes_round

    @cached_property
    def _caution(self) -> float:
        return min((_PATIENCE - self.view.round) / (_PATIENCE - _FADES), 1.0)

    @cached_property
    def _awaits_a_rout(self) -> bool:
        return is_tested(self.view, opponent(self.side)) and not is_tested(self.view, self.side)

    @cached_property
    def _is_fighting(self) -> bool:
        return any(self.view.models[name].side == self.side for name in engagements(self.view))

    @cached_property
    def _band(self) -> list[Model]:
        return [model for model in self.view.on_table(self.side) if model.steady]

    @cached_property
    def _snare(self) -> Snare | None:
        if not self._band or self._is_fighting or self._awaits_a_rout:
            return None
        return best_snare(self.view, self._band, self._threats)

    @cached_property
    def _bait(self) -> str | None:
        """The model with the least to lose, of those that can get there. None that a rout test needs."""
        if not (snare := self._snare):
            return None
        view = self.view
        away = {model.id: dist(model.position, snare.at) for model in self._band}
        near = [model for model in self._band if away[model.id] <= _NEAR + 2 * (view.round > _HURRY)]
        if len(near) < _GATHERED * len(self._band):
            return None
        stakes = {
            model.id: blows(view, snare.prey, model, charging=True) * worth(model) + 0.02 * away[model.id]
            for model in near
            if away[model.id] < _stride(view, model) and not model.tokens and not _steadies(model)
        }
        return min(stakes, key=stakes.__getitem__, default=None)

    def goals(self, model: Model) -> Iterator[Goal]:
        if self._awaits_a_rout and not self._is_fighting:
            yield Goal((model.position,), _WORTH, near_enough=1.0)
        elif self._snare and model.id == self._bait:
            yield Goal((self._snare.at,), _BAIT, haste=4.0)
        elif self._snare:
            ambush = self._snare.ambush
            yield Goal((ambush,), _WORTH + dist(model.position, ambush), near_enough=2.0)

    def stops(self, model: Model) -> Sequence[Point]:
        return [self._snare.at] if self._snare and model.id == self._bait else []

    def spot(self, model: Model, base: Shape) -> float:
        if model.id == self._bait:
            return 0.0
        shy = 2.0 if self._awaits_a_rout else 1.0 if self._is_fighting else _SHY
        return shy * super().spot(model, base)

    def charge(self, model: Model, target: Model) -> float:
        """The way round a friend may end well inside the enemy's charge, so it goes by the real one."""
        way = charge_route(self.view, model, target)
        end = model.base_at(way.route.path[-1]) if way else charge_end(model, target)
        risk: float = self._risk(model, target, end) * worth(model) ** _COSTLY
        return -_RASH * (1 + self._awaits_a_rout) * risk


def _stride(view: Battle, model: Model) -> float:
    return move_allowance(view, model) if model.id in view.run_barred else run_allowance(view, model)


def _steadies(model: Model) -> bool:
    return model.fighter.rank == "leader" or model.fighter.role == "standard"
