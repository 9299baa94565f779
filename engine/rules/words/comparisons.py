"""Conditions that weigh a number, or one side against the other."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from engine.core.state import opponent
from engine.core.units import Factor, Inches
from engine.geometry.caching import cached_property
from engine.rules.aims import Aim, Standing
from engine.rules.now import Now, SideWord
from engine.rules.rule import speaks_of_its_side
from engine.rules.values import PlaceName, Several, place_name
from engine.rules.who import Who, nearness
from engine.rules.word import Condition, Count, Kind
from engine.rules.words.counts import HELD, HOLDING, STANDING, Held, Number, Round, Wounds, presence
from engine.text.language import later, tr
from engine.text.words import sentence_case


class Holds(Condition, Kind, frozen=True):
    """A side holds a spot of a place, or `at_least` so many. Only the models `by` count for it."""

    place: PlaceName = "the centre"
    side: SideWord = "own"
    within: Inches = 0
    wholly: bool = False
    by: Who = STANDING
    how: Literal["more", "alone"] = "more"
    at_least: Several = 1

    NAME = later("A side holds a place")
    EXAMPLE = {"place": "the centre", "within": 6}
    SAYS = later("{side} holds {place} ({how}, counting each {by:one})")
    ALSO = Held.ALSO | {"at_least": later("at least {at_least} of its spots")}
    NAMES = {"how": HOLDING}
    ONE_SIDE = True

    def spoken(self) -> str:
        where = nearness(place_name(self.place), self.within, self.wholly)
        text = tr(HELD[self.how], side=self.shown("side", self.side), where=where, who=self.by.noun())
        return text + f" ({self.clause('at_least')})" * (self.at_least > 1)

    @cached_property
    def held(self) -> Held:
        return Held(self.place, self.side, self.within, self.wholly, self.by, self.how)

    def holds(self, now: Now) -> bool:
        return self.held.value(now) >= self.at_least

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from self.held.aims(now)

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield from self.aims(now) if now.side not in now.sides(self.side) else ()

    def tally(self, now: Now) -> tuple[str, int] | None:
        """For one spot, the models that each side has there."""
        if len(spots := now.spots(self.place)) != 1 or not now.side:
            return self.held.label(), replace(self.held, side="own").value(now)
        count = len(presence(now, spots[0], self.by, self.within, self.wholly, now.side))
        return sentence_case(place_name(self.place)), count


class More(Condition, Kind, frozen=True):
    """A number is greater for the side than it is for its enemy."""

    of: Count = Wounds()

    NAME = later("Your side has more than the enemy")
    EXAMPLE = {"of": {"kind": "models"}}
    SAYS = later("your side has more {of:one} than the enemy")
    ON_PAPER = ONE_SIDE = FOR_A_SIDE = True

    def spoken(self) -> str:
        return self.of.more_than_the_enemy() or super().spoken()

    @cached_property
    def _own(self) -> Count:
        return self.of.of_the_side()

    def figures(self, now: Now) -> tuple[int, int]:
        return self._own.value(now), self._own.value(now.for_side(now.side and opponent(now.side)))

    def holds(self, now: Now) -> bool:
        own, enemy = self.figures(now)
        return own > enemy

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from self._own.aims(now)

    def tally(self, now: Now) -> tuple[str, int]:
        return self.of.label(), self._own.value(now)

    def standing(self, now: Now) -> Standing:
        is_bare = not all(now.spots(place) for place in self.of.values("place"))
        return "impossible" if is_bare else super().standing(now)

    def progress(self, now: Now) -> str:
        if self.standing(now) == "impossible":
            return tr("Impossible: none on the table")
        own, enemy = self.figures(now)
        return tr("Holds {own}, the enemy {enemy}", own=own, enemy=enemy)

    def fits_a_form(self, now: Now) -> bool:
        """A form does not say what terrain there was."""
        return not self.on_paper or self.holds(now)


_TESTS = {
    "at_least": operator.ge,
    "more_than": operator.gt,
    "at_most": operator.le,
    "less_than": operator.lt,
    "exactly": operator.eq,
}


class Compare(Condition, Kind, frozen=True):
    """One number against another. `times = 0.5` makes it half of the other."""

    of: Count = Round()
    is_: Literal["at_least", "more_than", "at_most", "less_than", "exactly"] = field(
        default="at_least", name="is"
    )
    than: Count = Number(1)
    times: Factor = 1

    NAME = later("Compare two numbers")
    EXAMPLE = {"of": {"kind": "points"}, "than": 10}
    SAYS = later("{of} is {is_} {than}")
    ALSO = {"times": later("times {times}")}
    NAMES = {
        "is_": {
            "at_least": later("at least", "comparison"),
            "more_than": later("more than", "comparison"),
            "at_most": later("at most", "comparison"),
            "less_than": later("less than", "comparison"),
            "exactly": later("exactly", "comparison"),
        }
    }
    ON_PAPER = True

    def spoken(self) -> str:
        if (self.is_, self.times) == ("exactly", 1) and isinstance(self.than, Number):
            return self.of.exactly(self.than.is_) or super().spoken()
        if self.times != 0.5:
            return super().spoken()
        return self.of.against_half_of(self.than, self.shown("is_", self.is_))

    def holds(self, now: Now) -> bool:
        return bool(_TESTS[self.is_](self.of.value(now), round(self.times * self.than.value(now), 6)))

    def stirred_by(self) -> Sequence[Who] | None:
        return () if self.of.is_still and self.than.is_still else None

    def aims(self, now: Now) -> Iterator[Aim]:
        is_down = self.is_ in ("at_most", "less_than") or (self.is_, self.than) == ("exactly", Number(0))
        greater, lesser = (self.than, self.of) if is_down else (self.of, self.than)
        yield from (*greater.aims(now), *lesser.aims_down(now))

    def tally(self, now: Now) -> tuple[str, int] | None:
        return (label, self.of.value(now)) if (label := self.of.label()) else None

    def tally_is_nobodys(self, now: Now) -> bool:
        return not speaks_of_its_side(self.of)
