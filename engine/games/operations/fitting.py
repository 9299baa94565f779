"""Whether the armies fit their zones, judged before a model is placed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum

import shapely

from engine.core.terrain import Piece, Terrain
from engine.games.operations.armies import Army
from engine.geometry.areas import Area
from engine.geometry.bases import Base
from engine.geometry.regions import Region
from engine.text.language import tr
from engine.text.words import listed

_ELBOW_ROOM = 0.2
_FILLED = 0.56
"""About the share of a zone that the tactician fills before a unit finds no room."""


def open_ground(zone: Area, pieces: Sequence[Piece], chart: Terrain) -> Region:
    barred = (piece for piece in pieces if chart.kinds[piece.kind].going == "impassable")
    return zone.polygon.difference(shapely.union_all([Area(piece.corners).polygon for piece in barred]))


def misfits(side: str, armies: Sequence[Army], ground: Region) -> Iterator[str]:
    """Passengers and aircraft need no room."""
    standing = [
        (sheet.name, Base.parse(kind.base))
        for army in armies
        for sheet in army.units
        for member in army.each_model(sheet)
        if not (sheet.rides or (kind := army.types[member.type]).min_move)
    ]
    widths = {base.width for _, base in standing}
    too_wide = {width for width in widths if shapely.buffer(ground, 0.001 - width / 2).is_empty}
    if units := dict.fromkeys(name for name, base in standing if base.width in too_wide):
        yield tr(
            "{side} does not fit this map: no place in its zone is wide enough for {units}. What has no room "
            "starts in reserve.",
            side=side,
            units=listed(units),
        )
        return
    needed = fsum(
        (base.width + _ELBOW_ROOM) * (base.width * base.length_mm / base.width_mm + _ELBOW_ROOM)
        for _, base in standing
    )
    if needed / _FILLED > ground.area:
        yield tr(
            "{side} does not fit this map: its models need about {needed} square inches, and its zone has "
            "{area}. What has no room starts in reserve.",
            side=side,
            needed=round(needed / _FILLED),
            area=round(ground.area),
        )
