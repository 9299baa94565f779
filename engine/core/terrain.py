"""Terrain: pieces in the box, and the table with pieces on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from engine.core.dice import DiceText
from engine.core.marks import Rule
from engine.core.units import Degrees, Factor, Few, Inches, Key, Length, Name, Outline, Position
from engine.geometry.areas import Area, outline_fault
from engine.geometry.caching import cached_property
from engine.geometry.fences import Fences
from engine.geometry.shapes import EPS, Box, Point, Shape, posed, rectangle
from engine.geometry.sieves import with_sieve
from engine.text.language import later, named, spoken, tr

Cover = Literal["none", "light", "heavy"]


Going = Literal["impassable", "difficult", "obstacle", "platform", "open"]
_GOINGS = ("impassable", "obstacle", "platform", "difficult", "open")


class TerrainKind(Struct, frozen=True):
    going: Going
    sight: Literal["clear", "screens", "blocks"] = "clear"
    cover: Cover = "none"
    difficult: bool = False
    """For a platform that is slow to cross."""


class Terrain(Rule, frozen=True):
    difficult_cost: Factor
    obstacle_cost: Inches
    wood_depth: Inches
    kinds: dict[str, TerrainKind]
    fall_hits: DiceText = "D3"

    def __post_init__(self) -> None:
        if self.difficult_cost < 1:
            raise ValueError(tr("difficult_cost is what an inch costs, so it is at least 1"))


_BUILT_IN: dict[str, str] = {name: name for name in (later("Dice Tower"), later("Wall"))}
_fault_of = lru_cache(maxsize=128)(outline_fault)
"""A piece is made anew for every place that is tried."""


class Piece(Struct, frozen=True):
    """A `size` (length, width) or an `outline` about the origin. `at` and `facing` put it on the table."""

    name: Name
    kind: Key
    size: tuple[Length, Length] | None = None
    outline: Outline = ()
    height: Few = 3
    at: Position = (0.0, 0.0)
    facing: Degrees = 0.0

    def __post_init__(self) -> None:
        if bool(self.size) == bool(self.outline):
            raise ValueError(tr("a piece has either a size or an outline"))
        if self.outline and (fault := _fault_of(tuple(map(tuple, self.outline)))):
            raise ValueError(tr(fault))

    @property
    def corners(self) -> tuple[Point, ...]:
        """Its outline on the table."""
        return posed(rectangle(*self.size) if self.size else self.outline, *self.at, self.facing)

    def spoken(self) -> str:
        return spoken(_BUILT_IN.get(self.name) or named("terrain", self.name))


_STRIP = 6.0
"""Inches. A board remembers which pieces reach into each run of such strips."""


class Feature(NamedTuple):
    """A piece on the table."""

    piece: Piece
    rules: TerrainKind
    area: Area


class Board:
    """The table and its terrain, sorted by what each piece does. Never changes once made."""

    def __init__(self, size: tuple[float, float], chart: Terrain, features: Iterable[Feature] = ()) -> None:
        self.size = size
        self.chart = chart
        self.features = tuple(features)
        self.area = _table(*size)
        going: dict[str, list[Feature]] = {name: [] for name in _GOINGS}
        for feature in self.features:
            going[feature.rules.going].append(feature)
        self.impassable, self.obstacles, self.platforms, self.difficult, _ = map(tuple, going.values())
        self.difficult += tuple([feature for feature in self.platforms if feature.rules.difficult])
        self.covering = tuple([feature for feature in self.features if feature.rules.cover != "none"])
        self.blockers = self._sight("blocks")
        self.screens = self._sight("screens")
        self.hurdles, self.solids = parts(self.obstacles), parts(self.impassable)
        self._boxes = [(*feature.area.bounds, feature) for kind in going.values() for feature in kind]
        self._difficult = [(*feature.area.bounds, feature) for feature in self.difficult]
        self._strips: dict[tuple[float, float], list[tuple[float, float, float, float, Feature]]] = {}

    @cached_property
    def _discs(self) -> list[tuple[float, float, float, float, Feature]]:
        """Round each piece that hides or covers, the largest first: x, y, the radius and its negative."""
        hulls = [
            (f.area.hull, f) for f in self.features if f.rules.cover != "none" or f.rules.sight != "clear"
        ]
        hulls.sort(key=lambda each: -each[0].reach)
        return [(hull.x, hull.y, hull.reach + EPS, -hull.reach - EPS, f) for hull, f in hulls]

    @cached_property
    def fences(self) -> Fences:
        return Fences(self.blockers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.size, self.features) == (other.size, other.features)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple([feature.area for feature in self.features]))

    def _sight(self, sight: str) -> Sequence[Shape]:
        return parts([feature for feature in self.features if feature.rules.sight == sight])

    def feature(self, piece: Piece) -> Feature:
        return Feature(piece, self.chart.kinds[piece.kind], _area_of(piece))

    def with_piece(self, piece: Piece) -> Board:
        return Board(self.size, self.chart, (*self.features, self.feature(piece)))

    def platform_under(self, base: Shape) -> Feature | None:
        """The ruin that a base stands on top of."""
        for feature in self.platforms:
            if feature.area.holds(base):
                return feature
        return None

    def difficult_under(self, base: Shape) -> Feature | None:
        (x, y), reach = base.centre, base.reach
        for west, south, east, north, feature in self._difficult:
            is_near = west - reach < x < east + reach and south - reach < y < north + reach
            if is_near and feature.area.overlaps(base):
                return feature
        return None

    def around(self, box: Box) -> list[Feature]:
        """The pieces that may reach into a box: impassable ones, obstacles, ruins, and then the rest."""
        west, south, east, north = box
        boxes = self._strips.get((west // _STRIP, east // _STRIP)) or self._strip(west, east)
        return [f for w, s, e, n, f in boxes if s <= north and n >= south and w <= east and e >= west]

    def _strip(self, west: float, east: float) -> list[tuple[float, float, float, float, Feature]]:
        """The boxes in the strips of the table that take in a stretch from west to east."""
        if (strips := (west // _STRIP, east // _STRIP)) not in self._strips:
            low, high = strips[0] * _STRIP, (strips[1] + 1) * _STRIP
            self._strips[strips] = [each for each in self._boxes if each[0] <= high and each[2] >= low]
        return self._strips[strips]

    def beside(self, a: Point, b: Point, reach: float) -> list[Feature]:
        """As `around`, the pieces that may come within `reach` of the line from a to b."""
        (x, y), (to_x, to_y), reach = a, b, reach + EPS
        west, east = (x - reach, to_x + reach) if x < to_x else (to_x - reach, x + reach)
        south, north = (y - reach, to_y + reach) if y < to_y else (to_y - reach, y + reach)
        boxes, found = self._strips.get((west // _STRIP, east // _STRIP)) or self._strip(west, east), []
        for w, s, e, n, feature in boxes:
            if s > north or n < south or w > east or e < west:
                continue
            for nx, ny, ax, ay, _, _, _ in feature.area.hull.faces:
                if (x - ax) * nx + (y - ay) * ny > reach and (to_x - ax) * nx + (to_y - ay) * ny > reach:
                    break
            else:
                found.append(feature)
        return found

    def between(self, a: Point, b: Point) -> list[Feature]:
        """The pieces that hide or cover, and that the line from a to b may cross."""
        (x, y), size = a, dist(a, b)
        ux, uy = ((b[0] - x) / size, (b[1] - y) / size) if size else (1.0, 0.0)
        aside, along, found = x * uy - y * ux, x * ux + y * uy, []
        for fx, fy, reach, less, feature in self._discs:
            off = fx * uy - fy * ux - aside
            if off < reach and off > less and less < fx * ux + fy * uy - along < size + reach:
                found.append(feature)
        return found

    def is_well_within(self, box: Box) -> bool:
        """Whether a box keeps off the table's edges."""
        return box[0] > 0 and box[1] > 0 and box[2] < self.size[0] and box[3] < self.size[1]


@lru_cache(maxsize=64)
def _area_of(piece: Piece) -> Area:
    """A piece is checked several times before it is put down."""
    return Area(piece.corners)


@lru_cache(maxsize=8)
def _table(width: float, height: float) -> Area:
    return Area(((0.0, 0.0), (width, 0.0), (width, height), (0.0, height)))


def parts(features: Iterable[Feature]) -> Sequence[Shape]:
    return with_sieve(tuple([part for feature in features for part in feature.area.parts]))


MOST_PIECES = 100
Pieces = Annotated[tuple[Piece, ...], Meta(max_length=MOST_PIECES)]
