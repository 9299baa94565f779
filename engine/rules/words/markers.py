"""Markers that the players lay, and effects that put places down, move them and take them away."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist, isfinite
from typing import Literal

from msgspec import Struct, field

from engine.core.decisions import Refusal, refuse
from engine.core.dice import Amount
from engine.core.game import Flow
from engine.core.state import opponent
from engine.core.units import Inches
from engine.geometry.shapes import Point, at_least, disc, more_than
from engine.rules.aims import SPOTS, Aim, wish
from engine.rules.ledger import Disc, PlacePut, SpotCrossedOff
from engine.rules.now import Now
from engine.rules.spots import Spot, clock
from engine.rules.values import PlaceName, place_key, place_name
from engine.rules.word import Effect, Kind
from engine.rules.wording import Wording
from engine.rules.words.places import Named, discs
from engine.text.language import later

_SCATTER_HIT, _MISFIRE = 5, 6
_INSIDE = 5e-6
"""A point on a piece's very edge is not in it."""


class Spread(Wording, Struct, frozen=True):
    """Who lays some markers, and where they may lie. Without `in`, that is on open ground."""

    by: Literal["players", "chance"] = "players"
    in_: PlaceName = field(default="", name="in")
    from_edge: Inches = 0
    apart: Inches = 0
    away_from: PlaceName = ""
    away: Inches = 0
    margin: Inches = 0
    in_terrain: bool = False

    SAYS = later("{by}")
    ALSO = {
        "in_": later("in {in_}"),
        "from_edge": later("more than {from_edge} from the edges"),
        "apart": later("at least {apart} apart"),
        "away_from": later("clear of {away_from}"),
        "away": later("by at least {away}"),
        "margin": later("at least {margin} from the edges"),
        "in_terrain": later("in any terrain that is not impassable"),
    }
    NAMES = {"by": {"players": later("by the sides in turn, after a roll-off"), "chance": later("at random")}}
    RULING = later("When there is no room for another marker, the game goes on with those already laid.")

    def spoken(self) -> str:
        said = {name: self.clause(name) for name in self.clauses()}
        if self.away and self.away_from:
            said["away_from"] += " " + said.pop("away")
        by = self.shown("by", self.by)
        return f"{by} ({'; '.join(said.values())})" if said else by

    @property
    def inset(self) -> float:
        """The width of the strip along the edges in which none lies."""
        return max(self.from_edge, self.margin)

    @property
    def barred(self) -> tuple[str, ...]:
        if self.in_terrain:
            return ("impassable",)
        return ("impassable", "obstacle") if self.in_ else ("impassable", "obstacle", "difficult", "platform")

    def check(self, now: Now, point: Point, taken: Sequence[Point]) -> Refusal | None:
        (x, y), (width, depth), spot, rule = point, now.state.board.size, disc(*point, 0), now.rule
        if not (isfinite(x) and isfinite(y)):
            return refuse("table", "That is off the table.")
        if not at_least(away := min(x, y, width - x, depth - y), self.margin) and self.margin:
            template = "{measured} from the edge; it lies at least {limit} from every edge."
            return refuse(rule, template, max(away, 0.0), self.margin)
        if not more_than(away, self.from_edge):
            template = "{measured} from the table's edge; it lies more than {limit} from every edge."
            return refuse(rule, template, max(away, 0.0), self.from_edge)
        for other in now.spots(self.away_from) if self.away_from else ():
            if not at_least(away := other.ground.gap(spot), self.away):
                template = "{measured} from {place}; it lies at least {limit} from it."
                return refuse(rule, template, max(away, 0.0), self.away, place=place_name(self.away_from))
        for laid in taken:
            if not at_least(away := dist(laid, point), self.apart):
                return refuse(
                    rule, "{measured} from another; they lie at least {limit} apart.", away, self.apart
                )
        if self.in_ and not any(each.ground.within(spot, 0.0) for each in now.spots(self.in_)):
            return refuse(rule, "It must lie in {place}.", place=place_name(self.in_))
        for piece, rules, area in now.state.board.around(spot.bounds):
            if rules.going in self.barred and (area.overlaps(spot) or area.holds(disc(x, y, _INSIDE))):
                if self.in_terrain:
                    return refuse(rule, "No marker lies in the {piece}.", piece=piece)
                return refuse(rule, "That is in the {piece}; it lies on open ground.", piece=piece)
        return None


class Markers(Named, frozen=True):
    """Markers that are laid once the terrain is down, each a spot so many inches `across`."""

    count: Amount = "3"
    across: Inches = 0
    laid: Spread = Spread()

    NAME = later("Markers that the players lay")
    EXAMPLE = {"name": "the shrines", "count": "D3+1", "laid": {"from_edge": 10, "apart": 8}}
    SAYS = later("markers, {count} in all, laid {laid}")
    ALSO = {"across": later("each {across} across")}
    IS_LAID = True

    def all_spots(self, now: Now) -> Sequence[Spot]:
        return discs(*now.state.ledger.discs.get(self.key, ()))

    def set_up(self, now: Now) -> Flow:
        count, taken = now.amount(self.count), list[Point]()
        side = now.acting.roll_off(now, self.key) if count and self.laid.by == "players" else None
        while len(taken) < count and (
            point := (yield from now.acting.lay(now, side, self.laid, taken, count))
        ):
            taken.append(point)
            now.emit(now.acting.laid(self.key, side, tuple((x, y, self.across / 2) for x, y in taken)))
            side = side and opponent(side)

    def gives(self) -> Iterator[str]:
        yield f"movable:{place_key(self.name)}"


class OnAPlace(Effect, Kind, frozen=True):
    """An effect that changes a circle or some markers."""

    place: PlaceName = ""

    QUIET = True

    def needs(self) -> Iterator[str]:
        yield f"movable:{place_key(self.place)}"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0

    def _named(self, now: Now) -> Named:
        place = now.eyes.place(now.state, self.place)
        assert isinstance(place, Named)
        return place

    def _discs(self, now: Now) -> list[Disc]:
        """With those that are crossed off, as a marker's value and its carrier go by its number."""
        return [(*spot.centre, spot.ground.hull.radius) for spot in self._named(now).all_spots(now)]

    def _put(self, now: Now, found: Sequence[Disc], *, anew: bool = False) -> None:
        key = self._named(now).key
        anew &= bool(now.state.ledger.crossed.get(key))
        if anew or list(found) != self._discs(now):
            now.emit(PlacePut(key, tuple(found), anew))


class Put(OnAPlace, frozen=True):
    """Puts a circle on the middle of each spot of another place. With `more`, it also stays where it was."""

    at: PlaceName = "the centre"
    more: bool = False

    NAME = later("Put a marker down")
    EXAMPLE = {"place": "the well", "at": "the centre"}
    SAYS = later("{place} is put on {at}")
    ALSO = {"more": later("as one more of them")}
    _MOST = 50

    def play(self, now: Now) -> Flow:
        radius = getattr(now.eyes.place(now.state, self.place), "across", 0) / 2
        new = [(*spot.centre, radius) for spot in (yield from now.settled(self.at))]
        before = self._discs(now) if self.more else []
        if is_full := len(before) + len(new) > self._MOST:
            before = [before[spot.number] for spot in now.spots(self.place)] if before else []
        self._put(now, [*before, *new][-self._MOST :], anew=is_full or not self.more)


class Clear(OnAPlace, frozen=True):
    """Takes a circle or some markers off the table."""

    NAME = later("Take a marker away")
    EXAMPLE = {"place": "the well"}
    SAYS = later("{place} is taken off the table")

    def play(self, now: Now) -> Flow:
        self._put(now, (), anew=True)
        yield from ()


class Drift(OnAPlace, frozen=True):
    """Moves each of its circles in a random direction, `far` inches or by the artillery die. One that
    crosses the table's edge is gone."""

    far: Amount | None = None
    scatter_die: bool = True

    NAME = later("Let a marker drift")
    EXAMPLE = {"place": "the well", "far": "D6"}
    SAYS = later("{place} drifts in a random direction, by {far}")
    ALSO = {"scatter_die": later("it never stays still")}
    NAMES = {"far": {None: later("the artillery die, whose misfire ends it")}}
    RULING = later(
        "The scatter die is a D6 that shows a hit on 5+, which leaves the thing still. A direction is a D12, "
        "read as a clock with 12 to the north. The artillery die is a D6, doubled, whose 6 is a misfire."
    )

    def play(self, now: Now) -> Flow:
        before = self._discs(now)
        after = {spot.number: self._drifted(now, before[spot.number]) for spot in now.spots(self.place)}
        if not any(after.values()):
            self._put(now, (), anew=True)
            return
        self._put(now, [after.get(number) or old for number, old in enumerate(before)])
        for number in (number for number, new in after.items() if not new):
            now.emit(SpotCrossedOff(self._named(now).key, number))
        yield from ()

    def _drifted(self, now: Now, marker: Disc) -> Disc | None:
        (x, y, radius), (width, depth) = marker, now.state.board.size
        still = self.scatter_die and now.playing.roll("scatter", "D6", need=_SCATTER_HIT).passed
        way = (0.0, 0.0) if still else clock(now.playing.roll("direction", "D12").total)
        if self.far:
            far = 0 if still else now.amount(self.far)
        elif (far := 2 * now.playing.roll("artillery", "D6").total) == 2 * _MISFIRE:
            return None
        x, y = round(x + way[0] * far, 6), round(y + way[1] * far, 6)
        return (x, y, radius) if 0 <= x <= width and 0 <= y <= depth else None


class Resize(OnAPlace, frozen=True):
    """Makes a circle's radius so many inches greater, or with `shrink` less."""

    by: Amount = "D6"
    shrink: bool = False

    NAME = later("Let a circle grow or shrink")
    EXAMPLE = {"place": "the well", "by": "D3"}
    SAYS = later("the radius of {place} {shrink} by {by}″")
    NAMES = {"shrink": {False: later("grows"), True: later("shrinks")}}

    def play(self, now: Now) -> Flow:
        if before := self._discs(now):
            by, most = now.amount(self.by) * (-1 if self.shrink else 1), max(now.state.board.size)
            self._put(now, [(x, y, max(0.0, min(radius + by, most))) for x, y, radius in before])
        yield from ()


class CrossOff(Effect, Kind, frozen=True):
    """The spot that the rule is being played for no longer belongs to its place, as a house that has been
    searched."""

    NAME = later("Cross that spot off")
    SAYS = later("that spot is crossed off")

    def play(self, now: Now) -> Flow:
        place = now.eyes.place(now.state, now.subject) if now.spot else None
        if now.spot and isinstance(place, Named):
            now.emit(SpotCrossedOff(place.key, now.spot.number))
        yield from ()

    def needs(self) -> Iterator[str]:
        yield "here"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return wish(wishes, "lower", SPOTS)
