"""Where the game hangs on a few of the side's models: screen them, and keep them out of fights."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist

from engine.core.state import opponent
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.missions.reach import Reach
from engine.games.skirmish.bots.tactician.threats import exposure, screen, threats_to
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape, within
from engine.rules.aims import WIN
from engine.text.language import later

_INCHES = 10.0
"""How far a model goes out of its way to stand before a ward that is threatened."""
_SHY = 12.0
"""The most that a ward gives up to stay out of the enemy's charge."""


class Guard(Mission):
    PURPOSE = later("guards a model that must not fall")
    FOLLOWS_FRIENDS = True

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.round and (wishes.guards or wishes.hunted or wishes.goals or wishes.leads_models))

    @cached_property
    def _precious(self) -> list[str]:
        """Those whose fall would lose the game. An aim about most of the warband singles nobody out."""
        view, side = self.view, self.side
        band = view.on_table(side)
        found = [
            model.id
            for model in band
            if any(name in view.models and view.models[name].side == opponent(side) for name in model.tokens)
        ]
        for aims, whose in ((self.wishes.guards, side), (self.wishes.hunted, opponent(side))):
            for aim in aims:
                named = aim.who.among(seen(view, whose), band)
                found += [model.id for model in named if aim.worth >= 1 and 2 * len(named) <= len(band)]
        return found

    @cached_property
    def _wards(self) -> dict[str, Model]:
        runners = {model.id: model for model in Reach(self.view, self.side).runners}
        return {name: self.view.models[name] for name in self._precious} | runners

    @cached_property
    def _threats(self) -> list[Model]:
        return threats_to(self.view, self.side)

    @cached_property
    def _screens(self) -> tuple[Point, ...]:
        """One that may not move is best guarded by taking the fight to the enemy."""
        free = (ward for ward in self._wards.values() if not check_barred(ward, "move"))
        return tuple(filter(None, (screen(self.view, ward) for ward in free)))

    @cached_property
    def _guards(self) -> list[str]:
        """One more than there are enemies about. The others are left to take the fight to the enemy."""
        view, wards = self.view, self._wards.values()
        near = sum(
            any(within(e.shape, ward.shape, 2 * charge_allowance(view, e)) for ward in wards)
            for e in self._threats
        )
        free = [m for m in view.on_table(self.side) if m.steady and m.id not in self._wards]
        free.sort(key=lambda model: min(dist(model.position, at) for at in self._screens))
        return [model.id for model in free[: near + 1]]

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._precious and not model.tokens and screen(self.view, model):
            yield Goal((model.position,), _INCHES, near_enough=3.0)  # it must not walk past its guards
        elif self._screens and model.id in self._guards:
            yield Goal(self._screens, _INCHES, near_enough=1.0, haste=1.2)

    def spot(self, model: Model, base: Shape) -> float:
        return -_SHY * exposure(self.view, self._threats, base) if model.id in self._precious else 0.0

    def charge(self, model: Model, target: Model) -> float:
        """An enemy that is engaged charges no ward."""
        view = self.view
        if model.id in self._wards:
            return -1.0 * (target.steady and model.id in self._precious)
        far = charge_allowance(view, target)
        return 0.3 * (target.steady and any(within(target.shape, w.shape, far) for w in self._wards.values()))

    def at_stake(self, model: Model) -> float:
        return WIN / len(self._wards) if model.id in self._wards else 0.0

    def is_busy(self, model: Model) -> bool:
        return model.id in self._wards
