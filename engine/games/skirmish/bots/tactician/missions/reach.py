"""Where some models must get to a place, or leave there: send them, and stop the enemy's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.games.skirmish.actions import Errand, Leave
from engine.games.skirmish.bots.tactician.destinations import points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds, is_at, named_by
from engine.games.skirmish.bots.tactician.worth import (
    charge_end,
)
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import WIN, Aim
from engine.rules.spots import Ground
from engine.text.language import later

_INCHES = 18.0
"""How far a model goes for what is worth one henchman."""
_DEPTH, _SPACING = 1.5, 3.0


class Reach(Mission):
    PURPOSE = later("heads for the objective")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(wishes.goals)

    @cached_property
    def _sent(self) -> dict[str, tuple[Aim, Sequence[Ground]]]:
        """For each aim the nearest models that it takes, and a spare."""
        view, sent = self.view, dict[str, tuple[Aim, Sequence[Ground]]]()
        for aim in sorted(self.wishes.goals, key=lambda aim: aim.worth):
            if not (found := grounds(view, self.side, aim.place)):
                continue
            able = named_by(view, self.side, aim) if view.round else self._to_deploy(aim)
            away = {model.id: min(ground.gap(model.shape) for ground in found) for model in able}
            able.sort(key=lambda model: (not model.steady, away[model.id] / max(model.profile.move, 1)))
            sent |= {model.id: (aim, found) for model in able[: aim.number + 1 if aim.number else None]}
        return sent

    def _to_deploy(self, aim: Aim) -> list[Model]:
        return [m for m in self.view.warband(self.side) if aim.who.ever.names(seen(self.view, self.side), m)]

    def _points(self, model: Model) -> tuple[Point, ...]:
        aim, found = self._sent[model.id]
        return points_at(self.view, found, aim, min(_DEPTH, aim.within or _DEPTH), _SPACING)

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._sent:
            aim = self._sent[model.id][0]
            yield Goal(self._points(model), _INCHES * aim.worth, haste=2.5 if aim.worth >= WIN else 1.0)

    def spot(self, model: Model, base: Shape) -> float:
        aim, found = self._sent.get(model.id, (None, ()))
        return 4.0 * aim.worth if aim and is_at(found, aim, base) else 0.0

    def charge(self, model: Model, target: Model) -> float:
        aim, found = self._sent.get(model.id, (None, ()))
        return -0.3 * aim.worth if aim and not is_at(found, aim, charge_end(model, target)) else 0.0

    def wants(self, errand: Errand) -> bool:
        aim, _ = self._sent.get(errand.model, (None, ()))
        return isinstance(errand, Leave) and bool(aim and aim.subject)

    def is_busy(self, model: Model) -> bool:
        return model.id in self._sent

    def gives_hope(self) -> bool:
        return any(aim.worth >= WIN for aim, _ in self._sent.values())
