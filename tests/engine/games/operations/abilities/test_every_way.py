"""Rules that must hold on every way to them: in overwatch as in shooting, and for a power as for a gun."""

import pytest

from engine.core.decisions import Done
from engine.games.operations.abilities.permissions import MayNot
from engine.games.operations.ability_events import UnitJoined
from engine.games.operations.actions import DeclareCharge, Embark, Fire, Manifest, PlaceUnit, Stride
from engine.games.operations.editions.seventh.events import WarpGathered
from engine.games.operations.events import AttackMade, ChargeFailed, TurnBegan
from engine.games.operations.phases.charges import check_charger
from tests.battlefields import BLUE, Battlefield, gun, hero, own, piece, shipped, squad, tank

SEVENTH = {"edition": 7}


def test_a_save_against_shooting_is_none_against_an_explosion():
    blue = [tank(10, 20, W=3, armour=(10, 10, 10)), squad(13, 20, Sv=6)]
    blue.append(hero(18, 20, abilities=shipped(7, "Force field")))
    b = Battlefield(red=[squad(10, 10, gun(strength=10, ap=1), BS=5)], blue=blue, options=SEVENTH)
    assert b.play("shoot").do(Fire("red-1", "blue-1"), dice=[6, 6, 6, 2, 6, 5]).needs("save") == [6]


@pytest.mark.parametrize(("min_move", "is_refused"), [(0, False), (18, True)])
def test_a_power_that_needs_no_roll_to_hit_makes_no_snap_shot_at_a_flyer(min_move, is_refused):
    psyker = hero(10, 10, keywords=("psyker",), abilities=shipped(7, "Killbolt"))
    blue = [tank(10, 20, M=36, min_move=min_move, W=3, armour=(12, 12, 12)), squad(40, 40)]
    b = Battlefield(red=[psyker], blue=blue, options=SEVENTH).play(
        "witchfire", after=[WarpGathered("red", 4, 0)]
    )
    assert bool(b.refusal(Manifest("red-1", "blue-1", 2, "Killbolt"))) == is_refused


@pytest.mark.parametrize(("rules", "need"), [((), 3), (("skyfire",), 6)])
def test_skyfire_makes_snap_shots_at_infantry_even_from_an_inactive_unit(rules, need):
    blue = [squad(10, 16, gun("heavy", rules=rules), BS=4)]
    b = Battlefield(red=[squad(10, 10, count=3)], blue=blue, options=SEVENTH).play("charge")
    assert b.do(DeclareCharge("red-1", ("blue-1",)), dice=[1, 1, 1]).needs("hit") == [need]


def hull(x=None, y=None, *weapons, **more):
    return tank(x, y, *weapons, **{"W": 3, "armour": (12, 12, 10), "BS": 4} | more)


@pytest.mark.parametrize("edition", [7, 8])
@pytest.mark.parametrize(("reach", "may_fire"), [(14.5, False), (14.7, True)])
def test_range_and_sight_are_to_the_same_model(edition, reach, may_fire):
    # The nearest is 9″ away. The first that the building does not hide is at (22, 20): √244 − 1 = 14.62″.
    red, blue = [squad(10, 10, gun(reach=reach))], [squad(10, 20, count=8, apart=2)]
    walls = [piece("building", 10, 17, 14, 2)]
    b = Battlefield(red=red, blue=blue, terrain=walls, options={"edition": edition}).play("shoot")
    assert (not b.refusal(Fire("red-1", "blue-1"))) == may_fire


@pytest.mark.parametrize(("far", "need"), [(0, 3), (1, 4)])
def test_a_hull_that_only_turns_has_not_moved(far, need):
    b = Battlefield(red=[tank(10, 10, gun("heavy"))], blue=[squad(10, 30)]).play("move", "shoot")
    b.do(b.shift("red-1", 0, far, facing=45), Done())
    assert b.do(Fire("red-1", "blue-1"), dice=[1]).needs("hit") == [need]


def test_a_spent_missile_leaves_its_place_at_full_skill_to_another_gun():
    guns = gun("heavy", strength=8, rules=("one_use",), name="Missile"), gun("heavy", strength=7)
    fired = [AttackMade("red-1", "blue-1", "shooting", "Missile", ("red-1.1",)), TurnBegan("red")]
    b = Battlefield(red=[hull(10, 10, *guns)], blue=[squad(10, 30)], options=SEVENTH)
    b.play("move", "shoot", after=fired).do(b.shift("red-1", 0, 3), Done())
    assert b.do(Fire("red-1", "blue-1"), dice=[1]).needs("hit") == [3]


def test_a_unit_that_may_not_move_does_not_embark():
    red = [squad(10, 10, abilities=own(MayNot(("move",)))), tank(13, 10, capacity=5)]
    b = Battlefield(red=red, blue=[squad(40, 40)]).play("move")
    assert "may not move" in b.refusal(Embark("red-1", "red-2"))


def test_a_walker_that_overwatch_stuns_does_not_charge():
    blue = [squad(10, 19, gun("heavy", strength=9, ap=3), BS=4)]
    b = Battlefield(red=[hull(10, 10, keywords=("walker",))], blue=blue, options=SEVENTH).play("charge")
    assert b.do(DeclareCharge("red-1", ("blue-1",)), dice=[4, 6, 4]).events(ChargeFailed)


def test_the_passengers_of_a_transport_that_has_just_arrived_do_not_charge():
    red = [hull(keywords=("open_topped",), capacity=12), squad(inside="red-1")]
    b = Battlefield(red=red, blue=[squad(24, 16)], turn=4, options=SEVENTH).play("reserves", "move", "halt")
    b.do(PlaceUnit("red-1", (Stride("red-1.1", ((24, 6),)),)), b.row("red-2", 24, 10))
    assert "just arrived" in str(check_charger(b.state, b["red-2"]))


def test_a_character_whose_squad_is_shot_from_round_it_charges_on():
    red, blue = [squad(10, 12), hero(10, 10.5)], [squad(10, 17, gun(), BS=4)]
    b = Battlefield(red=red, blue=blue, options=SEVENTH).play("charge", after=[UnitJoined("red-2", "red-1")])
    assert "charged" in b.do(DeclareCharge("red-1", ("blue-1",)), dice=[6, 6, 6, 6])["red-2"].flags


def test_a_character_whose_squad_is_shot_from_round_it_tests_its_nerve():
    red, blue = [squad(10, 12), hero(10, 10.5, Ld=5)], [squad(10, 25, gun(), BS=4)]
    b = Battlefield(red=red, blue=blue, options=SEVENTH)
    b.play("shoot", "cease_fire", teams=(BLUE,), after=[UnitJoined("red-2", "red-1")])
    assert b.do(Fire("blue-1", "red-1"), dice=[6, 6, 1, 2]).needs("morale") == [5]


@pytest.mark.parametrize(("keywords", "crosses"), [((), False), (("jump",), True)])
def test_a_unit_jumps_only_if_its_character_does_too(keywords, crosses):
    red = [squad(10, 8, keywords=("infantry", "jump")), hero(12, 8, keywords=keywords)]
    walls = [piece("building", 12, 10.5, 10, 2)]
    b = Battlefield(red=red, blue=[squad(40, 40)], terrain=walls, options=SEVENTH)
    b.play("move", after=[UnitJoined("red-2", "red-1")])
    assert (not b.refusal(b.shift("red-1", 0, 5.5))) == crosses
