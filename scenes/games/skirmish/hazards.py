"""A closing boundary, its reach next round, and the weather, as washes over the ground."""

from __future__ import annotations

from functools import lru_cache
from math import cos, inf, sin, sqrt, tau
from random import Random
from typing import Generic, TypeVar

import pygame
from pygame import Rect, Surface

from engine.games.skirmish.phases.start import has_next_round
from engine.games.skirmish.spells import Weather
from engine.games.skirmish.state import Battle
from engine.games.skirmish.words.boundary import closing_of
from engine.geometry.shapes import Shape
from scenes.graph.cached import Cached
from scenes.graph.canvas import Canvas
from scenes.table.tokens import from_svg
from scenes.ui.style import INK, SMALLEST_TYPE, WHITE, Colour, hex_of, lettering
from scenes.ui.words import tr

T = TypeVar("T")
_MIST, _RIM, _RISK = (8, 4, 20), (170, 120, 230), (120, 60, 190)
_THICKEST, _THINNEST, _FRINGE = 216, 160, 1.5
_BILLOWS = (
    (1.7, 1.2, _MIST, 0.62, 0.6),
    (2.2, 1.4, (62, 48, 88), 0.36, 1.8),
    (4.2, 2.0, (40, 28, 64), 0.3, 5.0),
    (0.8, 0.75, _MIST, 0.7, 1.0),
)
"""Rows of them: inches beyond the light, radius, colour, opacity and inches apart."""
_GOLDEN_ANGLE = 2.39996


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


@lru_cache(maxsize=16)
def _billow(radius: int, colour: Colour, opacity: float) -> Surface:
    stops = "".join(
        f'<stop offset="{at}" stop-color="{hex_of(colour)}" stop-opacity="{opacity * share}"/>'
        for at, share in ((0, 1), (0.45, 0.8), (0.8, 0.22), (1, 0))
    )
    fade = '<radialGradient id="a" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="100">'
    return from_svg(f'{fade}{stops}</radialGradient><circle r="100" fill="url(#a)"/>', 100, 2 * radius)


class Mist(TableWash[Shape]):
    """It thins toward the light in billows, and stops dead at the boundary, which is a rule."""

    layer = 5
    closing = False
    """Set while an animation owns the radius."""

    def paint(self, canvas: Canvas) -> None:
        if not (light := self.shown):
            return
        canvas.surface.fill((*_MIST, _THICKEST))
        if not light.radius:
            return
        _set_disc(canvas, light.x, light.y, light.radius + _FRINGE, (*_MIST, _THINNEST))
        for row, (depth, size, colour, opacity, spacing) in enumerate(_BILLOWS):
            image, rng = _billow(max(1, round(size * canvas.scale)), colour, opacity), Random(row)
            start = rng.uniform(0, tau)
            for number in range(round(tau * (light.radius + depth) / spacing)):
                angle = start + number * _GOLDEN_ANGLE  # so that the others stay put as the ring loses one
                far = light.radius + depth + size * rng.uniform(-0.4, 0.4)
                canvas.sprite(image, (light.x + far * cos(angle), light.y + far * sin(angle)))
        _set_disc(canvas, light.x, light.y, light.radius, (*_RIM, 0))
        canvas.ring(light.centre, light.radius, _RIM, 1.5)


class Risk(TableWash[Shape]):
    """A band for each roll of the boundary, with the chance that it reaches that far."""

    layer = 11

    def __init__(self, state: Battle) -> None:
        super().__init__(state.board.size)
        closing, self.shown, self._dark = closing_of(state.scenario), state.light, state.dark
        self._steps = (
            closing.steps(state.light, state.round + 1)
            if closing and state.light and has_next_round(state)
            else []
        )
        self.visible = bool(self._steps)
        self._homes = [zone.hull.centre for zone in state.known_zones().values()]

    def paint(self, canvas: Canvas) -> None:
        if not (light := self.shown):
            return
        canvas.surface.fill((*_RISK, 0 if self._dark else 96))
        outer, left, labels, edges = light.radius, 1.0, [], []
        for inner, share in self._steps:
            if inner.radius < outer:
                _set_disc(canvas, light.x, light.y, outer, (*_RISK, round(4 + 22 * left)))
                edges.append(inner.radius)
                labels.append(((outer + inner.radius) / 2, f"{left:.0%}"))
            outer, left = inner.radius, left - share
        _set_disc(canvas, light.x, light.y, outer, (*_RISK, 0))
        for radius in filter(None, edges):
            centre, width = canvas.pixel(light.centre), max(1, round(canvas.unit))
            pygame.draw.circle(
                canvas.surface, (*_RIM, 210 if radius == outer else 130), centre, radius * canvas.scale, width
            )
        pixels = max(SMALLEST_TYPE, round(13 * canvas.unit))
        line = 1.5 * pixels / canvas.scale
        if labels and outer > 4:
            labels.append((min(outer - line / 2, labels[-1][0] - line), tr("taken next round")))
        last = inf
        for far, text in labels:
            if last - far >= line * 0.99:  # from afar there is room for only some
                last = far
                for colour, shift in ((INK, (1, 1)), (WHITE, (0, 0))):
                    canvas.sprite(lettering(text, pixels, colour, True), self._label_place(light, far), shift)

    def _label_place(self, light: Shape, far: float) -> tuple[float, float]:
        """To the south-west, or south-east if a warband comes from there. Notices cover the north, and
        markers and their names lie due south."""
        way = 1 if any(x < light.x and y < light.y for x, y in self._homes) else -1
        return light.x + way * far / sqrt(2), light.y - far / sqrt(2)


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
