"""Where a label goes, so that it hides nothing."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, dist

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.geometry.shapes import Point

_CELL, _NEAR, _FAR = 3, 9, 230
"""In layout units."""
_THING, _LINE, _WORDS = 2, 8, 10
"""What it costs a leading line to cross a cell."""
_TRIED, _STEPS = 500, 24

Anchor = tuple[float, float, float]
"""A pixel of what a label belongs to, and the pixels that this reaches round it."""


class Clearing:
    """The pixels of a view, in coarse cells, that are still free for a label."""

    def __init__(self, view: Rect, unit: float) -> None:
        self._view, self._unit, self._cell = view, unit, max(2, round(_CELL * unit))
        self._cells = Surface((view.width // self._cell, view.height // self._cell), depth=8)

    def _in_cells(self, point: Point) -> Point:
        return (point[0] - self._view.left) / self._cell, (point[1] - self._view.top) / self._cell

    def _cells_of(self, box: Rect) -> Rect:
        (left, top), (right, bottom) = self._in_cells(box.topleft), self._in_cells(box.bottomright)
        return Rect(int(left), int(top), ceil(right) - int(left), ceil(bottom) - int(top))

    def take_box(self, box: Rect) -> None:
        pygame.draw.rect(self._cells, _WORDS, self._cells_of(box))

    def take_line(self, start: Point, end: Point) -> None:
        pygame.draw.line(self._cells, _LINE, self._in_cells(start), self._in_cells(end), 2)

    def take_shape(self, core: Sequence[Point], radius: float) -> None:
        cells, reach = [self._in_cells(point) for point in core], radius / self._cell
        for cell in cells if radius else ():
            pygame.draw.circle(self._cells, _THING, cell, reach + 0.7)
        if len(cells) > 2:
            pygame.draw.polygon(self._cells, _THING, cells)
        elif len(cells) == 2:
            pygame.draw.line(self._cells, _THING, cells[0], cells[1], round(2 * reach) + 1)

    def is_free(self, box: Rect) -> bool:
        part = self._cells_of(box.inflate(-self._cell, -self._cell))
        if not self._cells.get_rect().contains(part):
            return False
        return not pygame.surfarray.pixels2d(self._cells)[
            part.left : part.right, part.top : part.bottom
        ].any()

    def beside(self, size: tuple[int, int], anchors: Sequence[Anchor]) -> Rect | None:
        return self._search(size, anchors, _NEAR * self._unit)

    def away_from(self, size: tuple[int, int], anchors: Sequence[Anchor]) -> Rect | None:
        """The nearest free place, counting against it whatever a line to it would cross."""
        return self._search(size, anchors, _FAR * self._unit)

    def _search(self, size: tuple[int, int], anchors: Sequence[Anchor], farthest: float) -> Rect | None:
        cell, grid = self._cell, pygame.surfarray.pixels2d(self._cells)
        xs, ys, radii = (np.array(axis) / cell for axis in zip(*anchors, strict=True))
        xs, ys = xs - self._view.left / cell, ys - self._view.top / cell
        across, down, reach = ceil(size[0] / cell), ceil(size[1] / cell), radii.max() + farthest / cell
        left, top = max(0, int(xs.min() - reach - across)), max(0, int(ys.min() - reach - down))
        window = grid[
            left : max(0, int(xs.max() + reach + across)), top : max(0, int(ys.max() + reach + down))
        ]
        sums = np.zeros((window.shape[0] + 1, window.shape[1] + 1), np.int32)
        sums[1:, 1:] = window.cumsum(0, dtype=np.int32).cumsum(1)
        taken = sums[across:, down:] - sums[:-across, down:] - sums[across:, :-down] + sums[:-across, :-down]
        stride = 1 if farthest < _FAR * self._unit else 2
        columns, rows = (stride * found for found in np.nonzero(taken[::stride, ::stride] == 0))
        x, y = columns[:, None] + left + across / 2, rows[:, None] + top + down / 2
        dx, dy = (
            xs - np.clip(xs, x - across / 2, x + across / 2),
            ys - np.clip(ys, y - down / 2, y + down / 2),
        )
        gaps = np.hypot(dx, dy) - radii
        nearest = gaps.argmin(1)
        gap = gaps[np.arange(len(gaps)), nearest]
        costs = (
            gap + 0.12 * np.abs(xs[nearest] - x[:, 0]) + 0.02 * (y[:, 0] - ys.mean())
        )  # centred, and above
        if not len(tried := np.nonzero(gap * cell <= farthest)[0]):
            return None
        tried = tried[np.argsort(costs[tried], kind="stable")[:_TRIED]]
        own, shares = nearest[tried], np.linspace(0, 1, _STEPS)
        line_x = (xs[own][:, None] - dx[tried, own][:, None] * shares).astype(int).clip(0, grid.shape[0] - 1)
        line_y = (ys[own][:, None] - dy[tried, own][:, None] * shares).astype(int).clip(0, grid.shape[1] - 1)
        best = tried[(costs[tried] + 2.5 * grid[line_x, line_y].mean(1) * gap[tried].clip(0)).argmin()]
        corner = self._view.left + (columns[best] + left) * cell, self._view.top + (rows[best] + top) * cell
        return Rect(int(corner[0]), int(corner[1]), *size)


def foot_of(box: Rect, point: Point) -> Point:
    """The pixel of a box that is nearest to a point."""
    return min(max(point[0], box.left + 3), box.right - 3), min(max(point[1], box.top + 3), box.bottom - 3)


def nearest_to(box: Rect, anchors: Sequence[Anchor]) -> Anchor:
    return min(anchors, key=lambda anchor: dist(anchor[:2], foot_of(box, anchor[:2])) - anchor[2])


def dodging(wanted: Rect, view: Rect, taken: Sequence[Rect], unit: float) -> Rect:
    """For a label that is placed anew in each frame: its own place, or the nearest free one of a few."""
    wanted = wanted.clamp(view)
    for far in (0, 10, 22, 36, 54, 76, 104, 140, 190, 250):
        for dx, dy in ((0, -1), (0, 1), (1, -0.7), (-1, -0.7), (1, 0.7), (-1, 0.7), (1.5, 0), (-1.5, 0)):
            place = wanted.move(dx * far * unit, dy * far * unit).clamp(view)
            if place.collidelist(taken) < 0:
                return place
    return wanted
