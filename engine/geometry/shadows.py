"""The ground that surely lies behind a piece of terrain, as seen from one point."""

from __future__ import annotations

from math import hypot

from engine.geometry.shapes import Point, Shape

_SURE = 1e-3
"""Whatever is nearer to a shadow's edge than this is left to the exact tests."""


class Shadow:
    """Cast by a convex polygon `part` of a piece whose outline is `whole`. The eye is outside the part."""

    __slots__ = ("_edges",)

    def __init__(self, eye: Point, part: Shape, whole: Shape) -> None:
        x, y = eye
        lx, ly = rx, ry = part.core[0][0] - x, part.core[0][1] - y
        for cx, cy in part.core[1:]:
            cx, cy = cx - x, cy - y
            if lx * cy > ly * cx:
                lx, ly = cx, cy
            if rx * cy < ry * cx:
                rx, ry = cx, cy
        left, right, across = hypot(lx, ly), hypot(rx, ry), hypot(lx - rx, ly - ry)
        nx, ny = (ly - ry) / across, (rx - lx) / across
        depth = max([(cx - x) * nx + (cy - y) * ny for cx, cy in whole.core]) + _SURE
        self._edges = x, y, lx / left, ly / left, rx / right, ry / right, nx, ny, depth

    def holds(self, base: Shape) -> bool:
        """If true, the line from the eye to the base's centre crosses the part, and the base is clear of
        the piece. It is false for some such bases too."""
        x, y, lx, ly, rx, ry, nx, ny, depth = self._edges
        x, y = base.x - x, base.y - y
        return x * ly - y * lx > _SURE and rx * y - ry * x > _SURE and x * nx + y * ny - base.reach > depth
