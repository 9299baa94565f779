"""Numbers that can be read off a game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from engine.core.errors import folded
from engine.core.state import Side, opponent
from engine.core.terms import rule_key, rule_name
from engine.core.units import Inches
from engine.rules.aims import MANY, SPOTS, Aim, at_the_place_of
from engine.rules.ledger import Figure
from engine.rules.now import Now, SideWord
from engine.rules.spots import Spot, reaches
from engine.rules.values import CounterName, PlaceName, Signed, place_name
from engine.rules.who import OWN, Who, nearness
from engine.rules.word import Count, Kind
from engine.text.language import later, tr, trc, trn
from engine.text.words import sentence_case

STANDING = Who(state="standing")
HOLDING = {
    "more": later("by having more there than the enemy", "holding"),
    "alone": later("by having one there while the enemy has no model there", "holding"),
}
_MORE_HELD = {
    "more": later("your side has the majority at more spots than the enemy has, counting each {who} {where}"),
    "alone": later("your side is alone at more spots than the enemy is, counting each {who} {where}"),
}
HELD = {
    "more": later("{side} has more models {where} than its enemy, counting each {who}"),
    "alone": later("{side} has at least one {who} {where}, and its enemy has no model there"),
}


def aims_for(who: Who, now: Now, count: int = 1) -> Iterator[Aim]:
    """How the side could bring it about that there are such models."""
    if now.side not in now.sides(who.side) or (who.is_a_quarry and who.state in ("out", "down")):
        if who.state in ("out", "down"):
            yield Aim("kill", who.ever)
    elif who.state == "left":
        yield Aim("leave", replace(who.anywhere, state="on_table"), number=count)
    elif who.in_:
        yield at_the_place_of("avoid" if who.outside else "go", who, count)
        yield from tags_for(who, now)
    elif who.state != "out" and not (who.carrying or who.pointed):
        yield from (Aim("tag", subject=folded(keyword)) for keyword in who.is_)
        yield Aim("guard", who.ever)
    if who.carrying and now.side in now.sides(who.side):
        yield Aim("gather", who, subject="carried")


def tags_for(who: Who, now: Now) -> Iterator[Aim]:
    """The marks that a rule must give a model first, if it is to be one of these."""
    yield from (Aim("tag", subject=key) for key in map(folded, who.is_) if key not in now.eyes.keywords)


def _to_thin(who: Who, now: Now) -> Iterator[Aim]:
    if now.side not in now.sides(who.side) or who.is_a_quarry:
        yield Aim("kill", who.ever)


class Number(Count, Kind, frozen=True):
    """A plain number. It can be written by itself."""

    is_: Signed = field(default=1, name="is")

    SHORT = "is"

    NAME = later("A number")
    SAYS = later("{is_}")
    ON_PAPER = True

    def value(self, now: Now) -> int:
        return self.is_

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()

    def label(self) -> str:
        return ""


class Models(Count, Kind, frozen=True):
    """How many such models there are."""

    who: Who = OWN

    NAME = later("Models")
    EXAMPLE = {"who": {"side": "own", "state": "standing"}}
    SAYS = later("the number of models, counting each {who:one}")
    THINGS = later("models (counting each {who:one})")
    ON_PAPER = True

    def value(self, now: Now) -> int:
        return len(self.who.parties(now))

    def of_the_side(self) -> Count:
        return replace(self, who=self.who.ours)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from aims_for(self.who, now, MANY)

    def aims_down(self, now: Now) -> Iterator[Aim]:
        yield from _to_thin(self.who, now) if self.who.state in ("on_table", "standing", "in_play") else ()

    def label(self) -> str:
        return sentence_case(place_name(self.who.in_)) if self.who.in_ else tr(self.NAME)


class Wounds(Count, Kind, frozen=True):
    """The wounds that such models have left."""

    who: Who = OWN

    NAME = later("Wounds", "gauge")
    SAYS = later("the number of wounds left to each {who:one} together")
    THINGS = later("wounds left (counting each {who:one})")
    RULING = later("A model that has lost its last wound adds none to the count, even after it stands up.")

    def value(self, now: Now) -> int:
        return sum([model.wounds for model in self.who.find(now)])

    def of_the_side(self) -> Count:
        return replace(self, who=self.who.ours)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("outlast", self.who)

    def aims_down(self, now: Now) -> Iterator[Aim]:
        yield from _to_thin(self.who, now)

    def noun(self) -> str:
        return tr("wounds left on the table") if self.who == OWN else super().noun()


def presence(now: Now, spot: Spot, by: Who, within: float, wholly: bool, side: Side) -> list[Figure]:
    found = by.find(now.for_side(side))
    return [m for m in found if m.side == side and reaches(spot.ground, m.shape, within, wholly)]


def claim(now: Now, models: Sequence[Figure]) -> tuple[bool, int]:
    """The greater holds a spot."""
    return any(now.eyes.secures(now.state, model) for model in models), len(models)


class Held(Count, Kind, frozen=True):
    """How many spots of a place a side holds. Only the models `by` count for it."""

    place: PlaceName = "the centre"
    side: SideWord = "own"
    within: Inches = 0
    wholly: bool = False
    by: Who = STANDING
    how: Literal["more", "alone"] = "more"

    NAME = later("Spots held")
    EXAMPLE = {"place": "the quarters"}
    SAYS = later("the number of spots of {place} that {side} holds, {how}, counting each {by:one}")
    ALSO = {"within": later("or within {within} of it"), "wholly": later("with all of its base")}
    NAMES = {"how": HOLDING}

    def noun(self) -> str:
        where, how = nearness(place_name(self.place), self.within, self.wholly), self.shown("how", self.how)
        return tr("spots held ({how}, counting each {who} {where})", how=how, who=self.by.noun(), where=where)

    def more_than_the_enemy(self) -> str:
        return tr(
            _MORE_HELD[self.how],
            who=self.by.noun(),
            where=nearness(place_name(self.place), self.within, self.wholly),
        )

    def is_held(self, now: Now, spot: Spot, side: Side) -> bool:
        own = presence(now, spot, self.by, self.within, self.wholly, side)
        if self.how == "alone":
            return bool(own) and not presence(now, spot, OWN, self.within, False, opponent(side))
        theirs = presence(now, spot, self.by, self.within, self.wholly, opponent(side)) if own else []
        return claim(now, own) > claim(now, theirs)

    def spots(self, now: Now) -> Sequence[Spot]:
        sides = now.players(self.side)
        return [spot for spot in now.spots(self.place) if any(self.is_held(now, spot, s) for s in sides)]

    def value(self, now: Now) -> int:
        return len(self.spots(now))

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("hold", self.by, self.place, self.within, self.wholly)

    def label(self) -> str:
        return tr("Held: {place}", place=place_name(self.place))


class Spots(Count, Kind, frozen=True):
    """How many spots a place has, without those that are crossed off or not on the table."""

    place: PlaceName = "the centre"

    NAME = later("Spots left")
    EXAMPLE = {"place": "any wood"}
    SAYS = later("the number of spots that {place} has left")
    THINGS = later("spots of {place}")

    def exactly(self, number: int) -> str:
        return trn(
            "exactly {n} spot still counts as {place}",
            "exactly {n} spots still count as {place}",
            number,
            place=self.shown("place", self.place),
        )

    def value(self, now: Now) -> int:
        return len(now.spots(self.place))

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()

    def aims_down(self, now: Now) -> Iterator[Aim]:
        yield Aim("lower", subject=SPOTS)


class Counter(Count, Kind, frozen=True):
    """A number of your own, which starts at 0. Each side has its own, and `any` is one that they share."""

    name: CounterName = ""
    side: SideWord = "own"

    NAME = later("A count of your own")
    EXAMPLE = {"name": "Alarm"}
    SAYS = later("the count “{name}” of {side}")
    THINGS = later("points of “{name}”")
    UNSAID = ()
    NAMES = {"side": {"any": later("the whole game", "side")}}

    def value(self, now: Now) -> int:
        counters, key = now.state.ledger.counters, rule_key(self.name)
        return sum(counters.get((key, side), 0) for side in owners(now, self.side))

    def needs(self) -> Iterator[str]:
        yield f"counter:{folded(self.name)}"

    def aims(self, now: Now) -> Iterator[Aim]:
        if self.side == "any" or now.side in now.sides(self.side):
            yield Aim("raise", subject=folded(self.name))

    def aims_down(self, now: Now) -> Iterator[Aim]:
        yield Aim("lower", subject=whose_count(now, self.name, self.side))

    def label(self) -> str:
        return rule_name(self.name)


def whose_count(now: Now, name: str, side: SideWord) -> str:
    return f"{folded(name)} of {owners(now, side)}"


def owners(now: Now, side: SideWord) -> Sequence[Side | None]:
    return (None,) if side == "any" else now.players(side)


class Round(Count, Kind, frozen=True):
    """The round, or in Team Operations the turn. It is 0 in set-up."""

    NAME = later("The round")
    SAYS = later("the round")

    def value(self, now: Now) -> int:
        return now.state.round

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()

    def label(self) -> str:
        return ""


class Points(Count, Kind, frozen=True):
    """A side's score so far."""

    side: SideWord = "own"

    NAME = later("Points", "gauge")
    SAYS = later("the score of {side}")
    THINGS = later("points", "things")

    def value(self, now: Now) -> int:
        return sum(now.eyes.points(now.state, side) for side in now.players(self.side))

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("score")

    def label(self) -> str:
        return trc("gauge", "Points")
