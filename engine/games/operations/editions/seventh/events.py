"""The facts that only 7th edition has."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.events import Event
from engine.core.state import Side, opponent
from engine.core.units import Length, Position
from engine.games.operations.abilities.ability import Blessing
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.state import Battle

_Far = Annotated[float, Meta(ge=-1000, le=1000)]
Anywhere = tuple[_Far, _Far]
"""A point that may be off even the largest table."""
Result = Literal["shaken", "stunned", "weapon_destroyed", "immobilised", "explodes"]

# Psychic powers


class WarpGathered(Event, frozen=True):
    """A side's psychic phase begins, and its blessings end. The enemy gets `denial` dice against it."""

    side: Side
    dice: int
    denial: int

    def apply(self, state: Battle) -> None:
        state.warp = state.warp | {self.side: self.dice}
        state.denial = state.denial | {opponent(self.side): self.denial}
        for unit in state.units.values():
            if unit.side == self.side and unit.blessings:
                kept = (old for old in unit.blessings if old.ability != charts_of(state).powers.blessing)
                state.change_unit(unit.id, blessings=tuple(kept))


class WarpDrawn(Event, frozen=True):
    """A psyker tries a power."""

    unit: str
    target: str
    power: str
    dice: int

    def apply(self, state: Battle) -> None:
        side = state.units[self.unit].side
        state.warp = state.warp | {side: state.warp[side] - self.dice}


class DenialTried(Event, frozen=True):
    side: Side
    dice: int

    def apply(self, state: Battle) -> None:
        state.denial = state.denial | {self.side: state.denial[self.side] - self.dice}


class PowerFailed(Event, frozen=True):
    unit: str
    denied: bool


class UnitBlessed(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        blessing = Blessing(charts_of(state).powers.blessing, "game_end")  # the next gathering ends it
        state.change_unit(self.unit, blessings=(*state.units[self.unit].blessings, blessing))


# Templates and scatter


class BlastLanded(Event, frozen=True):
    """`unit` fired it, and `models` are hit."""

    unit: str
    aim: Position
    at: Anywhere
    radius: Length
    models: tuple[str, ...]


class FlameLaid(Event, frozen=True):
    unit: str
    tip: Position
    toward: Anywhere
    models: tuple[str, ...]


class HitsTaken(Event, frozen=True):
    """From a template or an explosion. The dice that follow belong to them."""

    unit: str
    weapon: str
    count: int


class UnitScattered(Event, frozen=True):
    """A deep strike goes astray."""

    unit: str
    aim: Position
    at: Anywhere


class MishapSuffered(Event, frozen=True):
    unit: str
    result: Literal["destroyed", "misplaced", "delayed"]


# Vehicles


class VehicleDamaged(Event, frozen=True):
    model: str
    result: Result
    weapon: str | None = None

    def apply(self, state: Battle) -> None:
        model = state.models[self.model]
        if self.weapon is not None:
            weapons = list(model.weapons)
            lost = next(weapon for weapon in weapons if weapon.name == self.weapon)
            for name in dict.fromkeys(w.name for w in weapons if w.mode_of and w.mode_of == lost.mode_of) or [
                lost.name
            ]:
                weapons.remove(next(weapon for weapon in weapons if weapon.name == name))
            state.change(
                model.id, weapons=tuple(weapons), wrecked=(*model.wrecked, lost.mode_of or lost.name)
            )
            state.forget()
        elif self.result != "explodes":
            state.change(model.id, damage=model.damage | {self.result})


class CrewRecovered(Event, frozen=True):
    model: str

    def apply(self, state: Battle) -> None:
        model = state.models[self.model]
        if "stunned" in model.damage:
            state.flag(model.unit, "stunned")
        state.change(model.id, damage=model.damage - {"shaken", "stunned"})


class VehicleExploded(Event, frozen=True):
    model: str
    reach: int


# Close combat and morale


class InitiativeReached(Event, frozen=True):
    """With `chargers`, it is among those that strike first for having charged."""

    initiative: int
    chargers: bool = False


class CombatDecided(Event, frozen=True):
    winner: Side | None
    margin: int


class NerveTested(Event, frozen=True):
    """For its losses under this card."""

    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, tested=True)


class UnitBroke(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, broken=True)


class UnitRegrouped(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, broken=False)
        state.flag(self.unit, "regrouped")


class UnitRouted(Event, frozen=True):
    """Its models are removed in the events that follow."""

    unit: str
    how: Literal["swept", "off_the_table"]
