"""What the lab keeps of one game."""

from __future__ import annotations

from msgspec import Struct

from engine.core.figures import Part
from engine.core.state import Side


class Notes(Struct, omit_defaults=True):
    """What a review wants to know of a game besides.

    `came_up` says it of each `rule:KEY`, `order:NAME` and `ending:KEY`, and `reached` of each place to play
    for, as a whole, spot by spot and side by side. `idle` has, for each kind of model, how many never acted
    and how many there were. A game that was `capped` reached its last round with no winner; some of those are
    played again, to see if they are `won_later`. `camps` has the side that first sat out a round on some
    ground: `place:NAME`, `terrain:KIND`, its own `zone`, or `around:X Y`.
    """

    came_up: dict[str, bool] = {}
    reached: dict[str, bool] = {}
    idle: dict[Side, dict[str, Part]] = {}
    camps: dict[str, Side] = {}
    starts: dict[Side, str] = {}
    """The role of each side or, with none, where its zone lay."""
    capped: bool = False
    won_later: bool | None = None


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
    notes: Notes | None = None

    @property
    def margin(self) -> int:
        return self.score["red"] - self.score["blue"]
