"""What a seat can do in Team Operations, besides `Done` and `Choose`."""

from __future__ import annotations

from msgspec import Struct

from engine.core.decisions import Action
from engine.core.referee import Ruling
from engine.core.units import Measured
from engine.games.operations.units import Stance


class Stride(Struct, frozen=True):
    """One model's path, which ends where it will stand. A model that is being placed has only that point."""

    model: str
    path: tuple[tuple[Measured, Measured], ...]
    facing: float | None = None


class PlaceObjective(Action, frozen=True):
    x: Measured
    y: Measured


class PlaceUnit(Action, frozen=True):
    """Deploy, arrive from reserve, or disembark."""

    unit: str
    strides: tuple[Stride, ...]


class MoveUnit(Action, frozen=True):
    """Any move. A model with no stride stays where it is. For an engaged unit, a normal move falls back."""

    unit: str
    strides: tuple[Stride, ...]


class Reserve(Action, frozen=True):
    unit: str


class Embark(Action, frozen=True):
    unit: str
    transport: str


class Advance(Action, frozen=True):
    """Roll for the extra inches, before moving."""

    unit: str


class BreakOff(Action, frozen=True):
    """Take the chargers' parting blows, so as to fall back."""

    unit: str


class LayOrder(Action, frozen=True):
    """`order` is the key of one of the scenario's, such as `gung_ho`, or `blank` with no teams."""

    order: str
    teams: tuple[str, ...] = ()


class Fire(Action, frozen=True):
    """Shoot one kind of `weapon`, by its name, or with none everything that bears but grenades."""

    unit: str
    target: str
    weapon: str | None = None


class DeclareCharge(Action, frozen=True):
    unit: str
    targets: tuple[str, ...]


class Allocate(Action, frozen=True):
    """The order in which a unit's models take wounds or flee."""

    models: tuple[str, ...]


class Aim(Action, frozen=True):
    """The centre of a blast, or a point that a flame is pointed at."""

    x: Measured
    y: Measured


class Manifest(Action, frozen=True):
    """Try a `power` with so many dice from the pool. With no name it is the one that every psyker knows."""

    unit: str
    target: str
    dice: int
    power: str = ""


class UseAbility(Action, frozen=True):
    """A model's deed or, in 8th edition, its power: one of a decision's `uses`."""

    model: str
    name: str
    target: str


class Join(Action, frozen=True):
    """A character joins a unit of its team, in 7th edition."""

    unit: str
    host: str


class Part(Action, frozen=True):
    """A character leaves the unit that it has joined, before that moves."""

    unit: str


class Ready(Ruling, frozen=True):
    """Tell a unit what to do when the moment comes, so that nobody need stop to ask. It is taken beside any
    decision. `reroll` is for its next failed charge or psychic test."""

    unit: str
    stance: Stance
    on: bool = True
