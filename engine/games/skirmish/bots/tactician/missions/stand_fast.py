"""For a side that lets the enemy come: take the best ground near its own zone, and stay there."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist

from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point
from engine.geometry.sweep import cut
from engine.text.language import later

_OUT, _COVER_WITHIN, _ROUND_IT, _DRAW = 8.0, 8.0, 3.5, 6.0


class StandFast(Mission):
    PURPOSE = later("holds its ground, and lets the enemy come")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return 0 < view.round <= doctrine().waits_until and view.scenario.wall is None

    @cached_property
    def _ground(self) -> Point:
        """Behind cover a little way out from its zone, or where a boundary will leave it longest."""
        view = self.view
        home, middle = view.zone(self.side).area.hull.centre, view.scenario.centre
        if view.light:
            return cut((view.light.centre, home), _ROUND_IT)[-1]
        post = cut((home, middle), _OUT)[-1]
        pieces = (area.hull for _, rules, area in view.board.features if rules.cover != "none")
        cover = min(pieces, key=lambda hull: dist(hull.centre, post), default=None)
        if cover is None or dist(cover.centre, post) > _COVER_WITHIN:
            return post
        return cut((cover.centre, home), cover.reach + 1)[-1]

    def goals(self, model: Model) -> Iterator[Goal]:
        if not any(self.view.models[name].side == self.side for name in engagements(self.view)):
            yield Goal(
                (self._ground,), worth=_DRAW + dist(model.position, self._ground) / 2, near_enough=_ROUND_IT
            )
