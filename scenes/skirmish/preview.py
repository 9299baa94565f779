"""A scenario's table before anything is placed on it."""

from __future__ import annotations

from pygame import FRect, Rect, Surface

from engine.games.skirmish.events import TerrainPlaced, ZoneChosen
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle
from scenes.pen import Pen, to_pixels
from scenes.skirmish.view import TableView


class Preview:
    def __init__(self, setup: Setup) -> None:
        self.state = Battle.before_play(setup)
        for piece in setup.scenario.pieces:
            TerrainPlaced(piece).apply(self.state)
        ZoneChosen("red", next(iter(setup.scenario.zones_by_name))).apply(self.state)
        self._picture: Surface | None = None

    def draw(self, pen: Pen, box: FRect) -> None:
        area = to_pixels(box, pen.scale)
        if self._picture is None or abs(self._picture.width - area.width) > 1:
            self._picture = Surface(area.size, depth=32)
            TableView(self.state, Rect((0, 0), area.size), pen.scale).render(self._picture)
        pen.surface.blit(self._picture, area)
