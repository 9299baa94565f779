"""What is odd about a scenario's table, though it can be played."""

from __future__ import annotations

from collections.abc import Iterator

import shapely

from engine.drafts.editor import Problem
from engine.drafts.overlaps import SLIVER, overlap_warnings
from engine.games.skirmish.scenario.definition import Scenario
from engine.text.language import tr


def oddities(scenario: Scenario) -> Iterator[Problem]:
    table, zones = shapely.box(0, 0, *scenario.size), scenario.zones_by_name
    if scenario.zones.kind == "drawn":
        first, second = (zone.area.polygon for zone in zones.values())
        if first.intersection(second).area > SLIVER:
            yield Problem(tr("The two deployment zones overlap."), "zones", False)
        if first.union(second).difference(table).area > SLIVER:
            yield Problem(tr("A deployment zone reaches over the table's edge."), "zones", False)
    fixed = [(piece, shapely.Polygon(piece.corners)) for piece in scenario.terrain.fixed]
    gate = shapely.MultiPoint([p for m in scenario.wall.mouths for p in m.core] if scenario.wall else [])
    for piece, shape in fixed:
        if not shape.intersects(table):
            yield Problem(tr("“{piece}” lies off the table.", piece=piece), "terrain", False)
        elif shape.difference(table).area > SLIVER:
            yield Problem(tr("“{piece}” reaches over the table's edge.", piece=piece), "terrain", False)
        if shape.intersects(gate.convex_hull):
            yield Problem(tr("“{piece}” lies in the gate.", piece=piece), "terrain", False)
    yield from (Problem(text, "terrain", False) for text in overlap_warnings(scenario.terrain.fixed))
