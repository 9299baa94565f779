"""Who wins when the last round ends, or when a side routs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from engine.core.marks import Rule
from engine.core.state import SIDES, Side, opponent
from engine.core.units import Inches
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scenario.treasure import tokens_of

if TYPE_CHECKING:
    from engine.games.skirmish.state import Battle

Tally = Literal["wounds", "tokens", "deposits"]


def tally(state: Battle, what: Tally, side: Side) -> int:
    """Wounds left on the table, tokens that heroes hold, or tokens deposited."""
    if what == "wounds":
        return sum(model.wounds for model in state.on_table(side))
    tokens = tokens_of(state, side, deposited=what == "deposits")
    if what == "deposits":
        return len(tokens)
    return sum(state.models[token.bearer].fighter.is_hero for token in tokens if token.bearer)


class Victory(Rule, frozen=True):
    """After the last round the first unequal tally decides, and with none both lose. On a rout the side
    that stays wins `always`, with `more_deposits`, or with a bearer `near_tower`; otherwise both lose."""

    last_round: tuple[Tally, ...] = ()
    on_rout: Literal["always", "more_deposits", "near_tower"] = "always"
    near_tower: Inches = 6

    def after_last_round(self, state: Battle) -> Verdict:
        depositing = state.scenario.depositing
        for what in self.last_round:
            if what == "deposits" and depositing and depositing.last_round == "majority":
                continue  # a majority would have ended the game already
            red, blue = (tally(state, what, side) for side in SIDES)
            if red != blue:
                return Verdict("red" if red > blue else "blue", what)
        return Verdict(None, "last_round")

    def wins_by_rout(self, state: Battle, stays: Side) -> bool:
        if self.on_rout == "more_deposits":
            return tally(state, "deposits", stays) > tally(state, "deposits", opponent(stays))
        if self.on_rout == "near_tower":
            bearers = [model for model in state.on_table(stays) if model.fighter.is_bearer]
            return any(
                t.within(m.shape, self.near_tower) for m in bearers for t in state.scenario.tower_areas
            )
        return True
