"""What the activation controller and the shared steps ask of an edition."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from engine.core.decisions import Refusal
from engine.core.game import Flow
from engine.operations.state import Battle, Model, Operations, Unit

Controller = Callable[[Operations], Flow]


class Edition(ABC):
    """It holds no state. The tuples name steps, and `controllers` plays those that are the edition's own.

    Every edition has a `shoot` step, and `charge_fights` for fighting a card's charges at once.
    """

    before_cards: tuple[str, ...]
    between_move_and_charge: tuple[str, ...]
    turn_end: tuple[str, ...]
    whole_turn: tuple[str, ...]
    """One side's turn when whole armies take turns."""
    controllers: dict[str, Controller]

    @abstractmethod
    def allowance(self, state: Battle, model: Model) -> float:
        """How far a model may go in its move."""

    @abstractmethod
    def check_advance(self, state: Battle, unit: Unit) -> Refusal | None: ...

    @abstractmethod
    def check_fall_back(self, state: Battle, unit: Unit) -> Refusal | None: ...

    @abstractmethod
    def check_disembark(self, state: Battle, unit: Unit, transport: Unit) -> Refusal | None: ...

    @abstractmethod
    def check_charger(self, state: Battle, unit: Unit) -> Refusal | None: ...

    @abstractmethod
    def overwatch(self, game: Operations, unit: Unit, charger: Unit, full_skill: bool) -> Flow: ...

    @abstractmethod
    def after_charges(self, game: Operations) -> Flow:
        """What the enemy may do once a step's charges are made."""

    @abstractmethod
    def fight(self, game: Operations, unit: str) -> Flow:
        """One unit's fight for the turn."""

    @abstractmethod
    def wreck(self, game: Operations, transport: Unit) -> Flow:
        """A transport is destroyed, and its passengers are still in it."""
