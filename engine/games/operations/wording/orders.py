"""What an order is called, and the sentence that says what it does."""

from __future__ import annotations

from collections.abc import Sequence

from engine.games.operations.order_cards import STAGE_NAMES, STAGES, OrderCard, Share, Stage
from engine.games.operations.rules import Operation
from engine.text.language import later, tr
from engine.text.words import listed

_ONE_TEAM: dict[Stage, str] = {
    "move": later("moves", "a team"),
    "psychic": later("uses psychic powers", "a team"),
    "shoot": later("shoots", "a team"),
    "charge": later("charges", "a team"),
}
_TWO_TEAMS: dict[Stage, str] = {
    "move": later("move", "both teams"),
    "psychic": later("use psychic powers", "both teams"),
    "shoot": later("shoot", "both teams"),
    "charge": later("charge", "both teams"),
}


def order_name(scenario: Operation, key: str) -> str:
    """Empty for a blank, or for an order that lies face down."""
    return order.spoken() if (order := scenario.order(key)) else ""


def order_text(order: OrderCard, edition: int) -> str:
    """7th edition has no psychic step within a card."""
    stages = [stage for stage in STAGES if edition != 7 or stage != "psychic"]
    first, second = (_share_text(share, stages) for share in (order.first, order.second))
    if order.at_once and not second:
        sentences = [tr("Both cards are played at once: {steps}.", steps=first or tr("nothing happens"))]
    else:
        sentences = [tr("Both cards are played at once.")] * order.at_once + [
            tr("First card: {steps}.", steps=first or tr("nothing happens")),
            tr("Second card: {steps}.", steps=second or tr("nothing happens")),
        ]
    unused = [s for s in stages if not (order.card_for(s, leading=True) or order.card_for(s, leading=False))]
    if unused:
        sentences.append(tr("Left out: {steps}.", steps=listed(STAGE_NAMES[stage] for stage in unused)))
    return " ".join(sentences)


def order_in_full(order: OrderCard, edition: int) -> str:
    late = [tr("Not before turn {turn}.", turn=order.from_turn)] * (order.from_turn > 1)
    return " ".join((order_text(order, edition), *late))


def _share_text(share: Share, stages: Sequence[Stage]) -> str:
    """Its clauses come in the order of their first steps."""
    clauses = []
    for template, verbs, named in (
        (later("its team {verbs}"), _ONE_TEAM, share.own),
        (later("both teams {verbs}"), _TWO_TEAMS, share.both),
        (later("the other team {verbs}"), _ONE_TEAM, share.other),
    ):
        if own := [stage for stage in stages if stage in named]:
            clauses.append((stages.index(own[0]), tr(template, verbs=listed(verbs[stage] for stage in own))))
    return "; ".join(text for _, text in sorted(clauses, key=lambda clause: clause[0]))
