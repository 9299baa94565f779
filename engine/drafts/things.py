"""The things on a draft's table, and what dragging each of their grips does to its numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import dist

import shapely
from msgspec.structs import replace

from engine.core.terrain import Piece
from engine.drafts.draft import Changes, Draft, Place
from engine.drafts.grips import (
    ARM,
    GRID,
    Grip,
    Size,
    bent,
    edge_grips,
    position_text,
    rounded,
    snap,
    snapped,
    sound,
    turned_to,
)
from engine.geometry.shapes import Point, posed, rectangle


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

    def form(self, draft: Draft) -> tuple[type, Place] | None:
        """The struct of its own numbers, if it has any, and where they are."""
        return None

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


def without(draft: Draft, place: Place) -> list[object]:
    return [entry for index, entry in enumerate(draft[place[:-1]]) if index != place[-1]]


class FixedPiece(Thing):
    """On a mirrored table a piece is measured from the `centre`, and has a `twin` opposite it."""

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
        return {self.place[:-1]: without(draft, self.place)}


class Ground(Thing):
    """A deployment zone. `second` tells it from the one opposite."""

    second: bool
