"""The figures that the lab reports. Each is a sum over games, divided by another."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.core.language import figure, later
from engine.core.words import signed

Kind = Literal["rate", "share", "mean", "signed"]
"""A `rate` is of games, each of which counts or does not. A `share` is any other percentage. A `mean` is of
something that is never below zero, unless it is `signed`."""


class Figure(NamedTuple):
    name: str
    about: str
    kind: Kind = "mean"
    unit: str = ""

    @property
    def is_percentage(self) -> bool:
        return self.kind in ("rate", "share")

    def text(self, value: float, *, difference: bool = False) -> str:
        shown = 100 * value if self.is_percentage else value
        places = 0 if abs(shown) >= 100 else 2 if not self.is_percentage and abs(shown) < 1 else 1
        sign = (
            signed(1 if shown >= 0 else -1)[0] if (difference or shown < 0) and round(shown, places) else ""
        )
        return f"{sign}{figure(abs(shown), f'.{places}f')}{'%' if self.is_percentage else self.unit}"


FIGURES = {
    "red_wins": Figure(later("Red wins"), later("Of all games."), "rate"),
    "blue_wins": Figure(later("Blue wins"), later("Of all games."), "rate"),
    "nobody_wins": Figure(later("Nobody wins"), later("Both lose, they draw, or time is called."), "rate"),
    "first_wins": Figure(
        later("The first side wins"), later("Of decided games. 50% is no advantage."), "rate"
    ),
    "red_table_wins": Figure(
        later("The side that sat as Red wins"),
        later("Of decided games. Red and Blue change seats, so this is about the table."),
        "rate",
    ),
    "red_force_wins": Figure(
        later("Red's own force wins"), later("Of decided games, whichever bot led it."), "rate"
    ),
    "rounds": Figure(later("Length"), later("Rounds or turns played.")),
    "red_score": Figure(later("Red's score"), later("On average.")),
    "blue_score": Figure(later("Blue's score"), later("On average.")),
    "lead": Figure(later("Red's lead"), later("Its score less Blue's."), "signed"),
    "spread": Figure(later("Spread of the scores"), later("The higher score less the lower.")),
    "tasks_done": Figure(later("Tasks completed"), later("Of the cards in play at the end."), "share"),
    "first_strike": Figure(
        later("First strike"),
        later("The share of its points that the second side loses before it first acts."),
        "share",
    ),
    "lost_idle": Figure(
        later("Lost before acting"),
        later(
            "The share of its points that the second side loses in turn 1 from units that have yet to act."
        ),
        "share",
    ),
    "double_fights": Figure(later("Double fights"), later("Units that fight twice in one turn, in a game.")),
    "idle_charges": Figure(
        later("Charges that never strike"),
        later("Of successful charges, in the turn that they are made."),
        "share",
    ),
    "escaped_charges": Figure(
        later("Charges that are escaped"), later("Those of them whose target fell back."), "share"
    ),
    "front": Figure(
        later("Depth of the front"),
        later("The standard deviation of a side's units along its line of advance, whenever the enemy acts."),
        unit="″",
    ),
    "best_card": Figure(
        later("The biggest card"),
        later("The largest share of enemy points that one card, or one army's turn, destroys in a game."),
        "share",
    ),
    "early_points": Figure(later("Destroyed by the end of turn 2"), later("Points, of both sides together.")),
    "early_share": Figure(later("The same, as a share"), later("Of all the points in the game."), "share"),
}
