"""A few words at the pointer, or a notice at the edge of the window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from scenes.ui.pen import LEADING, Pen, to_pixels
from scenes.ui.style import CHALK, GOLD, INK, MUTED, TEXT, Colour, mix

_PAD, _TYPE, _FIGURE_WIDTH, _FIGURES_HEIGHT = 9, 12.5, 54, 38
_MOST_LINES, _INDENT, _SIGN = 12, 15, 16
_MARGIN = 12
_CLEAR = 16
"""How far a hint keeps from a spot that it should not hide."""
_WARNING: Colour = (255, 186, 150)


class Sign(NamedTuple):
    """A badge, at any number of pixels, and what it means."""

    image: Callable[[int], Surface]
    text: str


class Hint(NamedTuple):
    """`figures` are named numbers in a row, the last of which matters most. `signs` come before the lines,
    `warnings` stand out below them, and the `footnote` comes last and faintest."""

    title: str
    lines: tuple[str, ...] = ()
    colour: Colour = GOLD
    figures: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()
    footnote: str = ""
    signs: tuple[Sign, ...] = ()


class Room(NamedTuple):
    """Where a hint may lie. It goes on the side of the pointer that is away from `avoid`, and hides as few
    of the `spots` as it can."""

    bounds: FRect
    avoid: tuple[float, float] | None = None
    spots: Sequence[tuple[float, float]] = ()

    def shrunk(self, by: float) -> Room:
        """In the units of a pen that draws so much larger."""
        return Room(
            FRect(*(n / by for n in self.bounds)),
            self.avoid and (self.avoid[0] / by, self.avoid[1] / by),
            [(x / by, y / by) for x, y in self.spots],
        )

    def hidden_by(self, box: FRect) -> int:
        return sum(map(box.inflate(2 * _CLEAR, 2 * _CLEAR).collidepoint, self.spots))

    def beside(self, box: FRect, pointer: tuple[float, float]) -> FRect:
        (x, y), bounds, avoid = pointer, self.bounds, self.avoid
        lefts, tops = [x + 22, x - 18 - box.width], [y + 20, y - 18 - box.height]
        if avoid and avoid[0] > x:
            lefts.reverse()
        if avoid and avoid[1] > y:
            tops.reverse()
        near = [box.move_to(left=left, top=top) for top in tops for left in lefts]
        places = [place for place in near if bounds.contains(place)] or [near[0].clamp(bounds)]
        if self.spots:
            xs = [x, *(spot[0] for spot in self.spots)]
            aside = near[0].move_to(left=max(xs) + _CLEAR + 6), near[0].move_to(right=min(xs) - _CLEAR - 6)
            pushed = (place.clamp(bounds) for place in (*near, *aside))
            places += [place for place in pushed if not place.collidepoint(pointer)]
        return min(places, key=self.hidden_by)

    def for_notice(self, box: FRect) -> FRect:
        """At the top in the middle, unless it hides less at a side, at the bottom or halfway down."""
        inner = self.bounds.inflate(-2 * _MARGIN, -2 * _MARGIN)
        tops = inner.top, inner.bottom - box.height, inner.centery - box.height / 2
        lefts = inner.centerx - box.width / 2, inner.left, inner.right - box.width
        return min((box.move_to(left=left, top=top) for left in lefts for top in tops), key=self.hidden_by)


def draw_pointer(pen: Pen, at: tuple[float, float]) -> Rect:
    """A ring that the back of a room can follow. Returns the pixels that it covers."""
    centre = pen.px(at[0]), pen.px(at[1])
    covered = pygame.draw.aacircle(pen.surface, INK, centre, pen.px(21), pen.px(7))
    pygame.draw.aacircle(pen.surface, CHALK, centre, pen.px(19.5), pen.px(4))
    return covered.inflate(4, 4)


def draw_hint(pen: Pen, hint: Hint, pointer: tuple[float, float] | None, room: Room | None = None) -> Rect:
    """With no pointer it is a notice. Returns the pixels that it covers."""
    room = room or Room(FRect(0, 0, pen.width, pen.height))
    most = room.bounds.width - 2 * (_PAD + _MARGIN)
    widest = 290 if pointer else min(560, most)
    titles = pen.lines(hint.title, widest + 30 if pointer else min(590, most), 13, bold=True)[:_MOST_LINES]
    images = [sign.image(pen.px(_SIGN)) for sign in hint.signs]
    inset = max((image.width / pen.scale + 5 for image in images), default=0)
    signed = [
        (part, None if place else image)
        for sign, image in zip(hint.signs, images, strict=True)
        for place, part in enumerate(pen.lines(sign.text, widest - inset, _TYPE))
    ][:_MOST_LINES]
    lines = [
        *[(part, TEXT, False) for line in hint.lines for part in pen.lines(line, widest, _TYPE)][
            :_MOST_LINES
        ],
        *[
            (part, _WARNING, not place)
            for line in hint.warnings
            for place, part in enumerate(pen.lines(line, widest - _INDENT, _TYPE))
        ][:_MOST_LINES],
    ]
    width = max(
        *(pen.measure(title, 13, bold=True) + 1 for title in titles),
        *(pen.measure(line, _TYPE) + 1 + _INDENT * (colour != TEXT) for line, colour, _ in lines),
        *(pen.measure(line, _TYPE) + 1 + inset for line, _ in signed),
        min(pen.measure(hint.footnote, 12) + 1, widest),
        max([_FIGURE_WIDTH, *(pen.measure(name, 12) + 8 for name, _ in hint.figures)]) * len(hint.figures),
    )
    notes = pen.lines(hint.footnote, widest, 12) if hint.footnote else ()
    height = 18 * (len(titles) + len(signed) + len(notes)) + len(lines) * _TYPE * LEADING
    height += _FIGURES_HEIGHT * bool(hint.figures)
    box = FRect(0, 0, width + 2 * _PAD, height + 2 * _PAD - 4)
    box = room.beside(box, pointer) if pointer else room.for_notice(box)
    pen.box(box, mix(INK, hint.colour, 0.05), 6, mix(INK, hint.colour, 0.6))
    x, y = box.left + _PAD, box.top + _PAD - 3
    for title in titles:
        pen.text(title, x, y, 13, hint.colour, bold=True, most=width + 1)
        y += 18
    for line, image in signed:
        if image:
            pen.picture(image, x + (inset - 5) / 2, y + 9)
        pen.text(line, x + inset, y, _TYPE)
        y += 18
    for line, colour, is_first in lines:
        if is_first:
            pen.arrowhead(x + 5, y + 9, True, colour)
        pen.text(line, x + _INDENT * (colour != TEXT), y, _TYPE, colour)
        y += _TYPE * LEADING
    for index, (name, figure) in enumerate(hint.figures):
        middle = x + width * (index + 0.5) / len(hint.figures)
        pen.text(name, middle, y + 3, 12, MUTED, align="centre")
        last = index == len(hint.figures) - 1
        pen.text(figure, middle, y + 18, 14, GOLD if last else TEXT, bold=True, align="centre")
    for place, note in enumerate(notes):
        pen.text(note, x, y + _FIGURES_HEIGHT * bool(hint.figures) + 2 + 18 * place, 12, MUTED)
    return to_pixels(box, pen.scale).inflate(4, 4)
