"""How a scenario is won, how it stands, and how it ended."""

from __future__ import annotations

from functools import reduce

from engine.core.decisions import inches
from engine.core.state import SIDES, Outcome, opponent
from engine.core.terms import side_name
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Tally
from engine.games.skirmish.special_rules.victory import deciding_tallies, tally
from engine.games.skirmish.state import Battle
from engine.text.language import later, spoken, tr, trc
from engine.text.words import listed

TALLIES: dict[Tally, str] = {
    "wounds": later("wounds left on the table"),
    "tokens": later("tokens held by heroes"),
    "deposits": later("tokens deposited"),
}


_ON_ROUT = {
    "always": later("{loser} routed."),
    "more_deposits": later("{loser} routed, and {winner} has deposited more."),
    "near_tower": later("{loser} routed, and {winner} has a bearer near a tower."),
}


def ways_to_win(scenario: Scenario) -> list[str]:
    ways, victory = [], scenario.victory
    if scenario.breakthrough:
        ways.append(tr("Bring all your remaining models wholly into the enemy's zone."))
    if scenario.depositing:
        ways.append(tr("Deposit more than half of the tokens in the tower."))
    if scenario.carrying_home:
        ways.append(
            tr("Find the treasure and carry it wholly into your own zone.")
            if scenario.searching
            else tr("Carry a token wholly into your own zone.")
        )
    if victory is None or victory.on_rout == "always":
        ways.append(tr("Make the enemy rout."))
    elif victory.on_rout == "more_deposits":
        ways.append(tr("Make the enemy rout when you have deposited more; otherwise both lose."))
    else:
        ways.append(
            tr(
                "Make the enemy rout while a bearer of yours is within {near_tower} of a tower; otherwise "
                "both lose.",
                near_tower=inches(victory.near_tower),
            )
        )
    others = (tr("Or {way}", way=way[0].lower() + way[1:]) for way in ways[1:])
    return [ways[0], *others, *filter(None, [_last_round(scenario)])]


def _last_round(scenario: Scenario) -> str:
    if not (last := scenario.time.round_cap):
        return ""
    if scenario.victory is None:
        return tr("After round {last} time is called, and nobody wins.", last=last)
    tallies = [TALLIES[what] for what in deciding_tallies(scenario)]
    if not tallies:
        return tr("After round {last} both lose.", last=last)
    order = reduce(
        lambda first, then: tr("{first}, or if equal more {then}", first=first, then=then),
        map(spoken, tallies),
    )
    return tr("After round {last}, have more {order}; on a tie both lose.", last=last, order=order)


def _figures(state: Battle, what: Tally) -> str:
    most, least = sorted((tally(state, what, side) for side in SIDES), reverse=True)
    return trc("score", "{most} to {least}", most=most, least=least)


def verdict_of(state: Battle, outcome: Outcome | None = None) -> tuple[str, str]:
    """A headline, and how it came about."""
    outcome = outcome or state.outcome
    assert outcome is not None
    if outcome.winner is None:
        if outcome.reason == "time":
            return tr("Time is called"), tr("The last round is over, and nobody gets the objective.")
        return tr("Both lose"), _why_both_lose(state, outcome.reason)
    winner, loser = side_name(outcome.winner), side_name(opponent(outcome.winner))
    victory = state.scenario.victory
    how: dict[str, str] = {
        "rout": tr(_ON_ROUT[victory.on_rout if victory else "always"], loser=loser, winner=winner),
        "breakthrough": tr("All of {winner}'s models stand in {loser}'s zone.", winner=winner, loser=loser),
        "majority": tr(
            "{winner} deposited {deposits} of the {count} tokens.",
            winner=winner,
            deposits=tally(state, "deposits", outcome.winner),
            count=len(state.tokens),
        ),
        "treasure": tr("{winner} brought the treasure home.", winner=winner),
    }
    for what, name in TALLIES.items():
        how[what] = tr(
            "After the last round {winner} has more {tally}, {figures}.",
            winner=winner,
            tally=name,
            figures=_figures(state, what),
        )
    return tr("{winner} wins", winner=winner), how.get(outcome.reason, "")


def _why_both_lose(state: Battle, reason: str) -> str:
    scenario, victory, routed = state.scenario, state.scenario.victory, state.deeds.routed
    if reason == "rout" and routed and victory:
        loser, other = side_name(routed), side_name(opponent(routed))
        if victory.on_rout == "more_deposits":
            return tr("{loser} routed, but {other} has not deposited more.", loser=loser, other=other)
        return tr(
            "{loser} routed, but {other} has no bearer within {near_tower} of a tower.",
            loser=loser,
            other=other,
            near_tower=inches(victory.near_tower),
        )
    if reason == "breakthrough":
        return tr("Both warbands got through at the same moment.")
    if reason != "last_round":
        return tr("Neither warband has a model left.")
    if scenario.carrying_home and not (victory and victory.last_round):
        if state.tokens:
            return tr("The last round is over, and the treasure was not brought home.")
        return tr("The last round is over, and the treasure was never found.")
    if scenario.depositing and scenario.depositing.last_round == "majority":
        return tr("The last round is over, and neither side has deposited a majority.")
    if level := listed(TALLIES[what] for what in (victory.last_round if victory else ())):
        return tr("The last round is over, and the sides are level on {level}.", level=level)
    return tr("The last round is over.")
