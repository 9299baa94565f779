"""Units of one big base and small ones, and units that have no room."""

import pytest

from engine.core.decisions import Done
from engine.games.operations import events as e
from engine.games.operations.actions import Fire
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing, Manoeuvre, check_landing
from engine.games.operations.wording.log import line_for
from tests.battlefields import Battlefield, gun, piece, squad, tank


def escorted(hull, escorts=2, hull_last=False, **more):
    small = squad(count=escorts, **more)
    places = [(x + 2.5, y + n) for x, y in hull.places for n in range(escorts)]
    types = small.types + hull.types if hull_last else hull.types + small.types
    return hull._replace(types=types, places=hull.places + places)


@pytest.mark.parametrize("base", ["90x130", "130x220", "170x105 oval", "160"])
@pytest.mark.parametrize(("escorts", "hull_last"), [(1, False), (2, True), (12, False)])
def test_it_deploys_arrives_and_moves(base, escorts, hull_last):
    unit = escorted(tank(base=base), escorts, hull_last)
    b = Battlefield(red=[unit], blue=[squad(24, 44)], turn=4).play("reserves", "move")
    landing = Landing("red-1", "deploy")
    assert not check_landing(b.state, landing, Lander(b.state, landing).near((24, 6)).strides)
    assert not check_landing(b.state, b.decision.landing, b.decision.choices[0].strides)
    b.do(b.decision.choices[0])
    assert Marcher(b.state, Manoeuvre("red-1", "move")).toward((24, 30)).strides


def test_strength_4_needs_5_against_a_tank_of_toughness_7_with_escorts_of_4():
    b = Battlefield(red=[squad(10, 10, gun())], blue=[escorted(tank(10, 20))]).play("shoot")
    assert b.do(Fire("red-1", "blue-1"), dice=[6, 4]).needs("wound") == [5]


def test_in_7th_edition_the_hulls_armour_is_met():
    hull = tank(10, 20, armour=(12, 12, 12), T=1)
    b = Battlefield(red=[squad(10, 10, gun(strength=7))], blue=[escorted(hull)], options={"edition": 7})
    assert b.play("shoot").do(Fire("red-1", "blue-1"), dice=[6, 4]).needs("penetrate") == [5]


def test_the_log_says_that_there_is_no_room():
    b = Battlefield(red=[tank()], blue=[squad(24, 24)], turn=2, terrain=[piece("building", 24, 4, 48, 8)])
    b.play("reserves", dice=[6]).do(Done())
    roll, stays = (
        line_for(b.state, event).text for event in (*b.rolls("reserves"), *b.events(e.UnitReserved))
    )
    assert "arrive" not in roll and "Unit 1 found no room" in stays and not b.events(e.UnitPlaced)
