"""Names and badges beside the models, never on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import dist
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from engine.core.state import Side
from engine.geometry.shapes import Point, Shape
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.graph.placing import first_free, places_round
from scenes.table.marks import BADGES
from scenes.table.tokens import Badge, badge_image
from scenes.ui.pen import Pen
from scenes.ui.style import INK, SIDE_COLOURS, SMALLEST_TYPE, WHITE, lettering, mix, shortened, side_text

_LONGEST = 150


class Label(NamedTuple):
    """It stands beside the `shapes`, which are those of the `models` if it names any. The `number` is a
    team's, hollow once that is `active`. One for the `fallen` is pale, where the others are dark."""

    key: str
    side: Side
    shapes: tuple[Shape, ...]
    models: tuple[str, ...] = ()
    text: str = ""
    badges: tuple[Badge, ...] = ()
    number: str = ""
    active: bool = False
    fallen: bool = False


@lru_cache(maxsize=256)
def pennant_image(text: str, side: Side, active: bool, pixels: int) -> Surface:
    """A team's number: solid while the team is inactive, and hollow once it is active."""
    colour = side_text(side)
    figure = lettering(text, max(SMALLEST_TYPE, round(pixels * 0.78)), colour if active else INK, True)
    image = Surface((max(pixels, figure.width + pixels // 3), pixels), pygame.SRCALPHA)
    pygame.draw.rect(image, INK if active else colour, image.get_rect(), border_radius=pixels // 4)
    pygame.draw.rect(image, colour, image.get_rect(), 1, pixels // 4)
    image.blit(figure, figure.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=512)
def label_image(label: Label, unit: float) -> Surface:
    high, pixels = round(15 * unit), round(SMALLEST_TYPE * unit)
    parts = [pennant_image(label.number, label.side, label.active, high)] if label.number else []
    if label.text:
        mark = Pen(Surface((round(10 * unit), high), pygame.SRCALPHA), unit)
        mark.side_mark(label.side, 5, 7.5, 3.6)
        text = shortened(label.text, pixels, round(_LONGEST * unit), True)
        parts = [mark.surface, *parts, lettering(text, pixels, INK if label.fallen else WHITE, True)]
    parts += [badge_image(badge, high + 1) for badge in label.badges]
    space, pad = round(2 * unit), round(3 * unit) * bool(label.text)
    width = sum(part.width + space for part in parts) - space + 2 * pad
    image = Surface((width, high + 1 + pad), pygame.SRCALPHA)
    if label.text:
        face = (236, 230, 214) if label.fallen else mix(INK, SIDE_COLOURS[label.side], 0.28)
        pygame.draw.rect(image, face, image.get_rect(), border_radius=pad + 1)
        pygame.draw.rect(image, INK if label.fallen else SIDE_COLOURS[label.side], image.get_rect(), 1, pad + 1)
    x = pad
    for part in parts:
        x = image.blit(part, part.get_rect(midleft=(x, image.height // 2))).left + part.width + space
    return image


def box_of(shape: Shape, scale: float, shift: Point = (0, 0)) -> Rect:
    """The pixels of a shape, with the table's south-west corner at `shift`."""
    west, south, east, north = shape.bounds
    return Rect(west * scale + shift[0], shift[1] - north * scale, (east - west) * scale, (north - south) * scale)


class _Placed(NamedTuple):
    label: Label
    image: Surface
    anchor: Point
    """The middle of the nearest of its shapes."""
    offset: tuple[int, int]
    """From there to its top left, in pixels."""
    lead: float
    """The share of the way to it at which a line begins, if it is too far off to do without."""


class Labels(Node):
    """They are laid out when the state or the scale changes, and each keeps its place if it can."""

    layer = BADGES

    def __init__(
        self,
        size: tuple[float, float],
        labels: Callable[[], Iterable[Label]],
        bases: Callable[[], Mapping[str, Shape]],
        gliding: Mapping[str, Point],
    ) -> None:
        super().__init__()
        self._size, self._labels, self._bases, self._gliding = size, labels, bases, gliding
        self.scale, self.unit = 1.0, 1.0
        """What to lay them out for. The scale is a resting one while the camera zooms."""
        self._laid_for: tuple[float, float] | None = None
        self._placed: dict[str, _Placed] = {}
        self._boxes: tuple[object, list[Rect]] = None, []

    def refresh(self) -> None:
        self._laid_for, self._boxes = None, (None, [])

    def _lay_out(self) -> None:
        scale, unit, before = self.scale, self.unit, self._placed
        bounds = Rect(0, -self._size[1] * scale, self._size[0] * scale, self._size[1] * scale)
        labels = list(self._labels())
        taken = [box_of(shape, scale) for shape in self._bases().values()]
        taken += [box_of(shape, scale) for label in labels if label.fallen for shape in label.shapes]
        self._placed = {}
        for label in sorted(labels, key=lambda label: label.key not in before):
            image = label_image(label._replace(key="", shapes=(), models=()), unit)
            owners = [box_of(shape, scale) for shape in label.shapes]
            places = places_round(image.size, owners, unit)
            if (old := before.get(label.key)) and not old.lead and _stands_at(label.shapes, old.anchor):
                x, y = round(old.anchor[0] * scale) + old.offset[0], old.offset[1] - round(old.anchor[1] * scale)
                places = chain([Rect((x, y), image.size)], places)
            place = first_free(places, bounds.inflate(2 * scale, 2 * scale), taken)
            taken.append(place)
            near = min(range(len(owners)), key=lambda index: dist(owners[index].center, place.center))
            (x, y), owner = label.shapes[near].centre, owners[near]
            is_beside = place.inflate(12 * unit, 12 * unit).colliderect(owner)
            lead = 0.0 if is_beside else min(owner.size) / 2 / max(1.0, dist(owner.center, place.center))
            offset = place.x - round(x * scale), place.y + round(y * scale)
            self._placed[label.key] = _Placed(label, image, (x, y), offset, lead)

    def paint(self, canvas: Canvas) -> None:
        if self._laid_for != (self.scale, self.unit):
            self._laid_for = self.scale, self.unit
            self._lay_out()
        corner, bases = canvas.pixel((0, 0)), self._bases()
        if self._boxes[0] != (corner, canvas.scale):
            self._boxes = (corner, canvas.scale), [box_of(each, canvas.scale, corner) for each in bases.values()]
        moving = [
            box_of(bases[model].at(at), canvas.scale, corner) for model, at in self._gliding.items() if model in bases
        ]
        canvas.taken += [*self._boxes[1], *moving]
        view, shown = canvas.surface.get_clip(), []
        for label, image, anchor, offset, lead in self._placed.values():
            x, y = canvas.pixel(anchor)
            place = Rect(round(x) + offset[0], round(y) + offset[1], *image.size)
            is_in_the_way = moving and (
                place.collidelist(moving) >= 0 or any(model in self._gliding for model in label.models)
            )
            if is_in_the_way or not view.colliderect(place):
                continue
            if lead:
                start = x + (place.centerx - x) * lead, y + (place.centery - y) * lead
                colour = WHITE if label.fallen else side_text(label.side)
                pygame.draw.aaline(canvas.surface, INK, start, place.center, round(3 * self.unit))
                canvas.touched.append(pygame.draw.aaline(canvas.surface, colour, start, place.center).inflate(8, 8))
            shown.append((image, place))
        canvas.surface.blits(shown)
        for listed in (canvas.touched, canvas.taken, canvas.labelled):
            listed += [place for _, place in shown]


def _stands_at(shapes: Sequence[Shape], anchor: Point) -> bool:
    return any(shape.centre == anchor for shape in shapes)
