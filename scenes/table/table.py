"""The table as a scene graph."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol

import pygame
from pygame import Rect, Surface

from engine.core.state import Side
from engine.core.terrain import Board, Feature
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, Shape
from scenes.graph.cached import Floor, Ground
from scenes.graph.camera import PLAYING_SCALE, Camera
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.deeds import Past
from scenes.table.fights import Fight, Fights
from scenes.table.labels import Frame, Label, Labels
from scenes.table.marks import BADGES
from scenes.table.mat import Mat
from scenes.table.moods import PALETTES
from scenes.table.shading import Shading
from scenes.table.terrain import TerrainNode
from scenes.table.traces import Traces
from scenes.ui.style import SIDE_COLOURS, WHITE, mix

_MOST_PATCHES = 150
"""With more things drawn on it, the whole table is quicker to draw again than each patch."""
PICK_SLACK = 7
"""How far outside a base, in layout units, still counts as pointing at it."""
Naming = Literal["few", "names", "numbers"]


class Placed(Protocol):
    """A model of either game."""

    @property
    def id(self) -> str: ...

    @property
    def side(self) -> Side: ...

    @property
    def shape(self) -> Shape: ...


class Table(Node, ABC):
    """The mat, the zones and the terrain. Each game adds what stands on them."""

    def __init__(self, board: Board, mood: str, viewport: Rect, unit: float) -> None:
        super().__init__()
        self.unit, self.palette = unit, PALETTES[mood]
        self.picture: Surface | None = None
        """The player's own, for the mat."""
        self.type_zoom = 1.0
        self.naming: Naming = "few"
        self.camera = Camera(board.size, viewport)
        self.closeness = 0
        """1 in a close-up, where there is room for more names, and −1 from afar, where there is little."""
        self.camera_moves = False
        """While it does, a picture at a resting scale is stretched, as painting at every scale would be
        slow."""
        self.gliding: dict[str, Point] = {}
        """Where the models are that an animation is moving."""
        self.floor = self.add(Floor(board.size))
        """The ground, and the cached washes over it."""
        self.ground = self.floor.add(Ground())
        self.traces = self.floor.add(Traces(self.body_of))
        self.add(Fights(self.fights_now, self.bases, self.gliding))
        self._labels = self.add(Labels(self.labels, self.bases, self.gliding, self.fixtures))
        self.labelled: list[Rect] = []
        """The pixels of every label and badge in the last frame."""
        self.kept_clear: list[Rect] = []
        """The pixels of what lies over the table."""
        self._touched: list[Rect] = []
        self._laid_out: tuple[object, ...] | None = None
        self._bases: dict[str, Shape] | None = None
        self._fights: Sequence[Fight] | None = None
        self._rested_at, self._spare = 0.0, Surface((0, 0))
        self._warm: set[object] = set()

    # What each game fills in

    @abstractmethod
    def show(self, state: Any) -> None: ...

    @abstractmethod
    def model_at(self, point: Point) -> Placed | None: ...

    def standing(self) -> Iterable[Placed]:
        """The models on the table."""
        return ()

    def labels(self) -> Iterable[Label]:
        return ()

    def fixtures(self) -> Iterable[Shape]:
        """What else a label must not hide."""
        return ()

    def fights(self) -> Iterable[Fight]:
        return ()

    def body_of(self, model: str, scale: float) -> Surface | None:
        """None if it is on its feet again."""
        return None

    # What is on it

    def refresh(self) -> None:
        """The models, or how they are named, may have changed."""
        self._bases = self._fights = None
        self._labels.refresh()

    def remember(self, past: Past) -> None:
        self.traces.past = past
        self.refresh()

    def bases(self) -> dict[str, Shape]:
        if self._bases is None:
            self._bases = {model.id: model.shape for model in self.standing()}
        return self._bases

    def fights_now(self) -> Sequence[Fight]:
        if self._fights is None:
            self._fights = list(self.fights())
        return self._fights

    def lay_out(self, board: Board, zones: Mapping[Side, Area]) -> None:
        self.refresh()
        if (
            layout := (board, self.picture, {side: area.outline for side, area in zones.items()})
        ) == self._laid_out:
            return
        self._laid_out, ground = layout, self.ground
        ground.children.clear()
        ground.add(Mat(board, self.palette, self.picture))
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

    def labelled_at(self, point: Point) -> str:
        """The first model of the label or the badges that lie there."""
        label = self._labels.at(self.camera.to_screen(point))
        return label.models[0] if label and label.models else ""

    # Drawing

    def render(self, surface: Surface, spoilt: list[Rect] | None = None) -> list[Rect]:
        """Returns the pixels that changed. Give `spoilt` if the rest of the surface holds the last frame."""
        viewport = self.camera.viewport
        canvas, scale = Canvas.through(self.camera, surface, self.unit), self._scale_to_paint_at()
        if spoilt is not None and len(self._touched) < _MOST_PATCHES:
            canvas.spoilt = [
                viewport.clip(rect) for rect in viewport.collideobjectsall([*spoilt, *self._touched])
            ]
        canvas.taken += self.kept_clear
        surface.set_clip(viewport)
        times = scale / (PLAYING_SCALE * self.unit)
        if self.closeness != (closeness := (times > 1.9) - (times < 0.6)):
            self.closeness = closeness
            self._labels.refresh()
        self._labels.prepare(canvas, self._frame_for_labels(canvas, scale))
        if scale == self.camera.scale:
            self.draw(canvas)
        else:
            self._draw_stretched(canvas, scale)
        surface.set_clip(None)
        self._touched, self.labelled = canvas.touched, canvas.labelled
        if canvas.spoilt is None or len(canvas.touched) >= _MOST_PATCHES:
            return [viewport]
        return [*canvas.spoilt, *(new for new in canvas.touched if new not in canvas.spoilt)]

    def _frame_for_labels(self, canvas: Canvas, scale: float) -> Frame:
        """At rest they keep within the view. While the camera moves they keep their places by the models."""
        unit, (x, y) = self.unit * self.type_zoom, canvas.pixel((0, 0))
        if self.camera_moves:
            width, height = (side * scale for side in self.camera.table)
            return Frame(scale, unit, Rect(0, -height, width, height).inflate(400, 100), is_still=False)
        kept_clear = tuple(rect.move(-x, -y) for rect in self.kept_clear)
        return Frame(scale, unit, self.camera.viewport.inflate(-4, -4).move(-x, -y), kept_clear)

    def _kept_scales(self) -> list[float]:
        whole, *others = map(self.camera.scale_at, self.camera.stops(self.unit))
        return [whole, *filter(self.floor.is_whole_at, others)]

    def _scale_to_paint_at(self) -> float:
        scale = self.camera.scale
        if self.camera_moves and not (scale == self._rested_at and self.floor.is_whole_at(scale)):
            return max(kept for kept in self._kept_scales() if kept <= scale)
        self._rested_at = scale
        return scale

    def warm_up(self) -> None:
        """Paint the ground at one more of the camera's stops now, rather than in the middle of a flight."""
        for scale in self._kept_scales():
            if (scale, self.unit, self.ground.look()) not in self._warm:
                self._warm.add((scale, self.unit, self.ground.look()))
                self.floor.draw(Canvas(Surface((1, 1)), 0j, complex(scale), self.unit))
                return

    def _draw_stretched(self, canvas: Canvas, scale: float) -> None:
        """Labels and marks are drawn as they are, over the rest."""
        viewport, share = self.camera.viewport, scale / canvas.scale
        if self._spare.size != viewport.size:
            self._spare = Surface(viewport.size, 0, canvas.surface)
        small = self._spare.subsurface(0, 0, round(viewport.width * share), round(viewport.height * share))
        origin = (canvas.origin - complex(viewport.left, -viewport.top)) * share
        low = Canvas(small, complex(round(origin.real), round(origin.imag)), complex(scale), self.unit)
        for child in (child for child in self.children if child.layer <= BADGES):
            child.draw(low)
        pygame.transform.scale(small, viewport.size, canvas.surface.subsurface(viewport))
        canvas.spoilt = None
        canvas.touched.append(viewport)
        for child in (child for child in self.children if child.layer > BADGES):
            child.draw(canvas)
