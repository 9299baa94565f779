"""The rail beside the table: both warbands or, while it is being placed, the box of terrain."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace
from pygame import FRect

from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.core.terrain import Feature
from engine.games.skirmish.phases.start import takes_rout_tests
from engine.games.skirmish.psychology import losses, losses_to_rout
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Phase
from engine.games.skirmish.wording.terms import conditions_of, terrain_summary
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.games.skirmish.sprites import badges_of, portrait
from scenes.graph.canvas import Canvas
from scenes.play.panels.rail import Item, Rail
from scenes.table.marks import skull_image
from scenes.table.moods import Palette
from scenes.table.terrain import TerrainNode
from scenes.table.tokens import badge_image
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, MUTED, PANEL, RAISED, TEXT, side_text
from scenes.ui.words import tr


class Heading(NamedTuple):
    side: Side | None
    name: str
    note: str
    alarm: bool = False


class Row(NamedTuple):
    """`ready` marks what can be used now, and `lit` what is in hand or pointed at."""

    item: Item
    thing: Model | Feature
    ready: bool
    lit: bool


Rows = tuple[Heading | Row, ...]


def rows_of(state: Battle, ready: set[Item], lit: set[Item]) -> Rows:
    rows: list[Heading | Row] = []
    if state.phase == Phase.TABLE and state.box:
        rows.append(Heading(None, tr("The box"), tr("{count} left to place", count=len(state.box))))
        for number, piece in state.box.items():
            feature = state.board.feature(replace(piece, at=(0, 0), facing=0))
            rows.append(Row(number, feature, number in ready, number in lit))
        return tuple(rows)
    for side in SIDES:
        lost, limit = losses(state, side), losses_to_rout(state, side)
        note = (
            tr("{lost} lost · tests for rout", lost=lost)
            if lost >= limit
            else tr("{lost} lost · tests for rout at {limit}", lost=lost, limit=limit)
        )
        if not (tests := takes_rout_tests(state, side)):
            note = tr("{lost} lost", lost=lost)
        rows.append(Heading(side, spoken(state.forces[side]), note, tests and lost >= limit))
        rows += _rows_of_side(state, side, ready, lit)
    if neutrals := _rows_of_side(state, "neutral", ready, lit):
        rows += [Heading("neutral", side_name("neutral"), tr("nobody plays these")), *neutrals]
    return tuple(rows)


def _rows_of_side(state: Battle, side: Side, ready: set[Item], lit: set[Item]) -> list[Row]:
    return [Row(m.id, m, m.id in ready, m.id in lit) for m in state.models.values() if m.side == side]


def row_hint(state: Battle, row: Heading | Row) -> Hint:
    """What a folded rail has no room to say."""
    if isinstance(row, Heading):
        return Hint(row.name, (row.note,), side_text(row.side))
    if isinstance(row.thing, Model):
        conditions = sentence_case(", ".join(conditions_of(state, row.thing)))
        return Hint(spoken(row.thing), (conditions,) * bool(conditions), side_text(row.thing.side))
    return Hint(spoken(row.thing.piece), (terrain_summary(row.thing.rules),))


class Roster(Rail[Heading | Row]):
    def __init__(self, rect: FRect, palette: Palette) -> None:
        super().__init__(rect)
        self._palette = palette

    def height_of(self, row: Heading | Row) -> float:
        if self.is_slim:
            return 24 if isinstance(row, Heading) else 27
        return 42 if isinstance(row, Heading) else 25 if isinstance(row.thing, Model) else 50

    def item_of(self, row: Heading | Row) -> Item | None:
        return row.item if isinstance(row, Row) else None

    def paint_row(self, pen: Pen, row: Heading | Row, box: FRect) -> None:
        if self.is_slim:
            self._paint_slim(pen, row, box)
            return
        if isinstance(row, Heading):
            pen.text(row.name, 10, box.bottom - 35, 13, side_text(row.side), bold=True, most=box.width - 10)
            pen.text(row.note, 10, box.bottom - 18, 12, BAD if row.alarm else MUTED, most=box.width - 8)
            return
        if row.lit:
            pen.box(box, RAISED, 5, GOLD if row.ready else EDGE)
        if isinstance(row.thing, Model):
            self._paint_model(pen, row.thing, row.ready, box)
        else:
            self._paint_piece(pen, row.thing, box)

    def _paint_slim(self, pen: Pen, row: Heading | Row, box: FRect) -> None:
        if isinstance(row, Heading):
            if row.alarm:
                pen.box(box.inflate(0, -2), PANEL, 5, BAD)
            pen.side_mark(row.side or "neutral", box.centerx, box.centery)
            return
        if row.lit or row.ready:
            pen.box(box.inflate(0, -1), RAISED if row.lit else PANEL, 6, GOLD if row.ready else EDGE)
        if isinstance(row.thing, Model):
            pen.picture(portrait(row.thing, pen.px(20)), *box.center)
            if row.thing.status == "out":
                pen.picture(skull_image(pen.px(15)), *box.center)
        else:
            self._paint_outline(pen, row.thing, box.inflate(-4, -4))

    def _paint_model(self, pen: Pen, model: Model, ready: bool, box: FRect) -> None:
        out, x = model.status == "out", box.right - 10
        pen.picture(portrait(model, pen.px(21)), 18, box.centery)
        if ready:
            pen.dot(x, box.centery, 3, GOLD)
        for badge in badges_of(model)[:3]:
            x -= 15
            pen.picture(badge_image(badge, pen.px(14)), x, box.centery)
        colour = TEXT if model.on_table or ready else FAINT
        width = pen.text(spoken(model), 34, box.centery - 9, 12.5, colour, most=x - 44)
        if out:
            pen.rule(33, box.centery, width + 2, FAINT)

    def _paint_piece(self, pen: Pen, feature: Feature, box: FRect) -> None:
        self._paint_outline(pen, feature, FRect(6, box.top + 6, 48, box.height - 12))
        pen.text(spoken(feature.piece), 60, box.top + 1, 12.5, most=box.width - 60)
        pen.paragraph(
            terrain_summary(feature.rules), 60, box.top + 16, box.width - 60, 12, MUTED, most_lines=2
        )

    def _paint_outline(self, pen: Pen, feature: Feature, box: FRect) -> None:
        west, south, east, north = feature.area.hull.bounds
        scale = min(box.width / (east - west), box.height / (north - south), 10) * pen.scale
        middle = complex(pen.px(box.centerx), -pen.px(box.centery))
        origin = middle - complex(west + east, south + north) / 2 * scale
        TerrainNode(feature, self._palette).draw(Canvas(pen.surface, origin, complex(scale), pen.scale))
