"""The layers of the table, and the line that picks out a base."""

from __future__ import annotations

from functools import lru_cache
from math import ceil

from pygame import SRCALPHA, Surface

from engine.geometry.regions import footprint
from engine.geometry.shapes import Shape
from scenes.graph.canvas import Canvas
from scenes.table.shading import rings
from scenes.ui.style import INK, Colour, toned

MODELS, BADGES, MARKS, EFFECTS = 20, 21, 30, 40
"""Layers. The ground and what shades it lie below these."""


def halo(canvas: Canvas, base: Shape, colour: Colour, width: float = 2) -> None:
    """A line just outside a base."""
    if base.faces:
        for ring in rings(footprint(base, width * canvas.unit / canvas.scale)):
            canvas.trail(ring, colour, width)
    else:
        canvas.sprite(
            _halo_image(round(base.radius * canvas.scale, 1), toned(colour), width, canvas.unit), base.centre
        )


@lru_cache(maxsize=64)
def _halo_image(radius: float, colour: Colour, width: float, unit: float) -> Surface:
    """Smooth rings are slow to draw, and a frame may have dozens."""
    half = ceil(radius + (width + 2.5) * unit)
    image = Surface((2 * half + 1, 2 * half + 1), SRCALPHA)
    canvas = Canvas(image, complex(half, -half), 1, unit)
    canvas.ring((0, 0), radius, INK, width + 2, grow=width + 1.5)
    canvas.ring((0, 0), radius, colour, width, grow=width + 0.5)
    return image
