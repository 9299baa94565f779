"""The towers, wall and zones on a draft's table, and what dragging each of their grips does."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist

import shapely

from engine.core.terrain import Piece
from engine.drafts.draft import Changes, Data, Draft, Place
from engine.drafts.grips import (
    ARM,
    GRID,
    Grip,
    Size,
    bent,
    edge_grips,
    position_text,
    rounded,
    shifted,
    snap,
    snapped,
    sound,
    turned_to,
)
from engine.drafts.things import Ground, Thing, without
from engine.games.skirmish.scenario import zones
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import Zone
from engine.geometry.shapes import Point, posed


class Tower(Thing):
    page = "towers"

    def __init__(self, index: int, piece: Piece, size: Size) -> None:
        self.key = self._place = ("towers", "at", index)
        self.pieces, self.outline, self._size = [piece], piece.corners, size

    def grips(self) -> list[Grip]:
        return [Grip("size", corner) for corner in self.outline]

    def dragged(self, grip: Grip, point: Point) -> Changes:
        x, y = self.pieces[0].at
        if grip.kind == "size":
            return {("towers", "size"): snap(2 * max(abs(point[0] - x), abs(point[1] - y)), GRID)}
        return {self._place: shifted([(x, y), *self.outline], grip.at, point, self._size)[0]}

    def reading(self, grip: Grip, point: Point) -> str:
        return f"{dist(*self.outline[:2]):g}″" if grip.kind == "size" else position_text(self.pieces[0].at)

    def removed(self, draft: Draft) -> Changes:
        others = without(draft, self._place)
        return {("towers", "at"): others} if others else {("towers",): None}


class WallLine(Thing):
    """With no `wall`, its numbers do not agree, and only its line can be shown."""

    key = page = "wall"

    def __init__(self, data: Data, wall: Wall | None, size: Size) -> None:
        self.wall, self._size = wall, size
        self._ends: list[Point] = [(data[end][0], data[end][1]) for end in ("start", "end")]
        self.pieces, self.outline = wall.pieces() if wall else (), self._ends * 2

    def grips(self) -> list[Grip]:
        grips = [Grip("end", end, index) for index, end in enumerate(self._ends)]
        if wall := self.wall:
            half, tower = wall.gate_width / 2, wall.tower_size
            grips.append(Grip("gate", wall.point(half, -tower / 2)))
            grips.append(Grip("size", wall.point(half + tower, tower / 2)))
        return grips

    def dragged(self, grip: Grip, point: Point) -> Changes:
        if grip.kind == "end":
            return {("wall", ("start", "end")[grip.number]): snapped(point, self._size)}
        if self.wall and grip.kind == "gate":
            return {("wall", "gate_width"): snap(2 * self.wall.place(point)[0], GRID)}
        if self.wall and grip.kind == "size":
            return {("wall", "tower_size"): snap(self.wall.place(point)[0] - self.wall.gate_width / 2, GRID)}
        start, end = shifted(self._ends, grip.at, point, self._size)
        return {("wall", "start"): start, ("wall", "end"): end}

    def reading(self, grip: Grip, point: Point) -> str:
        if self.wall and grip.kind in ("gate", "size"):
            return f"{self.wall.gate_width if grip.kind == 'gate' else self.wall.tower_size:g}″"
        return super().reading(grip, point)

    def removed(self, draft: Draft) -> Changes:
        return {("wall",): None}


class DrawnZone(Ground):
    """Reshaping a zone that a rule lays out makes it, and the one opposite, drawn zones."""

    page = "zones"

    def __init__(self, index: int, pair: Sequence[Zone], size: Size) -> None:
        self.key, self.second, self._pair, self._size = ("zones", index), bool(index % 2), pair, size
        self.outline = pair[self.second].area.outline

    def grips(self) -> list[Grip]:
        west, south, east, north = shapely.Polygon(self.outline).bounds
        turn = Grip("turn", ((west + east) / 2, (south + north) / 2 + ARM))
        return [*edge_grips(self.outline, "corner"), turn]

    def form(self, draft: Draft) -> tuple[type, Place] | None:
        is_drawn = draft["zones", "kind"] == "drawn"
        return (zones.DrawnZone, ("zones", "areas", int(self.second))) if is_drawn else None

    def reshaped(self, outline: Sequence[Point]) -> Changes:
        areas = [
            {"name": zone.name, "outline": rounded(outline if index == self.second else zone.area.outline)}
            for index, zone in enumerate(self._pair)
        ]
        return {("zones", "kind"): "drawn", ("zones", "areas"): areas}

    def dragged(self, grip: Grip, point: Point) -> Changes:
        if grip.kind == "body":
            moved = shifted(self.outline, grip.at, point, self._size)
            return self.reshaped(moved) if moved != rounded(self.outline) else {}
        if grip.kind == "turn":
            x, y = grip.at[0], grip.at[1] - ARM
            own = [(a - x, b - y) for a, b in self.outline]
            return self.reshaped(sound(posed(own, x, y, turned_to((x, y), point))))
        return self.reshaped(bent(self.outline, grip, snapped(point, self._size)))

    def without_corner(self, grip: Grip) -> Changes:
        return self.reshaped(bent(self.outline, grip, None))


class RoleGround(Ground):
    """A zone by role follows from its sentence, so it has nothing to drag."""

    page = "zones"

    def __init__(self, index: int, zone: Zone) -> None:
        self.key, self.second, self.outline = ("zones", index), bool(index), zone.area.outline

    def grips(self) -> list[Grip]:
        return []

    def dragged(self, grip: Grip, point: Point) -> Changes:
        return {}
