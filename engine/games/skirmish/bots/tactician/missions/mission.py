"""What a mission tells the bot.

A place's worth is in inches: as good as getting that much nearer to a goal. An attack's is in
henchmen put out of action.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from msgspec import Struct

from engine.core.state import Side
from engine.games.skirmish.actions import Errand
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.wishes import Wishes, wishes_of
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, Shape
from engine.geometry.sweep import Path


class Goal(Struct, frozen=True):
    """Somewhere to go: the nearest of `points`. A model takes the goal with the most `worth` less distance.

    Once it is `near_enough`, inches count for little. `haste` is what each inch counts for until then.
    """

    points: tuple[Point, ...]
    worth: float = 0.0
    near_enough: float = 0.0
    haste: float = 1.0


class Spot(Struct, frozen=True):
    """Where a move ends, and how the model gets there. With no `path` it stands still."""

    base: Shape
    path: Path = ()
    ran: bool = False

    @property
    def moved(self) -> bool:
        return bool(self.path)


class Mission:
    """One way of playing for what the scenario's words ask of a side."""

    PURPOSE: ClassVar[str]
    """What a move that serves it does, for a hint."""
    FOR_THE_OBJECTIVE: ClassVar[bool] = True
    """Otherwise it is about fighting or staying alive, and holds in any style of play."""
    FOLLOWS_FRIENDS: ClassVar[bool] = False
    """Otherwise it sizes up the table once for all of a turn's moves."""

    def __init__(self, view: Battle, side: Side) -> None:
        self.view, self.side, self.wishes = view, side, wishes_of(view, side)

    def on(self, view: Battle) -> Self:
        """The same mission, sizing up another table."""
        return self if view is self.view else type(self)(view, self.side)

    def wants(self, errand: Errand) -> bool:
        """Whether a model should leave the table, or do an errand of the scenario's own."""
        return False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return True

    def post(self, model: Model) -> Point | None:
        """What the model should deploy toward, if not the enemy."""
        return None

    def goals(self, model: Model) -> Iterator[Goal]:
        yield from ()

    def stops(self, model: Model) -> Sequence[Point]:
        """Places to end a move that are too few and too exact for the usual moves to hit on."""
        return ()

    def spot(self, model: Model, base: Shape) -> float:
        """The worth of ending a move, or deploying, with the base there."""
        return 0.0

    def arrival(self, model: Model, spot: Spot) -> float:
        """The worth of the way in which a move gets there."""
        return 0.0

    def charge(self, model: Model, target: Model) -> float:
        """What a charge is worth beyond its blows. Of those declared, only those on its target may count."""
        return 0.0

    def attack(self, attack: Attack) -> float:
        """What a blow, shot or spell on an enemy is worth beyond its damage."""
        return 0.0

    def pushed(self, target: Model, base: Shape) -> float:
        """The worth of pushing an enemy there."""
        return 0.0

    def slowed(self, target: Model) -> float:
        """The worth of taking an enemy's whole Move for a turn."""
        return 0.0

    def spares(self, target: Model) -> bool:
        """Whether no charge or spell should touch a model."""
        return False

    def holds_fire(self) -> bool:
        return False

    def at_stake(self, model: Model) -> float:
        """What keeping a charge off one of the side's models is worth, beyond the blows."""
        return 0.0

    def is_busy(self, model: Model) -> bool:
        """Whether the model has better to do than to intercept a charge."""
        return False

    def gives_hope(self) -> bool:
        """Whether a side that is losing the fight may still win this way, or deny the enemy its win."""
        return False
