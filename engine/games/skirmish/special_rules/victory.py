"""Who wins when the last round ends, or when a side routs."""

from __future__ import annotations

from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Tally, Verdict
from engine.games.skirmish.special_rules.treasure import tokens_of
from engine.games.skirmish.state import Battle


def tally(state: Battle, what: Tally, side: Side) -> int:
    """Wounds left on the table, tokens that heroes hold, or tokens deposited."""
    if what == "wounds":
        return sum(model.wounds for model in state.on_table(side))
    tokens = tokens_of(state, side, deposited=what == "deposits")
    if what == "deposits":
        return len(tokens)
    return sum(state.models[token.bearer].fighter.is_hero for token in tokens if token.bearer)


def deciding_tallies(scenario: Scenario) -> list[Tally]:
    """What is compared after the last round. Not deposits where only a majority wins: that ends the game."""
    tallies = scenario.victory.last_round if scenario.victory else ()
    by_majority = scenario.depositing and scenario.depositing.last_round == "majority"
    return [what for what in tallies if not (what == "deposits" and by_majority)]


def after_last_round(state: Battle) -> Verdict:
    """Time is called, unless the scenario says who wins after its last round."""
    if not (state.scenario.victory and state.scenario.time.round_cap):
        return Verdict(None, "time")
    for what in deciding_tallies(state.scenario):
        red, blue = (tally(state, what, side) for side in SIDES)
        if red != blue:
            return Verdict("red" if red > blue else "blue", what)
    return Verdict(None, "last_round")


def wins_by_rout(state: Battle, stays: Side) -> bool:
    """Whether a side would win if its enemy routed now."""
    rule, towers = state.scenario.victory, state.scenario.tower_areas
    if not rule or rule.on_rout == "always":
        return True
    if rule.on_rout == "more_deposits":
        return tally(state, "deposits", stays) > tally(state, "deposits", opponent(stays))
    bearers = (model for model in state.on_table(stays) if model.fighter.is_bearer)
    return any(tower.within(model.shape, rule.near_tower) for model in bearers for tower in towers)
