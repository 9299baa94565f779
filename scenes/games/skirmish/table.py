"""The table of a skirmish, kept in step with a state, and its preview for the set-up."""

from __future__ import annotations

from collections.abc import Iterable

from pygame import FRect, Rect, Surface

from engine.files.album import mat_of
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.preview import preview
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.sight import is_in_view, line_of_sight
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, Shape, disc
from scenes.games.skirmish.hazards import Mist, Sky
from scenes.games.skirmish.markers import Marker, Markers
from scenes.games.skirmish.models import Fighters, labels_of
from scenes.games.skirmish.spell_marks import InPlayMarks
from scenes.games.skirmish.sprites import fallen_image
from scenes.games.skirmish.view_cone import paint_view
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.fights import Fight
from scenes.table.labels import Label
from scenes.table.marks import MARKS, halo
from scenes.table.photos import gallery
from scenes.table.table import PICK_SLACK, Table
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import TEXT, WHITE


class SkirmishTable(Table):
    def __init__(self, state: Battle, viewport: Rect, unit: float = 1.0) -> None:
        super().__init__(state.board, state.scenario.mood, viewport, unit)
        self.state = state
        self.sky, self.mist = self.floor.add(Sky(state.board.size)), self.floor.add(Mist(state.board.size))
        self._markers = self.add(Markers(state))
        self.in_play = self.add(InPlayMarks(state))
        self._fighters = self.add(Fighters(state, self.gliding))
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = self.in_play.state = state
        self._markers.show(state)
        self.sky.show(state.weather)
        if not self.mist.closing:
            self.mist.show(state.lit)
        self._fighters.show(state)
        self.picture = gallery().mat(mat_of(state.scenario.id, state.scenario.mat))
        self.lay_out(state.board, state.known_zones())

    def standing(self) -> Iterable[Model]:
        return self.state.on_table()

    def labels(self) -> Iterable[Label]:
        return labels_of(
            self.state,
            "names" if self.naming == "few" and self.closeness > 0 else self.naming,
            self.traces.past,
        )

    def fixtures(self) -> Iterable[Shape]:
        return (disc(*marker.at, 0.6 * marker.inches) for marker in self._markers.listed)

    def fights(self) -> Iterable[Fight]:
        return ((a, b) for a, foes in engagements(self.state).items() for b in foes if a < b)

    def body_of(self, model: str, scale: float) -> Surface | None:
        fallen = self.state.models[model]
        return None if fallen.on_table else fallen_image(fallen, scale)

    def model_at(self, point: Point) -> Model | None:
        nearest = min(self.standing(), key=lambda model: model.shape.distance(*point), default=None)
        is_near = nearest and nearest.shape.distance(*point) <= PICK_SLACK * self.unit / self.camera.scale
        return nearest if is_near else None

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
        return model.on_table and model.id not in self._table.gliding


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
