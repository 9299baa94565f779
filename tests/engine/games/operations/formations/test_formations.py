from math import dist

import pytest

from engine.games.operations.formations.closing import close_in
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing, Manoeuvre, check_landing, check_move
from engine.games.operations.measuring import ring_of
from tests.battlefields import Battlefield, piece, squad, tank


@pytest.mark.parametrize("physics", [False, True])
def test_a_mob_of_thirty_marches_as_one(physics):
    b = Battlefield(red=[squad(5, 10, count=30, apart=1.1)], blue=[squad(20, 17)]).play("move")
    b.do(Marcher(b.state, Manoeuvre("red-1", "move")).toward((21, 40), physics=physics))
    assert ring_of(b.state, b["red-1"]).y > 13


@pytest.mark.parametrize("unit", [squad(10, 10, count=3, M=14), tank(11.5, 10, M=20)])
def test_a_march_finds_the_way_round_a_building(unit):
    b = Battlefield(red=[unit], blue=[squad(40, 40)], terrain=[piece("building", 11.5, 15, 4, 2)]).play(
        "move"
    )
    b.do(Marcher(b.state, Manoeuvre("red-1", "move")).toward((11.5, 20)))
    assert dist(ring_of(b.state, b["red-1"]).centre, (11.5, 20)) < 1.5


def test_a_charge_finds_the_way_round_a_building():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 16)], terrain=[piece("building", 10, 13, 4, 1)])
    state, long, short = b.play("move").state, *(Manoeuvre("red-1", "charge", n, ("blue-1",)) for n in (8, 5))
    assert check_move(state, long, close_in(state, long).strides) is None and close_in(state, short) is None


def test_a_mob_is_put_down_legally_even_in_a_corner():
    b = Battlefield(red=[squad(count=30), tank(3, 3)], blue=[squad(40, 40)]).play("move")
    landing = Landing("red-1", "deploy")
    assert check_landing(b.state, landing, Lander(b.state, landing).anywhere((0, 0)).strides) is None


def test_a_charge_goes_round_friendly_hulls_to_the_side_of_its_target_that_is_free():
    red = [squad(10, 12), tank(10, 17.4), tank(7.4, 20), tank(12.6, 20)]
    b = Battlefield(red=red, blue=[squad(10, 20)]).play("move")
    assert close_in(b.state, Manoeuvre("red-1", "charge", 20, ("blue-1",))).strides[0].path[-1][1] > 19.4
