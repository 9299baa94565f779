"""What lies on a draft's table, as far as its numbers make sense."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from engine.core.families import member_from
from engine.core.state import SIDES
from engine.core.terrain import Piece, Terrain
from engine.drafts.draft import Changes, Data, Place
from engine.drafts.grips import snapped
from engine.drafts.labels import TERRAIN_NAMES
from engine.drafts.places import thing_of
from engine.drafts.things import FixedPiece, Ground, Thing
from engine.files.content import boxes
from engine.geometry.areas import Area
from engine.geometry.shapes import EPS, Point
from engine.rules.aims import Marking
from engine.rules.book import Book
from engine.rules.ending import Ending
from engine.rules.readings import markings
from engine.rules.rule import Rule
from engine.rules.sketch import sketch, sketched_terrain
from engine.rules.word import Errand, Word
from engine.rules.word import Place as PlaceWord
from engine.rules.wording import Wording
from engine.text.language import spoken, tr

T = TypeVar("T")


def struct_or_none(data: object, kind: type[T]) -> T | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(data, kind, dec_hook=member_from)
    return None


def _is_half_made(entry: Wording) -> bool:
    return any(any(word.faults()) for word in entry.walk() if isinstance(word, Word))


class Layout:
    """`things` go from the bottom up. `narrower` is the table's width in a small game, if that is less."""

    size: tuple[float, float]
    mood: str
    pieces_at: Place
    narrower = 0.0
    is_bounded = False
    """Whether the ground beyond a circle round the centre will be lost."""
    mirrored = False
    """Whether pieces are measured from the centre, and each has a twin opposite it."""

    def __init__(self, data: Data, chart: Terrain) -> None:
        self.data, self.chart = data, chart
        self.things: list[Thing] = []

    @cached_property
    def book(self) -> Book:
        """Without the entries that have a half-made word, which could not say what they draw."""

        def sound(key: str, kind: Any) -> Any:
            entries = (struct_or_none(entry, kind) for entry in self.data.get(key, ()))
            return tuple(entry for entry in entries if entry and not _is_half_made(entry))

        lists = ("places", PlaceWord), ("rules", Rule), ("errands", Errand), ("endings", Ending)
        return Book(*(sound(key, kind) for key, kind in lists))

    @cached_property
    def markings(self) -> list[Marking]:
        pieces = [piece for thing in self.things for piece in thing.pieces if self.shows(piece)]
        grounds = (Area(thing.outline) for thing in self.things if isinstance(thing, Ground))
        now = sketch(self.book, self.size, pieces, dict(zip(SIDES, grounds, strict=False)))
        with suppress(RecursionError):  # places that are measured from each other, which is a problem shown
            return [*markings(self.book, now)]
        return []

    @cached_property
    def laid_by_rules(self) -> list[Piece]:
        return sketched_terrain(self.book, self.size)

    @property
    def centre(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    def _pieces(self, pieces: list[Any], centre: Point | None) -> Iterator[Thing]:
        for index, data in enumerate(pieces):
            if piece := struct_or_none(data, Piece):
                twins = (False, True) if centre and any(piece.at) else (False,)
                yield from (FixedPiece((*self.pieces_at, index), piece, self.size, centre, t) for t in twins)

    def _places(self) -> Iterator[Thing]:
        entries = enumerate(self.data.get("places", ()))
        return filter(None, (thing_of(("places", index), entry, self.size) for index, entry in entries))

    def find(self, key: object) -> Thing | None:
        return next((thing for thing in self.things if thing.key == key), None)

    def at(self, point: Point, slack: float) -> Thing | None:
        """The topmost thing under a point. A zone gives way to anything near."""
        return next((thing for thing in reversed(self.things) if thing.holds(point, slack)), None)

    def shows(self, piece: Piece) -> bool:
        """A mirrored table leaves out what does not fit on it."""
        width, height = self.size
        fits = all(-EPS <= x <= width + EPS and -EPS <= y <= height + EPS for x, y in piece.corners)
        return fits or not self.mirrored

    def additions(self, page: str) -> list[tuple[str, Changes, str]]:
        """What a page can add to the table: its label, the changes, and the label for removing one."""
        return []

    def first_values(self, part: str) -> Data:
        """What a part, or a list's new entry, begins with where its type has no good values."""
        entries = {
            "rules": {"name": tr("New rule"), "when": "round_start"},
            "endings": {"name": tr("New ending")},
        }
        return entries.get(part, {})

    without_ready_made: tuple[str, ...] = ()
    """The lists that no ready-made rule adds to."""

    def reading(self, entry: Place) -> str:
        """What an entry that is edited as a form says in the rulebook, if it has a sentence."""
        return ""

    def hides(self, place: Place) -> bool:
        """Whether a value means nothing as the others stand."""
        return False

    def setting(self, place: Place, value: object) -> Changes:
        """All that changes with one value."""
        return {place: value}

    def samples(self) -> list[Piece]:
        """A piece of each kind, shaped as in a box of terrain where there is one."""
        shapes = {piece.kind: piece for _, pieces in [*boxes()][::-1] for piece in pieces[::-1]}
        plain = {"high_wall": (8.0, 1.0), "river": (24.0, 4.0), "bridge": (4.0, 6.0), "road": (24.0, 4.0)}
        return [
            msgspec.structs.replace(
                shapes.get(kind) or Piece(kind, kind, plain.get(kind, (4.0, 4.0))),
                name=spoken(TERRAIN_NAMES.get(kind, kind)),
            )
            for kind in self.chart.kinds
        ]

    def added(self, piece: Piece, point: Point) -> tuple[Changes, object]:
        """The changes that put a piece on the table, and its key there."""
        x, y = snapped(point, self.size)
        at = (x - self.centre[0], y - self.centre[1]) if self.mirrored else (x, y)
        pieces = self.data[str(self.pieces_at[0])][self.pieces_at[1]]
        changes = {self.pieces_at: [*pieces, msgspec.structs.replace(piece, at=at)]}
        return changes, ((*self.pieces_at, len(pieces)), False)
