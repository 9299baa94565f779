"""What is odd about a scenario's table, though it can be played."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import shapely

from engine.drafts.editor import Problem
from engine.games.skirmish.scenario.definition import Scenario
from engine.text.language import tr

_SLIVER = 0.01
"""Square inches of overlap that come only of rounding."""


def oddities(scenario: Scenario) -> Iterator[Problem]:
    table, zones = shapely.box(0, 0, *scenario.size), scenario.zones_by_name
    if scenario.zones.kind == "drawn":
        first, second = (zone.area.polygon for zone in zones.values())
        if first.intersection(second).area > _SLIVER:
            yield Problem(tr("The two deployment zones overlap."), "zones", False)
        if first.union(second).difference(table).area > _SLIVER:
            yield Problem(tr("A deployment zone reaches over the table's edge."), "zones", False)
    fixed = [(piece, shapely.Polygon(piece.corners)) for piece in scenario.terrain.fixed]
    gate = shapely.MultiPoint([p for m in scenario.wall.mouths for p in m.core] if scenario.wall else [])
    for piece, shape in fixed:
        if not shape.intersects(table):
            yield Problem(tr("“{piece}” lies off the table.", piece=piece), "terrain", False)
        elif shape.difference(table).area > _SLIVER:
            yield Problem(tr("“{piece}” reaches over the table's edge.", piece=piece), "terrain", False)
        if shape.intersects(gate.convex_hull):
            yield Problem(tr("“{piece}” lies in the gate.", piece=piece), "terrain", False)
    for (one, shape), (other, its) in combinations(fixed, 2):
        if shape.intersects(its) and (both := shape.intersection(its)).area > _SLIVER:
            east, north = round(both.centroid.x), round(both.centroid.y)
            text = tr(
                "“{one}” overlaps “{other}”, {east}″ east and {north}″ north of the south-west corner.",
                one=one,
                other=other,
                east=east,
                north=north,
            )
            yield Problem(text, "terrain", False)
