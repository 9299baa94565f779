"""How a scenario is won, and how it ended."""

from __future__ import annotations

from engine.core.state import SIDES, Outcome, opponent
from engine.core.terms import rule_name, side_name
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.state import Battle
from engine.rules.readings import how_it_ended, tie_breaks, ways_to_end
from engine.rules.word import said_together
from engine.text.language import tr


def ways_to_win(scenario: Scenario) -> list[str]:
    book, last = scenario.book, scenario.time.round_cap
    ways = ways_to_end([ending for ending in book.endings if ending.when.at not in ("rout", "last_round")])
    if routs := book.endings_at.get("rout"):
        ways += ways_to_end(routs)
        ways[-1] += (" " + tr("If not, both sides lose.")) * bool(routs[-1].if_)
    elif scenario.routing.tests == "nobody" and not scenario.routing.by_choice:
        ways.append(tr("You win if you put every enemy out of action."))
    else:
        ways.append(tr("You win if the enemy routs."))
    if not last:
        return ways
    if not (endings := book.endings_at.get("last_round")):
        return [*ways, tr("After round {last} time is called, and nobody wins.", last=last)]
    first = endings[0]
    after = (
        tr("After round {last}, {outcome}.", last=last, outcome=first)
        if first.if_
        else tr("If nobody has won by the end of round {last}, {outcome}.", last=last, outcome=first)
    )
    return [*ways, " ".join([after, *tie_breaks(endings, tr("both sides lose"))])]


def verdict_of(state: Battle, outcome: Outcome | None = None) -> tuple[str, str]:
    """A headline, and how it came about."""
    outcome = outcome or state.outcome
    assert outcome is not None
    book, winner, reason = state.scenario.book, outcome.winner, outcome.reason
    headline = tr("{winner} wins", winner=side_name(winner)) if winner else tr("Both lose")
    if reason == "rout" and (routed := state.deeds.routed):
        how = tr("{loser} routed.", loser=side_name(routed))
        if not winner:
            names = {"loser": side_name(routed), "other": side_name(opponent(routed))}
            how = tr("{loser} routed, but that is no win for {other} here.", **names)
            if wins := [ending for ending in book.endings_at.get("rout", ()) if ending.has_a_winner]:
                how += " " + tr("It is one only if {conditions}.", conditions=said_together(wins[0].if_))
        return headline, how
    if ending := next((ending for ending in book.endings if ending.key == reason), None):
        how = how_it_ended(ending, seen(state, winner or SIDES[0]), winner)
        if not ending.if_:
            how = " ".join([how, *_left_undone(state)])
        return tr("A draw") if ending.winner == "draw" else headline, how
    if reason == "time":
        return tr("Time is called"), tr("The last round is over, and nobody gets the objective.")
    known = {
        "last_round": tr("The last round is over, and nobody has won."),
        "wiped_out": tr("Neither warband has a model left."),
    }
    return headline, " ".join(
        [known[reason], *_left_undone(state)]
    ) if reason in known else f"{rule_name(reason)}."


def _left_undone(state: Battle) -> list[str]:
    """What the errands have come to, such as a treasure that was never found."""
    gauges = (errand.gauge(seen(state)) for errand in state.scenario.book.errands)
    return [f"{gauge.name}: {gauge.reading}." for gauge in gauges if gauge]
