"""The figures that the lab reports. Each is a sum over games, divided by another."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.core.words import signed


class Figure(NamedTuple):
    """A `rate` is of games, each of which counts or does not. A `share` is any other percentage."""

    name: str
    about: str
    kind: Literal["rate", "share", "mean"] = "mean"
    unit: str = ""

    def text(self, value: float, *, difference: bool = False) -> str:
        shown = value if self.kind == "mean" else 100 * value
        places = 0 if abs(shown) >= 100 else 2 if self.kind == "mean" and abs(shown) < 1 else 1
        sign = (
            signed(1 if shown >= 0 else -1)[0] if (difference or shown < 0) and round(shown, places) else ""
        )
        return f"{sign}{abs(shown):.{places}f}{self.unit if self.kind == 'mean' else '%'}"


FIGURES = {
    "red_wins": Figure("Red wins", "Of all games.", "rate"),
    "blue_wins": Figure("Blue wins", "Of all games.", "rate"),
    "nobody_wins": Figure("Nobody wins", "Both lose, they draw, or time is called.", "rate"),
    "first_wins": Figure("The first side wins", "Of decided games. 50% is no advantage.", "rate"),
    "red_table_wins": Figure("The table's red side wins", "Of decided games, whoever sat there.", "rate"),
    "red_force_wins": Figure("Red's own force wins", "Of decided games, whichever bot led it.", "rate"),
    "rounds": Figure("Length", "Rounds or turns played."),
    "red_score": Figure("Red's score", "On average."),
    "blue_score": Figure("Blue's score", "On average."),
    "lead": Figure("Red's lead", "Its score less Blue's."),
    "spread": Figure("Spread of the scores", "The higher score less the lower."),
    "tasks_done": Figure("Tasks completed", "Of the cards in play at the end.", "share"),
    "first_strike": Figure(
        "First strike", "The share of its points that the second side loses before it first acts.", "share"
    ),
    "lost_idle": Figure(
        "Lost before acting",
        "The share of its points that the second side loses in turn 1 from units that have yet to act.",
        "share",
    ),
    "double_fights": Figure("Double fights", "Units that fight twice in one turn, in a game."),
    "idle_charges": Figure(
        "Charges that never strike", "Of successful charges, in the turn that they are made.", "share"
    ),
    "escaped_charges": Figure("Charges that are escaped", "Those of them whose target fell back.", "share"),
    "front": Figure(
        "Depth of the front",
        "The standard deviation of a side's units along its line of advance, whenever the enemy acts.",
        unit="″",
    ),
    "best_card": Figure(
        "The biggest card",
        "The largest share of enemy points that one card, or one army's turn, destroys in a game.",
        "share",
    ),
    "early_points": Figure("Destroyed by the end of turn 2", "Points, of both sides together."),
    "early_share": Figure("The same, as a share", "Of all the points in the game.", "share"),
}
