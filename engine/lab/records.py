"""What the lab keeps of one game."""

from __future__ import annotations

from msgspec import Struct

from engine.core.figures import Part
from engine.core.state import Side


class Record(Struct, omit_defaults=True):
    """Sides are entrants, whichever side of the table they had. A game with an `error` has nothing else.

    `tasks` has, for each card, how often it was in play and how often completed. `moves` and `deaths` count
    by square inch of the table, numbered row by row from the south-west.
    """

    variant: int
    number: int
    seed: int
    decisions: int = 0
    error: str = ""
    winner: Side | None = None
    first: Side | None = None
    reason: str = ""
    rounds: int = 0
    score: dict[Side, int] = {}
    losses: dict[str, int] = {}
    tasks: dict[str, tuple[int, int]] = {}
    figures: dict[str, Part] = {}
    moves: dict[int, int] = {}
    deaths: dict[int, int] = {}

    @property
    def margin(self) -> int:
        return self.score["red"] - self.score["blue"]
