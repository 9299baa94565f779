"""How near the game is to its end."""

from __future__ import annotations

from math import inf

from engine.core.state import Side
from engine.games.skirmish.phases.start import takes_rout_tests
from engine.games.skirmish.psychology import losses, losses_to_rout
from engine.games.skirmish.state import Battle


def turns_left(view: Battle) -> float:
    """The turns of the side in play, this one included."""
    return inf if view.last_round is None else view.last_round - max(view.round, 1) + 1


def is_wavering(view: Battle, side: Side) -> bool:
    """Whether it takes rout tests, or will after one more loss."""
    return losses(view, side) >= losses_to_rout(view, side) - 1


def is_tested(view: Battle, side: Side) -> bool:
    """Whether it takes a rout test every turn."""
    return losses(view, side) >= losses_to_rout(view, side) and takes_rout_tests(view, side)
