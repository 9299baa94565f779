from itertools import product

import pytest

from engine.core.decisions import Choose, Done
from engine.core.referee import RefereeWound
from engine.games.narration import narrate
from engine.games.operations import events as e
from engine.games.operations.actions import DeclareCharge
from engine.games.operations.files.setups import load_operation
from engine.games.operations.turn_events import FirstTurnSeized, SideDrawn, StageBegan
from tests.battlefields import BLUE, BLUE_B, RED, RED_B, RED_C, Battlefield, bystanders, destroyed, gun, squad


def far_apart(red=2, blue=2, **options):
    return Battlefield(red=bystanders(2, red), blue=bystanders(46, blue), options=options)


@pytest.mark.parametrize(("die", "side"), [(3, "red"), (4, "blue")])
def test_the_bag_has_a_token_for_each_card(die, side):
    b = far_apart(3, 2, activation="bag").begin_turn(dice=[die])
    assert b.events(SideDrawn) == [SideDrawn(side, {"red": 3, "blue": 2})]
    assert (b.asked, b.decision.side, b.state.lead, b.state.first) == ("card", side, side, side)
    assert "held 3 red and 2 blue" in list(narrate(b.setup, b.game.events))[-1].text


def test_a_side_may_be_drawn_twice_running_and_a_drawn_token_stays_out():
    b = far_apart(3, 2, activation="bag").begin_turn(dice=[1]).do(RED_B).do(Done(), dice=[2])
    assert b.events(SideDrawn)[-1] == SideDrawn("red", {"red": 2, "blue": 2})
    assert b.decision.choices == (Choose(RED), Choose(RED_C))


def test_a_referees_ruling_does_not_draw_again():
    red = [squad(4, 2, W=3), squad(8, 2, team=2)]
    b = Battlefield(red=red, blue=bystanders(46, 2), options={"activation": "bag"}).begin_turn(dice=[1])
    b.do(RefereeWound("red-1.1", 1))
    assert len(b.events(SideDrawn)) == 1 and b.decision.side == "red"


def test_a_card_that_a_face_down_order_keeps_has_no_token_to_give_it_away():
    b = far_apart(3, 1, activation="bag", orders=True)
    b.play(
        "card", teams=(), after=[e.OrderLaid("red", "gung_ho", (RED, RED_B)), *destroyed("red-2")], dice=[1]
    )
    assert b.events(SideDrawn)[0].bag == {"red": 2, "blue": 1} and Choose(RED_B) in b.decision.choices


@pytest.mark.parametrize(("dice", "side"), [([4, 3], "red"), ([3, 3, 3, 4], "blue")])
def test_rolled_cards_go_to_the_higher_die(dice, side):
    b = far_apart(card_order="rolled").begin_turn(dice=dice)
    assert b.decision.side == side


def test_nobody_rolls_against_a_side_with_no_card_left():
    b = far_apart(1, 2, card_order="rolled").begin_turn(dice=[6, 1]).do(Done())
    assert b.cards == [RED] and b.decision.side == "blue" and len(b.rolls("next_card")) == 2


def test_a_side_that_seized_the_first_turn_needs_no_draw_for_its_first_card():
    b = far_apart(activation="bag").begin_turn(FirstTurnSeized("blue"))
    assert b.decision.side == "blue" and not b.events(SideDrawn)
    assert b.do(BLUE).do(Done(), dice=[1]).decision.side == "red"


def test_a_pass_keeps_the_cards_and_the_enemy_may_not_pass_back():
    b = far_apart(passing=True).begin_turn().do(Done())
    assert b.decision.choices == (Choose(BLUE), Choose(BLUE_B)) and b.state.lead == "blue"
    assert b.do(BLUE, Done()).decision.choices == (Choose(RED), Choose(RED_B), Done())
    assert b.do(Done(), Done()).decision.choices == (Choose(RED), Choose(RED_B))
    assert b.cards == [BLUE, BLUE_B]


def test_the_house_rule_has_no_pass():
    assert far_apart().begin_turn().refusal(Done())


def test_an_army_that_passes_or_loses_the_draw_goes_second():
    passed = far_apart(activation="whole_army", passing=True).begin_turn().do(Done())
    drawn = far_apart(grain="army", card_order="bag").begin_turn(dice=[2])
    assert passed.events(e.ArmyActivated) == drawn.events(e.ArmyActivated) == [e.ArmyActivated("blue")]


def test_single_units_take_turns_whatever_their_teams():
    red, blue = [squad(4, 2), squad(8, 2)], [squad(4, 46), squad(8, 46)]
    b = Battlefield(red=red, blue=blue, options={"activation": "units"}).begin_turn().do(RED_B)
    assert b.decision.units == ("red-2",) and "active" not in b["red-1"].flags
    assert b.do(Done(), BLUE, Done(), Done()).cards == [RED_B, BLUE, RED, BLUE_B]


def test_in_a_shared_turn_all_move_before_any_shoots_and_only_those_with_a_part_have_cards():
    red, blue = [squad(10, 10, gun()), squad(40, 2)], [squad(10, 20, gun())]
    b = Battlefield(red=red, blue=blue, options={"activation": "phases", "orders": True}).begin_turn()
    b.do(RED)
    asked = []
    while b.state.round == 1:
        asked.append((b.asked, *b.decision.units))
        b.do(Done())
    assert asked == [
        *(("move", unit) for unit in ("red-1", "blue-1", "red-2")),
        *((step, unit) for step in ("shoot", "charge") for unit in ("red-1", "blue-1")),
    ]
    assert b.cards == [RED, BLUE, RED_B, RED, BLUE, RED, BLUE]
    assert [event.stage for event in b.events(StageBegan)] == ["move", "psychic", "shoot", "charge", "move"]


@pytest.mark.parametrize(("fights", "fought"), [("turn_end", []), ("on_activation", ["red-1", "blue-1"])])
def test_a_shared_turn_settles_melee_when_the_setting_says(fights, fought):
    red, blue = [squad(10, 10, W=9)], [squad(10, 14, W=9), squad(20, 14, W=9)]
    b = Battlefield(red=red, blue=blue, options={"activation": "phases", "fights": fights}, seed=1)
    b.begin_turn().until("charge").do(DeclareCharge("red-1", ("blue-1",)))
    assert "charged" in b["red-1"].flags and b.fought == fought


@pytest.mark.parametrize("edition", [8, 7])
def test_every_combination_plays_to_the_end_and_each_unit_moves_once_a_turn(edition):
    ways = product(("army", "team", "unit", "phase"), ("in_turn", "rolled", "bag"), (False, True))
    for grain, order, passing in ways:
        options = {"edition": edition, "grain": grain, "card_order": order, "passing": passing}
        b = Battlefield(red=bystanders(2, 3), blue=bystanders(46, 2), options=options, seed=1, turn=4)
        b.begin_turn(*destroyed("red-3"))
        movers = []
        while b.until("move").decision:
            movers += b.decision.units
            b.do(Done())
        assert sorted(movers) == sorted(["red-1", "red-2", "blue-1", "blue-2"] * 2), options


@pytest.mark.parametrize("name", ["teams", "whole_army", "bag", "units", "phases"])
def test_a_named_way_reads_back_and_leaves_the_other_settings(name):
    scenario = load_operation("team-operations", {"fights": "on_activation", "activation": name})[0]
    option = next(option for option in scenario.options if option.key == "activation")
    assert (option.value_in(scenario), scenario.turn.fights) == (name, "on_activation")


@pytest.mark.parametrize(("turn", "may_wait"), [(2, True), (3, True), (4, False)])
def test_chosen_reserves_need_no_roll_and_may_wait_until_they_are_certain(turn, may_wait):
    b = Battlefield(red=[squad()], blue=[squad(40, 40)], options={"reserves": "chosen"}, turn=turn)
    assert b.play("reserves").asked == "arrive" and (Done() in b.decision.choices) == may_wait
    if may_wait:
        assert b.do(Done())["red-1"].where == "reserve" and not b.events(e.UnitReserved)


def test_chosen_reserves_do_not_come_in_the_first_turn():
    b = Battlefield(red=[squad()], blue=[squad(40, 40)], options={"reserves": "chosen"})
    assert b.play("reserves").asked == "halt"


def test_the_tactician_passes_only_while_it_has_nothing_to_shoot():
    def card(y):
        b = Battlefield(red=[squad(10, 2, gun(reach=12))], blue=[squad(10, y)], options={"passing": True})
        return b.begin_turn().bot()

    assert (card(46), card(12)) == (Done(), Choose(RED))
