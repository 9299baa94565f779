"""Set-up: drawing, discarding and passing task cards."""

from __future__ import annotations

from collections.abc import Generator

from engine.core.decisions import Action, Choose, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.games.skirmish.scenario.parts import Tasks
from engine.games.skirmish.state import Battle, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.table_events import HandKept, TaskPassed, TasksDrawn
from engine.games.skirmish.tasks import has_its_model, standing
from engine.rules.values import keyword_name
from engine.text.words import Listed


class CardDecision(Decision, frozen=True, kw_only=True):
    """Choose the card of the `hand` to discard (kind `discard`) or to give to the opponent (`pass`)."""

    hand: tuple[str, ...]

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Choose) and action.option in self.hand and action not in self.choices:
            card = state.charts.tasks[action.option]
            template = "A side with no {who} may not pass {card}."
            who = Listed([keyword_name(name) for name in (card.who.is_ if card.who else ())], "or")
            return refuse("tasks", template, who=who, card=card)
        return super().check(state, action)


def deal_tasks(game: Skirmish) -> Flow:
    state, rule = game.state, game.state.scenario.tasks
    if rule is None:
        return
    sides, deck = (state.first, opponent(state.first)), list(rule.deck or state.charts.tasks)
    hands: dict[Side, list[str]] = {}
    for side in sides:
        hands[side] = _draw(game, rule, side, deck)
        game.emit(TasksDrawn(side, tuple(hands[side]), rule.pool, rule.secret))
        deck = [card for card in deck if card not in hands[side]] if rule.pool else deck
    if not (rule.discard or rule.pass_):
        return
    passed = []
    for side in sides:
        for kind in (Ask.DISCARD,) * rule.discard + (Ask.PASS,) * rule.pass_:
            card = yield from _give_up(state, rule, side, kind, hands[side])
            hands[side].remove(card)
            passed += [TaskPassed(side, card, rule.secret)] * (kind == Ask.PASS)
    # Nothing changes hands until both have chosen, so neither choice depends on the other.
    for event in (*(HandKept(side, tuple(hands[side]), rule.secret) for side in sides), *passed):
        game.emit(event)


def _draw(game: Skirmish, rule: Tasks, side: Side, deck: list[str]) -> list[str]:
    """Drawing from the possible cards alone is the same as redrawing, and shows nobody that it happened."""
    state = game.state
    if not rule.redraw_impossible:
        return game.draw(deck, rule.draw)
    possible = [card for card in deck if standing(state, state.charts.tasks[card], side) != "impossible"]
    hand = game.draw(possible, rule.draw)
    if len(hand) < rule.draw:
        hand += game.draw([card for card in deck if card not in hand], rule.draw - len(hand))
    return hand


def _give_up(
    state: Battle, rule: Tasks, side: Side, kind: Ask, hand: list[str]
) -> Generator[Decision, Action, str]:
    barred = [
        card for card in rule.pass_only_with if not has_its_model(state, state.charts.tasks[card], side)
    ]
    free = [card for card in hand if kind != Ask.PASS or card not in barred] or hand
    choice = yield CardDecision(
        side=side, kind=kind, choices=tuple(map(Choose, free)), hand=tuple(hand), secret=rule.secret
    )
    assert isinstance(choice, Choose)
    return choice.option
