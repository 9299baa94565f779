"""Effects that keep count: counters, tags on models, and points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.dice import Amount, mean
from engine.core.errors import folded
from engine.core.game import Flow
from engine.core.terms import rule_key
from engine.rules.aims import Aim, wish
from engine.rules.ledger import CounterSet
from engine.rules.now import Now, SideWord
from engine.rules.values import CounterName, LineName, Number, Signed, TagName
from engine.rules.who import THIS, Who
from engine.rules.word import Count, Effect, Kind
from engine.rules.words.counts import Counter, owners, whose_count
from engine.text.language import later, tr

_LARGEST = 1_000_000
_A_POINT = 0.15
"""What a point is worth to a bot where points do not decide the game."""


class Counting(Effect, Kind, frozen=True):
    name: CounterName = ""
    side: SideWord = "own"

    UNSAID = ()
    NAMES = Counter.NAMES
    AFTER_THE_END = MAY_DECIDE = QUIET = COUNTS = True

    def after(self, now: Now, before: int) -> int:
        raise NotImplementedError

    def play(self, now: Now) -> Flow:
        key = rule_key(self.name)
        for side in owners(now, self.side):
            before = now.state.ledger.counters.get((key, side), 0)
            if (value := max(-_LARGEST, min(self.after(now, before), _LARGEST))) != before:
                now.emit(CounterSet(key, side, value))
                now.acting.counted(replace(now, side=side or now.side, subject=key))
        yield from ()

    def gives(self) -> Iterator[str]:
        yield f"counter:{folded(self.name)}"

    def raises(self) -> Iterator[str]:
        yield f"counted:{folded(self.name)}"

    def faults(self) -> Iterator[str]:
        if not self.name:
            yield tr("a count needs a name")

    def _wanted(self, now: Now, wishes: Sequence[Aim]) -> float:
        is_ours = self.side == "any" or now.side in now.sides(self.side)
        return wish(wishes, "raise", folded(self.name)) * (1 if is_ours else -1)


class Add(Counting, frozen=True):
    """Adds to a count of your own, or with `less` takes from it."""

    by: Amount = "1"
    per: Count | None = None
    less: bool = False

    NAME = later("Add to a count")
    EXAMPLE = {"name": "Alarm", "by": 1}
    SAYS = later("the count “{name}” of {side} {less} by {by}")
    ALSO = {"per": later("for each of the {per:one}")}
    NAMES = Counter.NAMES | {"less": {False: later("goes up"), True: later("goes down")}}

    def after(self, now: Now, before: int) -> int:
        times = self.per.value(now) if self.per else 1
        return before + (times and now.amount(self.by)) * times * (-1 if self.less else 1)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        dreaded = wish(wishes, "lower", whose_count(now, self.name, self.side))
        return (self._wanted(now, wishes) - dreaded) * (-1 if self.less else 1)

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        if self.per and (worth := self.worth(now, wishes)) > 0:
            yield from (aim._replace(worth=worth) for aim in self.per.aims(now))


class Set(Counting, frozen=True):
    """Sets a count of your own."""

    to: Amount = "1"

    NAME = later("Set a count")
    EXAMPLE = {"name": "Alarm", "to": "D6"}
    SAYS = later("the count “{name}” of {side} becomes {to}")

    def after(self, now: Now, before: int) -> int:
        return now.amount(self.to)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return self._wanted(now, wishes) * bool(mean(self.to))


class Tag(Effect, Kind, frozen=True):
    """Marks models with a word of your own, which other rules can use as a keyword. `off` removes it."""

    name: TagName = ""
    who: Who = THIS
    off: bool = False

    NAME = later("Mark a model")
    EXAMPLE = {"name": "Messenger", "who": {"side": "own", "is": "hero", "pick": "random"}}
    SAYS = later("{who} {off} “{name}”")
    UNSAID = ()
    NAMES = {"off": {False: later("is marked"), True: later("is no longer marked")}}
    AFTER_THE_END = MAY_DECIDE = QUIET = True

    def play(self, now: Now) -> Flow:
        for model in (yield from self.who.models(now)):
            if (folded(self.name) in model.tags) == self.off:
                now.emit(now.acting.tagged(model.id, folded(self.name), not self.off))

    def gives(self) -> Iterator[str]:
        yield from [f"tag:{folded(self.name)}"] * (not self.off)

    def faults(self) -> Iterator[str]:
        if not self.name:
            yield tr("a mark needs a name")

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return wish(wishes, "tag", folded(self.name)) * (-1 if self.off else 1)


class Score(Effect, Kind, frozen=True):
    """Points on a line of the score sheet, which has the rule's name unless you give a `line`. The line
    stops at `most`, if that is not 0."""

    points: Signed = 1
    side: SideWord = "own"
    per: Count | None = None
    line: LineName = ""
    most: Number = 0

    NAME = later("Score points")
    EXAMPLE = {"points": 2}
    SAYS = later("{side} scores {points}")
    ALSO = {
        "per": later("for each of the {per:one}"),
        "line": later("on the line “{line}”"),
        "most": later("up to {most} in all"),
    }
    AFTER_THE_END = MAY_DECIDE = QUIET = ON_PAPER = True
    REWARDS = "side"

    def play(self, now: Now) -> Flow:
        self.give_to(now, self.side, self.per)
        yield from ()

    def key(self, rule: str) -> str:
        """`total` is the sum of the lines, so none can have that name."""
        key = rule_key(self.line) if self.line else rule
        return "Total" if key == "total" else key

    def reward(self, now: Now, times: int) -> None:
        assert now.side
        line, points = self.key(now.rule), self.points * times
        if self.most:
            points = min(points, self.most - now.eyes.line(now.state, now.side, line))
        if points:
            now.acting.score(now, now.side, line, points)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        each = max(wish(wishes, "score") / 2, _A_POINT) * self.points
        return max(-3.0, min(each, 3.0)) * (1 if now.side in now.sides(self.side) else -1)

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        if self.per and (worth := self.worth(now, wishes)) > 0:
            yield from (aim._replace(worth=worth) for aim in self.per.aims(now))
