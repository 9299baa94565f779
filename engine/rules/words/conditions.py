"""Conditions on models, places and numbers."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.decisions import inches
from engine.core.state import opponent
from engine.core.units import Factor, Inches, Share
from engine.geometry.caching import cached_property
from engine.geometry.shapes import EPS
from engine.rules.aims import Aim, Standing, at_the_place_of
from engine.rules.ledger import Figure
from engine.rules.now import Now, SideWord
from engine.rules.values import Number as Whole
from engine.rules.values import PlaceName, place_name
from engine.rules.when import Conditions
from engine.rules.who import OWN, Who, nearness
from engine.rules.word import Condition, Count, Kind
from engine.rules.words.counts import HELD, HOLDING, STANDING, Held, Number, Round, Wounds, aims_for, presence
from engine.text.language import later, tr, trn
from engine.text.locales import ENGLISH, language
from engine.text.words import listed, sentence_case

Several = Annotated[int, Meta(ge=1, le=200)]


def _said_of_the_one(who: Who) -> str:
    """All that it asks of “this model” or the other. Only English can leave out the noun."""
    model, described = Who(is_=who.is_), replace(who, is_=())
    before, _, clause = described.noun().partition(" that ")
    if before == "model" and clause and language() == ENGLISH:
        return f"{model.noun()} {clause}"
    return tr("{model} is {who}", model=model, who=described.one())


class Some(Condition, Kind, frozen=True):
    """There is such a model, or `at_least` so many."""

    who: Who = OWN
    at_least: Several = 1

    NAME = later("There is such a model")
    EXAMPLE = {"who": {"side": "own", "is": "hero", "in": "enemy zone"}, "at_least": 2}
    SAYS = later("there is at least one {who:one}")
    ALSO = {"at_least": later("at least {at_least} of them")}
    ON_PAPER = True

    def spoken(self) -> str:
        if self.who.pointed:
            return _said_of_the_one(self.who)
        if self.at_least == 1 and self.who.in_:
            return tr("{who} is {where}", who=self.who.anywhere.one(), where=self.who.whereabouts())
        if self.at_least == 1:
            return super().spoken()
        if self.who.in_ and not self.who.groups:
            return trn(
                "at least {n} model is {where}, counting each {who}",
                "at least {n} models are {where}, counting each {who}",
                self.at_least,
                where=self.who.whereabouts(),
                who=self.who.anywhere.noun(),
            )
        return tr("there are {count} or more of these: {who}", count=self.at_least, who=self.who.noun())

    def holds(self, now: Now) -> bool:
        return len(self.who.parties(now) if self.who.groups else self.who.find(now)) >= self.at_least

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from aims_for(self.who, now, self.at_least)

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield from No(self.who).aims(now) if self.who.in_ else ()

    def tally(self, now: Now) -> tuple[str, int]:
        return "", len(self.who.find(now))

    def stirred_by(self) -> Sequence[Who] | None:
        is_settled = self.who.in_ and replace(self.who, carrying=None).is_settled
        return (self.who,) if is_settled else None

    def hopefuls(self, now: Now) -> list[Figure]:
        """Those that could be such a model, if they lived."""
        spots = now.spots(self.who.in_) if self.who.in_ and not self.who.outside else ()
        found = self.who.ever.find(now)
        return [m for m in found if not spots or any(now.eyes.can_reach(now.state, m, s) for s in spots)]

    def standing(self, now: Now) -> Standing:
        if self.holds(now):
            return "holds"
        if len(hopefuls := self.hopefuls(now)) < self.at_least:
            return "impossible"
        alive = sum(not now.eyes.is_in(now.state, model, "out") for model in hopefuls)
        is_lost = self.who.in_ and not any(now.eyes.is_open(now.state, s) for s in now.spots(self.who.in_))
        return "failed" if is_lost or (alive < self.at_least and self.who.state != "out") else "open"

    def progress(self, now: Now) -> str:
        standing, spots = self.standing(now), now.spots(self.who.in_) if self.who.in_ else ()
        if standing == "impossible":
            return tr("Impossible: none of yours can go") if spots else tr("Impossible: you have none")
        if standing == "failed" and spots:
            return tr("Failed: none can get there")
        placed = [model for model in self.hopefuls(now) if model.on_table]
        if standing == "open" and placed and spots:
            ways = (
                (s.ground.overhang if self.who.wholly else s.ground.gap, m) for m in placed for s in spots
            )
            far, name = min((way(model.shape) - self.who.within, model.spoken()) for way, model in ways)
            return tr("{name} has {far} to go", name=name, far=inches(max(far, 0.1)))
        return super().progress(now)


class No(Condition, Kind, frozen=True):
    """There is no such model."""

    who: Who = OWN

    NAME = later("There is no such model")
    EXAMPLE = {"who": {"side": "enemy", "in": "the centre", "within": 6}}
    SAYS = later("there is no {who:one}")
    ON_PAPER = True

    def spoken(self) -> str:
        if self.who.pointed:
            described = replace(self.who, is_=()).noun()
            return tr("{model} is no {who}", model=Who(is_=self.who.is_), who=described)
        is_bare = self.who.state == "on_table" and not self.who.in_
        return tr("there is no {who} on the table", who=self.who.noun()) if is_bare else super().spoken()

    def holds(self, now: Now) -> bool:
        return not self.who.find(now)

    def aims(self, now: Now) -> Iterator[Aim]:
        who, is_own = self.who, now.side in now.sides(self.who.side)
        if is_own and who.state == "out":
            yield Aim("guard", who.ever)
        elif is_own and who.in_:
            yield at_the_place_of("go" if who.outside else "avoid", who, 0)
        elif is_own and who.state == "on_table" and not who.is_a_quarry:
            yield Aim("leave", who.anywhere, number=0)
        elif who.in_ and not who.outside:
            yield at_the_place_of("hold", who)._replace(who=STANDING)
        elif who.state not in ("out", "down"):
            yield Aim("kill", who.ever)

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield from aims_for(self.who, now)

    def tally(self, now: Now) -> tuple[str, int]:
        return tr("Still there"), len(self.who.find(now))

    def standing(self, now: Now) -> Standing:
        if self.who.state != "out":
            return super().standing(now)
        return "impossible" if not self.who.ever.find(now) else "holds" if self.holds(now) else "failed"

    def progress(self, now: Now) -> str:
        words = {"impossible": tr("Impossible: you have none"), "failed": tr("Failed: one is out of action")}
        return words.get(self.standing(now)) or super().progress(now)


class Every(Condition, Kind, frozen=True):
    """All such models are at a place. There must be at least one."""

    who: Who = OWN
    in_: PlaceName = field(default="enemy zone", name="in")
    within: Inches = 0
    wholly: bool = True

    NAME = later("All such models are at a place")
    SAYS = later("every {who:one} is {wholly} {in_}")
    ALSO = {"within": later("or within {within} of it")}
    NAMES = {"wholly": {True: later("wholly in", "every"), False: later("at least partly in", "every")}}

    def spoken(self) -> str:
        where = nearness(place_name(self.in_), self.within, self.wholly)
        return tr("every {who} on the table is {where}", who=self.who.noun(), where=where)

    @cached_property
    def there(self) -> Who:
        return replace(self.who, in_=self.in_, within=self.within, wholly=self.wholly, outside=False)

    def holds(self, now: Now) -> bool:
        return now.eyes.every(now, self.who, self.there)

    def aims(self, now: Now) -> Iterator[Aim]:
        if now.side in now.sides(self.who.side):
            yield at_the_place_of("go", self.there, 0)

    def stirred_by(self) -> Sequence[Who] | None:
        return (self.there,) if self.there.is_settled and not self.who.in_ else None

    def tally(self, now: Now) -> tuple[str, int]:
        return tr("Yet to get there"), len(found := self.who.find(now)) - len(self.there.among(now, found))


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


class Losses(Condition, Kind, frozen=True):
    """A side has lost a share of its models, to whatever cause."""

    side: SideWord = "enemy"
    at_least: Share = 0.5

    NAME = later("A side has heavy losses")
    SAYS = later("{side} has lost at least {at_least:%} of its models")
    ON_PAPER = True

    @cached_property
    def _all(self) -> Who:
        return Who(side=self.side, not_=("extra",), state="any")

    def _lost(self, now: Now) -> tuple[int, int]:
        models = self._all.find(now)
        return sum(now.eyes.is_in(now.state, model, "out") for model in models), len(models)

    def holds(self, now: Now) -> bool:
        lost, models = self._lost(now)
        return lost > 0 and lost >= self.at_least * models - EPS

    def aims(self, now: Now) -> Iterator[Aim]:
        if now.side not in now.sides(self.side):
            yield Aim("wear_down", self._all, share=self.at_least)

    def tally(self, now: Now) -> tuple[str, int]:
        labels = {"enemy": tr("Enemies down"), "own": tr("Own losses")}
        label = labels.get(self.side) or tr("Losses of {side}", side=self.shown("side", self.side))
        return label, self._lost(now)[0]


class PutOut(Condition, Kind, frozen=True):
    """The side's own models have put such a model out of action, or `at_least` so many."""

    who: Who = Who(side="enemy")
    at_least: Several = 1

    NAME = later("Your side has felled such a model")
    EXAMPLE = {"who": {"side": "enemy", "is": "leader"}}
    SAYS = later("your side has put any {who:one} out of action")
    ALSO = {"at_least": later("at least {at_least} of them")}
    ON_PAPER = FOR_A_SIDE = True

    def shown(self, name: str, value: object, form: str = "") -> str:
        return value.subject() if isinstance(value, Who) else super().shown(name, value, form)

    def faults(self) -> Iterator[str]:
        if self.who.in_ or self.who.carrying is not None:
            yield tr("it cannot tell where a model stood or what it carried; use the moment “fell”")

    def _felled(self, now: Now) -> int:
        fallen = (
            m for m in now.state.models.values() if now.eyes.felled_by(now.state, m) == now.side != m.side
        )
        return len(self.who.ever.among(now, fallen))

    def holds(self, now: Now) -> bool:
        return self._felled(now) >= self.at_least

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("kill", self.who.ever)

    def stirred_by(self) -> Sequence[Who]:
        return ()

    def left(self, now: Now) -> list[Figure]:
        return [model for model in self.who.ever.find(now) if not now.eyes.is_in(now.state, model, "out")]

    def tally(self, now: Now) -> tuple[str, int] | None:
        if len(left := self.left(now)) == 1 and left[0].side == "neutral":
            return tr("Wounds of {model}", model=left[0]), left[0].wounds
        return "", self._felled(now)

    def standing(self, now: Now) -> Standing:
        if (felled := self._felled(now)) >= self.at_least:
            return "done"
        if len(self.who.ever.find(now)) < self.at_least:
            return "impossible"
        return "open" if felled + len(self.left(now)) >= self.at_least else "failed"

    def progress(self, now: Now) -> str:
        return {
            "impossible": tr("Impossible: the enemy has none"),
            "failed": tr("Failed: none is left to put out"),
            "open": tr("Wanted: {models}", models=listed(self.left(now), "or")),
        }.get(self.standing(now)) or super().progress(now)


class FirstBlood(Condition, Kind, frozen=True):
    """The side was the first to put an enemy out of action."""

    NAME = later("Your side drew first blood")
    SAYS = later("your side was the first to put an enemy out of action")
    ONE_SIDE = FOR_A_SIDE = True

    def holds(self, now: Now) -> bool:
        return now.eyes.first_blood(now.state) == now.side

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("strike_first")

    def stirred_by(self) -> Sequence[Who]:
        return ()

    def standing(self, now: Now) -> Standing:
        return "done" if self.holds(now) else "failed" if now.eyes.first_blood(now.state) else "open"

    def progress(self, now: Now) -> str:
        return tr("Failed: the enemy was first") if self.standing(now) == "failed" else super().progress(now)

    def fits_a_form(self, now: Now) -> bool:
        return PutOut().holds(now)


class Won(Condition, Kind, frozen=True):
    """The game is over and the side has won it: if `by_round` is given, before that round has ended."""

    by_round: Whole = 0

    NAME = later("Your side has won")
    SAYS = later("your side has won")
    ALSO = {"by_round": later("before round {by_round} ends")}
    FOR_A_SIDE = True

    @property
    def on_paper(self) -> bool:
        return not self.by_round

    def holds(self, now: Now) -> bool:
        if not now.ended or now.ended[0] != now.side:
            return False
        return (
            not self.by_round or now.state.round + now.eyes.ran_out(now.state, now.ended[1]) <= self.by_round
        )

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from [Aim("hurry", number=self.by_round)] * bool(self.by_round)

    def standing(self, now: Now) -> Standing:
        return "failed" if 0 < self.by_round < now.state.round else "holds"

    def progress(self, now: Now) -> str:
        return tr("Failed: too late") if self.standing(now) == "failed" else tr("On course; needs the win")

    def fits_a_form(self, now: Now) -> bool:
        return bool(now.ended and now.ended[0] == now.side)


class Is(Condition, Kind, frozen=True):
    """The side in question is the attacker, say, or Red."""

    side: SideWord = "attacker"

    NAME = later("Your side has a role")
    SAYS = later("your side is {side}")
    FOR_A_SIDE = True

    def holds(self, now: Now) -> bool:
        return now.side in now.sides(self.side)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()


class AnyOf(Condition, Kind, frozen=True):
    """At least one of some conditions holds. In a list of conditions, all must."""

    of: Conditions = ()

    NAME = later("One of several conditions")
    EXAMPLE = {"of": [{"kind": "first_blood"}, {"kind": "losses"}]}
    SAYS = later("either {of}")
    ON_PAPER = True

    def holds(self, now: Now) -> bool:
        return any(condition.holds(now) for condition in self.of)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from (aim for condition in self.of for aim in condition.aims(now))

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield from (aim for condition in self.of for aim in condition.aims_against(now))


class Not(Condition, Kind, frozen=True):
    """Some conditions do not all hold."""

    of: Conditions = ()

    NAME = later("The opposite of a condition")
    EXAMPLE = {"of": [{"kind": "holds", "side": "enemy", "within": 6}]}
    SAYS = later("it is not so that {of:and}")
    ON_PAPER = True

    def holds(self, now: Now) -> bool:
        return not all(condition.holds(now) for condition in self.of)

    def aims(self, now: Now) -> Iterator[Aim]:
        """Contest what the enemy would hold or reach."""
        enemy = now.for_side(now.side and opponent(now.side))
        for aim in (aim for each in self.of for at in (now, enemy) for aim in each.aims(at)):
            if aim.purpose == "hold":
                yield aim
        yield from (aim for each in self.of for aim in each.aims_against(now) if aim.purpose != "hold")

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield from (aim for condition in self.of for aim in condition.aims(now))
