"""Brief effects over the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import cos, dist, pi, sin

import pygame
from pygame import Surface

from engine.core.events import Event
from engine.geometry.shapes import Point, Shape
from engine.geometry.sweep import Path, cut, length
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.graph.tweens import Tweens, eased
from scenes.table.marks import EFFECTS
from scenes.table.table import Table
from scenes.ui.style import WHITE, Colour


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
        self.hush(subject)
        size = 13 * self.table.type_zoom
        self._captions[subject] = self.effect(1.2, lambda canvas, _: canvas.label(text, at, colour, 14, size))
        return wait

    def hush(self, subject: str) -> None:
        if earlier := self._captions.pop(subject, None):
            earlier.visible = False

    def proclaim(self, text: str, colour: Colour, seconds: float) -> float:
        """In large letters at the top of the table, for a rout or a victory. Returns the seconds to wait."""
        camera = self.table.camera

        def paint(canvas: Canvas, share: float) -> None:
            at = camera.to_table((camera.viewport.centerx, camera.viewport.top + 60 * canvas.unit))
            canvas.label(text, at, colour, size=22 + 10 * min(1.0, 8 * share))

        self.hush("")
        self._captions[""] = self.effect(seconds, paint)
        return seconds * 0.8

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

    def topple(self, base: Shape, picture: Callable[[float], Surface]) -> None:
        """A figure tips over and gives way to its body. `picture` is given the pixels to the inch."""

        def paint(canvas: Canvas, share: float) -> None:
            swollen = 1 + min(0.35, 0.3 / base.reach) * sin(pi * share)
            image = pygame.transform.rotozoom(picture(canvas.scale), 40 * share / max(1, base.reach), swollen)
            image.set_alpha(round(255 * (1 - share**2)))
            canvas.sprite(image, base.centre)
            for ray in range(8):
                way = complex(cos(ray * pi / 4), sin(ray * pi / 4))
                ends = (
                    complex(*base.centre) + way * (base.reach + far) for far in (share**2, 0.2 + 0.8 * share)
                )
                canvas.stroke([(end.real, end.imag) for end in ends], WHITE, 2)

        self.effect(0.7, paint)

    def glide(self, model: str, path: Path, seconds: float, pace: Callable[[float], float] = eased) -> None:
        """`pace` gives the share of the path for a share of the time."""
        gliding, far = self.table.gliding, length(path)

        def step(share: float) -> None:
            gliding[model] = cut(path, far * pace(share))[-1]

        def end() -> None:
            gliding.pop(model, None)

        self.tweens.start(seconds, step, end)
