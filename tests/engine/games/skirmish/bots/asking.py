"""Asking the tactician what it would do in a position built by hand."""

from random import Random

from engine.core.events import PhaseBegan
from engine.games.bots import BOTS
from engine.games.skirmish.events import TurnBegan

CHAMPION = {"WS": 7, "S": 6, "T": 6, "A": 4, "I": 6, "W": 3}


def answer(table, seed=0, seat="tactician"):
    decision = table.game.decision
    return BOTS[seat](table.game.view(decision.side), decision, Random(seed))


def answer_all(table, kind, seat="tactician"):
    """Take its answers for as long as this kind of decision is asked."""
    actions = []
    while table.asks == kind:
        actions.append(answer(table, seat=seat))
        table.do(actions[-1])
    return actions


def march(table, *rounds, seat="tactician"):
    """Play Red's remaining moves in each of these rounds, while Blue stands still."""
    actions = []
    for round_ in rounds:
        if table.game.outcome is None:
            table.given(PhaseBegan("start", "blue", round_ - 1), TurnBegan("blue"))
            table.given(PhaseBegan("start", "red", round_), TurnBegan("red")).play("moves", round=round_)
        actions += answer_all(table, "move", seat)
    return actions
