"""The chapters on the turn, field effects and orders."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, ruling, stated
from engine.games.operations.rules import Operation, Turn
from engine.games.operations.wording.orders import order_in_full
from engine.games.operations.wording.rulebook.common import Core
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
_GRAINS = {
    "team": later("Each team has a card."),
    "unit": later("Each unit has a card, and deploys and acts as a team of its own."),
    "phase": later(
        "The sides share one turn, with the steps of an activation as its phases. In each phase, every unit "
        "that has something to do has a card for that step alone. Each unit deploys as a team of its own, "
        "and there are no orders."
    ),
}
_ORDERS = {
    "in_turn": later("The sides alternate playing one until all are played."),
    "rolled": later("Before each card the sides roll off, and the winner plays one."),
    "bag": later(
        "One token for each card goes into a bag. The side whose token is drawn plays any of its cards. A "
        "card that leaves the game takes its token with it."
    ),
}
_FIRST_ARMY = {
    "rolled": later("In each turn a roll-off decides instead which army is first."),
    "bag": later("In each turn one token for each army goes into a bag, and the one drawn is first instead."),
}
_ARMY_PASSES = later("The side that would be first may pass, and then takes its turn second.")


def order_of_play(scenario: Operation, core: Core) -> Paragraphs:
    turn = scenario.turn
    if turn.grain == "army":
        yield stated(
            tr("Whole armies"),
            turn,
            tr(
                "The side that finished deploying first takes a whole turn, and then the other: reserves, "
                "{whole_turn}. Then objectives are counted.",
                whole_turn=core.whole_turn,
            ),
        )
        if other := [*filter(None, [_FIRST_ARMY.get(turn.order)]), *[_ARMY_PASSES] * turn.passing]:
            yield ruling(tr("Which army is first"), *other)
        yield from _reserves(turn)
        return
    yield from _cards(turn) if (turn.grain, turn.order) == ("team", "in_turn") else _other_cards(turn)
    if turn.passing:
        yield ruling(
            tr("Passing"),
            tr(
                "A side may pass and keep its cards, if the enemy has a card left and has not just passed. "
                "The enemy then plays one."
            ),
        )
    yield from _reserves(turn)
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


def _cards(turn: Turn) -> Paragraphs:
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


def _other_cards(turn: Turn) -> Paragraphs:
    in_turn = turn.order == "in_turn"
    yield ruling(
        tr("Cards"),
        _GRAINS[turn.grain],
        tr("Units start the turn inactive, and become active with their first card."),
        turn.grain != "phase" and _DEAD_CARDS[turn.dead_cards],
    )
    yield ruling(
        tr("Whose card is next"),
        _ORDERS[turn.order],
        in_turn and tr("In turn 1 the side that finished deploying first has the first card."),
        in_turn and _FIRST_CARD[turn.first_card],
        tr("Cards left over are played one after another."),
    )


def _reserves(turn: Turn) -> Paragraphs:
    if turn.reserves == "chosen":
        yield ruling(
            tr("Reserves by choice"),
            tr(
                "Nobody rolls for reserves. From the turn in which a unit would roll, its player chooses "
                "whether it arrives. It must in the turn in which it would need no roll."
            ),
        )


def fields(scenario: Operation) -> Paragraphs:
    rule, glued = scenario.fields, scenario.turn.grain != "army"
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
            "its card says so. One that belongs to a whole unit comes from its first living model."
        ),
    )


def orders(scenario: Operation) -> Paragraphs:
    rule = scenario.orders
    if not scenario.orders_in_play:
        return
    yield stated(
        tr("Laying an order"),
        rule,
        tr(
            "Each player has one of each order for the game. At the start of a turn each lays one, or a "
            "blank, face down. An order binds two of that player's cards."
        ),
    )
    for order in scenario.orders_in_play:
        yield stated(order.spoken(), order, order_in_full(order, scenario.edition))
    yield ruling(
        tr("Bound cards"),
        tr(
            "Either may be played first, and that reveals the order; allies know it all along. A bound "
            "card stays to finish its order even if its team is destroyed. A team is active from the first "
            "card that gives it a step, and its reserves come when it moves. Whatever steps it goes "
            "without, it still fires overwatch and fights."
        ),
    )
