"""Names and badges beside the models, never on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from engine.core.state import Side
from engine.geometry.shapes import Point, Shape
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.graph.placing import Anchor, Clearing, foot_of, nearest_to
from scenes.table.marks import MARKS, skull_image
from scenes.table.tokens import Badge, badge_image
from scenes.ui.pen import Pen
from scenes.ui.style import (
    INK,
    SIDE_COLOURS,
    SMALLEST_TYPE,
    WHITE,
    Colour,
    lettering,
    mix,
    shortened,
    side_text,
)

_LONGEST, _CROWD = 250, 3.0
_PALE = 236, 230, 214


class Label(NamedTuple):
    """It stands beside the `shapes`, which are those of the `models` if it names any. The `number` is a
    team's, hollow once that is `active`. One for the `fallen` is pale, where the others are dark. The
    `note` follows the `text`, and a line on its `foes` stands below."""

    key: str
    side: Side
    shapes: tuple[Shape, ...]
    models: tuple[str, ...] = ()
    text: str = ""
    badges: tuple[Badge, ...] = ()
    number: str = ""
    active: bool = False
    note: str = ""
    foes: str = ""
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
def label_image(label: Label, unit: float, *, narrow: bool = False) -> Surface:
    """A `narrow` one has its name over the rest."""
    high, pixels, space = round(15 * unit), round(SMALLEST_TYPE * unit), round(3 * unit)
    ink, pad = INK if label.fallen else WHITE, round(3 * unit) * bool(label.text or label.note)
    mark = Pen(Surface((round(10 * unit), high), pygame.SRCALPHA), unit)
    mark.side_mark(label.side, 5, 7.5, 3.8, None if label.fallen else WHITE)
    name, note, foes = (
        [lettering(shortened(text, pixels, round(_LONGEST * unit), True), pixels, ink, True)] * bool(text)
        for text in (label.text, label.note, label.foes)
    )
    marks = [mark.surface] * bool(pad and label.side != "neutral")  # a diamond would read as Blue
    number = [pennant_image(label.number, label.side, label.active, high)] * bool(label.number)
    signs = [skull_image(high + 1)] * label.fallen
    signs += [badge_image(badge, high + 1) for badge in label.badges]
    rows = (
        [[*marks, *name], [*number, *note, *signs]]
        if narrow and name
        else [[*marks, *number, *name, *note, *signs]]
    )
    rows = [row for row in (*rows, foes) if row]
    widths = [sum(part.width + space for part in row) - space for row in rows]
    image = Surface((max(widths) + 2 * pad, (high + 1) * len(widths) + pad), pygame.SRCALPHA)
    if pad:
        _paint_plate(image, label, unit)
    for number_of_row, (row, width) in enumerate(zip(rows, widths, strict=True)):
        x, y = (image.width - width) // 2, (pad + (high + 1) * (2 * number_of_row + 1)) // 2
        for part in row:
            image.blit(part, part.get_rect(midleft=(x, y)))
            x += part.width + space
    return image


def _paint_plate(image: Surface, label: Label, unit: float) -> None:
    """Red's is round and bright, and Blue's square and dark with a pale edge, so they differ in grey too."""
    colour, is_red = SIDE_COLOURS[label.side], label.side == "red"
    face = _PALE if label.fallen else mix(INK, colour, 0.78 if is_red else 0.14)
    edge = INK if is_red or label.fallen else side_text(label.side)
    corner = round(8 * unit) if is_red else 0
    pygame.draw.rect(image, face, image.get_rect(), border_radius=corner)
    pygame.draw.rect(image, edge, image.get_rect(), max(1, round(unit)), corner)


def box_of(shape: Shape, scale: float, shift: Point) -> Rect:
    """The pixels of a shape, with the table's south-west corner at `shift`."""
    west, south, east, north = shape.bounds
    return Rect(
        west * scale + shift[0], shift[1] - north * scale, (east - west) * scale, (north - south) * scale
    )


class Frame(NamedTuple):
    """What labels are laid out for. Its pixels are from the table's south-west corner."""

    scale: float
    unit: float
    view: Rect
    kept_clear: tuple[Rect, ...] = ()
    is_still: bool = True


class _Placed(NamedTuple):
    label: Label
    narrow: bool
    anchor: Point
    """The point of its shapes that it is tied to."""
    radius: float
    box: Rect
    """Its pixels, from there."""
    is_beside: bool


class Labels(Node):
    """They are laid out when the state or the `frame` changes, and each keeps its place if it can."""

    layer = MARKS - 1

    def __init__(
        self,
        labels: Callable[[], Iterable[Label]],
        bases: Callable[[], Mapping[str, Shape]],
        gliding: Mapping[str, Point],
        fixtures: Callable[[], Iterable[Shape]],
    ) -> None:
        super().__init__()
        self._labels, self._bases, self._gliding = labels, bases, gliding
        self._fixtures = fixtures
        self._frame: Frame | None = None
        self._last_frame: Frame | None = None
        self._listed: list[Label] | None = None
        self._placed: dict[str, _Placed] = {}
        self._images: dict[str, Surface] = {}
        self._boxes: tuple[object, list[Rect]] = None, []
        self._shown: list[tuple[_Placed, Surface, Rect]] = []

    def refresh(self) -> None:
        self._frame, self._listed, self._boxes = None, None, (None, [])

    def prepare(self, canvas: Canvas, frame: Frame) -> None:
        """Before anything is drawn, so that other words keep off the models and off these. There are
        none while the picture is stretched, as their gaps would not stretch with it."""
        is_true_to_scale = frame.scale == canvas.scale
        if frame != self._frame and is_true_to_scale:
            self._lay_out(frame, frame.is_still and frame != self._last_frame)
            self._frame = self._last_frame = frame
        corner, bases, view = canvas.pixel((0, 0)), self._bases(), canvas.surface.get_clip()
        if self._boxes[0] != (corner, canvas.scale):
            self._boxes = (
                (corner, canvas.scale),
                [box_of(each, canvas.scale, corner) for each in bases.values()],
            )
        gliding = {model: bases[model].at(at) for model, at in self._gliding.items() if model in bases}
        moving, self._shown = [box_of(shape, canvas.scale, corner) for shape in gliding.values()], []
        for key, placed in self._placed.items() if is_true_to_scale else ():
            (x, y), image = canvas.pixel(placed.anchor), self._images[key]
            place = image.get_rect(topleft=(round(x) + placed.box.x, round(y) + placed.box.y))
            is_in_the_way = moving and (
                place.collidelist(moving) >= 0 or gliding.keys() & placed.label.models
            )
            if view.colliderect(place) and not is_in_the_way:
                self._shown.append((placed, image, place))
        canvas.taken += [*self._boxes[1], *moving, *(place for _, _, place in self._shown)]

    def _lay_out(self, frame: Frame, is_a_new_view: bool) -> None:
        """In a new view, those that are far from their models look for a nearer place."""
        if self._listed is None:
            self._listed = sorted(self._labels(), key=self._crowding, reverse=True)
        scale, before, self._placed = frame.scale, self._placed, {}
        if not self._listed:
            return
        clearing = Clearing(frame.view, frame.unit)
        for box in frame.kept_clear:
            clearing.take_box(box)
        for shape in (
            *self._bases().values(),
            *(s for each in self._listed if each.fallen for s in each.shapes),
        ):
            clearing.take_shape([_pixel(point, scale) for point in shape.core], shape.radius * scale)
        for shape in self._fixtures():
            clearing.take_shape([_pixel(shape.centre, scale)], shape.radius * scale)
        for label in self._listed:
            old = before.get(label.key)
            if placed := _place(
                label, old if old and (old.is_beside or not is_a_new_view) else None, clearing, frame
            ):
                image, (x, y) = _image(label, frame.unit, placed.narrow), _pixel(placed.anchor, scale)
                box = placed.box.move(x, y)
                clearing.take_line((x, y), foot_of(box, (x, y)))
                clearing.take_box(box.inflate(2, 2))
                self._placed[label.key], self._images[label.key] = placed, image

    def at(self, pixel: Point) -> Label | None:
        return next((placed.label for placed, _, place in self._shown if place.collidepoint(pixel)), None)

    def _crowding(self, label: Label) -> float:
        """One that is hemmed in chooses first, as it has the fewest places to choose from, and a squad
        last."""
        if len(label.shapes) > 1:
            return -len(label.shapes)
        gaps = (dist(label.shapes[0].centre, base.centre) for base in self._bases().values())
        return sum(_CROWD - gap for gap in gaps if gap < _CROWD)

    def paint(self, canvas: Canvas) -> None:
        for placed, _, place in self._shown:
            if placed.label.text or not placed.is_beside:
                _lead(canvas, placed, place)
        canvas.surface.blits([(image, place) for _, image, place in self._shown])
        canvas.touched += [place for _, _, place in self._shown]
        canvas.labelled += [place for _, _, place in self._shown]


def _pixel(point: Point, scale: float) -> tuple[int, int]:
    return round(point[0] * scale), -round(point[1] * scale)


def _image(label: Label, unit: float, narrow: bool) -> Surface:
    return label_image(label._replace(key="", shapes=(), models=()), unit, narrow=narrow)


def _ties(shapes: Sequence[Shape]) -> Iterator[tuple[Point, float]]:
    """The points that a label may be tied to, with their radii: a base's middle, or points along a hull."""
    for shape in shapes:
        if len(shape.core) < 3:
            yield from ((point, shape.radius) for point in shape.core)
        else:
            for (ax, ay), (bx, by) in pairwise((*shape.core, shape.core[0])):
                yield from (((ax + (bx - ax) * t, ay + (by - ay) * t), 0.0) for t in (0.2, 0.5, 0.8))


def _place(label: Label, old: _Placed | None, clearing: Clearing, frame: Frame) -> _Placed | None:
    scale, unit = frame.scale, frame.unit
    ties: dict[Anchor, tuple[Point, float]] = {
        (*_pixel(point, scale), radius * scale): (point, radius) for point, radius in _ties(label.shapes)
    }
    anchors: list[Anchor] = [anchor for anchor in ties if frame.view.collidepoint(anchor[:2])]
    if old and (old.anchor, old.radius) in ties.values():
        kept = _image(label, unit, old.narrow).get_rect(topleft=old.box.topleft)
        if old.box.contains(kept):  # one that has shrunk keeps the end that is by its model
            kept = kept.move_to(center=(0, 0)).clamp(old.box)
        if clearing.is_free(kept.move(_pixel(old.anchor, scale))):
            return old._replace(label=label, box=kept)
    if not anchors:
        return None
    can_fold = bool(label.text and (label.note or len(label.badges) > 1))
    for narrow, is_beside in ((False, True), *[(True, True)] * can_fold, (can_fold, False)):
        size = _image(label, unit, narrow).size
        if (
            box := clearing.beside(size, anchors)
            if is_beside
            else clearing.away_from(size, anchors[:: 1 + len(anchors) // 12])
        ):
            tie = nearest_to(box, anchors)
            return _Placed(label, narrow, *ties[tie], box.move(-round(tie[0]), -round(tie[1])), is_beside)
    return None


def _lead(canvas: Canvas, placed: _Placed, place: Rect) -> None:
    """From a dot on the base's rim."""
    (x, y), unit, surface = canvas.pixel(placed.anchor), canvas.unit, canvas.surface
    foot = foot_of(place, (x, y))
    share = min(1.0, 0.8 * placed.radius * canvas.scale / max(1.0, dist((x, y), foot)))
    start, colour = (x + (foot[0] - x) * share, y + (foot[1] - y) * share), side_text(placed.label.side)
    colour = WHITE if placed.label.fallen else colour
    line = pygame.draw.line if placed.is_beside else pygame.draw.aaline  # a smooth one is slow
    canvas.touched.append(line(surface, INK, start, foot, round(4 * unit)).inflate(12 * unit, 12 * unit))
    line(surface, colour, start, foot, round(1.6 * unit))
    dot = _dot(colour, unit)
    surface.blit(dot, dot.get_rect(center=(round(start[0]), round(start[1]))))


@lru_cache(maxsize=16)
def _dot(colour: Colour, unit: float) -> Surface:
    half = round(4 * unit)
    image = Surface((2 * half + 1, 2 * half + 1), pygame.SRCALPHA)
    for ink, radius in ((INK, 3.6), (colour, 2.4)):
        pygame.draw.aacircle(image, ink, (half, half), radius * unit)
    return image
