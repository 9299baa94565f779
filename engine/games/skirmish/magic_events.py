"""The facts of magic with power dice, and of spells and random events that go on."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.core.events import Event
from engine.core.units import Inches, Position
from engine.games.skirmish.spells import InPlay, Winds
from engine.games.skirmish.state import Battle
from engine.rules.ledger import Disc


class SpellsKnown(Event, frozen=True):
    model: str
    spells: tuple[str, ...]

    def apply(self, state: Battle) -> None:
        for key in self.spells:
            if key not in state.charts.spells:
                raise KeyError(key)
        state.change(self.model, spells=self.spells)
        state.spent |= {("spells", self.model)}


class WindsChanged(Event, frozen=True):
    """The pools are `filled` as the phase begins, then `spent`; or a rule has `swayed` the phase."""

    winds: Winds
    why: Literal["filled", "spent", "swayed"]

    def apply(self, state: Battle) -> None:
        state.winds = self.winds
        if self.why == "filled":
            state.spent |= {("pools", state.side)}


class SpellFailed(Event, frozen=True):
    model: str
    spell: str
    why: Literal["miscast", "dispelled"]


class SpellIrresistible(Event, frozen=True):
    model: str
    spell: str


class FlameLaid(Event, frozen=True):
    tip: Position
    toward: Position


class CameIntoPlay(Event, frozen=True):
    what: InPlay

    def apply(self, state: Battle) -> None:
        state.working(self.what)
        state.in_play += (self.what,)
        state.forget()


class InPlayDrifted(Event, frozen=True):
    number: int
    discs: tuple[Disc, ...]

    def apply(self, state: Battle) -> None:
        state.in_play = tuple(
            replace(each, discs=self.discs) if each.number == self.number else each for each in state.in_play
        )
        state.forget()


class WentOutOfPlay(Event, frozen=True):
    number: int

    def apply(self, state: Battle) -> None:
        state.in_play = tuple(each for each in state.in_play if each.number != self.number)
        state.forget()


class SightRolled(Event, frozen=True):
    """How far the living see in this turn's weather."""

    far: Inches

    def apply(self, state: Battle) -> None:
        state.weather = state.weather and replace(state.weather, sight=self.far)
        state.forget()
