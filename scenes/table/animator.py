"""Brief effects over the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import dist

from pygame import Surface

from engine.core.events import Event
from engine.geometry.shapes import Point
from engine.geometry.sweep import cut
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.graph.tweens import Tweens
from scenes.table.marks import EFFECTS
from scenes.table.table import Table
from scenes.ui.style import Colour


class Effect(Node):
    layer = EFFECTS

    def __init__(self, painter: Callable[[Canvas, float], None]) -> None:
        super().__init__()
        self._painter, self._share = painter, 0.0

    def step(self, share: float) -> None:
        self._share = share

    def paint(self, canvas: Canvas) -> None:
        self._painter(canvas, self._share)


class Animator(ABC):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.tweens = Tweens()
        self._captions: dict[str, Effect] = {}

    @abstractmethod
    def play(self, event: Event, following: Sequence[Event]) -> float:
        """Start showing an event that the table's state does not hold yet. Returns the seconds to wait."""

    def caption(self, subject: str, at: Point, text: str, colour: Colour, wait: float) -> float:
        """It replaces any earlier one about the same subject."""
        if earlier := self._captions.get(subject):
            earlier.visible = False
        self._captions[subject] = self.effect(
            1.2, lambda canvas, share: canvas.label(text, at, colour, 12 + 10 * share)
        )
        return wait

    def effect(self, seconds: float, painter: Callable[[Canvas, float], None]) -> Effect:
        effect = self.table.add(Effect(painter))
        self.tweens.start(seconds, effect.step, effect.remove)
        return effect

    def ripple(self, at: Point, colour: Colour, wait: float, reach: float = 1.2) -> float:
        self.effect(
            0.35, lambda canvas, share: canvas.ring(at, reach * (0.4 + 0.6 * share), colour, 3 - 2 * share)
        )
        return wait

    def beam(self, line: Sequence[Point], colour: Colour) -> None:
        self.effect(
            0.8, lambda canvas, share: canvas.trail(cut(line, dist(*line) * min(1, 3 * share)), colour)
        )

    def fade(self, seconds: float, at: Point, picture: Callable[[float], Surface]) -> None:
        """`picture` is given the pixels to the inch."""

        def paint(canvas: Canvas, share: float) -> None:
            image = picture(canvas.scale).copy()
            image.set_alpha(round(255 * (1 - share)))
            canvas.sprite(image, at)

        self.effect(seconds, paint)
