"""What the battle has left on the ground: trails, the fallen, and the shots that felled them."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache

from pygame import Surface

from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.deeds import Deed, Past
from scenes.table.photos import gallery
from scenes.ui.style import INK, SIDE_COLOURS, WHITE, Colour, mix

_FADED = 140
_BLOOD: Colour = (70, 12, 16)


@lru_cache(maxsize=256)
def _faded(image: Surface) -> Surface:
    faded = image.copy()
    faded.set_alpha(_FADED)
    return faded


class Traces(Node):
    """It is part of the floor's picture. `body` gives a fallen model's picture at a scale."""

    layer = 3

    def __init__(self, body: Callable[[str, float], Surface | None]) -> None:
        super().__init__()
        self.past, self._body = Past(), body

    def look(self) -> Hashable:
        return self.past, gallery().edition

    def paint(self, canvas: Canvas) -> None:
        for move, is_fresh in self.past.trails:
            _trail(canvas, move, is_fresh)
        fresh = {fall.targets for fall, _ in self.past.just_fallen}
        for fall in self.past.fallen:
            if body := self._body(fall.targets[0], canvas.scale):
                if fall.targets in fresh:
                    canvas.disc(fall.points[0], 0.55, _BLOOD)
                canvas.sprite(body if fall.targets in fresh else _faded(body), fall.points[0])
        shots: dict[Deed, Point] = {
            attack: fall.points[0]
            for fall, attack in self.past.just_fallen
            if attack and attack.kind != "strike"
        }
        for attack, end in shots.items():
            if attack.actors:
                canvas.dashes([attack.points[0], end], mix(WHITE, INK, 0.15), 1.2, 2)


def _trail(canvas: Canvas, move: Deed, is_fresh: bool) -> None:
    """From a ring where it began."""
    colour = SIDE_COLOURS[move.side or "neutral"]
    colour = mix(colour, WHITE, 0.3) if is_fresh else mix(colour, (90, 90, 90), 0.25)
    canvas.ring(move.points[0], 0.16, colour, 1.5)
    if is_fresh:
        canvas.stroke(move.points, colour, 2)
    else:
        canvas.dashes(move.points, colour, 2, 4)
