"""Rules that must hold on every way to them: in overwatch as in shooting, and for a power as for a gun."""

import pytest

from engine.games.operations.actions import DeclareCharge, Fire, Manifest
from engine.games.operations.editions.seventh.events import WarpGathered
from tests.battlefields import Battlefield, gun, hero, shipped, squad, tank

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
