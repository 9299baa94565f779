"""What a scenario's rules remember in a game, and the events that change it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import Side
from engine.core.terms import rule_name, side_name, zone_name
from engine.core.terrain import Board
from engine.core.units import Coordinate, Count, Inches
from engine.geometry.shapes import Shape
from engine.text.language import named, tr, trn

Disc = tuple[Coordinate, Coordinate, Inches]


class Ledger(Struct, frozen=True):
    """All but `used` go by a counter's or a place's key.

    `discs` are where a place lies now, `chosen` the spots that dice or players settled it on, and `crossed`
    those that are crossed off. `used` holds (rule, occasion) for rules that play only once. `values` are
    those of markers that have been turned up.
    """

    attacker: Side | None = None
    counters: dict[tuple[str, Side | None], int] = {}
    discs: dict[str, tuple[Disc, ...]] = {}
    chosen: dict[str, tuple[int, ...]] = {}
    crossed: dict[str, frozenset[int]] = {}
    used: frozenset[tuple[str, str]] = frozenset()
    points: dict[tuple[str, Side], int] = {}
    rewards: tuple[tuple[Side, str], ...] = ()
    values: dict[str, tuple[int, ...]] = {}

    def value_of(self, place: str, spot: int) -> int:
        values = self.values.get(place, ())
        return values[spot] if spot < len(values) else 0


class Figure(Protocol):
    """A model, as far as the shared words know it."""

    @property
    def id(self) -> str: ...
    @property
    def side(self) -> Side: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def on_table(self) -> bool: ...
    @property
    def wounds(self) -> int: ...
    @property
    def tags(self) -> frozenset[str]: ...
    def spoken(self) -> str: ...


class View(Protocol):
    """A game's state, or a player's view of it."""

    ledger: Ledger
    round: int
    side: Side
    board: Board

    @property
    def models(self) -> Mapping[str, Figure]: ...
    def change(self, model: str, **changes: object) -> None: ...


class RuleEvent(Event, frozen=True):
    """An event that says its own line of the log, so that a new word needs no other file."""

    ABSTRACT: ClassVar[bool] = True

    def line(self, state: View) -> Line | None:
        """Given the state before it."""
        return None


class RulePlayed(RuleEvent, frozen=True):
    """A rule takes effect. `loud` puts its name in the log."""

    INCIDENTAL: ClassVar[bool] = True

    rule: str
    side: Side | None = None
    model: str | None = None
    loud: bool = False

    def line(self, state: View) -> Line | None:
        who = state.models[self.model].spoken() if self.model else side_name(self.side) if self.side else ""
        text = f"{rule_name(self.rule)}: {who}" if who else rule_name(self.rule)
        return Line(text, self.side, "news" if state.round else "plain") if self.loud else None


class RuleWasVain(RuleEvent, frozen=True):
    """A rule was played and nothing came of it, as of a heal for the unhurt."""

    INCIDENTAL: ClassVar[bool] = True

    rule: str


class Rewarded(RuleEvent, frozen=True):
    """A rule's reward goes so many times to a model or a side. `what` tells it from the rule's others."""

    INCIDENTAL: ClassVar[bool] = True

    rule: str
    what: int
    to: str
    times: int


class RuleUsed(RuleEvent, frozen=True):
    rule: str
    occasion: str

    def apply(self, state: View) -> None:
        state.ledger = replace(state.ledger, used=state.ledger.used | {(self.rule, self.occasion)})


class ChainCut(RuleEvent, frozen=True):
    rule: str

    def line(self, state: View) -> Line:
        text = tr(
            "Rules keep setting each other off, so “{rule}” is not played again.", rule=rule_name(self.rule)
        )
        return Line(text, None, "news")


class RolesTaken(RuleEvent, frozen=True):
    attacker: Side

    def apply(self, state: View) -> None:
        state.ledger = replace(state.ledger, attacker=self.attacker)

    def line(self, state: View) -> Line:
        return Line(tr("{side} attacks.", side=side_name(self.attacker)), self.attacker, "news")


class CounterSet(RuleEvent, frozen=True):
    counter: str
    side: Side | None
    value: int

    def apply(self, state: View) -> None:
        counters = state.ledger.counters | {(self.counter, self.side): self.value}
        state.ledger = replace(state.ledger, counters=counters)

    def line(self, state: View) -> Line:
        name = rule_name(self.counter) + (f", {side_name(self.side)}" if self.side else "")
        return Line(f"{name}: {self.value}", self.side)


class PlacePut(RuleEvent, frozen=True):
    """With no discs it is off the table. If they are laid `anew`, none of them is crossed off."""

    place: str
    discs: tuple[Disc, ...]
    anew: bool = False

    def apply(self, state: View) -> None:
        ledger = state.ledger
        crossed = ledger.crossed | {self.place: frozenset[int]()} if self.anew else ledger.crossed
        state.ledger = replace(ledger, discs=ledger.discs | {self.place: self.discs}, crossed=crossed)

    def line(self, state: View) -> Line:
        name = rule_name(self.place)
        if not self.discs:
            return Line(tr("“{place}” is taken off the table.", place=name))
        return Line(tr("“{place}” is marked on the table.", place=name))


class PlaceSettled(RuleEvent, frozen=True):
    place: str
    spots: tuple[Count, ...]
    edge: str = ""

    def apply(self, state: View) -> None:
        state.ledger = replace(state.ledger, chosen=state.ledger.chosen | {self.place: self.spots})

    def line(self, state: View) -> Line:
        settled = zone_name(self.edge) if self.edge else trn("{n} spot", "{n} spots", len(self.spots))
        return Line(f"{rule_name(self.place)}: {settled}")


class SpotCrossedOff(RuleEvent, frozen=True):
    place: str
    spot: int

    def apply(self, state: View) -> None:
        crossed = state.ledger.crossed
        gone = crossed.get(self.place, frozenset()) | {self.spot}
        state.ledger = replace(state.ledger, crossed=crossed | {self.place: gone})


class ModelTagged(RuleEvent, frozen=True):
    model: str
    tag: str
    on: bool = True

    def apply(self, state: View) -> None:
        tags = state.models[self.model].tags
        state.change(self.model, tags=tags | {self.tag} if self.on else tags - {self.tag})

    def line(self, state: View) -> Line:
        model, tag = state.models[self.model], rule_name(self.tag)
        if self.on:
            return Line(tr("{model} is marked “{tag}”.", model=model, tag=tag), model.side)
        return Line(tr("{model} is no longer marked “{tag}”.", model=model, tag=tag), model.side)


class LineScored(RuleEvent, frozen=True):
    """Points on a line of the author's own."""

    side: Side
    name: str
    points: int

    def apply(self, state: View) -> None:
        points, key = state.ledger.points, (self.name, self.side)
        state.ledger = replace(state.ledger, points=points | {key: points.get(key, 0) + self.points})

    def line(self, state: View) -> Line:
        text = trn(
            "{side} scores {n} point: {line}.",
            "{side} scores {n} points: {line}.",
            self.points,
            side=side_name(self.side),
            line=rule_name(self.name),
        )
        return Line(text, self.side, "news")


class NoteShown(RuleEvent, frozen=True):
    """A rule in the author's own words, for the players to play. With `kept` it is a side's reward."""

    rule: str
    text: str
    side: Side | None = None
    kept: bool = False

    def apply(self, state: View) -> None:
        if self.kept and self.side:
            state.ledger = replace(state.ledger, rewards=(*state.ledger.rewards, (self.side, self.text)))

    def line(self, state: View) -> Line:
        name = rule_name(self.rule) + (f", {side_name(self.side)}" if self.side else "")
        text = tr("{rule} (not automated): {text}", rule=name, text=named("rule", self.text))
        return Line(text, self.side, "news")
