"""A few words at the pointer, or a notice at the top of the window."""

from __future__ import annotations

from typing import NamedTuple

import pygame
from pygame import FRect, Rect

from scenes.ui.pen import LEADING, Pen, to_pixels
from scenes.ui.style import CHALK, GOLD, INK, MUTED, TEXT, Colour, mix

_PAD, _TYPE, _FIGURE_WIDTH, _FIGURES_HEIGHT = 9, 12.5, 54, 38


class Hint(NamedTuple):
    """`figures` are named numbers in a row, the last of which matters most."""

    title: str
    lines: tuple[str, ...] = ()
    colour: Colour = GOLD
    figures: tuple[tuple[str, str], ...] = ()


class Room(NamedTuple):
    """Where a hint may lie. It goes on the side of the pointer that is away from `avoid`."""

    bounds: FRect
    avoid: tuple[float, float] | None = None

    def shrunk(self, by: float) -> Room:
        """In the units of a pen that draws so much larger."""
        return Room(
            FRect(*(n / by for n in self.bounds)), self.avoid and (self.avoid[0] / by, self.avoid[1] / by)
        )


def draw_pointer(pen: Pen, at: tuple[float, float]) -> Rect:
    """A ring that the back of a room can follow. Returns the pixels that it covers."""
    centre = pen.px(at[0]), pen.px(at[1])
    covered = pygame.draw.aacircle(pen.surface, INK, centre, pen.px(21), pen.px(7))
    pygame.draw.aacircle(pen.surface, CHALK, centre, pen.px(19.5), pen.px(4))
    return covered.inflate(4, 4)


def draw_hint(pen: Pen, hint: Hint, pointer: tuple[float, float] | None, room: Room | None = None) -> Rect:
    """With no pointer it is a notice. Returns the pixels that it covers."""
    widest = 290 if pointer else 560
    lines = [part for line in hint.lines for part in pen.lines(line, widest, _TYPE)][:12]
    width = max(
        min(pen.measure(hint.title, 13, bold=True), widest + 90) + 1,
        *(pen.measure(line, _TYPE) + 1 for line in lines),
        max([_FIGURE_WIDTH, *(pen.measure(name, 11) + 8 for name, _ in hint.figures)]) * len(hint.figures),
    )
    height = 18 + len(lines) * _TYPE * LEADING + _FIGURES_HEIGHT * bool(hint.figures)
    box = FRect(0, 0, width + 2 * _PAD, height + 2 * _PAD - 4)
    if pointer is None:
        box.midtop = pen.width / 2 - 60, 52
    else:
        (x, y), (bounds, avoid) = pointer, room or Room(FRect(0, 0, pen.width, pen.height))
        lefts, tops = [x + 22, x - 18 - box.width], [y + 20, y - 18 - box.height]
        if avoid and avoid[0] > x:
            lefts.reverse()
        if avoid and avoid[1] > y:
            tops.reverse()
        places = [box.move_to(left=left, top=top) for top in tops for left in lefts]
        box = next((place for place in places if bounds.contains(place)), places[0].clamp(bounds))
    pen.box(box, mix(INK, hint.colour, 0.05), 6, mix(INK, hint.colour, 0.6))
    x, y = box.left + _PAD, box.top + _PAD - 3
    pen.text(hint.title, x, y, 13, hint.colour, bold=True, most=width + 1)
    y += 18
    for line in lines:
        pen.text(line, x, y, _TYPE)
        y += _TYPE * LEADING
    for index, (name, figure) in enumerate(hint.figures):
        middle = x + width * (index + 0.5) / len(hint.figures)
        pen.text(name, middle, y + 4, 11, MUTED, align="centre")
        last = index == len(hint.figures) - 1
        pen.text(figure, middle, y + 18, 14, GOLD if last else TEXT, bold=True, align="centre")
    return to_pixels(box, pen.scale).inflate(4, 4)
