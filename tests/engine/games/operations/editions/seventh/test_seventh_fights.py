import pytest

from engine.games.operations.actions import DeclareCharge, Fire
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.seventh.events import UnitBroke
from engine.games.operations.events import AttackMade, ModelRemoved
from engine.games.operations.objectives import contested, holder
from tests.battlefields import BLUE, HAIR, RED, flagged, gun
from tests.seventh import far_off, seventh, troops, vehicle

KLAW = Weapon("Klaw", strength="x2", ap=2, rules=("unwieldy",))
SHOT = Fire("red-1", "blue-1")


def duel(red, blue, dice, *, charged=False, options=()):
    b = seventh(options, red=[red, far_off("red")], blue=[blue, far_off()])
    return b.play("fights", after=flagged("red-1", *["charged"] * charged), dice=dice)


@pytest.mark.parametrize(("own", "theirs", "need"), [(5, 4, 3), (4, 4, 4), (3, 6, 4), (3, 7, 5)])
def test_the_chart_to_hit(own, theirs, need):
    assert duel(troops(10, 20, WS=own), troops(10, 21, WS=theirs), [1, 1]).needs("hit")[0] == need


@pytest.mark.parametrize(
    ("weapons", "charged", "attacks"),
    [
        ((), False, 1),
        ((), True, 2),
        ((Weapon("Axe"), gun("pistol")), False, 2),
        ((Weapon("Axe"), gun()), False, 1),
    ],
)
def test_an_attack_each_for_charging_and_for_two_weapons(weapons, charged, attacks):
    b = duel(troops(10, 20, *weapons), troops(10, 21), [1] * (attacks + 1), charged=charged)
    assert len(b.rolls("hit")[0].dice) == attacks and b.fought == ["red-1", "blue-1"]


def test_the_quicker_strikes_first_and_equals_strike_together():
    b = duel(troops(10, 20, I=3), troops(10, 21), [4, 4])
    assert (b["red-1"].where, b["blue-1"].where) == ("destroyed", "table")
    b = duel(troops(10, 20), troops(10, 21), [4, 4, 4, 4])
    assert (b["red-1"].where, b["blue-1"].where) == ("destroyed", "destroyed")


@pytest.mark.parametrize(("first", "order"), [(False, ["blue-1", "red-1"]), (True, ["red-1", "blue-1"])])
def test_an_unwieldy_charger_strikes_last_unless_chargers_go_first(first, order):
    b = duel(
        troops(10, 20, KLAW, I=9),
        troops(10, 21, I=2),
        [1] * 3,
        charged=True,
        options={"chargers_first": first},
    )
    assert [attack.unit for attack in b.events(AttackMade)] == order


def test_a_walker_is_struck_in_front_and_any_other_vehicle_behind():
    assert duel(troops(10, 20, KLAW), vehicle(10, 23), [3, 1]).needs("penetrate") == [2]
    walker = vehicle(10, 23, keywords=("walker",), WS=4)
    assert duel(troops(10, 20, KLAW), walker, [1, 4, 1]).needs("penetrate") == [4]


def beaten(dice):
    """Blue loses by 2, so it tests on 6."""
    return duel(troops(10, 20, A=2, I=5), troops(10, 21, W=4, Ld=8), [4, 4, 4, 4, 1, *dice])


def test_the_loser_tests_leadership_less_the_margin_and_may_be_swept_away():
    b = beaten([3, 3])
    assert b.needs("morale") == [6] and not b["blue-1"].broken
    assert beaten([3, 4, 3, 2]).events(ModelRemoved) == [ModelRemoved("blue-1.1", "swept")]
    b = beaten([3, 4, 4, 2, 2, 3])
    assert b["blue-1"].broken and b["blue-1.1"].position == pytest.approx((10, 26), abs=0.01)


def test_on_activation_a_charge_is_fought_at_once_and_not_again():
    b = seventh({"fights": "on_activation"}, red=[troops(10, 20)], blue=[troops(10, 24)])
    b.play("charge", "charge_fights", "fights").do(DeclareCharge("red-1", ("blue-1",)), dice=[3, 3, 1, 1, 1])
    assert b.fought == ["red-1", "blue-1"] and b.asked == "halt"


def shaken(count, dice, y=20, **more):
    b = seventh(
        red=[troops(10, 10, gun(reach=48))], blue=[troops(10, y, count=count, Ld=7), far_off()], **more
    )
    return b.play("shoot", "cease_fire", "nerve").do(SHOT, dice=[3, 4, *dice])


def test_a_quarter_lost_is_one_test_and_less_is_none():
    assert not shaken(5, []).rolls("morale")
    b = shaken(4, [3, 4])
    assert b.needs("morale") == [7] and not b["blue-1"].broken


def test_a_unit_that_fails_falls_back_and_holds_no_objective():
    b = shaken(4, [4, 4, 2, 3], objectives=[(13, 25)])
    assert b["blue-1"].broken and holder(b.state, *contested(b.state)) is None
    assert all(24 < model.position[1] <= 25 for model in b.state.members(b["blue-1"]))


@pytest.mark.parametrize(("y", "where"), [(42.5, "destroyed"), (42.5 - HAIR, "table")])
def test_a_unit_that_reaches_its_edge_is_lost(y, where):
    assert shaken(4, [4, 4, 2, 3], y)["blue-1"].where == where


def test_losses_under_two_cards_do_not_add_up():
    red = [troops(10, 10, gun()), troops(20, 10, gun(), team=2)]
    b = seventh(red=red, blue=[troops(10, 20, count=6)]).begin_turn().do(RED).until("shoot")
    b.do(SHOT, dice=[3, 4]).until("shoot").do(Fire("red-2", "blue-1"), dice=[3, 4])
    assert len(b["blue-1"].models) == 4 and not b.rolls("morale")


def test_regrouping_on_its_card():
    def card(dice):
        b = seventh(red=[troops(10, 20, gun(), Ld=7)], blue=[troops(10, 28)])
        return b.play("regroup", "move", "shoot", "charge", after=[UnitBroke("red-1")], dice=dice)

    b = card([3, 4])
    assert not b["red-1"].broken and b.asked == "move"
    assert b.until("shoot").do(SHOT, dice=[5]).needs("hit") == [6] and b.asked == "halt"
    b = card([4, 4, 1, 2])
    assert (
        b["red-1"].broken and b.asked == "shoot" and b["red-1.1"].position[1] == pytest.approx(17, abs=0.01)
    )


@pytest.mark.parametrize(("dice", "where"), [([3, 4], "table"), ([4, 4], "destroyed")])
def test_a_unit_that_is_charged_as_it_falls_back_regroups_or_is_lost(dice, where):
    b = seventh(red=[troops(10, 20, gun(), Ld=7), far_off("red")], blue=[troops(10, 24)])
    b.play("charge", teams=(BLUE,), after=[UnitBroke("red-1")])
    assert b.do(DeclareCharge("blue-1", ("red-1",)), dice=[3, 3, *dice])["red-1"].where == where
