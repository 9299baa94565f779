import pytest

from engine import RefereeWound
from engine.core.decisions import Done
from engine.core.events import PhaseBegan
from engine.games.operations.actions import Fire, LayOrder, Manifest
from tests.battlefields import HAIR, RED, RED_B, gun
from tests.seventh import psyker, seventh, troops

BLESS = Manifest("red-1", "red-2", 3)


def phase(*, friend=20, options=()):
    """Red rolls 3 for its pool, and Blue 1."""
    red, blue = [psyker(10, 10, 2), troops(friend, 10, gun())], [psyker(10, 25)]
    return seventh(options, red=red, blue=blue).begin_turn(dice=[3, 1])


def test_both_phases_come_before_the_cards_and_the_pools_add_mastery():
    b = phase()
    assert (b.state.warp, b.state.denial) == ({"red": 5, "blue": 2}, {"blue": 4, "red": 3})
    assert (b.asked, b.decision.side, b.cards) == ("blessing", "red", [])
    assert (b.do(Done()).asked, b.decision.side, b.cards) == ("blessing", "blue", [])
    assert "2 to 2 dice" in b.refusal(Manifest("blue-1", "blue-1", 3))


def test_a_pass_stands_when_the_referee_starts_the_phase_again():
    b = phase().do(Done(), RefereeWound("red-1.1"))
    assert (b.asked, b.decision.side, b.state.warp["red"]) == ("blessing", "blue", 5)


@pytest.mark.parametrize(("x", "legal"), [(23, True), (23 + HAIR, False)])
def test_a_blessing_has_a_range(x, legal):
    assert bool(phase(friend=x).refusal(BLESS)) != legal


@pytest.mark.parametrize(("denial", "blessed"), [([6, 5, 5, 5], True), ([6, 6, 1, 1], False)])
def test_each_four_is_a_charge_and_each_must_be_denied_by_a_six(denial, blessed):
    assert not phase().do(BLESS, dice=[4, 3, 3])["red-2"].blessings
    b = phase().do(BLESS, dice=[4, 4, 3]).do("4", dice=denial)
    assert bool(b["red-2"].blessings) == blessed and (b.state.warp["red"], b.state.denial["blue"]) == (2, 0)


@pytest.mark.parametrize(("dice", "wounds"), [([6, 5, 1], 2), ([6, 6, 1], 1)])
def test_two_sixes_are_perils(dice, wounds):
    assert phase().do(BLESS, dice=dice)["red-1.1"].wounds == wounds


def test_the_dice_that_are_left_fire_a_witchfire_in_the_activation_and_the_blessing_rerolls():
    b = phase().do(BLESS, Done(), dice=[4, 4, 1]).until("witchfire")
    assert b.cards == [RED] and b.refusal(Manifest("red-1", "blue-1", 3))
    b.do(Manifest("red-1", "blue-1", 2), Done(), dice=[4, 1, 3, 2, 2, 2, 4])
    assert b["blue-1.1"].wounds == 1
    assert b.do(Fire("red-2", "blue-1"), dice=[2, 2]).needs("hit_reroll") == [3]


def test_holding_the_line_includes_psychic_shooting():
    red = [psyker(10, 10), troops(20, 10, team=2)]
    b = seventh({"orders": True}, red=red, blue=[troops(10, 25)], turn=2).begin_turn()
    b.do(LayOrder("hold_the_line", (RED, RED_B)), dice=[3])
    assert b.until("witchfire", "move").asked == "witchfire"


def test_a_whole_army_has_its_psychic_phase_after_moving():
    b = seventh({"activation": "whole_army"}, red=[psyker(10, 10)], blue=[psyker(10, 25)]).begin_turn()
    b.do(Done(), dice=[3])
    assert [event.phase for event in b.events(PhaseBegan)][-3:] == ["move", "warp", "blessings"]
    assert b.state.warp == {"red": 4}
