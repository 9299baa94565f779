"""The lab's figures that follow from a scenario's rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from engine.core.events import Event
from engine.core.figures import Figure, Part
from engine.core.state import SIDES, Side
from engine.core.terms import rule_key, rule_name
from engine.rules.book import Book
from engine.rules.ledger import Ledger, RulePlayed, RuleWasVain
from engine.rules.rule import Rule
from engine.rules.when import SET_UP
from engine.text.language import later, named, tr

ATTACKER_WINS = {
    "attacker_wins": Figure(
        later("The attacker wins"), later("Of decided games. 50% is no advantage."), "rate"
    )
}


def _may_not_come_up(rule: Rule) -> bool:
    is_once = rule.when.at in (*SET_UP, "game_end")
    return not rule.is_lasting and bool(not is_once or rule.if_ or rule.roll or rule.each)


def times_played(events: Sequence[Event]) -> Counter[str]:
    """Each rule and errand, leaving out the times that nothing came of it."""
    played = Counter(event.rule for event in events if type(event) is RulePlayed)
    played.subtract(event.rule for event in events if type(event) is RuleWasVain)
    return played


def measured(book: Book, ledger: Ledger, events: Sequence[Event], winner: Side | None) -> dict[str, Part]:
    """What one game adds to them."""
    found: dict[str, Part] = {}
    if ledger.attacker:
        found["attacker_wins"] = float(winner == ledger.attacker), float(winner is not None)
    for line in book.score_lines:
        found[f"line:{line}"] = float(sum(ledger.points.get((line, side), 0) for side in SIDES)), 1.0
    played = times_played(events)
    keys = [rule.key for rule in book.rules if _may_not_come_up(rule)]
    for key in (*keys, *(rule_key(errand.name) for errand in book.errands)):
        found[f"rule:{key}"] = float(played[key]), 1.0
    return found


def figure_named(key: str) -> Figure:
    """One of a score line, an order or a rule, in the player's language."""
    kind, _, name = key.partition(":")
    if kind == "line":
        return Figure(tr("Points: {line}", line=rule_name(name)), tr("Of both sides together."), "signed")
    if kind == "order":
        about = tr("How often it is given in a game, by all players together.")
        return Figure(tr("Order: {order}", order=named("rule", name)), about)
    return Figure(tr("Times: {rule}", rule=rule_name(name)), tr("How often the rule takes effect in a game."))
