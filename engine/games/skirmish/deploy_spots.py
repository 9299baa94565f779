"""From "about here" to a legal place to deploy."""

from __future__ import annotations

from math import cos, sin, tau

from engine.core.decisions import Decision, Refusal
from engine.games.skirmish.actions import Deploy
from engine.games.skirmish.planning import slider_for
from engine.games.skirmish.state import Battle, Model
from engine.geometry.physics import Slider
from engine.geometry.shapes import Point

_RINGS, _SPOKES = 4, 12


class SpotFinder:
    def __init__(self, state: Battle, decision: Decision, model: Model) -> None:
        self._state, self._decision, self._model = state, decision, model
        self._sliders: dict[float, Slider] = {}

    def near(self, point: Point, facing: float, play: float) -> tuple[Deploy, Refusal | None]:
        """The point itself, or a legal spot within `play` inches; failing both, why the point is refused."""
        asked = Deploy(self._model.id, *point, facing)
        if not (refusal := self._decision.check(self._state, asked)):
            return asked, None
        if facing not in self._sliders:
            self._sliders[facing] = slider_for(self._state, self._model, facing)
        around = (
            (point[0] + far * cos(tau * spoke / _SPOKES), point[1] + far * sin(tau * spoke / _SPOKES))
            for far in (play * ring / _RINGS for ring in range(1, _RINGS + 1))
            for spoke in range(_SPOKES)
        )
        for spot in (self._sliders[facing].settle(point, play), *around):
            if not self._decision.check(self._state, action := Deploy(self._model.id, *spot, facing)):
                return action, None
        return asked, refusal
