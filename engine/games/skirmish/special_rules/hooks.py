"""When the special rules act, and in what order. Each does nothing in a scenario that lacks its part."""

from __future__ import annotations

from engine.games.skirmish.special_rules import breakthrough, treasure

AFTER_A_MOVE = (breakthrough.after_move,)
"""Told of each model that comes to rest somewhere new."""
VERDICTS = treasure.won_by_depositing, treasure.won_by_carrying_home, breakthrough.verdict
"""Asked whether the game is over, after anything has moved or fallen."""
AWARDS = treasure.awards, breakthrough.awards
"""Experience at the end of the game."""
SPOILS = (treasure.spoils,)
"""Loot and exploration at the end of the game."""
