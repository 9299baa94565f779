"""Pieces of terrain that lie on each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

import shapely

from engine.core.terrain import Piece
from engine.text.language import tr

SLIVER = 0.01
"""Square inches of overlap that come only of rounding."""


def overlap_warnings(pieces: Iterable[Piece]) -> Iterator[str]:
    shaped = [(piece, shapely.Polygon(piece.corners)) for piece in pieces]
    for (one, shape), (other, its) in combinations(shaped, 2):
        if shape.intersects(its) and (both := shape.intersection(its)).area > SLIVER:
            east, north = round(both.centroid.x), round(both.centroid.y)
            yield tr(
                "“{one}” overlaps “{other}”, {east}″ east and {north}″ north of the south-west corner.",
                one=one,
                other=other,
                east=east,
                north=north,
            )
