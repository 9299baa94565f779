"""A table before play, with no models and no dice, for the maps and zones that are drawn beforehand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.core.state import Side
from engine.core.terrain import Board, Feature, Piece, Terrain, TerrainKind
from engine.geometry.areas import Area
from engine.rules.book import Book
from engine.rules.ledger import Figure, Ledger
from engine.rules.now import Eyes, Located, Now, State
from engine.rules.word import Effect
from engine.rules.words.places import BUILT_IN, Edge, Sectors

_NO_CHART, _ANY_KIND = Terrain(difficult_cost=1, obstacle_cost=0, wood_depth=0, kinds={}), TerrainKind("open")


@dataclass
class Sketch:
    book: Book
    board: Board
    ledger: Ledger
    zones: Mapping[Side, Area]
    round: int = 0
    side: Side = "red"
    models: dict[str, Figure] = field(default_factory=dict)

    def change(self, model: str, **changes: object) -> None:
        raise KeyError(model)


class _SketchEyes(Eyes[Sketch, Figure]):
    keywords: Mapping[str, str] = {}

    def place(self, state: Sketch, name: str) -> Located:
        """A draft may name a place that it does not have yet."""
        return state.book.find_place(name) or Sectors("table", across=1)

    def zone(self, state: Sketch, side: Side) -> Area | None:
        return state.zones.get(side)

    def fixed_pieces(self, state: Sketch) -> int:
        return len(state.board.features)

    def keywords_of(self, state: Sketch, model: Figure) -> frozenset[str]:
        return frozenset()

    def is_in(self, state: Sketch, model: Figure, condition: State) -> bool:
        return False

    def group(self, state: Sketch, model: Figure) -> Sequence[Figure]:
        return (model,)

    def points(self, state: Sketch, side: Side) -> int:
        return 0

    def felled_by(self, state: Sketch, model: Figure) -> Side | None:
        return None

    def first_blood(self, state: Sketch) -> Side | None:
        return None


def sketched_terrain(book: Book, size: tuple[float, float]) -> list[Piece]:
    """What the rules lay before the sides place any, as it comes out on average."""
    rules = book.rules_at.get("before_terrain", ())
    effects = (word for rule in rules for word in rule.walk() if isinstance(word, Effect))
    return [piece for effect in effects for piece in effect.sketch(size)]


def sketch_ledger(book: Book) -> Ledger:
    """Red attacks, and any edge that is rolled or chosen is the south one."""
    edges = (place for place in (*book.places, *BUILT_IN.values()) if isinstance(place, Edge))
    return Ledger(attacker="red", chosen={edge.key: (0,) for edge in edges})


def sketch(
    book: Book, size: tuple[float, float], pieces: Iterable[Piece], zones: Mapping[Side, Area] | None = None
) -> Now:
    laid = (*pieces, *sketched_terrain(book, size))
    board = Board(size, _NO_CHART, (Feature(piece, _ANY_KIND, Area(piece.corners)) for piece in laid))
    return Now(_SketchEyes(), Sketch(book, board, sketch_ledger(book), zones or {}))
