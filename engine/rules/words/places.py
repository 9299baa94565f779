"""Places: shapes, terrain, edges, zones, and the ground that models stand on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist, hypot
from typing import Literal

from msgspec.structs import replace

from engine.core.dice import Amount, mean
from engine.core.game import Flow
from engine.core.marks import Mark
from engine.core.state import SIDES, Side, opponent
from engine.core.terms import rule_key
from engine.core.units import Inches, Name, Position
from engine.core.units import Outline as Corners
from engine.geometry.areas import Area, outline_fault
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape, disc
from engine.rules.ledger import PlaceSettled, RuleUsed
from engine.rules.now import Now, SideWord
from engine.rules.spots import Round, Spot
from engine.rules.values import EDGES, PlaceName, TerrainName, place_key, place_name
from engine.rules.who import THIS, Who
from engine.rules.word import Kind, Place
from engine.text.language import later, named, tr


class Named(Place, Kind, frozen=True):
    """What every place has."""

    name: Name
    mark: Mark = "R"

    @cached_property
    def key(self) -> str:
        return rule_key(self.name)

    def spots(self, now: Now) -> Sequence[Spot]:
        spots, crossed = self.all_spots(now), now.state.ledger.crossed.get(self.key)
        return [spot for spot in spots if spot.number not in crossed] if crossed else spots

    def all_spots(self, now: Now) -> Sequence[Spot]:
        """With those that have been crossed off."""
        raise NotImplementedError


@lru_cache(maxsize=256)
def discs(*found: tuple[float, float, float]) -> tuple[Spot, ...]:
    return tuple(Spot(number, Round(disc(*each))) for number, each in enumerate(found))


class Circle(Named, frozen=True):
    """A point, or a circle so many inches `across`. With no `at` it is on the table's centre. Effects can
    move it, and one that is `absent` is on the table only once an effect has put it there."""

    at: Position | None = None
    across: Inches = 0
    absent: bool = False

    NAME = later("Point or circle")
    EXAMPLE = {"name": "the well", "at": [24, 30], "across": 3}
    SAYS = later("a circle {across} across, on {at}")
    ALSO = {"absent": later("it is not there until a rule puts it down")}
    NAMES = {"at": {None: later("the centre", "position")}}

    def template(self) -> str:
        return self.SAYS if self.across else later("a point, on {at}")

    def all_spots(self, now: Now) -> Sequence[Spot]:
        if (put := now.state.ledger.discs.get(self.key)) is not None:
            return discs(*put)
        (width, depth), radius = now.state.board.size, self.across / 2
        return () if self.absent else discs((*(self.at or (width / 2, depth / 2)), radius))

    def is_off(self, width: float, depth: float) -> bool:
        x, y = self.at if self.at and not self.absent else (0, 0)
        return hypot(max(-x, 0, x - width), max(-y, 0, y - depth)) > self.across / 2

    def gives(self) -> Iterator[str]:
        yield f"movable:{place_key(self.name)}"


class Outline(Named, frozen=True):
    """Any shape, by its corners."""

    corners: Corners = ()

    NAME = later("Drawn shape")
    EXAMPLE = {"name": "the square", "corners": [[18, 18], [30, 18], [30, 30], [18, 30]]}
    SAYS = later("the ground inside {corners}")

    def __post_init__(self) -> None:
        if fault := outline_fault(self.corners):
            raise ValueError(tr(fault))

    @cached_property
    def _spots(self) -> tuple[Spot]:
        return (Spot(0, Area(self.corners)),)

    def all_spots(self, now: Now) -> Sequence[Spot]:
        return self._spots

    def is_off(self, width: float, depth: float) -> bool:
        xs, ys = zip(*self.corners, strict=True)
        return bool(max(xs) < 0 or max(ys) < 0 or min(xs) > width or min(ys) > depth)


class Pieces(Named, frozen=True):
    """Pieces of terrain, each a spot. With a `count`, so many are picked once the terrain is down: those
    nearest to the centre, or `random` ones."""

    terrain: tuple[TerrainName, ...] = ()
    named: Name | None = None
    fixed: bool = False
    outside_zones: bool = False
    count: Amount | None = None
    random: bool = False

    NAME = later("Pieces of terrain")
    EXAMPLE = {"name": "the buildings", "terrain": ["house", "building"]}
    SAYS = later("each {terrain}")
    ALSO = {
        "named": later("only those called “{named}”"),
        "fixed": later("only those that the table starts with"),
        "outside_zones": later("only those outside the deployment zones"),
        "count": later("only {count} of them, from the centre outward"),
        "random": later("picked at random instead"),
    }

    NAMES = {"terrain": {(): later("piece of any kind")}}

    def spoken(self) -> str:
        if list(self.clauses()) == ["fixed"]:
            return tr(
                "each {terrain} that the table starts with", terrain=self.shown("terrain", self.terrain)
            )
        if self.terrain or list(self.clauses()) != ["named"]:
            return super().spoken()
        return tr("the terrain called “{name}”", name=named("terrain", self.named or ""))

    def all_spots(self, now: Now) -> Sequence[Spot]:
        board, chosen = now.state.board, now.state.ledger.chosen.get(self.key)
        if chosen is not None:
            return [Spot(n, board.features[n].area, n) for n in chosen if n < len(board.features)]
        found = self._matching(now)
        return self._inmost(now, found)[: round(mean(self.count))] if self.count else found

    def _matching(self, now: Now) -> list[Spot]:
        features = now.state.board.features
        found = [
            Spot(number, area, number)
            for number, (piece, _, area) in enumerate(
                features[: now.eyes.fixed_pieces(now.state)] if self.fixed else features
            )
            if (not self.terrain or piece.kind in self.terrain)
            and (not self.named or place_key(piece.name) == place_key(self.named))
        ]
        zones = (now.eyes.zone(now.state, side) for side in SIDES if self.outside_zones)
        for zone in filter(None, zones):
            found = [spot for spot in found if not any(map(zone.overlaps, spot.ground.parts))]
        return found

    @staticmethod
    def _inmost(now: Now, spots: list[Spot]) -> list[Spot]:
        width, depth = now.state.board.size
        return sorted(spots, key=lambda spot: round(dist(spot.centre, (width / 2, depth / 2)), 6))

    def set_up(self, now: Now) -> Flow:
        if self.count:
            spots, count = self._matching(now), now.amount(self.count)
            picked = now.playing.draw(spots, count) if self.random else self._inmost(now, spots)[:count]
            now.emit(PlaceSettled(self.key, tuple(spot.number for spot in picked)))
        yield from ()

    def faults(self) -> Iterator[str]:
        if not (self.terrain or self.named):
            yield tr("it needs a kind of terrain or a piece's name")
        if self.count and self.outside_zones:
            yield tr("its pieces are picked before the zones are known; leave out “outside_zones”")


@lru_cache(maxsize=8)
def edges(size: tuple[float, float]) -> tuple[Spot, ...]:
    """South, west, north and east, so that opposite ones are two apart."""
    width, depth = size
    corners: tuple[Point, ...] = (width, 0.0), (0.0, 0.0), (0.0, depth), (width, depth)
    return tuple(Spot(n, Round(Shape((corners[n], corners[(n + 1) % 4])))) for n in range(4))


def _edge_of(now: Now, side: Side) -> Spot:
    """The nearest to its zone. Between equals, the farthest from the enemy's; or else south for Red."""
    if given := now.eyes.own_edge(now.state, side):
        return edges(now.state.board.size)[list(EDGES).index(given)]
    own, enemy = (now.eyes.zone(now.state, each) for each in (side, opponent(side)))

    def rank(edge: Spot) -> tuple[float, float, bool]:
        near, far = (round(edge.ground.hull.distance(*z.hull.centre), 2) if z else 0.0 for z in (own, enemy))
        return near, -far, edge.number != 2 * SIDES.index(side)

    return min(edges(now.state.board.size), key=rank)


class Edge(Named, frozen=True):
    """A table edge, as a line: say `within` to make a strip of it. A `chosen` one is picked by `by`, and
    by a roll-off's winner if that is `any`. A side's edge is the one nearest to its zone."""

    which: Literal["any", "south", "west", "north", "east", "own", "enemy", "random", "chosen"] = "any"
    opposite: PlaceName = ""
    by: SideWord = "any"
    settled: Literal["at_set_up", "when_needed", "each_turn"] = "at_set_up"

    NAME = later("Table edge")
    EXAMPLE = {"name": "the road", "which": "random"}
    SAYS = later("the table's edge: {which}")
    ALSO = {
        "opposite": later("but only the one opposite {opposite}"),
        "by": later("{by} chooses"),
        "settled": later("settled {settled}"),
    }
    NAMES = {
        "which": EDGES
        | {
            "any": later("any of the four", "edge"),
            "own": later("your own", "edge"),
            "enemy": later("the enemy's", "edge"),
            "random": later("a random one", "edge"),
            "chosen": later("one that is chosen in set-up", "edge"),
        },
        "settled": {
            "at_set_up": later("after the terrain", "settled"),
            "when_needed": later("when it is first needed", "settled"),
            "each_turn": later("anew in each turn", "settled"),
        },
    }

    def spoken(self) -> str:
        return (
            tr("the table's edge opposite {edge}", edge=place_name(self.opposite))
            if self.opposite
            else super().spoken()
        )

    def all_spots(self, now: Now) -> Sequence[Spot]:
        four = edges(now.state.board.size)
        if self.opposite:
            return [four[(spot.number + 2) % 4] for spot in now.spots(self.opposite)]
        if self.which in ("random", "chosen"):
            return [four[number] for number in now.state.ledger.chosen.get(self.key, ())]
        if self.which in ("own", "enemy"):
            return [_edge_of(now, side) for side in now.players(self.which) if now.eyes.zone(now.state, side)]
        return four if self.which == "any" else [four[list(EDGES).index(self.which)]]

    def set_up(self, now: Now) -> Flow:
        if self.settled == "at_set_up":
            yield from self.settle(now)

    def settle(self, now: Now) -> Flow:
        if self.opposite:
            yield from now.settled(self.opposite)
        elif self.which in ("random", "chosen") and self._is_due(now):
            now = replace(now, rule=self.key)
            if self.which == "random":
                number = now.playing.roll(self.key, f"D{len(EDGES)}").total - 1
            else:
                sides = now.players(self.by)
                side = sides[0] if len(sides) == 1 else now.acting.roll_off(now, self.key)
                number = list(EDGES).index((yield from now.acting.choose(now, side, list(EDGES))))
            now.emit(PlaceSettled(self.key, (number,), list(EDGES)[number]))

    def _is_due(self, now: Now) -> bool:
        """Whether it is still to be settled. Asking uses up this turn's roll."""
        if self.settled != "each_turn":
            return self.key not in now.state.ledger.chosen
        turn = self.key, f"{now.state.round} {now.state.side}"
        if is_due := turn not in now.state.ledger.used:
            now.emit(RuleUsed(*turn))
        return is_due


class Zone(Named, frozen=True):
    """A deployment zone."""

    side: SideWord = "own"

    NAME = later("Deployment zone")
    EXAMPLE = {"name": "the camp", "side": "defender"}
    SAYS = later("the zone where {side} deploys")
    DRAWN = False

    def all_spots(self, now: Now) -> Sequence[Spot]:
        spots = []
        for side in now.sides(self.side):
            if side != "neutral" and (zone := now.eyes.zone(now.state, side)):
                spots.append(Spot(SIDES.index(side), zone))
        return spots


@lru_cache(maxsize=8)
def _grid(size: tuple[float, float], parts: int) -> tuple[Spot, ...]:
    x, y = size[0] / parts, size[1] / parts
    corners = ((x * column, y * row) for row in range(parts) for column in range(parts))
    boxes = (((w, s), (w + x, s), (w + x, s + y), (w, s + y)) for w, s in corners)
    return tuple(Spot(number, Area(box)) for number, box in enumerate(boxes))


class Sectors(Named, frozen=True):
    """The table cut into equal parts, each a spot: 2 `across` makes its quarters."""

    across: Literal[1, 2, 3, 4] = 2

    NAME = later("Table quarters")
    EXAMPLE = {"name": "the districts", "across": 2}
    SAYS = later("each of {across} × {across} equal parts of the table")

    def all_spots(self, now: Now) -> Sequence[Spot]:
        return _grid(now.state.board.size, self.across)


class Bases(Named, frozen=True):
    """Wherever some models stand, each a spot. With `within` in a rule, it makes an aura."""

    who: Who = THIS

    NAME = later("Where models stand")
    EXAMPLE = {"name": "a leader", "who": {"is": "leader"}}
    SAYS = later("the base of {who}")
    DRAWN = False

    def all_spots(self, now: Now) -> Sequence[Spot]:
        numbers = list(now.state.models)
        # One that has just fallen or left still marks where it stood, unless it was never placed.
        found = (m for m in self.who.find(now) if m.on_table or (self.who.pointed and any(m.shape.centre)))
        return [Spot(numbers.index(model.id), Round(model.shape)) for model in found]


class Here(Named, frozen=True):
    """The spot that a rule is being played for."""

    DRAWN = False

    def all_spots(self, now: Now) -> Sequence[Spot]:
        return [now.spot] if now.spot else []


BUILT_IN: dict[str, Named] = {
    place_key(place.name): place
    for place in (
        Circle("centre"),
        Sectors("table", across=1),
        Sectors("quarters"),
        Zone("own zone"),
        Zone("enemy zone", side="enemy"),
        Zone("attacker's zone", side="attacker"),
        Zone("defender's zone", side="defender"),
        Edge("own edge", which="own"),
        Edge("enemy edge", which="enemy"),
        Edge("any edge"),
        Edge("random edge", which="random", settled="each_turn"),
        Edge("north edge", which="north"),
        Edge("east edge", which="east"),
        Edge("south edge", which="south"),
        Edge("west edge", which="west"),
        Bases("this model"),
        Bases("other model", who=Who(is_=("other",))),
        Here("here"),
    )
}
"""The places that every scenario has."""


def any_terrain(key: str) -> Pieces | None:
    """`any wood` is a place too, and so is `any house or ruin`."""
    return Pieces(key, terrain=tuple(key[4:].split("_or_"))) if key.startswith("any_") else None
