"""Conditions on whole units."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from engine.games.operations.eyes import battle
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import at_least
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.values import Keywords
from engine.rules.who import Who
from engine.rules.word import Condition, Kind
from engine.text.language import later


class FirstDestroyed(Condition, Kind, frozen=True):
    """This model's unit was the first in the game to be destroyed, by whatever cause."""

    NAME, GAME = later("The unit was the first to be destroyed"), "operations"
    SAYS = later("it is the first unit to be destroyed")

    def holds(self, now: Now) -> bool:
        state = battle(now)
        return any(state.models[model.id].home == state.first_lost for model in now.models)

    def needs(self) -> Iterator[str]:
        yield "this"

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()  # every bot fights


_DONE = {
    "moved": later("has moved", "done"),
    "hurried": later("has moved half its Move or more", "done"),
    "advanced": later("has advanced or run", "done"),
    "fell_back": later("has fallen back", "done"),
    "arrived": later("has come from reserve", "done"),
    "charged": later("has charged", "done"),
    "was_charged": later("has been charged", "done"),
    "intervened": later("has intervened", "done"),
}


class ThisTurn(Condition, Kind, frozen=True):
    """This model's unit `has` done any of these in this turn."""

    has: Annotated[
        tuple[
            Literal[
                "moved", "hurried", "advanced", "fell_back", "arrived", "charged", "was_charged", "intervened"
            ],
            ...,
        ],
        Meta(min_length=1, max_length=8),
    ] = ("charged",)

    NAME, GAME = later("The unit has done something this turn"), "operations"
    SAYS = later("this turn its unit {has}")
    NAMES = {"has": _DONE}

    def holds(self, now: Now) -> bool:
        state = battle(now)
        return any(
            _has(state, state.units[state.models[m.id].unit], what) for m in now.models for what in self.has
        )

    def needs(self) -> Iterator[str]:
        yield "this"

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()


def _has(state: Battle, unit: Unit, what: str) -> bool:
    if what in ("moved", "hurried") and unit.transport:
        return "moved" in unit.flags or _has(state, state.units[unit.transport], what)
    if what == "moved":
        return any(model.moved for model in state.members(unit))
    if what == "hurried":
        far = (at_least(2 * m.travelled, m.profile.move) for m in state.members(unit) if m.moved)
        return "arrived" in unit.flags or any(far)
    return bool(unit.charged_by) if what == "was_charged" else what in unit.flags


class UnitHas(Condition, Kind, frozen=True):
    """This model's unit has `at_least` so many models: with any of the keywords `of`, if some are given."""

    at_least: Annotated[int, Meta(ge=1, le=200)] = 1
    of: Keywords = ()

    NAME, GAME = later("The unit has so many models"), "operations"
    EXAMPLE = {"at_least": 10}
    SAYS = later("the models of its unit number {at_least} or more")
    ALSO = {"of": later("is: {of}")}

    def holds(self, now: Now) -> bool:
        state, who = battle(now), Who(is_=self.of, state="any")
        units = (state.units[state.models[model.id].unit] for model in now.models)
        return any(
            len(who.among(now, state.members(u)) if self.of else u.models) >= self.at_least for u in units
        )

    def needs(self) -> Iterator[str]:
        yield "this"

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()
