"""The numbers of Team Operations and its mission, and those of the core rules. Each field is a table."""

from __future__ import annotations

from functools import cached_property
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.dice import DiceText
from engine.core.marks import Rule
from engine.core.options import Option
from engine.core.terrain import Piece, Terrain
from engine.core.units import LARGEST_TABLE, Count, Few, Inches, Modifier, Name, PictureName, Sentence, Share
from engine.games.operations.maps import Map, MapName
from engine.games.operations.order_cards import OrderCard, OrderCards
from engine.geometry.areas import Area
from engine.geometry.shapes import EPS
from engine.rules.book import Book, Endings, Places, Rules
from engine.text.language import tr

MOST_PLAYERS = 4


class Teams(Rule, frozen=True):
    """One team for each `per_team` points of the agreed size. With no `points`, each army has its own."""

    more_than: Count = 290
    per_team: Annotated[int, Meta(ge=1, le=100_000)] = 400
    race: Literal["faction", "alliance", "off"] = "faction"
    points: Annotated[int, Meta(ge=0, le=100_000)] = 0


class Turn(Rule, frozen=True):
    """`grain` is what has a card: an army, a team, a unit, or a unit in each phase. `order` is how the sides
    come to play them."""

    grain: Literal["army", "team", "unit", "phase"] = "team"
    order: Literal["in_turn", "rolled", "bag"] = "in_turn"
    passing: bool = False
    first_card: Literal["alternate", "roll_off", "fixed"] = "alternate"
    dead_cards: Literal["remove", "pass"] = "remove"
    fights: Literal["turn_end", "on_activation"] = "turn_end"
    fall_back: Literal["allowed", "locked", "parting_blows"] = "allowed"
    chargers_first: bool = False
    reserves: Literal["roll", "chosen"] = "roll"

    @property
    def by_units(self) -> bool:
        return self.grain in ("unit", "phase")


class Fields(Rule, frozen=True):
    outlive_source: bool = True


class Orders(Rule, frozen=True):
    enabled: bool = True


class Stratagems(Rule, frozen=True):
    """For 8th edition. A scenario that does not speak of them has none."""

    command_points: bool = False


class Apocalypse(Rule, frozen=True):
    clock: bool = True
    most_minutes: Annotated[int, Meta(ge=1, le=240)] = 30


class Table(Rule, frozen=True):
    """A `width` of 0 goes by the points: `small_width` up to `small_up_to`, and `large_width` above.

    Each piece of `terrain` lies `at` a point measured from the centre, with a twin opposite it.
    """

    width: Inches = 0
    depth: Annotated[float, Meta(ge=24, le=LARGEST_TABLE)] = 48
    small_up_to: Count = 1200
    small_width: Annotated[float, Meta(ge=24, le=LARGEST_TABLE)] = 48
    large_width: Annotated[float, Meta(ge=24, le=LARGEST_TABLE)] = 72
    terrain: Annotated[tuple[Piece, ...], Meta(max_length=50)] = ()

    def __post_init__(self) -> None:
        if 0 < self.width < 24:
            raise ValueError(tr("a table is at least 24″ wide; 0 goes by the points"))

    def pieces(self, size: tuple[float, float]) -> list[Piece]:
        """The terrain and its twins, without what does not fit on a table of this size."""
        (width, depth), pieces = size, []
        table = Area(((0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)))
        for piece in self.terrain:
            for way in (1, -1) if any(piece.at) else (1,):
                at = width / 2 + way * piece.at[0], depth / 2 + way * piece.at[1]
                pieces.append(replace(piece, at=at, facing=(piece.facing + 90 - 90 * way) % 360))
        return [piece for piece in pieces if table.overhang(Area(piece.corners).hull) <= EPS]


DISTANCES = {
    "long_edges": "zone_depth",
    **dict.fromkeys(("short_edges", "corners"), "from_line"),
    **dict.fromkeys(("quarters", "short_wedges", "long_wedges"), "from_centre"),
}
"""The number of the mission that each map goes by."""


class Mission(Rule, frozen=True):
    """`zone_depth` is for the long edges. Other maps keep clear of the line between, or of the centre."""

    turns: Annotated[int, Meta(ge=1, le=100)] = 5
    deployment: MapName = "long_edges"
    zone_depth: Annotated[float, Meta(ge=3, le=LARGEST_TABLE)] = 12
    from_line: Inches = 12
    from_centre: Inches = 9

    def map_on(self, size: tuple[float, float]) -> Map:
        return Map(self.deployment, size, self.zone_depth, self.from_line, self.from_centre)


class Operation(Struct, frozen=True, dict=True):
    """A Team Operations scenario."""

    id: Name
    name: Name
    summary: Sentence = ""
    edition: Literal[7, 8] = 8
    teams: Teams = Teams()
    turn: Turn = Turn()
    fields: Fields = Fields()
    orders: Orders = Orders()
    stratagems: Stratagems = Stratagems()
    apocalypse: Apocalypse = Apocalypse()
    table: Table = Table()
    mission: Mission = Mission()
    order_cards: OrderCards = ()
    places: Places = ()
    rules: Rules = ()
    endings: Endings = ()
    options: tuple[Option, ...] = ()
    mat: PictureName = ""

    @cached_property
    def book(self) -> Book:
        return Book(self.places, self.rules, (), self.endings)

    @property
    def scores_in_play(self) -> bool:
        return bool(self.book.score_lines)

    @property
    def terrain_kinds(self) -> set[str]:
        return {piece.kind for piece in self.table.terrain}

    @cached_property
    def orders_in_play(self) -> tuple[OrderCard, ...]:
        """An order shares out a whole activation, which an army or a single phase does not have."""
        has_orders = self.orders.enabled and self.turn.grain in ("team", "unit")
        return tuple(order for order in self.order_cards if order.on and has_orders)

    def order(self, key: str) -> OrderCard | None:
        return next((order for order in self.orders_in_play if order.key == key), None)

    def __post_init__(self) -> None:
        for option in self.options:
            option.value_in(self)
        if self.mission.deployment == "long_edges" and 2 * self.mission.zone_depth >= self.table.depth:
            raise ValueError(
                tr(
                    "two zones {zone_depth:g}″ deep leave no ground between them",
                    zone_depth=self.mission.zone_depth,
                )
            )


class Spacing(Rule, frozen=True):
    """Without `range_in_sight`, as in older saves, one target may give the range and another the sight."""

    coherency: Inches
    engagement: Inches
    range_in_sight: bool = False


class Reserves(Rule, frozen=True):
    from_turn: Few
    need: Modifier
    certain_turn: Few
    from_edge: Inches
    deep_strike_beyond: Inches


class Movement(Rule, frozen=True):
    """Without `spares_held_aircraft`, as in older saves, one that may not move still owes its least move."""

    advance: DiceText
    hover_move: Inches
    spares_held_aircraft: bool = False


class Transports(Rule, frozen=True):
    within: Inches


class Cover(Rule, frozen=True):
    save: Modifier
    share: Share


class Wounding(Rule, frozen=True):
    always_fails: Modifier


class Charging(Rule, frozen=True):
    within: Inches
    dice: DiceText


class Fighting(Rule, frozen=True):
    pile_in: Inches
    consolidate: Inches


class CoreRules(Struct, frozen=True, tag_field="edition"):
    """The tables that the shared steps read. Each edition adds its own."""

    terrain: Terrain
    spacing: Spacing
    reserves: Reserves
    movement: Movement
    transports: Transports
    cover: Cover
    wounding: Wounding
    charging: Charging
    fighting: Fighting


class WithCharts(Protocol):
    @property
    def charts(self) -> CoreRules: ...
