"""How a scenario is won, how it stands, and how it ended."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.state import SIDES, Outcome, opponent
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.victory import Tally, tally
from engine.skirmish.state import Battle

TALLIES: dict[Tally, str] = {
    "wounds": "wounds left on the table",
    "tokens": "tokens held by heroes",
    "deposits": "tokens deposited",
}


_ON_ROUT = {
    "always": "",
    "more_deposits": ", and {} has deposited more",
    "near_tower": ", and {} has a bearer near a tower",
}


def ways_to_win(scenario: Scenario) -> list[str]:
    ways, victory = [], scenario.victory
    if scenario.breakthrough:
        ways.append("Bring all your remaining models wholly into the enemy's zone.")
    if scenario.depositing:
        ways.append("Deposit more than half of the tokens in the tower.")
    if scenario.carrying_home:
        treasure = "Find the treasure and carry it" if scenario.searching else "Carry a token"
        ways.append(f"{treasure} wholly into your own zone.")
    if victory is None or victory.on_rout == "always":
        ways.append("Make the enemy rout.")
    elif victory.on_rout == "more_deposits":
        ways.append("Make the enemy rout when you have deposited more; otherwise both lose.")
    else:
        near = f"a bearer of yours is within {inches(victory.near_tower)} of a tower"
        ways.append(f"Make the enemy rout while {near}; otherwise both lose.")
    others = (f"Or {way[0].lower()}{way[1:]}" for way in ways[1:])
    return [ways[0], *others, *filter(None, [_last_round(scenario)])]


def _last_round(scenario: Scenario) -> str:
    if not (last := scenario.time.round_cap):
        return ""
    if scenario.victory is None:
        return f"After round {last} time is called, and nobody wins."
    majority = scenario.depositing and scenario.depositing.last_round == "majority"
    tallies = [TALLIES[what] for what in scenario.victory.last_round if not (what == "deposits" and majority)]
    if not tallies:
        return f"After round {last} both lose."
    return f"After round {last}, have more {', or if equal more '.join(tallies)}; on a tie both lose."


def _figures(state: Battle, what: Tally) -> str:
    return " to ".join(str(n) for n in sorted((tally(state, what, side) for side in SIDES), reverse=True))


def verdict_of(state: Battle, outcome: Outcome | None = None) -> tuple[str, str]:
    """A headline, and how it came about."""
    outcome = outcome or state.outcome
    assert outcome is not None
    if outcome.winner is None:
        if outcome.reason == "time":
            return "Time is called", "The last round is over, and nobody gets the objective."
        return "Both lose", _why_both_lose(state, outcome.reason)
    winner, loser = outcome.winner.title(), opponent(outcome.winner).title()
    victory = state.scenario.victory
    how: dict[str, str] = {
        "rout": f"{loser} routed{_ON_ROUT[victory.on_rout].format(winner) if victory else ''}.",
        "breakthrough": f"All of {winner}'s models stand in {loser}'s zone.",
        "majority": (
            f"{winner} deposited {tally(state, 'deposits', outcome.winner)} of the {len(state.tokens)} "
            "tokens."
        ),
        "treasure": f"{winner} brought the treasure home.",
    }
    for what, name in TALLIES.items():
        how[what] = f"After the last round {winner} has more {name}, {_figures(state, what)}."
    return f"{winner} wins", how.get(outcome.reason, "")


def _why_both_lose(state: Battle, reason: str) -> str:
    scenario, victory, routed = state.scenario, state.scenario.victory, state.deeds.routed
    if reason == "rout" and routed and victory:
        lacks = f"has no bearer within {inches(victory.near_tower)} of a tower"
        lacks = "has not deposited more" if victory.on_rout == "more_deposits" else lacks
        return f"{routed.title()} routed, but {opponent(routed).title()} {lacks}."
    if reason == "breakthrough":
        return "Both warbands got through at the same moment."
    if reason != "last_round":
        return "Neither warband has a model left."
    if scenario.carrying_home and not (victory and victory.last_round):
        fate = "not brought home" if state.tokens else "never found"
        return f"The last round is over, and the treasure was {fate}."
    if scenario.depositing and scenario.depositing.last_round == "majority":
        return "The last round is over, and neither side has deposited a majority."
    level = " and ".join(TALLIES[what] for what in (victory.last_round if victory else ()))
    return f"The last round is over{f', and the sides are level on {level}' if level else ''}."
