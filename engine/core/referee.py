"""The referee: players overrule the engine, to play by hand what it does not automate."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Generator
from math import isfinite
from typing import Any

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.dice import MOST_FACES
from engine.core.events import DiceRolled
from engine.core.state import SIDES, Amendment, Side
from engine.core.units import Measured
from engine.geometry.shapes import Shape

CAUSE = "referee"
MOST_DICE, MOST_POINTS = 200, 1000
MOST_MARKERS, LONGEST_NAME, WIDEST_MARKER = 50, 40, 48
MOST_SKIPPED, MOST_ADDED = 1_000_000, 20


class Ruling(Action, frozen=True):
    """Taken beside the decision that is open, which is then asked again."""


class RefereeRoll(Ruling, frozen=True):
    """With a `need`, each die passes on that or more."""

    count: int
    faces: int = 6
    need: int | None = None


class RefereeScore(Ruling, frozen=True):
    side: Side
    points: int


class RefereeMove(Ruling, frozen=True):
    """To any free spot, at any distance. A model that was removed comes back there with one wound."""

    model: str
    x: Measured
    y: Measured
    facing: float | None = None


class RefereeWound(Ruling, frozen=True):
    """The last wound removes the model."""

    model: str
    count: int = 1


class RefereeHeal(Ruling, frozen=True):
    model: str
    count: int = 1


class RefereeRemove(Ruling, frozen=True):
    model: str


class RefereeAdd(Ruling, frozen=True):
    """A new model on a free spot: a fresh copy of the model with this id, or one of the scenario's by its
    name. It is no part of any warband."""

    model: str
    side: Side
    x: Measured
    y: Measured


class RefereeMark(Ruling, frozen=True):
    """Put a marker on the table: a point, or a circle so many inches `across`. It is only shown."""

    x: Measured
    y: Measured
    name: str = ""
    across: float = 0.0


class RefereeUnmark(Ruling, frozen=True):
    """Take a marker away, by its number in `state.marked`."""

    number: int


class CallTime(Ruling, frozen=True):
    """The battle's clock has run out. Nobody gets the objective."""


class OtherDice(Ruling, frozen=True):
    """Pass over so many of the seed's dice, so that others fall from here on."""

    skipped: int


class Amend(Ruling, frozen=True):
    """Change a roll that has just been made, by the number of its first die: roll the dice `again` at these
    places from 0, add `by`, or let it be passed. The referee does it for nothing, and the side that rolled
    as a `stratagem`. Play goes back to the roll, and later dice stay as they fell. The game fills in the
    `purpose`, and the dice that are `skipped`."""

    roll: int
    again: tuple[int, ...] = ()
    by: int = 0
    passes: bool = False
    stratagem: bool = False
    purpose: str = ""
    skipped: int = 0


OnModel = RefereeMove | RefereeWound | RefereeHeal | RefereeRemove
Consequences = Generator[Decision, Action, None]


class Referee(ABC):
    """Models are changed only at the `quiet` decisions: those that their phase can be started again at."""

    quiet: frozenset[tuple[str, str]]
    """Each is a phase and a kind of decision."""

    @abstractmethod
    def is_removed(self, model: Any) -> bool: ...

    @abstractmethod
    def check_spot(self, state: Any, model: Any, base: Shape) -> Refusal | None: ...

    @abstractmethod
    def change(self, game: Any, ruling: OnModel) -> Consequences: ...

    def addable(self, state: Any) -> dict[str, str]:
        """What `RefereeAdd` can name, once for each kind of model, with what players call it."""
        return {}

    def base_of(self, state: Any, ruling: RefereeAdd) -> Shape | None:
        """Where the new model would stand, if there is such a model."""
        return None

    def check_newcomer(self, state: Any, ruling: RefereeAdd) -> Refusal | None:
        return refuse(CAUSE, "No model can be added to this game.")

    def add(self, game: Any, ruling: RefereeAdd) -> Consequences:
        """Where `check_newcomer` allows it."""
        yield from ()

    def check_time(self, state: Any) -> Refusal | None:
        return refuse(CAUSE, "This game has no battle clock.")

    def call_time(self, game: Any) -> Consequences:
        """End the game, where `check_time` allows it."""
        yield from ()

    def open_rolls(self, state: Any) -> dict[int, DiceRolled]:
        """The rolls that `Amend` can name, each by its first die."""
        return {}

    def check_amendment(self, state: Any, ruling: Amend) -> Refusal | None:
        return refuse(CAUSE, "The rolls of this game cannot be changed.")

    def grant_amendment(self, game: Any, amendment: Amendment, side: Side | None) -> bool:
        """Its roll has come. Take what it costs, or return False."""
        return True

    def note(self, game: Any, ruling: Ruling) -> None:
        """A ruling of the game's own, which disturbs nothing that is going on."""

    def is_hurt(self, model: Any) -> bool:
        return bool(model.wounds < model.profile.wounds)

    def check_moment(self, state: Any, decision: Decision) -> Refusal | None:
        if (state.phase, decision.kind) in self.quiet:
            return None
        return refuse(
            CAUSE,
            "Finish this step first. Models can be changed whenever a player is choosing who acts next.",
        )

    def check(self, state: Any, decision: Decision, ruling: Ruling) -> Refusal | None:
        if isinstance(ruling, RefereeRoll):
            sound = _whole(ruling.count, 1, MOST_DICE) and _whole(ruling.faces, 2, MOST_FACES)
            if sound and (ruling.need is None or _whole(ruling.need, 1, ruling.faces)):
                return None
            template = "Roll 1 to {dice} dice of 2 to {faces} faces, for a number that they can show."
            return refuse(CAUSE, template, dice=MOST_DICE, faces=MOST_FACES)
        if isinstance(ruling, RefereeScore):
            if ruling.side in SIDES and _whole(ruling.points, -MOST_POINTS, MOST_POINTS) and ruling.points:
                return None
            return refuse(CAUSE, "Give Red or Blue, or take from it, 1 to {most} points.", most=MOST_POINTS)
        if isinstance(ruling, OtherDice):
            sound = _whole(ruling.skipped, 1, MOST_SKIPPED)
            return None if sound else refuse(CAUSE, "Pass over 1 to {most} dice.", most=MOST_SKIPPED)
        if isinstance(ruling, Amend):
            return self.check_amendment(state, ruling)
        if isinstance(ruling, CallTime):
            return self.check_time(state)
        if isinstance(ruling, RefereeMark):
            return _check_marker(state, ruling)
        if isinstance(ruling, RefereeUnmark):
            known = ruling.number in state.marked
            return None if known else refuse(CAUSE, "There is no marker {number}.", number=ruling.number)
        if isinstance(ruling, RefereeAdd):
            return self.check_newcomer(state, ruling) or self.check_moment(state, decision)
        if not isinstance(ruling, OnModel):
            return decision.out_of_turn()
        if ruling.model not in state.models:
            return refuse(CAUSE, "There is no model “{model}”.", model=ruling.model)
        return self.check_moment(state, decision) or self._check_model(
            state, state.models[ruling.model], ruling
        )

    def _check_model(self, state: Any, model: Any, ruling: OnModel) -> Refusal | None:
        if isinstance(ruling, RefereeMove):
            if not (isfinite(ruling.x) and isfinite(ruling.y) and -360 <= (ruling.facing or 0) <= 360):
                return refuse(CAUSE, "That is off the table.")
            return self.check_spot(state, model, model.base_at((ruling.x, ruling.y), ruling.facing))
        if self.is_removed(model):
            return refuse(
                CAUSE,
                "{model} has been removed. Put it on the table to bring it back.",
                model=model_shown(model),
            )
        if not (isinstance(ruling, RefereeRemove) or _whole(ruling.count, 1, MOST_POINTS)):
            return refuse(CAUSE, "A number of wounds is from 1 to {most}.", most=MOST_POINTS)
        if isinstance(ruling, RefereeHeal) and not self.is_hurt(model):
            return refuse(CAUSE, "{model} is unhurt.", model=model_shown(model))
        return None


def _check_marker(state: Any, ruling: RefereeMark) -> Refusal | None:
    width, depth = state.board.size
    if not (0 <= ruling.x <= width and 0 <= ruling.y <= depth):
        return refuse(CAUSE, "That is off the table.")
    if not 0 <= ruling.across <= WIDEST_MARKER:
        return refuse(CAUSE, "A marker is at most {limit} across.", limit=WIDEST_MARKER)
    if len(ruling.name) > LONGEST_NAME or not ruling.name.isprintable():
        return refuse(CAUSE, "A marker's name is one line of at most {most} letters.", most=LONGEST_NAME)
    if len(state.marked) >= MOST_MARKERS:
        return refuse(CAUSE, "There are {most} markers already; take one away first.", most=MOST_MARKERS)
    return None


def _whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def model_shown(model: Any) -> object:
    return model if hasattr(model, "spoken") else model.name
