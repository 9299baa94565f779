"""The chapters on the turn, field effects and orders."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, ruling, stated
from engine.games.operations.rules import ORDER_NAMES, ORDERS, Operation
from engine.games.operations.wording.rulebook.common import Core
from engine.games.operations.wording.terms import ORDER_TEXTS
from engine.text.language import later, tr

_FIRST_CARD = {
    "alternate": later("After that it alternates."),
    "roll_off": later("After that the sides roll off for it."),
    "fixed": later("That side keeps it."),
}
_DEAD_CARDS = {
    "remove": later("A destroyed team's card leaves the game."),
    "pass": later("A destroyed team's card stays, and is played as a pass."),
}
_FIGHTS = {
    "turn_end": later("Nobody fights until the turn's end, and no unit fights more than once a turn."),
    "on_activation": later(
        "A card's charges are fought at once, and their targets strike back even if they have fought "
        "before. Other combats wait for the turn's end."
    ),
}


def order_of_play(scenario: Operation, core: Core) -> Paragraphs:
    turn = scenario.turn
    if turn.activation == "whole_army":
        yield stated(
            tr("Whole armies"),
            turn,
            tr(
                "The side that finished deploying first takes a whole turn, and then the other: reserves, "
                "{whole_turn}. Then objectives are counted.",
                whole_turn=core.whole_turn,
            ),
        )
        return
    yield stated(
        tr("Cards"),
        turn,
        tr(
            "Each team has a card, and the sides alternate playing one until all are played. Units start "
            "the turn inactive, and become active with their team's card. In Apocalypse each player of one "
            "side plays a card, and then each player of the other."
        ),
    )
    yield ruling(
        tr("The first card and the last"),
        tr("In turn 1 the side that finished deploying first has the first card."),
        _FIRST_CARD[turn.first_card],
        tr("Cards left over are played one after another."),
        _DEAD_CARDS[turn.dead_cards],
        tr("A side chooses its players' order, and a player with no card is skipped."),
    )
    yield stated(
        tr("Activating a team"),
        turn,
        core.activation,
        tr("An active target fires normal overwatch, and an inactive one fires at its full Ballistic Skill."),
    )
    yield stated(tr("The turn's end"), turn, _FIGHTS[turn.fights], core.turn_end)
    yield ruling(
        tr("Out of turn"),
        tr(
            "Overwatch neither activates a unit nor uses up its shooting. Passengers act with their own team."
        ),
        core.may_leave[turn.fall_back],
    )


def fields(scenario: Operation) -> Paragraphs:
    rule, glued = scenario.fields, scenario.turn.activation == "teams"
    yield stated(
        tr("Glue") if glued else tr("Range"),
        rule,
        tr(
            "An inactive model has a field exactly if it was in range when the turn began, wherever the "
            "source goes. An active model has it exactly while it is in range."
        )
        if glued
        else tr("A model has a field while it is in range."),
        tr("The same effect never counts twice."),
    )
    yield ruling(
        tr("Sources"),
        glued
        and (
            tr("Glue holds when its source is destroyed.")
            if rule.outlive_source
            else tr("Glue comes off when its source is destroyed.")
        ),
        tr(
            "A field is for its own side and faction, and does not reach into or out of a transport unless "
            "its card says so. One that belongs to a whole unit comes from its first model."
        ),
    )


def orders(scenario: Operation) -> Paragraphs:
    rule = scenario.orders
    if not rule.enabled or scenario.turn.activation != "teams":
        return
    yield stated(
        tr("Laying an order"),
        rule,
        tr(
            "Each player has one of each order for the game. At the start of a turn each lays one, or a "
            "blank, face down. An order binds two of that player's cards."
        ),
    )
    for order in ORDERS:
        late = order == "hold_the_line" and tr(
            "Not before turn {hold_from_turn}.", hold_from_turn=rule.hold_from_turn
        )
        yield stated(ORDER_NAMES[order], rule, ORDER_TEXTS[order], late)
    yield ruling(
        tr("Bound cards"),
        tr(
            "Either may be played first, and that reveals the order; allies know it all along. A bound "
            "card stays to finish its order even if its team is destroyed. Go-Go-Go! makes both teams "
            "active and brings the reserves of both. Teams that hold the line still fire overwatch and "
            "fight."
        ),
    )
