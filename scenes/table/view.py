"""The table as a scene graph, kept in step with a state."""

from __future__ import annotations

from pygame import Rect, Surface

from engine.core.state import SIDES
from engine.core.terrain import Board, Feature
from engine.geometry.shapes import Point
from engine.skirmish.contact import engagements
from engine.skirmish.state import Battle, Model
from scenes.graph.cached import Cached, Flattened
from scenes.graph.camera import Camera
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.style import GOLD, SIDE_COLOURS, WHITE, mix
from scenes.table.hazards import Mist, Sky
from scenes.table.markers import Marker, Markers
from scenes.table.mat import Mat
from scenes.table.models import MODELS, Badges, ModelNode
from scenes.table.moods import PALETTES
from scenes.table.shading import Shading
from scenes.table.terrain import TerrainNode

_MOST_PATCHES = 150
"""With more things drawn on it, the whole table is quicker to draw again than each patch."""
_PICK_SLACK = 7
"""How far outside a base, in layout units, still counts as pointing at it."""


class Ground(Cached):
    """All that stays put between one terrain piece and the next."""

    opaque = True


class Bases(Node):
    layer = MODELS


class Melees(Node):
    """A bright link between each pair of engaged bases."""

    layer = MODELS - 1

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self._view = view

    def paint(self, canvas: Canvas) -> None:
        nodes = self._view.models
        for model, enemies in engagements(self._view.state).items():
            for a, b in ((nodes[model], nodes[enemy]) for enemy in enemies):
                if not (a.gliding or b.gliding):
                    canvas.stroke([a.position, b.position], GOLD, 0.75 * canvas.scale / canvas.unit)


class TableView(Node):
    def __init__(self, state: Battle, viewport: Rect, unit: float = 1.0) -> None:
        super().__init__()
        self.state, self.unit = state, unit
        self.camera = Camera(state.board.size, viewport)
        self.palette = PALETTES[state.scenario.mood]
        self.floor = self.add(Flattened())
        """The ground, and the cached washes over it."""
        self.ground = self.floor.add(Ground())
        self.ground.fine = True
        self.sky, self.mist = self.floor.add(Sky(state.board.size)), self.floor.add(Mist(state.board.size))
        self._markers = self.add(Markers(state))
        self._bases = self.add(Bases())
        self.models = {model.id: self._bases.add(ModelNode(model)) for model in state.models.values()}
        self.add(Melees(self))
        self.add(Badges(self.models))
        self._touched: list[Rect] = []
        self._laid_out: tuple[Board, dict[str, str]] | None = None
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = self._markers.state = state
        self.sky.show(state.weather)
        if not self.mist.closing:
            self.mist.show(state.lit)
        for model in state.models.values():
            self.models[model.id].show(model)
        if (
            layout := (state.board, {str(side): zone for side, zone in state.zones.items()})
        ) != self._laid_out:
            self._laid_out = layout
            self._lay_out_ground()

    def _lay_out_ground(self) -> None:
        state, ground = self.state, self.ground
        ground.children.clear()
        ground.add(Mat(state.board, self.palette))
        for side in SIDES if state.zones else ():
            zone = Shading(state.zone(side).area.polygon, mix(SIDE_COLOURS[side], WHITE, 0.25), 20, 255)
            zone.layer = -1
            ground.add(zone)
        for feature in state.board.features:
            ground.add(TerrainNode(feature, self.palette))
        ground.invalidate()

    def model_at(self, point: Point) -> Model | None:
        node = self._bases.pick(point, _PICK_SLACK * self.unit / self.camera.scale)
        return node.model if isinstance(node, ModelNode) else None

    def marker_at(self, point: Point) -> Marker | None:
        return self._markers.at(point, 3 * self.unit / self.camera.scale)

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
