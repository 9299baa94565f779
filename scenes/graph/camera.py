"""The camera: the one place where inches become pixels."""

from __future__ import annotations

from collections.abc import Hashable

from pygame import Rect

from engine.geometry.shapes import Point

_MARGIN = 1.0
"""Inches of backdrop round the whole table."""
_CLOSEST_SPAN = 6.0
"""Inches across the viewport at the closest zoom."""
PLAYING_SCALE = 26.0
"""Layout units to the inch at which a figure on a 25 mm base can be told from another."""
STEP = 2**0.5


class Camera:
    """Looks down on a table, north up. `zoom` is 1 when the whole table just fits."""

    def __init__(self, table: tuple[float, float], viewport: Rect) -> None:
        self.table, self.viewport = table, viewport
        self.centre: Point = table[0] / 2, table[1] / 2
        self.zoom = 1.0

    @property
    def _fit(self) -> float:
        width, height = (side + 2 * _MARGIN for side in self.table)
        return min(self.viewport.width / width, self.viewport.height / height)

    @property
    def scale(self) -> float:
        """Pixels to the inch."""
        return self._fit * self.zoom

    @property
    def pose(self) -> Hashable:
        """Equal for as long as the picture would be the same."""
        return self.centre, self.zoom, self.viewport.size

    def zoom_for(self, scale: float) -> float:
        return self._allowed(scale / self._fit)

    def scale_at(self, zoom: float) -> float:
        return self._fit * zoom

    def stops(self, unit: float) -> list[float]:
        """The zooms that the camera rests at by itself, from the whole table in. With few of them, the
        pictures of the ground and the figures can be kept."""
        zooms = (self.zoom_for(PLAYING_SCALE * unit * STEP**step) for step in range(-2, 5))
        return sorted({1.0, *(zoom for zoom in zooms if zoom > 1.15)})

    def span(self, zoom: float) -> tuple[float, float]:
        """The inches across and down that are in view."""
        return self.viewport.width / self.scale_at(zoom), self.viewport.height / self.scale_at(zoom)

    def to_screen(self, point: Point) -> Point:
        (x, y), (middle_x, middle_y) = self.centre, self.viewport.center
        return middle_x + (point[0] - x) * self.scale, middle_y - (point[1] - y) * self.scale

    def to_table(self, pixel: tuple[float, float]) -> Point:
        (x, y), (middle_x, middle_y) = self.centre, self.viewport.center
        return x + (pixel[0] - middle_x) / self.scale, y - (pixel[1] - middle_y) / self.scale

    def look(self, centre: Point, zoom: float) -> None:
        """Go as near to this as keeps the table in view."""
        self.zoom = self._allowed(zoom)
        self.centre = self.kept_in(centre, self.zoom)

    def kept_in(self, centre: Point, zoom: float) -> Point:
        x, y = (
            side / 2 + max(-slack, min(slack, at - side / 2))
            for at, side, span in zip(centre, self.table, self.span(zoom), strict=True)
            for slack in [max(0.0, (side - span) / 2 + _MARGIN * min(zoom, 3))]
        )
        return x, y

    def zoom_at(self, pixel: tuple[float, float], factor: float) -> None:
        """Zoom, keeping what is under the pointer there."""
        (x, y), zoom = self.to_table(pixel), self._allowed(self.zoom * factor)
        share = self.zoom / zoom
        self.look((x + (self.centre[0] - x) * share, y + (self.centre[1] - y) * share), zoom)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the table by pixels."""
        self.look((self.centre[0] - dx / self.scale, self.centre[1] + dy / self.scale), self.zoom)

    def _allowed(self, zoom: float) -> float:
        return max(1.0, min(zoom, min(self.viewport.size) / _CLOSEST_SPAN / self._fit))
