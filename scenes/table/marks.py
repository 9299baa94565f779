"""The layers of the table, the line that picks out a base, and the sign of the fallen."""

from __future__ import annotations

from functools import lru_cache
from math import ceil

from pygame import SRCALPHA, Surface

from engine.geometry.regions import footprint
from engine.geometry.shapes import Shape
from scenes.graph.canvas import Canvas
from scenes.table.shading import rings
from scenes.table.tokens import from_svg
from scenes.ui.style import INK, Colour, hex_of, toned

MODELS, BADGES, MARKS, EFFECTS = 20, 21, 30, 40
"""Layers. The ground and what shades it lie below these."""


@lru_cache(maxsize=16)
def skull_image(pixels: int) -> Surface:
    ink = hex_of(INK)
    bone = "M0-9.5C11-9.5 10 3 5.5 4V9H-5.5V4C-10 3-11-9.5 0-9.5Z"
    return from_svg(
        f'<path d="{bone}" fill="#fff" stroke="{ink}" stroke-width="2"/>'
        f'<path d="M-3.7-1.5h.1M3.7-1.5h.1" stroke="{ink}" stroke-width="5" stroke-linecap="round"/>'
        f'<path d="M-2 5V9M2 5V9" stroke="{ink}" stroke-width="1.4"/>',
        11,
        pixels,
    )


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
    width = max(width, 2.0)  # a thinner one is lost beside a base's rim
    half = ceil(radius + (width + 3.5) * unit)
    image = Surface((2 * half + 1, 2 * half + 1), SRCALPHA)
    canvas = Canvas(image, complex(half, -half), 1, unit)
    canvas.ring((0, 0), radius, INK, width + 3, grow=width + 2.5)
    canvas.ring((0, 0), radius, colour, width, grow=width + 1.5)
    return image
