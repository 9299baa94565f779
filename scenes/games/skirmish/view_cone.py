"""A model's field of view on the table."""

from __future__ import annotations

from cmath import rect as polar
from math import radians

from engine.games.skirmish.state import Model
from scenes.graph.canvas import Canvas
from scenes.ui.style import Colour

_ARC, _EDGES = 16, 40
"""In layout units beyond the base, so that the drawing is no ruler."""


def paint_view(canvas: Canvas, model: Model, heading: float, degrees: float, colour: Colour) -> None:
    def at(angle: float, beyond: float) -> tuple[float, float]:
        far = model.shape.reach + beyond * canvas.unit / canvas.scale
        point = complex(*model.position) + polar(far, radians(angle))
        return point.real, point.imag

    left = heading - degrees / 2
    canvas.trail([at(left + degrees * step / 18, _ARC) for step in range(19)], colour, 1)
    for edge in (left, left + degrees):
        canvas.trail([at(edge, 2), at(edge, _EDGES)], colour, 1)
    canvas.arrow([at(heading, 3), at(heading, _ARC - 2)], colour, 1.5)
