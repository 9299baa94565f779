"""A draft's table, with the grips of what is selected."""

from __future__ import annotations

from math import dist

import shapely
from pygame import Rect

from engine.core.terrain import Board, Piece
from engine.drafts.grips import Grip
from engine.drafts.layout import Layout
from engine.drafts.places import Marked
from engine.drafts.things import Ground, Thing
from engine.geometry.areas import Area
from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.markings import paint_markings
from scenes.table.marks import MARKS, MODELS
from scenes.table.shading import Shading, rings
from scenes.table.table import Table
from scenes.table.terrain import TerrainNode
from scenes.ui.style import BAD, GOLD, INK, SIDE_COLOURS, WHITE, mix
from scenes.ui.words import tr


class DraftTable(Table):
    """What is being dragged is drawn over the ground, so that the ground is not painted again each frame."""

    def __init__(self, layout: Layout, viewport: Rect, unit: float) -> None:
        self.made_for = layout.size, layout.mood
        self._board = Board(layout.size, layout.chart)
        super().__init__(self._board, layout.mood, viewport, unit)
        self._washes, self._moving = self.floor.add(Node()), self.add(Node())
        self._moving.layer = MODELS
        self.marks = self.add(Marks(layout))
        self._still: object = None
        self._washed: object = None

    def model_at(self, point: Point) -> None:
        return None

    def show(self, state: Layout, held: Thing | None = None, ghost: Piece | None = None) -> None:
        self.marks.layout, board = state, self._board
        still, moving = list[Piece](), [ghost] if ghost else []
        for thing in state.things:
            pieces = (piece for piece in thing.pieces if piece.kind in state.chart.kinds)
            (moving if held and thing.moves_with(held) else still).extend(pieces)
        still += (piece for piece in state.laid_by_rules if piece.kind in state.chart.kinds)
        if (still, self.picture) != self._still:
            self._still, self._laid_out = (still, self.picture), None
            seen = [piece for piece in still if state.shows(piece)]
            self.lay_out(Board(state.size, state.chart, map(board.feature, seen)), {})
        self._moving.children = [TerrainNode(board.feature(piece), self.palette) for piece in moving]
        zones = [(thing.outline, thing.second) for thing in state.things if isinstance(thing, Ground)]
        if (washed := (zones, bounded := state.is_bounded)) != self._washed:
            self._washed = washed
            self._washes.children = [
                Shading(Area(outline).healed, mix(SIDE_COLOURS["blue" if second else "red"], WHITE, 0.25), 40)
                for outline, second in zones
            ]
            if bounded:
                light = shapely.Point(state.centre).buffer(min(state.centre), 32)
                self._washes.children.append(Shading(shapely.box(0, 0, *state.size) - light, INK, 120, 200))


class Marks(Node):
    layer = MARKS

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout = layout
        self.selected: Thing | None = None
        self.pointed: Thing | None = None
        self.grip: Grip | None = None

    def paint(self, canvas: Canvas) -> None:
        layout = self.layout
        paint_markings(canvas, layout.markings, layout.size)
        for way in (-1, 1) if layout.narrower else ():
            x = layout.centre[0] + way * layout.narrower / 2
            canvas.dashes([(x, 0), (x, layout.size[1])], GOLD)
            if canvas.scale > 4 * canvas.unit:  # not on a thumbnail
                canvas.label(tr("Edge of the small table"), (x, layout.size[1]), GOLD, -12)
        for thing in layout.things:
            if not (thing.pieces or isinstance(thing, Ground | Marked)):
                canvas.trail(thing.outline, BAD)
            elif not all(map(layout.shows, thing.pieces)):
                canvas.dashes([*thing.outline, thing.outline[0]], WHITE)
        if self.pointed:
            _outline(canvas, self.pointed, WHITE, 1)
        if selected := self.selected:
            _outline(canvas, selected, GOLD, 2)
            for grip in grips_of(selected, canvas.scale / canvas.unit):
                _grip(canvas, grip, lit=grip == self.grip)


def grips_of(thing: Thing, units_an_inch: float) -> list[Grip]:
    """Without those that would crowd a short edge, until the table is zoomed."""
    grips = thing.grips()
    main = [grip for grip in grips if grip.kind != "split"]
    apart = 13 / units_an_inch
    return [*(grip for grip in grips if all(dist(grip.at, other.at) > apart for other in main)), *main]


def _outline(canvas: Canvas, thing: Thing, colour: tuple[int, int, int], width: float) -> None:
    for outline in rings(Area(thing.outline).healed) if isinstance(thing, Ground) else thing.shapes:
        canvas.stroke(outline, colour, width, closed=True)


def _grip(canvas: Canvas, grip: Grip, lit: bool) -> None:
    (x, y), inch, colour = grip.at, canvas.unit / canvas.scale, WHITE if lit else GOLD
    for size, fill in ((5.5, INK), (4, colour)):
        if grip.kind in ("turn", "split"):
            canvas.disc(grip.at, (size + (2 if grip.kind == "turn" else -1)) * inch, fill)
        elif grip.kind == "size":
            far = 1.4 * size * inch
            canvas.fill([(x - far, y), (x, y - far), (x + far, y), (x, y + far)], fill)
        else:
            half = size * inch
            canvas.fill([(x + a * half, y + b * half) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))], fill)
    if grip.kind == "turn":
        canvas.disc(grip.at, 2.5 * inch, INK)
