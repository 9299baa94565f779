"""When a rule is played, and the roll that it may take."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from string import Formatter
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.dice import DiceText, chance, totals
from engine.core.errors import folded
from engine.core.state import SIDES, opponent
from engine.core.terms import notation
from engine.core.units import Few, Inches
from engine.geometry.shapes import Shape
from engine.geometry.sweep import Path, cut, length
from engine.rules.aims import Aim, at_the_place_of
from engine.rules.now import Now, SideWord
from engine.rules.spots import reaches
from engine.rules.values import CounterName, Number, PhaseName, PlaceName, Signed, Test
from engine.rules.who import ANYONE, Who
from engine.rules.word import Condition
from engine.rules.wording import Wording
from engine.text.language import later, tr

Moment = Literal[
    "before_terrain",
    "after_terrain",
    "before_deployment",
    "after_deployment",
    "round_start",
    "round_end",
    "turn_start",
    "turn_end",
    "card_start",
    "card_end",
    "phase_start",
    "phase_end",
    "moved",
    "entered",
    "charged",
    "fled",
    "hit",
    "was_hit",
    "fell",
    "destroyed",
    "left",
    "counted",
    "always",
    "rout",
    "last_round",
    "game_end",
]
MOMENTS: dict[str, str] = {
    "before_terrain": later("before the terrain is placed"),
    "after_terrain": later("after the terrain is placed"),
    "before_deployment": later("before deployment"),
    "after_deployment": later("after deployment"),
    "round_start": later("at the start of each round"),
    "round_end": later("at the end of each round"),
    "turn_start": later("at the start of each turn"),
    "turn_end": later("at the end of each turn"),
    "card_start": later("when a team's card is played"),
    "card_end": later("when a team's card is over"),
    "phase_start": later("at the start of each {phase} phase"),
    "phase_end": later("at the end of each {phase} phase"),
    "moved": later("when any {who:one} ends a move"),
    "entered": later("when any {who:one} enters {place}"),
    "charged": later("when any {who:one} charges"),
    "fled": later("when any {who:one} flees"),
    "hit": later("when any {who:one} has hit another model"),
    "was_hit": later("when any {who:one} has been hit"),
    "fell": later("when any {who:one} is put out of action"),
    "destroyed": later("when the unit of any {who:one} is destroyed"),
    "left": later("when any {who:one} leaves the table"),
    "counted": later("when the count “{counter}” changes"),
    "always": later("at all times"),
    "rout": later("when the enemy routs"),
    "last_round": later("after the last round"),
    "game_end": later("when the game is over"),
}
_WHOSE_TURN = {
    "turn_start": later("whenever {side} begins a turn"),
    "turn_end": later("whenever {side} ends a turn"),
}
BEFORE_DEPLOYMENT = ("before_terrain", "after_terrain", "before_deployment")
SET_UP = (*BEFORE_DEPLOYMENT, "after_deployment")
OF_A_MODEL = ("moved", "entered", "charged", "fled", "hit", "was_hit", "fell", "destroyed", "left")
_GOINGS = ("fell", "destroyed", "left")
OF_A_SIDE = (*OF_A_MODEL, "turn_start", "turn_end", "card_start", "card_end", "phase_start", "phase_end")
SUDDEN = (*OF_A_MODEL, "counted", "always", "rout", "last_round", "game_end")
"""They come in the middle of something else, so no player can be asked."""
_STEP = 0.1
Conditions = Annotated[tuple[Condition, ...], Meta(max_length=10)]


class When(Wording, Struct, frozen=True):
    """`side` is whose turn, card or model it must be. With `enemy` there or in `who`, the rule is played for
    the other side. A round of 0 is no limit. `who` is for the moments of a model, `place` for `entered`,
    `phase` for a phase's start or end, and `counter` for `counted`. A rule for `once` is played for all the
    models that it is for at that moment."""

    at: Moment = "always"
    side: SideWord = "any"
    from_round: Number = 0
    until_round: Number = 0
    phase: PhaseName = ""
    who: Who = ANYONE
    place: PlaceName = ""
    within: Inches = 0
    wholly: bool = False
    passing: bool = False
    counter: CounterName = ""
    once: Literal["no", "game", "round", "side", "model", "spot"] = "no"

    SHORT: ClassVar[str] = "at"
    UNSAID = ("at", "phase", "who", "place", "counter")  # each moment says those that it has
    ALSO = {
        "side": later("only for {side}"),
        "from_round": later("from round {from_round}"),
        "until_round": later("until round {until_round}"),
        "within": later("or comes within {within} of it"),
        "wholly": later("with all of its base"),
        "passing": later("{passing}"),
        "once": later("only {once}"),
    }
    NAMES = {
        "passing": {False: later("ending its move there"), True: later("even if it only passes through")},
        "once": {
            "no": later("whenever it comes up", "once"),
            "game": later("once in the game", "once"),
            "round": later("once a round", "once"),
            "side": later("once for each side", "once"),
            "model": later("once for each model", "once"),
            "spot": later("once for each spot", "once"),
        },
    }

    def template(self) -> str:
        return MOMENTS[self.at]

    def clauses_always(self) -> tuple[str, ...]:
        return ("passing",) if self.at == "entered" else ()

    def spoken(self) -> str:
        if self.side == "any" or self.at not in _WHOSE_TURN:
            return super().spoken()
        text = tr(_WHOSE_TURN[self.at], side=self.shown("side", self.side))
        clauses = [self.clause(name) for name in self.clauses() if name != "side"]
        return f"{text} ({'; '.join(clauses)})" if clauses else text

    def strays(self) -> list[str]:
        """The keys that are given, and that mean nothing at its moment."""
        said = {name for _, name, _, _ in Formatter().parse(self.template())}
        said |= {"within", "wholly", "passing"} if "place" in said else set()
        keys = ("phase", "who", "place", "within", "wholly", "passing", "counter")
        return [key for key in keys if key not in said and getattr(self, key) != self.blanks[key].default]

    def is_open_in(self, round_: int) -> bool:
        return self.from_round <= round_ <= (self.until_round or round_)

    def admits(self, now: Now) -> Now | None:
        """The moment as the rule reads it, if this is one for the rule."""
        if (self.from_round or self.until_round) and not self.is_open_in(now.state.round):
            return None
        whose = now.side
        if whose in SIDES and (self.side == "enemy" or self.who.side == "enemy"):
            now = now.for_side(opponent(whose))
        if now.models and not self.who.is_anyone:
            names = self.who.named_last if self.at in _GOINGS else self.who.names
            if not any(names(now, model) for model in now.models):
                return None
        if self.side != "any" and whose and whose not in now.sides(self.side):
            return None
        if (wanted := self.phase or self.counter) and folded(wanted) != folded(now.subject):
            return None
        return next(self.entries(now), None) if self.at == "entered" else now

    def entries(self, now: Now) -> Iterator[Now]:
        """For each spot that the model has entered."""
        base = now.models[0].shape
        bases = [base, *(along(base, now.path) if self.passing else ())]
        for spot in now.spots(self.place):
            was_in = now.before and reaches(spot.ground, now.before, self.within, self.wholly)
            if not was_in and any(reaches(spot.ground, each, self.within, self.wholly) for each in bases):
                yield replace(now, spot=spot, subject=self.place)

    def aims(self, now: Now) -> Iterator[Aim]:
        """How the side could make the moment come."""
        who, is_ours = self.who, now.side in now.sides(self.who.side)
        if self.at in ("fell", "destroyed") and (not is_ours or who.is_a_quarry):
            yield Aim("kill", who.ever)
        elif self.at == "entered" and is_ours:
            yield Aim("go", who, self.place, self.within, self.wholly, passing=self.passing)
        elif self.at == "moved" and who.in_ and is_ours:
            yield at_the_place_of("go", who)
        elif self.at == "left" and is_ours:
            yield Aim("leave", who)

    def occasion(self, now: Now) -> str | None:
        """What it may happen only once for. A phase that is begun again does not start twice."""
        match self.once:
            case "game":
                return ""
            case "round":
                return str(now.state.round)
            case "side":
                return now.side or ""
            case "model":
                return now.models[0].id if now.models else ""
            case "spot":
                return str(now.spot and now.spot.number)
        return None


def along(base: Shape, path: Path) -> Iterator[Shape]:
    """The base at short steps of a move."""
    for step in range(ceil(length(path) / _STEP) if path else 0):
        x, y = cut(path, step * _STEP)[-1]
        yield Shape(tuple((cx + x - base.x, cy + y - base.y) for cx, cy in base.core), base.radius)


class Roll(Wording, Struct, frozen=True):
    """Dice against a number, or with `test` this model's test of a characteristic. A skirmish also tests
    `agility`, `armour`, `fear` and `nerve`, which is Leadership on the highest two of three dice."""

    need: Signed = 4
    dice: DiceText = "D6"
    under: bool = False
    easier: Few = 0
    test: Test | None = None
    sure: Conditions = ()

    SHORT: ClassVar[str] = "need"
    UNSAID = ("under", "test")
    NAMES = {
        "test": {
            "agility": later("Agility", "test"),
            "armour": later("Armour", "test"),
            "fear": later("Fear", "test"),
            "nerve": later("Leadership (highest two of three dice)", "test"),
        }
    }
    ALSO = {
        "easier": later("{easier} easier in each round after the first"),
        "sure": later("no roll is needed if {sure:and}"),
    }

    def template(self) -> str:
        if self.test:
            return later("a passed {test} test")
        if self.need == totals(self.dice)[0 if self.under else -1][0] and not self.easier:
            return later("a {dice} roll of {need}")
        return later("a {dice} roll of {need} or less") if self.under else later("a {dice} roll of {need}+")

    def failed(self) -> str:
        if self.test:
            return tr("a failed {test} test", test=self.shown("test", self.test))
        return tr("anything but {roll}", roll=self)

    def need_in(self, round_: int) -> int:
        eased = self.easier * max(0, round_ - 1)
        return self.need + eased if self.under else max(min(self.need, 1), self.need - eased)

    def chance_in(self, round_: int) -> float:
        """A test is taken to be an even chance."""
        if self.test:
            return 0.5
        need = self.need_in(round_)
        return 1 - chance(self.dice, need + 1) if self.under else chance(self.dice, need)

    def passes(self, now: Now, purpose: str = "") -> bool:
        if self.sure and all(condition.holds(now) for condition in self.sure):
            return True
        model = now.models[0] if now.models else None
        if self.test:
            return model is not None and now.acting.test(now, now.state.models[model.id], self.test)
        rolled = now.playing.roll(
            purpose or now.rule,
            self.dice,
            now.side,
            model.id if model else None,
            need=self.need_in(now.state.round - now.since),
            under=self.under,
        )
        return bool(rolled.passed)

    def short(self, round_: int) -> str:
        """For a cell of a printed table."""
        return f"{notation(self.dice)}: {'≤' * self.under}{self.need_in(round_)}{'+' * (not self.under)}"
