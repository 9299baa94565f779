"""A closing boundary, its reach next round, and the weather, as washes over the ground."""

from __future__ import annotations

from math import cos, sin, sqrt, tau
from random import Random
from typing import Generic, TypeVar

import pygame
from pygame import Rect

from engine.games.skirmish.phases.start import has_next_round
from engine.games.skirmish.spells import Weather
from engine.games.skirmish.state import Battle
from engine.games.skirmish.words.boundary import closing_of
from engine.geometry.shapes import Shape
from scenes.graph.cached import Cached
from scenes.graph.canvas import Canvas
from scenes.ui.style import INK, WHITE, lettering
from scenes.ui.words import tr

T = TypeVar("T")
_MIST, _RIM, _RISK = (7, 5, 12), (150, 96, 210), (44, 8, 70)
_ASIDE = 2.5
"""Inches by which the labels keep clear of a marker in the south."""


class TableWash(Cached, Generic[T]):
    """Paints the table and nothing beyond its edge."""

    def __init__(self, size: tuple[float, float]) -> None:
        super().__init__()
        self._size, self.visible = size, False
        self.shown: T | None = None

    def show(self, shown: T | None) -> None:
        if shown != self.shown:
            self.shown, self.visible = shown, shown is not None
            self.invalidate()

    def area(self, canvas: Canvas) -> Rect:
        return canvas.bounds([(0, 0), self._size])


def _set_disc(canvas: Canvas, x: float, y: float, radius: float, colour: tuple[int, ...]) -> None:
    """Replaces what is there, opacity and all."""
    pygame.draw.circle(canvas.surface, colour, canvas.pixel((x, y)), radius * canvas.scale)


class Mist(TableWash[Shape]):
    layer = 5
    closing = False
    """Set while an animation owns the radius."""

    def paint(self, canvas: Canvas) -> None:
        if not (light := self.shown):
            return
        canvas.surface.fill((*_MIST, 240))
        rng = Random(5)
        for depth, opacity in ((2.2, 228), (1.2, 212), (0.5, 192)):  # billows, which thin toward the light
            for _ in range(70):
                angle, size = rng.uniform(0, tau), rng.uniform(0.5, 1.3)
                far = light.radius + depth * rng.uniform(0.2, 1) - size / 3
                _set_disc(
                    canvas,
                    light.x + far * cos(angle),
                    light.y + far * sin(angle),
                    size,
                    (20, 10, 34, opacity),
                )
        for step in range(7):
            _set_disc(canvas, light.x, light.y, light.radius - 0.1 * step, (*_MIST, 90 - 15 * step))
        if light.radius:
            canvas.ring(light.centre, light.radius, _RIM, 1.5)


class Risk(TableWash[Shape]):
    """A band for each roll of the boundary, with the chance that it reaches that far."""

    layer = 11

    def __init__(self, state: Battle) -> None:
        super().__init__(state.board.size)
        closing, self.shown, self._dark = closing_of(state.scenario), state.light, state.dark
        self._aside = _ASIDE if state.miss_edge[1] == 0 else 0.0
        self._steps = (
            closing.steps(state.light, state.round + 1)
            if closing and state.light and has_next_round(state)
            else []
        )
        self.visible = bool(self._steps)

    def paint(self, canvas: Canvas) -> None:
        if not (light := self.shown):
            return
        canvas.surface.fill((*_RISK, 0 if self._dark else 150))
        outer, left, labels = light.radius, 1.0, []
        for inner, share in self._steps:
            if inner.radius < outer:
                _set_disc(canvas, light.x, light.y, outer, (*_RISK, round(26 + 124 * left)))
                labels.append(((outer + inner.radius) / 2, f"{left:.0%}"))
            outer, left = inner.radius, left - share
        _set_disc(canvas, light.x, light.y, outer, (*_RISK, 0))
        pixels = round(min(13 * canvas.unit, 0.8 * canvas.scale))
        if labels and outer > 4:
            labels.append((outer - 0.7, tr("taken next round")))
        for far, text in labels:
            for colour, shift in ((INK, (1, 1)), (WHITE, (0, 0))):
                canvas.sprite(lettering(text, pixels, colour, True), self._label_place(light, far), shift)

    def _label_place(self, light: Shape, far: float) -> tuple[float, float]:
        """In the south, as notices cover the north."""
        aside = min(self._aside, far / 2)
        return light.x + aside, light.y - sqrt(far**2 - aside**2)


class Sky(TableWash[Weather]):
    """The weather is drawn by what it does, so a chart of one's own has a look too."""

    layer = 4

    def paint(self, canvas: Canvas) -> None:
        if not (weather := self.shown):
            return
        haze = (
            (214, 218, 230, 62)
            if weather.sight
            else (30, 44, 70, 46)
            if weather.to_hit
            else (235, 240, 255, 0)
        )
        canvas.surface.fill(haze if weather.running else (235, 240, 255, 40))
        rng, width = Random(9), max(1, round(canvas.unit))
        for number in range(420):
            x, y = rng.uniform(0, self._size[0]), rng.uniform(0, self._size[1])
            if not weather.running:
                _set_disc(canvas, x, y, rng.uniform(0.08, 0.15), (255, 255, 255, 190))
            elif weather.to_hit:
                pygame.draw.line(
                    canvas.surface,
                    (190, 215, 255, 110),
                    canvas.pixel((x, y)),
                    canvas.pixel((x - 0.25, y - 0.8)),
                    width,
                )
            elif weather.long_range and number % 6 == 0:
                gust = [(x + step * 0.5, y + 0.18 * sin(step)) for step in range(8)]
                pygame.draw.lines(canvas.surface, (235, 240, 255, 80), False, canvas.pixels(gust), width)
