"""The things on a draft's table, and what dragging each of their grips does to its numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import dist

import shapely
from msgspec.structs import replace

from engine.core.terrain import Piece
from engine.editing.draft import Changes, Data, Draft, Place
from engine.editing.grips import (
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
from engine.geometry.shapes import Point, posed, rectangle
from engine.skirmish.scenario.wall import Wall
from engine.skirmish.scenario.zones import Zone


class Thing(ABC):
    """`page` is the table of the file that holds it. `pieces` are the terrain that it puts down."""

    key: object
    page: str
    outline: Sequence[Point]
    pieces: Sequence[Piece] = ()

    @abstractmethod
    def grips(self) -> list[Grip]: ...

    @abstractmethod
    def dragged(self, grip: Grip, point: Point) -> Changes:
        """Raises `BadInput` for a shape that cannot be."""

    def without_corner(self, grip: Grip) -> Changes:
        return {}

    def removed(self, draft: Draft) -> Changes:
        return {}

    def moves_with(self, other: Thing) -> bool:
        return self.page == other.page

    def reading(self, grip: Grip, point: Point) -> str:
        """The figures that a drag is changing, once it has come to this point."""
        x, y = min(self.outline, key=lambda corner: dist(corner, point))
        return position_text((x, y))

    @property
    def shapes(self) -> Sequence[Sequence[Point]]:
        shapes: list[Sequence[Point]] = [piece.corners for piece in self.pieces]
        return shapes or [self.outline]

    def holds(self, point: Point, slack: float) -> bool:
        return any(shapely.Polygon(shape).distance(shapely.Point(point)) <= slack for shape in self.shapes)


def _without(draft: Draft, place: Place) -> list[object]:
    return [entry for index, entry in enumerate(draft[place[:-1]]) if index != place[-1]]


class FixedPiece(Thing):
    """In Team Operations a piece is measured from the `centre`, and has a `twin` opposite it."""

    def __init__(self, place: Place, piece: Piece, size: Size, centre: Point | None, twin: bool) -> None:
        self.place, self.key, self.page = place, (place, twin), str(place[0])
        self._size, self._origin, self._way = size, centre or (0.0, 0.0), -1 if twin else 1
        x, y = (origin + self._way * at for origin, at in zip(self._origin, piece.at, strict=True))
        self.piece = replace(piece, at=(x, y), facing=(piece.facing + 180 * twin) % 360)
        self.pieces, self.outline = [self.piece], self.piece.corners
        self._own = rectangle(*piece.size) if piece.size else piece.outline

    def _placed(self, point: Point) -> Point:
        return posed([point], *self.piece.at, self.piece.facing)[0]

    def _local(self, point: Point) -> Point:
        return posed([(point[0] - self.piece.at[0], point[1] - self.piece.at[1])], 0, 0, -self.piece.facing)[
            0
        ]

    def _moved(self, point: Point) -> dict[Place, object]:
        x, y = ((value - origin) * self._way for value, origin in zip(point, self._origin, strict=True))
        return {(*self.place, "at"): rounded([(x, y)])[0]}

    def grips(self) -> list[Grip]:
        xs, ys = zip(*self._own, strict=True)
        turn = Grip("turn", self._placed((0, max(ys) + ARM)))
        if self.piece.size:
            return [*edge_grips(self.outline, "size"), turn]
        scale = Grip("size", self._placed((max(xs) + ARM / 2, min(ys) - ARM / 2)))
        return [*edge_grips(self.outline, "corner"), scale, turn]

    def dragged(self, grip: Grip, point: Point) -> Changes:
        piece, (x, y) = self.piece, self._local(point)
        if grip.kind == "body":
            to = piece.at[0] + point[0] - grip.at[0], piece.at[1] + point[1] - grip.at[1]
            return self._moved(snapped(to, self._size))
        if grip.kind == "turn":
            return {(*self.place, "facing"): (turned_to(piece.at, point) + 180 * (self._way < 0)) % 360}
        if grip.kind != "size":
            return self._shaped(bent(self._own, grip, (snap(x), snap(y))))
        if not piece.size:
            factor = max(0.1, round(dist(piece.at, point) / dist(piece.at, grip.at) * 20) / 20)
            return self._shaped(sound([(x * factor, y * factor) for x, y in self._own]))
        # The opposite corner stays where it is.
        (far_x, far_y), (east, north) = (
            self._own[grip.number - 2],
            (v / abs(v) for v in self._own[grip.number]),
        )
        length, width = snap((x - far_x) * east, GRID), snap((y - far_y) * north, GRID)
        middle = self._placed((far_x + east * length / 2, far_y + north * width / 2))
        return self._moved(middle) | {(*self.place, "size"): (length, width)}

    def moves_with(self, other: Thing) -> bool:
        return isinstance(other, FixedPiece) and other.place == self.place

    def reading(self, grip: Grip, point: Point) -> str:
        if grip.kind == "size":
            length, width = (max(values) - min(values) for values in zip(*self._own, strict=True))
            return f"{length:.4g}″ × {width:.4g}″"
        readings = {"turn": f"{self.piece.facing:g}°", "body": position_text(self.piece.at)}
        return readings.get(grip.kind) or super().reading(grip, point)

    def _shaped(self, outline: list[Point]) -> Changes:
        return {(*self.place, "size"): None, (*self.place, "outline"): outline}

    def without_corner(self, grip: Grip) -> Changes:
        return self._shaped(bent(self._own, grip, None))

    def removed(self, draft: Draft) -> Changes:
        return {self.place[:-1]: _without(draft, self.place)}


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
        others = _without(draft, self._place)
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


class Ground(Thing):
    """A deployment zone. `second` tells it from the one opposite."""

    second: bool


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


class Strip(Ground):
    """A zone of Team Operations, which has only a depth."""

    page = "mission"

    def __init__(self, size: Size, depth: float, north: bool) -> None:
        self.key, self.second, self._size = ("strip", north), north, size
        self._edge, self._line = (size[1], size[1] - depth) if north else (0.0, depth)
        self.outline = [(0, self._edge), (size[0], self._edge), (size[0], self._line), (0, self._line)]

    def grips(self) -> list[Grip]:
        return [Grip("depth", (self._size[0] / 2, self._line))]

    def reading(self, grip: Grip, point: Point) -> str:
        return f"{abs(self._line - self._edge):g}″"

    def dragged(self, grip: Grip, point: Point) -> Changes:
        line = self._line + point[1] - grip.at[1]
        depth = self._edge - line if self.second else line
        return {("mission", "zone_depth"): snap(depth, 3, self._size[1] / 2 - GRID)}
