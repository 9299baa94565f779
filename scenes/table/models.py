"""Models on the table."""

from __future__ import annotations

from cmath import rect as polar
from functools import lru_cache
from math import ceil

from pygame import SRCALPHA, Surface

from engine.geometry.regions import footprint
from engine.geometry.shapes import Point, Shape
from engine.skirmish.state import Model
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.style import INK, Colour
from scenes.table.shading import rings
from scenes.table.tokens import TREASURE, badge_image, badges_of, token_image

MODELS, BADGES, MARKS, EFFECTS = 20, 21, 30, 40
"""Layers. The ground and what shades it lie below these."""


class ModelNode(Node):
    layer = MODELS

    def __init__(self, model: Model) -> None:
        super().__init__(model.position)
        self.model = model
        self._image: tuple[Model, float, Surface] | None = None
        self.gliding = False
        """Set while an animation owns the position."""

    def show(self, model: Model) -> None:
        self.model, self.visible = model, model.on_table
        if not self.gliding:
            self.position = model.position

    def distance(self, point: Point) -> float:
        shape = self.model.shape
        return shape.distance(shape.x + point[0], shape.y + point[1])

    def paint(self, canvas: Canvas) -> None:
        if not (self._image and self._image[0] is self.model and self._image[1] == canvas.scale):
            self._image = self.model, canvas.scale, token_image(self.model, canvas.scale, self.model.facing)
        canvas.sprite(self._image[2], (0, 0))


class Badges(Node):
    """Every model's badges, above all the bases so that no neighbour covers one."""

    layer = BADGES

    def __init__(self, models: dict[str, ModelNode]) -> None:
        super().__init__()
        self._models = models

    def paint(self, canvas: Canvas) -> None:
        pixels = round(max(9 * canvas.unit, 0.42 * canvas.scale))
        for node in self._models.values():
            away = node.model.fighter.base.width / 2 * canvas.scale + pixels * 0.15
            for index, badge in enumerate(badges_of(node.model)):
                shift = polar(away, -0.8 + 1.2 * index)
                canvas.sprite(
                    badge_image(badge, round(pixels * (1.4 if badge == TREASURE else 1))),
                    node.position,
                    (shift.real, shift.imag),
                )


def halo(canvas: Canvas, base: Shape, colour: Colour, width: float = 2) -> None:
    """A line just outside a base."""
    if base.faces:
        for ring in rings(footprint(base, width * canvas.unit / canvas.scale)):
            canvas.trail(ring, colour, width)
    else:
        canvas.sprite(
            _halo_image(round(base.radius * canvas.scale, 1), colour, width, canvas.unit), base.centre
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


def ghost(canvas: Canvas, model: Model, at: Point, facing: float, colour: Colour) -> None:
    """The model where it would stand."""
    image = token_image(model, canvas.scale, facing).copy()
    image.set_alpha(190)
    canvas.sprite(image, at)
    halo(canvas, model.base_at(at, facing), colour)
