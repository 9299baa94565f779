"""What a seat can do in a skirmish, besides `Done` and `Choose`."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.core.decisions import Action
from engine.core.units import Measured
from engine.games.skirmish.kit import Grip


class PlaceTerrain(Action, frozen=True):
    """Put down a piece, by its number in the box. `facing` is in degrees, anticlockwise."""

    piece: int
    x: Measured
    y: Measured
    facing: float = 0.0


class Deploy(Action, frozen=True):
    """Put a model on the table, or somewhere else while its side is still deploying."""

    model: str
    x: Measured
    y: Measured
    facing: float = 0.0


class Charge(Action, frozen=True):
    model: str
    target: str


class Move(Action, frozen=True):
    """Follow a path that starts where the model stands. A base that is not round may first turn."""

    model: str
    path: tuple[tuple[Measured, Measured], ...]
    run: bool = False
    facing: float | None = None


class Hide(Action, frozen=True):
    model: str


class Wield(Action, frozen=True):
    """Change what an unengaged model holds for close combat. It costs nothing."""

    model: str
    grip: Grip


class Shoot(Action, frozen=True):
    model: str
    target: str
    weapon: str


class Cast(Action, frozen=True):
    """Try a spell, by its key in the charts, on a model. With no `dice` it takes a sensible number.

    One for the ground lands on the target's spot, or else on `points`: one, or a portal's two.
    """

    model: str
    target: str
    spell: str
    dice: int = 0
    points: tuple[tuple[Measured, Measured], ...] = ()


class Dispel(Action, frozen=True):
    """Spend dice on the spell being cast or, in your own magic phase, on the one in play of this `number`."""

    dice: int
    number: int | None = None


class Reaction(Struct, frozen=True):
    """What one model does about a `charger`. To shoot, it names its `weapon`."""

    model: str
    how: Literal["shoot", "flee", "intercept"]
    charger: str
    weapon: str = ""


class React(Action, frozen=True):
    """Answer all of a turn's charges. A model with no order holds."""

    orders: tuple[Reaction, ...] = ()


class Turn(Action, frozen=True):
    """Look this way, in degrees anticlockwise from the east, and not at the nearest enemy."""

    model: str
    heading: float


class LieInWait(Action, frozen=True):
    """Keep a model off the table for an ambush. Deploying it takes that back."""

    model: str


class EnterPortal(Action, frozen=True):
    model: str


class PlaceToken(Action, frozen=True):
    x: Measured
    y: Measured


class PickUp(Action, frozen=True):
    model: str
    token: str


class Deposit(Action, frozen=True):
    """Hand in every token that the model carries."""

    model: str


class Search(Action, frozen=True):
    """Search a tower or another spot, by its number from 0."""

    model: str
    tower: int


class Leave(Action, frozen=True):
    """Leave the table, where the scenario allows it."""

    model: str


class Perform(Action, frozen=True):
    """Do one of the scenario's own errands, by its name."""

    model: str
    errand: str


Errand = PickUp | Deposit | Search | Leave | Perform
