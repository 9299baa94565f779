"""Where a unit ends its move, and by which road."""

from math import dist

import pytest

from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.bots.tactician.roads import Roads
from engine.games.operations.bots.tactician.stands import at_risk
from engine.games.operations.measuring import ring_of, unit_sees
from tests.battlefields import Battlefield, gun, own, piece, squad, tank

WALL = piece("building", 20, 14, 8, 2)


def under_fire(shots, *friends, **more):
    blue = [squad(20, 44, gun("heavy", 48, shots=shots, strength=8), count=3)]
    red = [squad(26, 10, gun("heavy", 48), W=4), *friends]
    return Battlefield(red=red, blue=blue, terrain=[WALL], seed=1, **more)


@pytest.mark.parametrize(("seat", "hides"), [("tactician", True), ("novice", False)])
def test_a_unit_that_would_be_the_first_kill_gets_out_of_sight(seat, hides):
    b = under_fire(4, squad(2, 2, count=8, W=2), objectives=[(4, 3)]).play("move", "objectives")
    while b.asked == "move":
        b.do(b.bot(seat))
    assert unit_sees(b.state, b["blue-1"], b["red-1"]) != hides


def test_it_does_not_leave_its_objective_to_hide():
    b = under_fire(1, objectives=[(28, 10)]).play("move", "objectives")
    b.bot_plays("move")
    assert b.state.score["red"]["objectives"] == 1


def test_more_fire_is_more_risk():
    light, heavy = (at_risk(b.state, b["red-1"]) for b in (under_fire(n).play("move") for n in (1, 6)))
    assert 0 < light < heavy <= 2


def test_a_hull_takes_a_leg_past_a_friend_that_stands_in_its_way():
    b = Battlefield(red=[tank(20, 8), squad(19, 16, count=3)], blue=[squad(46, 46)]).play("move")
    x, y = Roads(b.state, b["red-1"]).leg((20, 40), 12)
    assert abs(x - 20) > 2 and y > 16


def test_a_lone_model_finds_room_beside_whoever_stands_on_its_goal():
    b = Battlefield(red=[squad(20, 8), tank(20, 13)], blue=[squad(46, 46)]).play("move")
    assert dist(Roads(b.state, b["red-1"]).leg((20, 13), 6), (20, 13)) <= 3.5


def test_passengers_ride_on_until_the_last_turn_and_then_walk_into_the_enemys_zone():
    def after(turn, y):
        red = [tank(10, y, capacity=5), squad(count=5, inside="red-1")]
        b = Battlefield(red=red, blue=[squad(46, 46)], turn=turn, seed=1).play("move", "objectives")
        b.bot_plays("move")
        return b

    assert after(4, 20)["red-2"].transport == "red-1"
    b = after(5, 30)
    assert b["red-2"].on_table and ring_of(b.state, b["red-2"]).y > 36


def test_a_deep_strike_that_may_scatter_leaves_itself_room():
    red = [squad(4, 4), squad(count=5, abilities=own(Arrives("deep_strike")))]
    b = Battlefield(
        red=red, blue=[squad(22, 40, count=5)], objectives=[(24, 40)], turn=4, options={"edition": 7}, seed=1
    ).play("reserves")
    assert min(dist(stride.path[0], (24, 40)) for stride in b.bot().strides) > 4
