import pytest

from engine.games.operations.actions import Allocate, Fire
from engine.games.operations.events import MortalWounds, WoundsLost
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import ring_of
from tests.battlefields import HAIR, Battlefield, gun, piece, squad, tank

SHOT = Fire("red-1", "blue-1")


def test_the_owner_chooses_who_dies():
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 20, count=3)], asking=True).play("shoot")
    b.do(SHOT, dice=[6, 6])
    assert b.decision.side == "blue" and "each model" in b.refusal(Allocate(("blue-1.2",)))
    assert b.do(Allocate(("blue-1.2", "blue-1.1", "blue-1.3")))["blue-1"].models == ("blue-1.1", "blue-1.3")


def test_a_wounded_model_takes_the_next_wound():
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 20, count=2, W=3)], asking=True)
    b.play("shoot", after=[WoundsLost("blue-1.2", 1, 2)]).do(SHOT, dice=[6, 6])
    assert "wounded" in b.refusal(Allocate(("blue-1.1", "blue-1.2")))
    assert not b.refusal(Allocate(("blue-1.2", "blue-1.1")))


def test_the_proposed_losses_spare_the_leader_and_the_units_coherency():
    blue = squad(10, 20, count=4, apart=2.5, leader={"W": 2})
    b = Battlefield(red=[squad(10, 10, gun())], blue=[blue]).play("shoot").do(SHOT, dice=[6, 6])
    assert b["blue-1"].models == ("blue-1.2", "blue-1.3", "blue-1.4")


def wrecked(*others, asking=False, count=3, **passengers):
    blue = [tank(10, 20, W=1, capacity=10), squad(count=count, inside="blue-1", **passengers), *others]
    return Battlefield(red=[squad(10, 2, gun())], blue=blue, asking=asking).play("shoot")


def test_passengers_get_out_of_a_wreck_and_each_dies_on_a_1():
    b = wrecked().do(SHOT, dice=[6, 6, 5, 1, 2, 6])
    assert b["blue-2"].on_table and len(b["blue-2"].models) == 2 and not b.events(MortalWounds)
    assert all(gap_to(model.shape, [b["blue-1.1"].shape]) <= 3 for model in b.state.members(b["blue-2"]))


def test_passengers_can_be_measured_while_they_wait_in_a_wreck():
    b = wrecked(asking=True).do(SHOT, dice=[6, 6, 5])
    assert b.asked == "wreck" and ring_of(b.state, b["blue-2"]).centre == pytest.approx((10, 20))


def test_any_passenger_may_be_the_one_that_dies():
    blue = [tank(10, 20, W=1, capacity=10), squad(count=2, inside="blue-1", W=2)]
    b = Battlefield(red=[squad(10, 2, gun())], blue=blue, asking=True)
    b.play("shoot", after=[WoundsLost("blue-2.2", 1, 1)]).do(SHOT, dice=[6, 6, 5])
    assert not b.do(b.decision.choices[0], dice=[1, 2]).refusal(Allocate(("blue-2.1", "blue-2.2")))


def test_a_wreck_explodes_on_a_6_and_mortal_wounds_spill_over_with_no_save():
    near, far = squad(17.5, 20, count=2, W=2, Sv=2), squad(2.5 - HAIR, 20)
    b = wrecked(near, far, count=1).do(SHOT, dice=[6, 6, 6, 3, 4])
    assert b.events(MortalWounds) == [MortalWounds("blue-3", 3, "explosion")]
    assert [model.wounds for model in b.state.members(b["blue-3"])] == [1]


def test_passengers_with_no_room_are_lost():
    walls = [piece("building", x, 20, 5, 14) for x in (6.4, 13.6)] + [piece("building", 10, 25, 2, 5.8)]
    blue = [tank(10, 20, W=1, capacity=10), squad(inside="blue-1", base="80"), squad(40, 40)]
    b = Battlefield(red=[squad(10, 2, gun())], blue=blue, terrain=walls).play("shoot")
    assert b.do(SHOT, dice=[6, 6, 5])["blue-2"].where == "destroyed"
