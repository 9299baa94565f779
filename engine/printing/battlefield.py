"""The first page of a sheet: the dimensioned map, and where each thing on it stands."""

from __future__ import annotations

from collections.abc import Iterator

import shapely
from reportlab.lib.units import mm
from reportlab.platypus import Flowable
from shapely.ops import polylabel

from engine.core.terrain import Board, Piece
from engine.games.registry import AnySetup, kind_of
from engine.geometry.shapes import Point
from engine.paper.maps import Map, pale, position_text, size_text
from engine.paper.pages import NOTE, grid, text
from engine.paper.printer import Zone
from engine.text.language import tr


def battlefield(setup: AnySetup) -> Iterator[Flowable]:
    kind, pieces = kind_of(setup.scenario), setup.pieces
    board, printer = kind.rules(setup).empty_table().board, kind.printer()
    zones, listed, more_ticks, more_rows = printer.battlefield(setup)

    def paint(map_: Map) -> None:
        for zone in zones:
            map_.zone(zone.outline, pale(zone.colour, 0.13), zone.colour, 0.8)
        map_.terrain(map(board.feature, pieces))
        printer.paint_rules(map_, setup.scenario)
        for zone in zones:
            map_.label(zone.name[:30], _open_spot(zone, zones, pieces, board), 8.5, bold=True, inside=True)
        for number, piece in enumerate(listed, 1):
            map_.label(str(number), piece.at, 7, bold=True, inside=True)

    ticks = [corner for zone in zones if not zone.where for corner in zone.outline]
    yield Map(board.size, 158 * mm, paint, ticks + more_ticks)
    yield text(
        tr("North is up, and the grid is 6″. Positions are east and north of the south-west corner."), NOTE
    )
    rows = [["", tr("On the table"), tr("Where"), tr("Size")]]
    rows += [
        [
            "",
            tr("Zone: {zone}", zone=zone.name),
            zone.where or "; ".join(map(position_text, zone.outline)),
            "",
        ]
        for zone in zones
    ]
    rows += [[str(n), p.spoken(), _placing(p), size_text(p)] for n, p in enumerate(listed, 1)]
    yield grid(rows + more_rows, (6, 24, 54, 16), 1.5)


def _open_spot(zone: Zone, zones: list[Zone], pieces: list[Piece], board: Board) -> Point:
    """The middle of a zone, or else the place that is furthest from its edges, other zones and terrain."""
    ground = shapely.Polygon(zone.outline) & board.area.polygon
    taken = [*(piece.corners for piece in pieces), *(other.outline for other in zones if other is not zone)]
    free = ground - shapely.union_all([shapely.Polygon(outline).buffer(1) for outline in taken])
    parts = [part for part in shapely.get_parts(free) if isinstance(part, shapely.Polygon) and part.area]
    if not parts:
        return zone.outline[0]
    room = max(parts, key=lambda part: part.area)
    spot = room.centroid if room.contains(room.centroid.buffer(1.5)) else polylabel(room, 0.25)
    return spot.x, spot.y


def _placing(piece: Piece) -> str:
    return (
        tr("{at}, turned {facing:g}° anticlockwise", at=position_text(piece.at), facing=piece.facing)
        if piece.facing
        else position_text(piece.at)
    )
