"""Fighters on the table."""

from __future__ import annotations

from cmath import rect as polar

from pygame import Surface

from engine.games.skirmish.state import Model
from engine.geometry.shapes import Point
from scenes.games.skirmish.sprites import TREASURE, badges_of, token_image
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import BADGES, MODELS, halo
from scenes.table.tokens import badge_image
from scenes.ui.style import Colour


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
        for node in (node for node in self._models.values() if node.visible):
            away = node.model.fighter.base.width / 2 * canvas.scale + pixels * 0.15
            for index, badge in enumerate(badges_of(node.model)):
                shift = polar(away, -0.8 + 1.2 * index)
                canvas.sprite(
                    badge_image(badge, round(pixels * (1.4 if badge == TREASURE else 1))),
                    node.position,
                    (shift.real, shift.imag),
                )


def ghost(canvas: Canvas, model: Model, at: Point, facing: float, colour: Colour) -> None:
    """The model where it would stand."""
    image = token_image(model, canvas.scale, facing).copy()
    image.set_alpha(190)
    canvas.sprite(image, at)
    halo(canvas, model.base_at(at, facing), colour)
