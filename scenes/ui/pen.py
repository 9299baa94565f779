"""Draws the interface in layout units, which are pixels in a 1280 × 720 window."""

from __future__ import annotations

from typing import Literal

import pygame
from pygame import FRect, Rect, Surface

from engine.core.state import Side
from engine.text.language import spoken
from scenes.ui.style import (
    FAINT,
    GOLD,
    SIDE_COLOURS,
    SMALLEST_TYPE,
    TEXT,
    Colour,
    lettering,
    shortened,
    size_to_fit,
    toned,
    width_of,
    wrapped,
)

LEADING = 1.34
_LEAST = 0.8
"""The share of its size that type may shrink to before its words are cut."""


def to_pixels(rect: FRect, scale: float) -> Rect:
    """Edges are rounded, not sizes, so that neighbours leave no seam."""
    left, top = round(rect.left * scale), round(rect.top * scale)
    return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)


class Pen:
    """`spoilt` lists the areas that must be drawn again. The rest of the surface holds the last frame.

    A screen that makes use of this lists what it draws in `changed`. Otherwise all of it counts as drawn.
    """

    def __init__(self, surface: Surface, scale: float, spoilt: list[Rect] | None = None) -> None:
        self.surface, self.scale = surface, scale
        self.spoilt = [surface.get_rect()] if spoilt is None else spoilt
        self.changed: list[Rect] = []
        self.width, self.height = surface.width / scale, surface.height / scale
        self.least = SMALLEST_TYPE / max(scale, 1)
        """The size of the smallest type. A smaller one is written in this."""

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def box(self, rect: FRect, colour: Colour, radius: float = 0, edge: Colour | None = None) -> None:
        area = to_pixels(rect, self.scale)
        pygame.draw.rect(self.surface, toned(colour), area, border_radius=self.px(radius))
        if edge:
            pygame.draw.rect(self.surface, toned(edge), area, max(1, int(self.scale)), self.px(radius))

    def rule(self, x: float, y: float, width: float, colour: Colour) -> None:
        self.surface.fill(toned(colour), (self.px(x), self.px(y), self.px(width), max(1, int(self.scale))))

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        pygame.draw.aacircle(self.surface, toned(colour), (self.px(x), self.px(y)), radius * self.scale)

    def arrowhead(self, x: float, y: float, up: bool, colour: Colour) -> None:
        way = -3 if up else 3
        corners = (x - 5, y - way), (x + 5, y - way), (x, y + way)
        pygame.draw.polygon(self.surface, toned(colour), [(self.px(a), self.px(b)) for a, b in corners])

    def play_sign(self, x: float, y: float, colour: Colour) -> None:
        corners = (x - 3, y - 4), (x + 4, y), (x - 3, y + 4)
        pygame.draw.polygon(self.surface, toned(colour), [(self.px(a), self.px(b)) for a, b in corners])

    def side_mark(
        self, side: Side, x: float, y: float, radius: float = 5, colour: Colour | None = None
    ) -> None:
        """Red is a disc and Blue a diamond, so that the sides differ in more than colour."""
        if side == "red":
            self.dot(x, y, radius, colour or SIDE_COLOURS[side])
        else:
            (cx, cy), reach = (self.px(x), self.px(y)), self.px(radius * 1.3)
            corners = (cx - reach, cy), (cx, cy - reach), (cx + reach, cy), (cx, cy + reach)
            pygame.draw.polygon(self.surface, colour or SIDE_COLOURS[side], corners)

    def picture(self, image: Surface, x: float, y: float) -> None:
        """Centred on the point."""
        self.surface.blit(image, image.get_rect(center=(self.px(x), self.px(y))))

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return width_of(spoken(text), self.px(max(size, self.least)), bold) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        most: float | None = None,
    ) -> float:
        """One line with its top at y, made smaller and then cut short if wider than `most`.
        Returns its width."""
        text, usual, room = spoken(text), self.px(max(size, self.least)), self.px(most or self.width)
        pixels = size_to_fit(text, usual, max(round(usual * _LEAST), self.px(self.least)), room, bold)
        image = lettering(shortened(text, pixels, room, bold), pixels, toned(colour), bold)
        y += 0.9 * (usual - pixels) / self.scale
        shift = {"left": 0, "centre": image.width // 2, "right": image.width}[align]
        self.surface.blit(image, (self.px(x) - shift, self.px(y)))
        return image.width / self.scale

    def heading(self, text: str, x: float, y: float, size: float, most: float | None = None) -> float:
        return self.text(text, x, y, size, GOLD, bold=True, most=most)

    def figure(self, text: str, right: float, y: float, size: float, colour: Colour = GOLD) -> float:
        """A number that matters, such as a score."""
        return self.text(text, right, y, size, colour, bold=True, align="right")

    def across(
        self, text: str, box: FRect, down: float, size: float, colour: Colour = TEXT, bold: bool = False
    ) -> None:
        """Centred in a box, and kept within its width."""
        self.text(text, box.centerx, box.top + down, size, colour, bold=bold, align="centre", most=box.width)

    def placeholder(self, text: str) -> None:
        """In the middle of a panel that has nothing to show."""
        self.text(text, self.width / 2, self.height / 2 - 10, 12.5, FAINT, align="centre")

    def lines(self, text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
        return wrapped(spoken(text), self.px(max(size, self.least)), self.px(width), bold)

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float = 13,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        most_lines: int = 99,
    ) -> float:
        """Wrapped text, made smaller and then cut short if higher than `most_lines`. Returns the y
        below it."""
        size, least = max(size, self.least), max(size * _LEAST, self.least)
        lines, room = list(self.lines(text, width, size, bold)), most_lines * size
        while len(lines) > most_lines and size - 0.5 >= least:
            size -= 0.5
            lines, most_lines = list(self.lines(text, width, size, bold)), int(room / size + 0.1)
        if len(lines) > most_lines:
            lines[max(most_lines, 1) - 1 :] = [" ".join(lines[max(most_lines, 1) - 1 :])]
        for line in lines:
            self.text(line, x, y, size, colour, bold=bold, most=width)
            y += size * LEADING
        return y
