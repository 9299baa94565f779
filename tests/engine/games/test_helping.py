"""The bot that acts for a person, or says what one model or unit should do."""

import pytest

from engine import Hide, Move, new_game
from engine.bots.seats import question_for
from engine.games.bots import BOTS, actor_of, advise, stand_in
from engine.games.operations.bots.strategist import OperationsForesight
from engine.games.registry import kind_of
from engine.games.skirmish.bots.strategist import SkirmishForesight
from tests.tables import Table, man, piece


def line_of_three():
    """The last is farthest from the enemy, and so the last that the bot would move."""
    hedge = piece("hedge", 10, 9, 4, 0.5)
    return Table([man(10, 8), man(24, 6), man(38, 2)], [man(17, 46)], [hedge]).play("moves")


def movers(table, bot):
    moved = set()
    while table.game.decision.kind == "move" and table.game.decision.side == "red":
        table.game.apply(action := bot(*question_for(table.game)))
        moved |= {action.model} if isinstance(action, Move) else set()
    return moved


@pytest.mark.parametrize("bot", [stand_in, lambda *question: advise(*question).action])
def test_those_in_front_still_move_after_a_person_has_begun_with_the_rearmost(bot):
    (table := line_of_three()).move("red-3", (38, 3))
    assert movers(table, bot) == {"red-1", "red-2"}


def test_the_others_still_move_after_a_person_has_hidden_one_and_that_one_stays():
    table = line_of_three()
    table.do(Hide("red-1"))
    assert movers(table, stand_in) == {"red-2", "red-3"}


@pytest.mark.parametrize("model", ["red-1", "red-2", "red-3"])
def test_a_hint_is_about_the_model_that_was_picked(model):
    advice = advise(*question_for(line_of_three().game), model)
    assert isinstance(advice.action, Move) and advice.action.model == model


def test_a_model_that_should_not_charge_is_told_to_wait():
    monster = man(13, 10, WS=8, S=8, T=8, W=5, A=6)
    table = Table([man(10, 10), man(40, 10)], [monster, man(43, 10)]).play("charges")
    advice = advise(*question_for(table.game), "red-1")
    assert actor_of(advice.action) == "red-2"
    assert advice.why.endswith("The one that you picked does best to wait.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "options"),
    [("ice-and-fire", {}), ("team-operations", {"points": 600}), ("team-operations", {"edition": 7})],
)
def test_whoever_is_picked_the_hint_is_legal_and_is_its_own_or_says_to_wait(scenario, options, monkeypatch):
    monkeypatch.setattr(SkirmishForesight, "planning_budget", 0)
    monkeypatch.setattr(OperationsForesight, "budget", 0)
    game, own, waits = new_game(scenario, seed=2, options=options), 0, 0
    while game.decision and game.state.round < 4:
        for name in kind_of(game.state.scenario).helper.could_act(game.decision)[-1:]:
            advice = advise(*question_for(game), name)
            assert game.check(advice.action) is None
            actor = actor_of(advice.action)
            is_own = name in (actor, getattr(game.state.models.get(actor), "unit", None))
            assert is_own != advice.why.endswith("does best to wait.")
            own, waits = own + is_own, waits + (not is_own)
        game.apply(BOTS["tactician"](*question_for(game)))
    assert own > 10 and waits > 0
