import pytest

from engine.core.decisions import Choose, Done
from engine.games.operations.actions import DeclareCharge, Fire
from tests.battlefields import BOLTER, Battlefield, flagged, gun, hero, piece, squad, tank

NO_POINTS = {"command_points": False}


@pytest.mark.parametrize(
    ("weapon", "target"), [(gun(strength=9, ap=-3, damage=6), "blue-2"), (gun(shots=6, strength=3), "blue-1")]
)
def test_each_gun_goes_for_what_it_harms_most(weapon, target):
    b = Battlefield(red=[squad(10, 10, weapon)], blue=[squad(4, 20, count=8), tank(25, 10, Sv=3)])
    assert b.play("shoot").bot() == Fire("red-1", target)


def test_of_two_like_targets_it_shoots_the_one_out_of_cover():
    blue = [squad(10, 20, Sv=4), squad(20, 10, Sv=4)]
    b = Battlefield(red=[squad(10, 10, gun())], blue=blue, terrain=[piece("ruin", 10, 20, 2, 2)])
    assert b.play("shoot").bot().target == "blue-2"


@pytest.mark.parametrize("active", ["blue-1", "blue-2"])
def test_of_two_like_targets_it_charges_the_active_one(active):
    blue = [squad(10, y, BOLTER, count=5) for y in (16, 4)]
    b = Battlefield(red=[squad(10, 10, count=10, A=3)], blue=blue, options=NO_POINTS).play(
        "charge", after=flagged(active, "active")
    )
    assert b.bot() == DeclareCharge("red-1", (active,))


@pytest.mark.parametrize(("flags", "charges"), [(["active"], True), ([], False)])
def test_it_does_not_risk_a_long_charge_into_overwatch_at_full_skill(flags, charges):
    b = Battlefield(red=[squad(10, 10, count=10, A=2)], blue=[squad(10, 19, BOLTER, count=5)])
    b.play("charge", after=flagged("blue-1", *flags)).state.first_lost = "blue-1"  # no point is at stake
    assert (b.bot() != Done()) == charges


def test_gunners_do_not_charge_brawlers():
    b = Battlefield(red=[squad(10, 10, BOLTER, count=5)], blue=[squad(10, 14, count=5, A=5)])
    assert b.play("charge", after=flagged("blue-1", "active")).bot() == Done()


def test_it_casts():
    b = Battlefield(red=[hero(10, 10, keywords=("psyker",))], blue=[squad(10, 20)])
    assert b.play("psychic").bot() == Choose("red-1")


def test_the_hardest_hitter_fights_first_and_strikes_the_richer_foe():
    blue = [squad(10, 11.5), squad(18.5, 10), squad(21.5, 10, points=50)]
    b = Battlefield(red=[squad(10, 10), squad(20, 10, A=3)], blue=blue, options=NO_POINTS).play("fights")
    assert b.bot() == Choose("red-2") and b.do("red-2").bot() == Choose("blue-3")


def test_it_declares_no_charge_that_has_no_way_in():
    b = Battlefield(
        red=[squad(10, 10, A=5)], blue=[squad(10, 15)], terrain=[piece("building", 10, 12.5, 18, 1)]
    )
    assert b.play("charge").bot() == Done()


def test_it_names_the_neighbours_that_bar_the_way():
    blue = [hero(10, 16, points=200), *(squad(x, 15.4, A=0, points=1) for x in (9.1, 10.9))]
    walls = [piece("building", x, 16, 4, 12) for x in (5.5, 14.5)]
    b = Battlefield(red=[squad(10, 11, A=6)], blue=blue, terrain=walls, options=NO_POINTS)
    assert b.play("charge").bot() == DeclareCharge("red-1", ("blue-1", "blue-2", "blue-3"))
