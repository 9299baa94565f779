"""The table of a skirmish, kept in step with a state, and its preview for the set-up."""

from __future__ import annotations

from pygame import FRect, Rect, Surface

from engine.games.skirmish.contact import engagements
from engine.games.skirmish.preview import preview
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.sight import is_in_view, line_of_sight
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point
from scenes.games.skirmish.hazards import Mist, Sky
from scenes.games.skirmish.markers import Marker, Markers
from scenes.games.skirmish.models import Badges, ModelNode
from scenes.games.skirmish.spell_marks import InPlayMarks
from scenes.games.skirmish.view_cone import paint_view
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import MARKS, MODELS, halo
from scenes.table.table import PICK_SLACK, Table
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import GOLD, TEXT, WHITE


class Bases(Node):
    layer = MODELS


class Melees(Node):
    """A bright link between each pair of engaged bases."""

    layer = MODELS - 1

    def __init__(self, view: SkirmishTable) -> None:
        super().__init__()
        self._view = view

    def paint(self, canvas: Canvas) -> None:
        nodes = self._view.models
        for model, enemies in engagements(self._view.state).items():
            for a, b in ((nodes[model], nodes[enemy]) for enemy in enemies):
                if not (a.gliding or b.gliding):
                    canvas.stroke([a.position, b.position], GOLD, 0.75 * canvas.scale / canvas.unit)


class SkirmishTable(Table):
    def __init__(self, state: Battle, viewport: Rect, unit: float = 1.0) -> None:
        super().__init__(state.board, state.scenario.mood, viewport, unit)
        self.state = state
        self.sky, self.mist = self.floor.add(Sky(state.board.size)), self.floor.add(Mist(state.board.size))
        self._markers = self.add(Markers(state))
        self.in_play = self.add(InPlayMarks(state))
        self._bases = self.add(Bases())
        self.models = {model.id: self._bases.add(ModelNode(model)) for model in state.models.values()}
        self.add(Melees(self))
        self.add(Badges(self.models))
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = self._markers.state = self.in_play.state = state
        self.sky.show(state.weather)
        if not self.mist.closing:
            self.mist.show(state.lit)
        for name in [name for name in self.models if name not in state.models]:  # it is yet to be added
            self._bases.children.remove(self.models.pop(name))
        for model in state.models.values():
            if model.id not in self.models:
                self.models[model.id] = self._bases.add(ModelNode(model))
            self.models[model.id].show(model)
        self.lay_out(state.board, state.known_zones())

    def model_at(self, point: Point) -> Model | None:
        node = self._bases.pick(point, PICK_SLACK * self.unit / self.camera.scale)
        return node.model if isinstance(node, ModelNode) else None

    def marker_at(self, point: Point) -> Marker | None:
        return self._markers.at(point, 3 * self.unit / self.camera.scale)


class Spotlight(Node):
    layer = MARKS - 1

    def __init__(self, table: SkirmishTable) -> None:
        super().__init__()
        self._table = table
        self.model: Model | None = None
        self.looking: Model | None = None
        """The one whose field of view is shown."""
        self.with_sight = False

    def paint(self, canvas: Canvas) -> None:
        state, model = self._table.state, self.model
        looking = self.looking
        if (
            looking
            and looking.heading is not None
            and self._is_still(looking)
            and looking.id not in engagements(state)
        ):
            paint_view(canvas, looking, looking.heading, state.charts.facing.field_of_view, TEXT)
        if model and self._is_still(model):
            for enemy in state.enemies(model) if self.with_sight else ():
                if (
                    not enemy.hidden
                    and is_in_view(state, model, enemy)
                    and (line := line_of_sight(state, model, enemy))
                ):
                    canvas.dashes(line, TEXT, 1, 4)
            halo(canvas, model.shape, WHITE, 2.5)

    def _is_still(self, model: Model) -> bool:
        return model.on_table and not self._table.models[model.id].gliding


class Preview:
    def __init__(self, setup: Setup) -> None:
        self.state = preview(setup)
        self._picture: Surface | None = None

    def draw(self, pen: Pen, box: FRect) -> None:
        area = to_pixels(box, pen.scale)
        if self._picture is None or abs(self._picture.width - area.width) > 1:
            self._picture = Surface(area.size, depth=32)
            SkirmishTable(self.state, Rect((0, 0), area.size), pen.scale).render(self._picture)
        pen.surface.blit(self._picture, area)
