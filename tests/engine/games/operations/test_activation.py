import pytest

from engine.core.decisions import Choose, Done
from engine.core.events import PhaseBegan
from engine.games.operations.actions import DeclareCharge, Fire
from engine.games.operations.events import ArmyActivated, TurnBegan
from tests.battlefields import (
    BLUE,
    BLUE_B,
    BLUE_C,
    RED,
    RED_B,
    RED_C,
    Battlefield,
    bystanders,
    destroyed,
    gun,
    squad,
)


def play_to_turn(b, turn):
    while b.decision and b.state.round < turn:
        b.do(Done() if Done() in b.decision.choices else b.decision.choices[0])
    return b


def test_the_sides_alternate_and_a_unit_is_active_from_its_card_to_the_turns_end():
    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 2)).begin_turn()

    def active():
        return [unit.id for unit in b.state.units.values() if "active" in unit.flags]

    assert active() == [] and b.decision.choices == (Choose(RED), Choose(RED_B))
    assert b.refusal(Choose(BLUE))
    b.do(RED_B)
    assert active() == ["red-2"] and "not in the team" in b.refusal(b.shift("red-1", 0, 1))
    b.do(Done(), BLUE)
    assert active() == ["red-2", "blue-1"]
    b.do(Done(), Done(), Done())
    assert b.cards == [RED_B, BLUE, RED, BLUE_B] and b.state.round == 2 and active() == []


def test_the_steps_of_a_card_and_of_the_turns_end():
    b = play_to_turn(Battlefield(red=bystanders(2, 1), blue=bystanders(46, 1)).begin_turn(), 2)
    card = ["card", "reserves", "move", "psychic", "shoot", "charge"]
    phases = [event.phase for event in b.events(PhaseBegan) if event.round == 1]
    assert phases == [*card, *card, "card", "fights", "morale", "objectives"]


@pytest.mark.parametrize(
    ("red", "blue", "cards"), [(3, 1, [RED, BLUE, RED_B, RED_C]), (1, 3, [RED, BLUE, BLUE_B, BLUE_C])]
)
def test_cards_left_over_are_played_one_after_another(red, blue, cards):
    b = play_to_turn(Battlefield(red=bystanders(2, red), blue=bystanders(46, blue)).begin_turn(), 2)
    assert b.cards[:4] == cards


@pytest.mark.parametrize(
    ("rule", "cards"), [("remove", [RED_B, BLUE, BLUE_B]), ("pass", [RED, BLUE, RED_B, BLUE_B])]
)
def test_a_destroyed_teams_card(rule, cards):
    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 2), options={"dead_cards": rule})
    assert play_to_turn(b.begin_turn(*destroyed("red-1")), 2).cards[: len(cards)] == cards


def test_a_team_that_is_all_in_reserve_keeps_its_card():
    b = Battlefield(red=[squad(4, 2), squad(team=2)], blue=bystanders(46, 1)).begin_turn()
    assert Choose(RED_B) in b.decision.choices


@pytest.mark.parametrize(
    ("rule", "dice", "leads"),
    [
        ("alternate", [], ["red", "blue", "red"]),
        ("fixed", [], ["red", "red", "red"]),
        ("roll_off", [3, 3, 2, 5, 1, 6], ["red", "blue", "blue"]),
    ],
)
def test_who_has_the_first_card(rule, dice, leads):
    b = Battlefield(red=bystanders(2, 1), blue=bystanders(46, 1), options={"first_card": rule}).begin_turn()
    b.do(*[Done()] * 4, dice=dice)
    assert [event.side for event in b.events(TurnBegan)] == leads
    assert [card.split("-")[0] for card in b.cards[::2]] == leads


def test_whole_armies_take_the_editions_own_turns_with_no_cards_or_orders():
    options = {"activation": "whole_army", "orders": True}
    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 2), options=options).begin_turn()
    assert (b.asked, b.decision.units) == ("move", ("red-1", "red-2"))
    play_to_turn(b, 2)
    own = ["army", "reserves", "move", "psychic", "shoot", "charge", "fights", "morale"]
    assert [event.phase for event in b.events(PhaseBegan) if event.round == 1] == [*own, *own, "objectives"]
    assert [event.side for event in b.events(ArmyActivated)] == ["red", "blue", "red"] and not b.cards


def test_whole_armies_fire_overwatch_on_sixes_and_fight_in_both_turns():
    b = Battlefield(
        red=[squad(10, 10, W=9)], blue=[squad(10, 14, gun(), W=9)], options={"activation": "whole_army"}
    ).begin_turn()
    b.do(Done(), DeclareCharge("red-1", ("blue-1",)), dice=[5, 3, 3, 1, 1])
    assert b.needs("hit")[0] == 6 and b.fought == ["red-1", "blue-1"]
    b.do(Done(), dice=[1, 1])
    assert b.fought[2:] == ["blue-1", "red-1"]


def test_overwatch_neither_activates_a_unit_nor_uses_up_its_shooting():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 20, gun()), squad(40, 40, team=2)]).begin_turn()
    b.do(Done(), DeclareCharge("red-1", ("blue-1",)), dice=[1, 1, 1])
    assert b.needs("hit") == [3] and not b["blue-1"].flags
    assert not b.do(BLUE, Done()).refusal(Fire("blue-1", "red-1"))


def test_in_apocalypse_each_player_of_a_side_plays_a_card_and_one_with_none_is_skipped():
    b = Battlefield(
        red=bystanders(2, 1), red2=bystanders(5, 3), blue=bystanders(46, 2), blue2=bystanders(43, 1)
    )
    b.begin_turn()
    assert (b.asked, b.decision.choices) == ("player", (Choose("red"), Choose("red2")))
    b.do("red2")
    assert b.decision.seat == "red2" and b.refusal(Choose(RED))
    assert play_to_turn(b, 2).cards == [
        *("red2-team-1", RED, BLUE, "blue2-team-1"),
        *("red2-team-2", BLUE_B, "red2-team-3"),
    ]
