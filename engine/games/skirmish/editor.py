"""A skirmish in the scenario editor."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from math import dist
from typing import Any

import shapely

from engine.bots.seats import HELPER
from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.core.terrain import Terrain
from engine.drafts.draft import Changes, Data, Draft, Place, plain
from engine.drafts.editor import Editor, Problem
from engine.drafts.grips import snapped
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout, struct_or_none
from engine.drafts.things import Thing
from engine.files.content import boxes
from engine.games.skirmish.editor_things import DrawnZone, Tower, WallLine
from engine.games.skirmish.files.content import boxed, load_charts, load_force
from engine.games.skirmish.files.setups import DEFAULT_FORCES
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Towers
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import Zones
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.wording.editor_labels import CHOICES, FIELDS
from engine.geometry.areas import Area
from engine.text.language import tr

_SLIVER = 0.01
"""Square inches of overlap that come only of rounding."""


class SkirmishLayout(Layout):
    pieces_at = ("terrain", "fixed")

    def __init__(self, data: Data, chart: Terrain) -> None:
        super().__init__(data, chart)
        self.size, self.mood = (data["table"]["width"], data["table"]["height"]), data["mood"]
        solid = [*self._pieces(data["terrain"]["fixed"], None), *self._built()]
        self.things += [*self._zones(solid), *solid]
        self.is_dark = any(place["kind"] == "boundary" for place in data["places"])

    def _built(self) -> Iterator[Thing]:
        if wall := self.data["wall"]:
            yield WallLine(wall, struct_or_none(wall, Wall), self.size)
        if towers := self.data["towers"]:
            pieces = Towers(tuple(map(tuple, towers["at"])), towers["size"]).pieces()  # even if too many
            yield from (Tower(index, piece, self.size) for index, piece in enumerate(pieces))

    def _zones(self, solid: list[Thing]) -> Iterator[Thing]:
        towers = [Area(piece.corners) for thing in solid for piece in thing.pieces if piece.kind == "tower"]
        rule, wall = struct_or_none(self.data["zones"], Zones), struct_or_none(self.data["wall"], Wall)
        with suppress(ValueError):
            zones = rule.lay_out(self.size, wall, towers) if rule else ()
            for index in range(len(zones)):
                yield DrawnZone(index, zones[index & ~1 :][:2], self.size)

    def additions(self, page: str) -> list[tuple[str, Changes, str]]:
        return (
            [(tr("Add a tower"), self._with_a_tower(), tr("Remove this tower"))] if page == "towers" else []
        )

    def _with_a_tower(self) -> Changes:
        """One more, as near to the centre as there is room."""
        towers, (x, y) = self.data["towers"], self.centre
        step = towers["size"] + 2
        spots = [snapped((x + a * step, y + b * step), self.size) for b in (0, 1, -1) for a in (0, 1, -1)]
        free = (spot for spot in spots if all(dist(spot, at) > step - 1 for at in towers["at"]))
        return {("towers", "at"): [*towers["at"], next(free, self.centre)]}

    def first_values(self, part: str) -> dict[str, Any]:
        (x, y), width = self.centre, self.size[0]
        places: dict[str, dict[str, Any]] = {
            "wall": {"start": [0, y], "end": [width, y]},
            "towers": {"at": [[x, y]]},
        }
        return places.get(part, {})

    def setting(self, place: Place, value: object) -> Changes:
        return self.as_drawn() if (place, value) == (("zones", "kind"), "drawn") else {place: value}

    def as_drawn(self) -> Changes:
        """Turn the zones into two outlines that lie where they do now, or where they were last drawn."""
        if len(self.data["zones"]["areas"]) == 2:
            return {("zones", "kind"): "drawn"}
        (width, height), zones = self.size, [thing for thing in self.things if isinstance(thing, DrawnZone)]
        if zones:
            return zones[0].reshaped(zones[0].outline)
        strips = {"south": (0, height / 4), "north": (0.75 * height, height)}
        areas = [
            {"name": name, "outline": [(0, low), (width, low), (width, high), (0, high)]}
            for name, (low, high) in strips.items()
        ]
        return {("zones", "kind"): "drawn", ("zones", "areas"): areas}


class SkirmishEditor(Editor):
    fields, choices = FIELDS, CHOICES

    def __init__(self) -> None:
        self._charts = charts = load_charts()
        self._forces = {side: load_force(DEFAULT_FORCES[side], charts) for side in SIDES}
        self._boxed = [piece for _, pieces in boxes() for piece in pieces]

    def layout(self, draft: Draft) -> Layout:
        return SkirmishLayout(draft.data, self._charts.terrain)

    def offers(self, draft: Draft) -> Offers:
        assert isinstance(draft.original, Scenario)
        cards = [(card.spoken(), key) for key, card in self._charts.tasks.items()]
        pieces = dict.fromkeys((*draft.original.terrain.loose, *self._boxed))
        return {
            "Tasks.deck": cards,
            "Tasks.pass_only_with": [(name, key) for name, key in cards if self._charts.tasks[key].who],
            "TerrainSetUp.loose": [(piece.spoken(), plain(piece)) for piece in pieces],
        }

    def setup(self, plan: Scenario, seed: int) -> Setup:
        return Setup(plan, self._charts, self._forces, {"red": HUMAN, "blue": HELPER}, seed)

    @staticmethod
    def as_written(plan: Scenario) -> Scenario:
        return boxed(plan)

    def warnings(self, setup: Setup) -> list[Problem]:
        return [*(Problem(text, "wall", False) for text in setup.warnings()), *_oddities(setup.scenario)]


def _oddities(scenario: Scenario) -> Iterator[Problem]:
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
        if shape.difference(table).area > _SLIVER:
            yield Problem(tr("“{piece}” reaches over the table's edge.", piece=piece), "terrain", False)
        if shape.intersects(gate.convex_hull):
            yield Problem(tr("“{piece}” lies in the gate.", piece=piece), "terrain", False)
    for (one, shape), (other, its) in combinations(fixed, 2):
        if shape.intersects(its) and shape.intersection(its).area > _SLIVER:
            yield Problem(tr("“{one}” overlaps “{other}”.", one=one, other=other), "terrain", False)
