"""The table of a skirmish, kept in step with a state."""

from __future__ import annotations

from pygame import Rect

from engine.games.skirmish.contact import engagements
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.skirmish.hazards import Mist, Sky
from scenes.skirmish.markers import Marker, Markers
from scenes.skirmish.models import Badges, ModelNode
from scenes.style import GOLD
from scenes.table.marks import MODELS
from scenes.table.view import PICK_SLACK, Table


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


class TableView(Table):
    def __init__(self, state: Battle, viewport: Rect, unit: float = 1.0) -> None:
        super().__init__(state.board, state.scenario.mood, viewport, unit)
        self.state = state
        self.sky, self.mist = self.floor.add(Sky(state.board.size)), self.floor.add(Mist(state.board.size))
        self._markers = self.add(Markers(state))
        self._bases = self.add(Bases())
        self.models = {model.id: self._bases.add(ModelNode(model)) for model in state.models.values()}
        self.add(Melees(self))
        self.add(Badges(self.models))
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = self._markers.state = state
        self.sky.show(state.weather)
        if not self.mist.closing:
            self.mist.show(state.lit)
        for model in state.models.values():
            self.models[model.id].show(model)
        self.lay_out(state.board, {side: state.zone(side).area for side in state.zones})

    def model_at(self, point: Point) -> Model | None:
        node = self._bases.pick(point, PICK_SLACK * self.unit / self.camera.scale)
        return node.model if isinstance(node, ModelNode) else None

    def marker_at(self, point: Point) -> Marker | None:
        return self._markers.at(point, 3 * self.unit / self.camera.scale)
