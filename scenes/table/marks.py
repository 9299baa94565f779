"""The layers of the table, the line that picks out a base, and the sign of a fight."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, dist

from pygame import SRCALPHA, Surface

from engine.geometry.regions import footprint
from engine.geometry.shapes import Point, Shape
from scenes.graph.canvas import Canvas
from scenes.table.shading import rings
from scenes.ui.style import INK, Colour, hex_of, toned
from scenes.table.tokens import GLYPHS, from_svg

MODELS, BADGES, MARKS, EFFECTS = 20, 21, 30, 40
"""Layers. The ground and what shades it lie below these."""
FIGHT: Colour = (255, 250, 235)


def clash(canvas: Canvas, a: Shape, b: Shape) -> None:
    """A bar between two bases that fight, to lie under them."""
    wide = min(0.62, 1.3 * min(a.reach, b.reach)) * canvas.scale / canvas.unit
    canvas.stroke([a.centre, b.centre], INK, wide + 3)
    canvas.stroke([a.centre, b.centre], FIGHT, wide)


def meeting_of(a: Shape, b: Shape) -> Point:
    near, far = max(0.0, a.distance(*b.centre)), max(0.0, b.distance(*a.centre))
    share = 0.5 + (far - near) / (2 * max(dist(a.centre, b.centre), 1e-6))
    return a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share


@lru_cache(maxsize=16)
def swords_image(pixels: int) -> Surface:
    """Crossed swords, for where two fight."""
    blades = "".join(
        f'<path d="{GLYPHS["sword"]}" transform="rotate({turn})" {paint}/>'
        for paint in (f'stroke="{hex_of(INK)}" stroke-width="4.5" stroke-linejoin="round"', 'fill="#fff"')
        for turn in (45, -45)
    )
    return from_svg(blades, 11, pixels)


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
