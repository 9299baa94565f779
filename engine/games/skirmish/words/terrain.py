"""Effects that lay terrain and change it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from engine.core.dice import Amount, mean
from engine.core.game import Flow
from engine.core.terrain import MOST_PIECES, Piece
from engine.core.units import Inches, Length
from engine.games.skirmish.casualties import place, take_out
from engine.games.skirmish.contact import check_footing, free_spot
from engine.games.skirmish.events import TerrainChanged, TerrainPlaced
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.table_events import TokenLost, TokenPlaced
from engine.geometry.areas import Area
from engine.geometry.shapes import disc
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.values import PlaceName, TerrainName, place_key
from engine.rules.word import Effect, Kind
from engine.rules.words.places import Pieces
from engine.text.language import later
from engine.text.words import sentence_case, spaced


class Landscaping(Effect, Kind, frozen=True):
    GAME = "skirmish"

    def gives(self) -> Iterator[str]:
        yield from (f"terrain:{kind}" for kind in self.values("terrain"))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


def _title(kind: str) -> str:
    return sentence_case(spaced(kind))


def _lay(now: Now, piece: Piece) -> None:
    if len(battle(now).board.features) < 2 * MOST_PIECES:
        now.emit(TerrainPlaced(piece))
        _make_way(now, Area(piece.corners), everyone=False)


def _make_way(now: Now, area: Area, everyone: bool) -> None:
    """Models and tokens that cannot stay on new terrain go to the nearest free spot beside it."""
    state = battle(now)
    for model in state.on_table():
        if area.overlaps(model.shape) and (
            everyone or check_footing(state, model, model.shape, may_engage=True)
        ):
            if spot := free_spot(state, model, model.position, area):
                place(now.playing, model, spot, model.facing)
            else:
                take_out(now.playing, model.id, now.rule)
    walker = next(iter(state.models.values()))
    for token in state.tokens.values():
        buried = token.at and any(f.area.holds(disc(*token.at, 0.0)) for f in state.board.impassable)
        if token.at and buried and area.holds(disc(*token.at, 0.0)):
            spot = free_spot(state, walker, token.at, area)
            now.emit(TokenPlaced(token.id, *spot, "neutral") if spot else TokenLost(token.id))


class Strip(Landscaping, frozen=True):
    """A strip of terrain through the table's centre from edge to edge, such as a river. With a `crossing`,
    a bridge of that width spans it at the centre."""

    terrain: TerrainName = "river"
    width: Amount = "2D6"
    along: Literal["east_west", "north_south"] = "east_west"
    crossing: Inches = 0

    NAME, QUIET = later("Lay a river or a road across the table"), True
    EXAMPLE = {"terrain": "river", "width": "2D6", "crossing": 4}
    SAYS = later("a {terrain} {width}″ wide halves the table {along}")
    ALSO = {"crossing": later("a bridge {crossing} wide spans it at the centre")}
    NAMES = {"along": {"east_west": later("from east to west"), "north_south": later("from north to south")}}

    def pieces(self, size: tuple[float, float], width: float) -> list[Piece]:
        (x, y), across = (size[0] / 2, size[1] / 2), self.along == "north_south"
        span, half = size[across], min(self.crossing, size[across] - 1) / 2
        width = max(0.5, min(width, size[not across] - 1))
        stretches = [(self.terrain, span, 0.0)]
        if half:
            bank, middle = span / 2 - half, (span / 2 + half) / 2
            stretches = [
                (self.terrain, bank, -middle),
                (self.terrain, bank, middle),
                ("bridge", 2 * half, 0.0),
            ]
        return [
            Piece(
                _title(kind),
                kind,
                (length, width),
                at=(x, y + off) if across else (x + off, y),
                facing=90.0 * across,
            )
            for kind, length, off in stretches
        ]

    def sketch(self, size: tuple[float, float]) -> Sequence[Piece]:
        return self.pieces(size, round(mean(self.width)))

    def play(self, now: Now) -> Flow:
        for piece in self.pieces(now.state.board.size, now.amount(self.width)):
            _lay(now, piece)
        yield from ()

    def gives(self) -> Iterator[str]:
        yield from super().gives()
        yield from ["terrain:bridge"] * bool(self.crossing)


class Build(Landscaping, frozen=True):
    """A new piece of terrain on the middle of each spot of a place."""

    terrain: TerrainName = "rock"
    at: PlaceName = "the centre"
    length: Length = 3
    width: Length = 3

    NAME = later("Add a piece of terrain")
    SAYS = later("a {terrain}, {length} by {width}, appears on {at}")

    def play(self, now: Now) -> Flow:
        for spot in (yield from now.settled(self.at)):
            _lay(now, Piece(_title(self.terrain), self.terrain, (self.length, self.width), at=spot.centre))


class ChangeTerrain(Landscaping, frozen=True):
    """The pieces of a place become another kind of terrain. With `clear`, the models on them are set beside
    them."""

    place: PlaceName = "here"
    to: TerrainName = "ruin"
    clear: bool = False

    NAME = later("Change terrain")
    EXAMPLE = {"place": "any building", "to": "ruin"}
    SAYS = later("{place} becomes a {to}")
    ALSO = {"clear": later("the models in it are set beside it")}

    def play(self, now: Now) -> Flow:
        for spot in (yield from now.settled(self.place)):
            if spot.piece is not None:
                piece, _, area = now.state.board.features[spot.piece]
                known = (
                    place_key(each.named) for each in battle(now).scenario.book.words(Pieces) if each.named
                )
                name = (
                    piece.name if place_key(piece.name) in known else _title(self.to)
                )  # or its place is lost
                now.emit(TerrainChanged(spot.piece, replace(piece, name=name, kind=self.to)))
                _make_way(now, area, self.clear)
