"""The figures that the lab reports. Each is a sum over games, divided by another."""

from __future__ import annotations

from engine.core.figures import Figure
from engine.games.registry import KINDS
from engine.text.language import later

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
} | {key: figure for kind in KINDS.values() for key, figure in kind.figures.items()}
