"""The table as a scene graph."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol

from pygame import Rect, Surface

from engine.core.state import Side
from engine.core.terrain import Board, Feature
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, Shape
from scenes.graph.cached import Cached, Flattened
from scenes.graph.camera import Camera
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.mat import Mat
from scenes.table.moods import PALETTES
from scenes.table.shading import Shading
from scenes.table.terrain import TerrainNode
from scenes.ui.style import SIDE_COLOURS, WHITE, mix

_MOST_PATCHES = 150
"""With more things drawn on it, the whole table is quicker to draw again than each patch."""
PICK_SLACK = 7
"""How far outside a base, in layout units, still counts as pointing at it."""


class Ground(Cached):
    """All that stays put between one terrain piece and the next."""

    opaque = True


class Placed(Protocol):
    """A model of either game."""

    @property
    def id(self) -> str: ...

    @property
    def shape(self) -> Shape: ...


class Table(Node, ABC):
    """The mat, the zones and the terrain. Each game adds what stands on them."""

    def __init__(self, board: Board, mood: str, viewport: Rect, unit: float) -> None:
        super().__init__()
        self.unit, self.palette = unit, PALETTES[mood]
        self.camera = Camera(board.size, viewport)
        self.floor = self.add(Flattened())
        """The ground, and the cached washes over it."""
        self.ground = self.floor.add(Ground())
        self.ground.fine = True
        self._touched: list[Rect] = []
        self._laid_out: tuple[Board, object] | None = None

    @abstractmethod
    def show(self, state: Any) -> None: ...

    @abstractmethod
    def model_at(self, point: Point) -> Placed | None: ...

    def lay_out(self, board: Board, zones: Mapping[Side, Area]) -> None:
        if (layout := (board, {side: area.outline for side, area in zones.items()})) == self._laid_out:
            return
        self._laid_out, ground = layout, self.ground
        ground.children.clear()
        ground.add(Mat(board, self.palette))
        for side, area in zones.items():
            zone = Shading(area.healed, mix(SIDE_COLOURS[side], WHITE, 0.25), 20, 255)
            zone.layer = -1
            ground.add(zone)
        for feature in board.features:
            ground.add(TerrainNode(feature, self.palette))
        ground.invalidate()

    def feature_at(self, point: Point) -> Feature | None:
        node = self.ground.pick(point)
        return node.feature if isinstance(node, TerrainNode) else None

    def render(self, surface: Surface, spoilt: list[Rect] | None = None) -> list[Rect]:
        """Returns the pixels that changed. Give `spoilt` if the rest of the surface holds the last frame."""
        viewport = self.camera.viewport
        canvas = Canvas.through(self.camera, surface, self.unit)
        if spoilt is not None and len(self._touched) < _MOST_PATCHES:
            canvas.spoilt = [
                viewport.clip(rect) for rect in viewport.collideobjectsall([*spoilt, *self._touched])
            ]
        surface.set_clip(viewport)
        self.draw(canvas)
        surface.set_clip(None)
        self._touched = canvas.touched
        whole = canvas.spoilt is None or len(canvas.touched) >= _MOST_PATCHES
        return (
            [viewport]
            if whole
            else [
                *(canvas.spoilt or ()),
                *(new for new in canvas.touched if new not in (canvas.spoilt or ())),
            ]
        )
