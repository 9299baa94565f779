"""Terrain: pieces in the box, and the table with pieces on it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.core.dice import DiceText
from engine.core.marks import Rule
from engine.core.units import Degrees, Factor, Few, Inches, Key, Length, Name, Outline, Position
from engine.geometry.areas import Area, outline_fault
from engine.geometry.shapes import Point, Shape, posed, rectangle

Cover = Literal["none", "light", "heavy"]


Going = Literal["impassable", "difficult", "obstacle", "platform", "open"]


class TerrainKind(Struct, frozen=True):
    going: Going
    sight: Literal["clear", "screens", "blocks"] = "clear"
    cover: Cover = "none"


class Terrain(Rule, frozen=True):
    difficult_cost: Factor
    obstacle_cost: Inches
    wood_depth: Inches
    kinds: dict[str, TerrainKind]
    fall_hits: DiceText = "D3"

    def __post_init__(self) -> None:
        if self.difficult_cost < 1:
            raise ValueError("difficult_cost is what an inch costs, so it is at least 1")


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
            raise ValueError("a piece has either a size or an outline")
        if self.outline and (fault := outline_fault(self.outline)):
            raise ValueError(fault)

    @property
    def corners(self) -> tuple[Point, ...]:
        """Its outline on the table."""
        return posed(rectangle(*self.size) if self.size else self.outline, *self.at, self.facing)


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
        self.area = Area(((0.0, 0.0), (size[0], 0.0), size, (0.0, size[1])))
        self.impassable = self._going("impassable")
        self.difficult = self._going("difficult")
        self.obstacles = self._going("obstacle")
        self.platforms = self._going("platform")
        self.covering = tuple(feature for feature in self.features if feature.rules.cover != "none")
        self.blockers = self._sight("blocks")
        self.screens = self._sight("screens")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.size, self.features) == (other.size, other.features)

    def __hash__(self) -> int:
        return hash((self.size, len(self.features)))

    def _going(self, going: Going) -> tuple[Feature, ...]:
        return tuple(feature for feature in self.features if feature.rules.going == going)

    def _sight(self, sight: str) -> tuple[Shape, ...]:
        return parts(feature for feature in self.features if feature.rules.sight == sight)

    def feature(self, piece: Piece) -> Feature:
        return Feature(piece, self.chart.kinds[piece.kind], Area(piece.corners))

    def with_piece(self, piece: Piece) -> Board:
        return Board(self.size, self.chart, (*self.features, self.feature(piece)))

    def platform_under(self, base: Shape) -> Feature | None:
        """The ruin that a base stands on top of."""
        return next((feature for feature in self.platforms if feature.area.holds(base)), None)


def parts(features: Iterable[Feature]) -> tuple[Shape, ...]:
    return tuple(part for feature in features for part in feature.area.parts)
