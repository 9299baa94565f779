"""Drawing in a node's own inches. Line widths and type are in layout units, whatever the zoom."""

from __future__ import annotations

from cmath import rect as polar
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, radians

import pygame
from pygame import Rect, Surface

from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.graph.camera import Camera
from scenes.graph.placing import dodging
from scenes.ui.style import INK, SMALLEST_TYPE, TEXT, Colour, lettering, toned


class Canvas:
    """A surface, and a transform onto it: `origin + turn * point`, as complex numbers, with y flipped.

    `touched` lists the pixels that have been drawn on. If the surface still holds the last frame,
    `spoilt` lists those that were drawn on then. Labels keep off what is `taken`, and are listed in
    `labelled`.
    """

    def __init__(self, surface: Surface, origin: complex, turn: complex, unit: float) -> None:
        self.surface, self.origin, self.turn, self.unit = surface, origin, turn, unit
        self.scale = abs(turn)
        self.touched: list[Rect] = []
        self.spoilt: list[Rect] | None = None
        self.taken: list[Rect] = []
        self.labelled: list[Rect] = []

    @classmethod
    def through(cls, camera: Camera, surface: Surface, unit: float) -> Canvas:
        x, y = camera.to_screen((0.0, 0.0))
        return cls(surface, complex(round(x), -round(y)), complex(camera.scale), unit)

    def moved(self, position: Point, facing: float = 0.0) -> Canvas:
        origin = self.origin + self.turn * complex(*position)
        canvas = Canvas(self.surface, origin, self.turn * polar(1, radians(facing)), self.unit)
        canvas.touched, canvas.taken, canvas.labelled = self.touched, self.taken, self.labelled
        return canvas

    def onto(self, surface: Surface, corner: tuple[int, int], times: float = 1) -> Canvas:
        """The same picture on another surface, whose top left is at `corner` of this one."""
        origin = (self.origin - complex(corner[0], -corner[1])) * times
        return Canvas(surface, origin, self.turn * times, self.unit * times)

    def pixel(self, point: Point) -> Point:
        at = self.origin + self.turn * complex(*point)
        return at.real, -at.imag

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [self.pixel(point) for point in points]

    def bounds(self, points: Iterable[Point], border: float = 0) -> Rect:
        """The pixels that the points span, as far as they can be seen."""
        xs, ys = zip(*self.pixels(points), strict=True)
        box = Rect(int(min(xs)), int(min(ys)), int(max(xs) - min(xs)) + 2, int(max(ys) - min(ys)) + 2)
        return box.inflate(2 * border * self.unit, 2 * border * self.unit).clip(self.surface.get_clip())

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self.unit))

    def fill(self, points: Iterable[Point], colour: pygame.typing.ColorLike) -> None:
        self.touched.append(pygame.draw.polygon(self.surface, colour, self.pixels(points)))

    def stroke(self, points: Iterable[Point], colour: Colour, width: float = 1, closed: bool = False) -> None:
        pixels, thickness = self.pixels(points), self._thickness(width)
        for a, b in pairwise([*pixels, *pixels[:closed]]):
            self.touched.append(
                pygame.draw.aaline(self.surface, toned(colour), a, b, thickness).inflate(4, 4)
            )

    def dashes(self, points: Sequence[Point], colour: Colour, width: float = 1, dash: float = 5) -> None:
        step, done = dash * self.unit / self.scale, 0.0
        for (ax, ay), (bx, by) in pairwise(points):
            size = dist((ax, ay), (bx, by))
            along = -(done % (2 * step))
            while along < size:
                if size and along + step > 0:
                    shares = max(along, 0) / size, min(along + step, size) / size
                    self.stroke([(ax + (bx - ax) * t, ay + (by - ay) * t) for t in shares], colour, width)
                along += 2 * step
            done += size

    def trail(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """A line with a dark edge, which shows on any ground."""
        self.stroke(points, INK, width + 2)
        self.stroke(points, colour, width)

    def arrow(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        self.trail(points, colour, width)
        tip = complex(*points[-1])
        if back := next((way for point in points[::-1] if abs(way := complex(*point) - tip) > 1e-3), None):
            barb = back / abs(back) * 4.5 * width * self.unit / self.scale
            head = [(z.real, z.imag) for z in (tip, tip + barb * (1 + 0.5j), tip + barb * (1 - 0.5j))]
            self.fill(head, toned(colour))
            self.stroke(head, colour, closed=True)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self.touched.append(
            pygame.draw.aacircle(
                self.surface, toned(colour), self.pixel(centre), max(1.0, radius * self.scale)
            )
        )

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = 1, grow: float = 0) -> None:
        """`grow` is added to the radius, in layout units."""
        size = radius * self.scale + grow * self.unit
        self.touched.append(
            pygame.draw.aacircle(
                self.surface, toned(colour), self.pixel(centre), size, self._thickness(width)
            )
        )

    def dashed_ring(self, centre: Point, radius: float, colour: Colour, width: float = 1) -> None:
        rim = [complex(*centre) + polar(radius, radians(7.5 * step)) for step in range(48)]
        for a, b in zip(rim[::2], rim[1::2], strict=True):
            self.stroke([(a.real, a.imag), (b.real, b.imag)], colour, width)

    def corner(self, image: Surface, centre: Point, shift: Point = (0, 0)) -> tuple[int, int]:
        """Where a picture's top left goes. `shift` is in pixels."""
        x, y = self.pixel(centre)
        return round(x + shift[0] - image.width / 2), round(y + shift[1] - image.height / 2)

    def sprite(self, image: Surface, centre: Point, shift: Point = (0, 0)) -> None:
        self.touched.append(self.surface.blit(image, self.corner(image, centre, shift)))

    def label(self, text: str, at: Point, colour: Colour = TEXT, lift: float = 0, size: float = 12) -> None:
        """Text on a dark pill, `lift` layout units above the point or as near as is free, and kept in
        view."""
        (x, y), view = self.pixel(at), self.surface.get_clip()
        if not view.collidepoint(x, y):
            return
        pixels = round(max(size * self.unit, SMALLEST_TYPE * min(self.unit, 1)))
        image = lettering(spoken(text), pixels, toned(colour), True)
        wanted = image.get_rect(center=(round(x), round(y - lift * self.unit))).inflate(0.8 * pixels, 2)
        pill = dodging(wanted, view, self.taken, self.unit)
        if not pill.inflate(2 * pixels, 2 * pixels).collidepoint(wanted.center):
            self.touched.append(
                pygame.draw.aaline(self.surface, toned(colour), pill.center, (x, y)).inflate(4, 4)
            )
        self.touched.append(pygame.draw.rect(self.surface, INK, pill, border_radius=pill.height // 2))
        self.surface.blit(image, image.get_rect(center=pill.center))
        self.taken.append(pill)
        self.labelled.append(pill)
