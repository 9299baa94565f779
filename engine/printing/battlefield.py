"""The first page of a sheet: the dimensioned map, and where each thing on it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable
from shapely.ops import polylabel

from engine.core.language import figure, tr
from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.core.terrain import Board, Piece
from engine.core.words import point_text
from engine.files.games import AnySetup, kind_of
from engine.geometry.shapes import Point
from engine.printing.maps import Map, length_text, pale
from engine.printing.paper import ACCENT, INK, NOTE, SIDE_INKS, grid, text
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.setup import Setup

_EMBER = HexColor("#c8641b")


class _Zone(NamedTuple):
    name: str
    outline: Sequence[Point]


def battlefield(setup: AnySetup) -> Iterator[Flowable]:
    state = kind_of(setup.scenario).rules(setup).empty_table()
    scenario = setup.scenario if isinstance(setup, Setup) else None
    if isinstance(setup, Setup):
        pieces = [piece for part in setup.scenario.parts for piece in part.pieces()]
        zones = [_Zone(zone.spoken(), zone.area.outline) for zone in setup.scenario.zones_by_name.values()]
    else:
        pieces, zones = setup.pieces, [_Zone(side_name(side), state.zone(side).outline) for side in SIDES]
    board, wall = state.board, scenario.wall if scenario else None
    # A wall's stretches overshoot its ends, so it is listed by those.
    listed = [piece for piece in pieces if not wall or piece not in wall.pieces()]

    def paint(map_: Map) -> None:
        for number, zone in enumerate(zones):
            colour = ACCENT if scenario else SIDE_INKS[SIDES[number]]
            map_.area(zone.outline, pale(colour, 0.13), colour, 0.8)
        map_.terrain(map(board.feature, pieces))
        if scenario:
            _special_rules(map_, scenario)
        for zone in zones:
            map_.label(zone.name[:30], _open_spot(zone, zones, pieces, board), 8.5, bold=True, inside=True)
        for number, piece in enumerate(listed, 1):
            map_.label(str(number), piece.at, 7, bold=True, inside=True)

    ticks = [corner for zone in zones for corner in zone.outline]
    ticks += [*(scenario.towers.at if scenario and scenario.towers else ()), *([wall.gate] if wall else [])]
    yield Map(board.size, 158 * mm, paint, ticks)
    yield text(
        tr("North is up, and the grid is 6″. Positions are east and north of the south-west corner."), NOTE
    )
    rows = [["", tr("On the table"), tr("Where"), tr("Size")]]
    rows += [
        ["", tr("Zone: {zone}", zone=zone.name), "; ".join(map(_position, zone.outline)), ""]
        for zone in zones
    ]
    rows += [[str(n), p.spoken(), _placing(p), _size(p)] for n, p in enumerate(listed, 1)]
    if wall:
        rows += [
            [
                "",
                tr("Wall"),
                tr("From {start} to {end}", start=_position(wall.start), end=_position(wall.end)),
                tr("{thickness:g}″ thick", thickness=wall.thickness),
            ],
            ["", tr("Gate"), _position(wall.gate), tr("{gate_width:g}″ wide", gate_width=wall.gate_width)],
            [
                "",
                tr("Towers"),
                tr("One on each side of the gate"),
                f"{figure(wall.tower_size)}″ × {figure(wall.tower_size)}″",
            ],
        ]
    if scenario and (loose := scenario.terrain.loose):
        rows += [
            [
                "",
                "" if first else tr("For the sides to place"),
                "; ".join(map(_loose, loose[first:][:20])),
                "",
            ]
            for first in range(0, len(loose), 20)
        ]
    yield grid(rows, (6, 24, 54, 16), 1.5)


def _special_rules(map_: Map, scenario: Scenario) -> None:
    (x, y), line = scenario.centre, 9 / map_.scale
    if darkness := scenario.darkness:
        map_.disc((x, y), min(x, y), None, INK, dashed=True)
        map_.label(tr("The darkness closes in"), (x, y + min(x, y) - line), 7, inside=True)
        if 0 < darkness.min_radius < min(x, y):
            map_.disc((x, y), darkness.min_radius, None, INK, dashed=True)
            stop = tr("It stops at {min_radius:g}″", min_radius=darkness.min_radius)
            map_.label(stop, (x, y + darkness.min_radius + line), 7, inside=True)
    if meteors := scenario.meteors:
        map_.disc((x, y), meteors.template / 2, pale(_EMBER, 0.2), _EMBER)
        under = x, y - meteors.template / 2 - line
        map_.label(
            tr("Meteors, {template:g}″ across", template=meteors.template), under, 7, _EMBER, inside=True
        )
    if not (wall := scenario.wall):
        return
    along = 0.22 * min(scenario.size)
    if scenario.zones.kind == "wall" and scenario.zones.distance * map_.scale > 20:
        for way in (1, -1):
            map_.dimension(wall.point(way * along, 0), wall.point(way * along, way * scenario.zones.distance))
    callout = wall.point(0, wall.tower_size / 2 + 3 * line)
    map_.line([wall.gate, callout], INK, 0.5)
    map_.label(tr("Gate, {gate_width:g}″", gate_width=wall.gate_width), callout, 7.5, bold=True, inside=True)


def _open_spot(zone: _Zone, zones: list[_Zone], pieces: list[Piece], board: Board) -> Point:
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


def _position(point: Point) -> str:
    return point_text(point, "″")


def _placing(piece: Piece) -> str:
    return (
        tr("{at}, turned {facing:g}° anticlockwise", at=_position(piece.at), facing=piece.facing)
        if piece.facing
        else _position(piece.at)
    )


def _size(piece: Piece) -> str:
    sides = piece.size or [max(values) - min(values) for values in zip(*piece.outline, strict=True)]
    return "\xa0×\xa0".join(map(length_text, sides))


def _loose(piece: Piece) -> str:
    return f"{piece.spoken()} ({_size(piece)})"
