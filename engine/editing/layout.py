"""What lies on a draft's table, as far as its numbers make sense."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import Any, TypeVar

import msgspec

from engine.core.language import spoken
from engine.core.terrain import Piece, Terrain
from engine.editing.draft import Changes, Draft, Place
from engine.editing.grips import snapped
from engine.editing.labels import KINDS
from engine.editing.problems import Checker
from engine.editing.things import DrawnZone, FixedPiece, Strip, Thing, Tower, WallLine
from engine.files.scenario_writing import boxes
from engine.geometry.areas import Area
from engine.geometry.shapes import EPS, Point
from engine.skirmish.scenario.parts import Towers
from engine.skirmish.scenario.wall import Wall
from engine.skirmish.scenario.zones import Zones

T = TypeVar("T")


def _struct(data: object, kind: type[T]) -> T | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(data, kind)
    return None


class Layout:
    """`things` go from the bottom up."""

    def __init__(self, draft: Draft, checker: Checker) -> None:
        self.data = data = draft.data
        self.chart: Terrain = checker.terrain(draft)
        self.things: list[Thing] = []
        self.narrower = 0.0
        """The width of the table in a small game, if that is less."""
        table = data["table"]
        if draft.is_operation:
            small = 0 < data["teams"]["points"] <= table["small_up_to"]
            self.size = table["width"] or table["small_width" if small else "large_width"], table["depth"]
            if not (table["width"] or data["teams"]["points"]) and table["small_width"] < self.size[0]:
                self.narrower = table["small_width"]
            self.mood = "ash"
            self.pieces_at: Place = ("table", "terrain")
            self.things += [Strip(self.size, data["mission"]["zone_depth"], north) for north in (False, True)]
            self.things += self._pieces(table["terrain"], self.centre)
        else:
            self.size, self.mood = (table["width"], table["height"]), data["mood"]
            self.pieces_at = ("terrain", "fixed")
            solid = [*self._pieces(data["terrain"]["fixed"], None), *self._built()]
            self.things += [*self._zones(solid), *solid]
        self._mirrored = draft.is_operation

    @property
    def centre(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    def _pieces(self, pieces: list[Any], centre: Point | None) -> Iterator[Thing]:
        for index, data in enumerate(pieces):
            if piece := _struct(data, Piece):
                twins = (False, True) if centre and any(piece.at) else (False,)
                yield from (FixedPiece((*self.pieces_at, index), piece, self.size, centre, t) for t in twins)

    def _built(self) -> Iterator[Thing]:
        if wall := self.data["wall"]:
            yield WallLine(wall, _struct(wall, Wall), self.size)
        if towers := self.data["towers"]:
            pieces = Towers(tuple(map(tuple, towers["at"])), towers["size"]).pieces()  # even if too many
            yield from (Tower(index, piece, self.size) for index, piece in enumerate(pieces))

    def _zones(self, solid: list[Thing]) -> Iterator[Thing]:
        towers = [Area(piece.corners) for thing in solid for piece in thing.pieces if piece.kind == "tower"]
        rule, wall = _struct(self.data["zones"], Zones), _struct(self.data["wall"], Wall)
        with suppress(ValueError):
            zones = rule.lay_out(self.size, wall, towers) if rule else ()
            for index in range(len(zones)):
                yield DrawnZone(index, zones[index & ~1 :][:2], self.size)

    def find(self, key: object) -> Thing | None:
        return next((thing for thing in self.things if thing.key == key), None)

    def at(self, point: Point, slack: float) -> Thing | None:
        """The topmost thing under a point. A zone gives way to anything near."""
        return next((thing for thing in reversed(self.things) if thing.holds(point, slack)), None)

    def shows(self, piece: Piece) -> bool:
        """Team Operations leaves out what does not fit on the table."""
        width, height = self.size
        fits = all(-EPS <= x <= width + EPS and -EPS <= y <= height + EPS for x, y in piece.corners)
        return fits or not self._mirrored

    def with_a_tower(self) -> Changes:
        """One more, as near to the centre as there is room."""
        towers, (x, y) = self.data["towers"], self.centre
        step = towers["size"] + 2
        spots = [snapped((x + a * step, y + b * step), self.size) for b in (0, 1, -1) for a in (0, 1, -1)]
        free = (spot for spot in spots if all(dist(spot, at) > step - 1 for at in towers["at"]))
        return {("towers", "at"): [*towers["at"], next(free, self.centre)]}

    def first_values(self, part: str) -> dict[str, Any]:
        """Where a part that stands on the table goes when it is switched on."""
        (x, y), width = self.centre, self.size[0]
        places: dict[str, dict[str, Any]] = {
            "wall": {"start": [0, y], "end": [width, y]},
            "towers": {"at": [[x, y]]},
        }
        return places.get(part, {})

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

    def samples(self) -> list[Piece]:
        """A piece of each kind, shaped as in a box of terrain where there is one."""
        shapes = {piece.kind: piece for _, pieces in [*boxes()][::-1] for piece in pieces[::-1]}
        plain = {"high_wall": (8.0, 1.0)}
        return [
            msgspec.structs.replace(
                shapes.get(kind) or Piece(kind, kind, plain.get(kind, (4.0, 4.0))),
                name=spoken(KINDS.get(kind, kind)),
            )
            for kind in self.chart.kinds
        ]

    def added(self, piece: Piece, point: Point) -> tuple[Changes, object]:
        """The changes that put a piece on the table, and its key there."""
        x, y = snapped(point, self.size)
        at = (x - self.centre[0], y - self.centre[1]) if self._mirrored else (x, y)
        pieces = self.data[str(self.pieces_at[0])][self.pieces_at[1]]
        changes = {self.pieces_at: [*pieces, msgspec.structs.replace(piece, at=at)]}
        return changes, ((*self.pieces_at, len(pieces)), False)
