"""Command points, and the referee's changes to a roll."""

import pytest

import engine
from engine.bots.seats import question_for
from engine.core.decisions import Done
from engine.core.events import DiceRolled
from engine.core.given_dice import DiceWanted, GivenDice
from engine.core.referee import Amend
from engine.games.bots import BOTS
from engine.games.operations import events as e
from engine.games.operations.actions import DeclareCharge, Fire, Ready
from engine.games.operations.amending import offers, open_rolls
from engine.games.operations.wording.log import line_for
from tests.battlefields import Battlefield, gun, piece, squad

SHOT, CHARGE = Fire("red-1", "blue-1"), DeclareCharge("red-1", ("blue-1",))


def anew(b, amend, die=None, *more):
    """Script the die that is rolled again, and those for what is rolled for the first time, in order."""

    class Fresh(GivenDice):
        def fall(self, roll):
            return tuple(fresh.pop(0) for _ in range(roll.number))

    fresh = [each for each in (die, *more) if each]
    with b.game.rolling(Fresh(b.dice, {})):
        b.game.apply(amend)
    assert not fresh
    b.dice.rolls = [1] * b.state.dice_used
    return b


def firing(**options):
    red = [squad(10, 10, gun(shots=2)), squad(14, 10, gun())]
    return Battlefield(red=red, blue=[squad(10, 20, W=5, Sv=4)], options=options).play("shoot")


def test_a_side_has_three_points_and_those_of_its_detachments_in_8th_edition_only():
    assert engine.new_game("team-operations", seed=1).state.command == {"red": 8, "blue": 8}
    for options in ({"command_points": False}, {"edition": 7}):
        assert firing(**options).state.command == {}


def test_a_die_is_rerolled_beside_its_roll_and_the_later_dice_stay():
    b = firing().do(SHOT, dice=[2, 3, 4, 1])
    (offer,) = offers(b.state, "red")
    assert (offer.roll.purpose, offer.action.again, b.asked) == ("hit", (0,), "shoot")
    anew(b, offer.action, 5, 6, 2)
    assert [roll.dice for roll in b.events(DiceRolled)] == [(5,), (5, 3), (4, 6), (1, 2)]
    assert (b["blue-1.1"].wounds, b.state.command) == (3, {"red": 2, "blue": 3})


def test_the_other_side_may_reroll_its_save_though_it_is_not_asked():
    b = firing().do(SHOT, dice=[2, 3, 4, 1])
    anew(b, offers(b.state, "blue")[0].action, 4)
    assert (b["blue-1.1"].wounds, b.state.command, b.decision.side) == (5, {"red": 3, "blue": 2}, "red")


def test_both_sides_may_reroll_in_one_volley():
    b = firing().do(SHOT, dice=[2, 3, 4, 1])
    anew(b, offers(b.state, "red")[0].action, 1)
    assert b["blue-1.1"].wounds == 4
    anew(b, offers(b.state, "blue")[0].action, 4)
    assert (b["blue-1.1"].wounds, b.state.command) == (5, {"red": 2, "blue": 2})


def test_a_stratagem_serves_once_for_each_card_and_the_offer_ends_with_the_next_action():
    b = firing().do(SHOT, dice=[2, 2])
    offer = offers(b.state, "red")[0].action
    anew(b, offer, 1)
    assert not offers(b.state, "red")
    b.do(Fire("red-2", "blue-1"), dice=[1])
    assert "once for each card" in b.refusal(Amend(open_rolls(b.state)[0].first, (0,), stratagem=True))
    assert "Only the rolls of the last action" in b.refusal(offer)


@pytest.mark.parametrize(
    ("amend", "refusal"),
    [
        (Amend(0, (0, 1), stratagem=True), "one die"),
        (Amend(0, by=1, stratagem=True), "one die"),
        (Amend(0, (2,)), "no such die"),
        (Amend(0, (0, 0)), "each die once"),
        (Amend(0), "change nothing"),
        (Amend(0, passes=True), "not a failed morale test"),
        (Amend(7, (0,)), "last action"),
    ],
)
def test_what_cannot_be_done_to_a_roll(amend, refusal):
    assert refusal in firing().do(SHOT, dice=[2, 2]).refusal(amend)


def test_the_referee_modifies_or_rerolls_for_nothing():
    b = anew(firing(edition=7).do(SHOT, dice=[3, 2]), Amend(0, by=1), None, 1)
    assert (b.needs("hit"), len(b.rolls("wound")[0].dice)) == ([3], 1)
    b = anew(firing().do(SHOT, dice=[2, 2]), Amend(0, (0, 1)), 1, 1)
    assert b.state.command["red"] == 3


def test_undo_takes_the_action_back_with_its_amendment_and_redo_brings_both():
    b = firing().do(SHOT, dice=[2, 2])
    after = list(anew(b, Amend(0, (0,), stratagem=True), 1).game.events)
    b.game.undo()
    assert (b.state.command["red"], b.state.amendments, b.events(DiceRolled)) == (3, {}, [])
    b.game.redo(), b.game.redo()
    assert b.game.events == after


def test_a_reroll_with_real_dice_asks_for_one_die_and_loses_nothing_meanwhile():
    b = firing().do(SHOT, dice=[2, 2])
    before = list(b.game.events)
    with pytest.raises(DiceWanted) as wanted, b.game.rolling(GivenDice(b.dice, {}, ask=True)):
        b.game.apply(Amend(0, (0,), stratagem=True))
    assert (wanted.value.roll.number, b.game.events) == (1, before)


def losing(count=5):
    lost = [e.ModelRemoved(f"red-1.{n}", "shooting") for n in (1, 2)]
    b = Battlefield(red=[squad(10, 10, count=count, Ld=4)], blue=[squad(40, 40)])
    return b.play("move", "morale", after=lost)


def test_a_failed_morale_test_is_passed_for_two_points_even_after_the_models_have_fled():
    b = losing().do(Done(), dice=[4])
    assert len(b["red-1"].models) == 1
    passing = next(offer for offer in offers(b.state, "red") if offer.stratagem == "pass_morale")
    assert (len(anew(b, passing.action)["red-1"].models), b.state.command["red"]) == (3, 1)


@pytest.mark.parametrize(("die", "points"), [(2, 3), (3, 1)])
def test_a_unit_that_is_ready_pays_only_if_it_fails(die, points):
    b = losing().do(Ready("red-1", "pass_morale"), Done(), dice=[die])
    assert (len(b["red-1"].models), b.state.command["red"]) == (3, points)


@pytest.mark.parametrize(("dice", "points"), [([2, 5, 3], 2), ([4, 4], 3), ([1, 1], 3)])
def test_a_charger_that_is_ready_rerolls_a_die_if_that_could_help(dice, points):
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 20)]).play("charge")
    assert b.do(Ready("red-1", "reroll"), CHARGE, dice=dice).state.command["red"] == points


@pytest.mark.parametrize(
    ("ready", "order"), [(True, ["red-1", "blue-2", "red-2"]), (False, ["red-1", "red-2", "blue-1"])]
)
def test_a_unit_that_is_ready_fights_straight_after_an_enemy_charger(ready, order):
    red, blue = ([squad(x, y, A=0) for x in (10, 30)] for y in (10, 11.5))
    charges = [e.UnitMoved(f"red-{n}", "charge", (f"blue-{n}",)) for n in (1, 2)]
    b = Battlefield(red=red, blue=blue).play("fights", after=charges)
    b.do(*[Ready("blue-2", "fight_next")] * ready, "red-1").until("halt")
    assert (b.fought[:3], b.state.command["blue"]) == (order, 3 - 2 * ready)


@pytest.mark.slow
def test_a_game_in_which_every_offer_is_taken_is_saved_and_loaded_whole(tmp_path):
    game, taken = engine.new_game("team-operations", seed=3), 0
    while game.decision and taken < 6:
        game.apply(BOTS["tactician"](*question_for(game)))
        if found := game.decision and (offers(game.state, "red") or offers(game.state, "blue")):
            game.apply(found[-1].action)
            taken += 1
            engine.save(game, tmp_path / "a.inchwise")
            loaded = engine.load(tmp_path / "a.inchwise")
            assert (loaded.events, loaded.decision, loaded.notice) == (game.events, game.decision, None)
    assert taken == 6 and sum(game.state.command.values()) <= 10


def test_no_reroll_is_offered_for_a_morale_test_that_points_have_passed():
    lost = [e.ModelRemoved(f"red-{unit}.{n}", "shooting") for unit in (1, 2) for n in (1, 2)]
    red = [squad(x, 10, count=5, Ld=4) for x in (10, 30)]
    b = Battlefield(red=red, blue=[squad(40, 40)]).play("move", "morale", after=lost)
    b.do(Ready("red-1", "pass_morale"), Done(), dice=[4, 3])
    assert (len(b["red-1"].models), len(b["red-2"].models), b.state.command["red"]) == (3, 2, 1)
    assert [(offer.stratagem, offer.roll.dice) for offer in offers(b.state, "red")] == [("reroll", (3,))]
    passed = open_rolls(b.state)[0].first
    assert "settled" in str(b.game.check(Amend(passed, (0,), stratagem=True)))
    assert b.game.check(Amend(passed, (0,))) is None


def test_nor_is_one_offered_after_the_points_were_paid_beside_the_roll():
    b = losing().do(Done(), dice=[4])
    passing = next(offer for offer in offers(b.state, "red") if offer.stratagem == "pass_morale")
    assert offers(anew(b, passing.action).state, "red") == []


@pytest.mark.parametrize("is_walled", [False, True])
def test_a_charge_that_is_long_enough_is_offered_again_only_if_it_finds_no_way_in(is_walled):
    wall = [piece("high_wall", 10, 12.5, 8, 0.5)] * is_walled
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 16)], terrain=wall, asking=True).play("charge")
    b.do(CHARGE, dice=[1, 4])
    assert (b.asked, b.rolls("charge")[0].passed) == ("charge_move", True)
    assert [offer.action.again for offer in offers(b.state, "red", b.decision)] == [(0,)] * is_walled
    assert line_for(b.state, b.rolls("charge")[0]).text.endswith("5 for 4+, enough if the way is clear")
    if is_walled:
        anew(b, offers(b.state, "red", b.decision)[0].action, 6)
        assert b.decision.manoeuvre.inches == 10
    else:
        assert not offers(b.do(b.decision.choices[0]).state, "red", b.decision)
