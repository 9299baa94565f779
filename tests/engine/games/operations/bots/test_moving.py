from math import dist

import pytest

from engine.core.decisions import Done
from engine.games.operations.actions import Advance, MoveUnit, PlaceUnit
from engine.games.operations.measuring import engaged_with, in_cover, ring_of, unit_gap
from tests.battlefields import FORCE_FIELD, Battlefield, aircraft, gun, hero, piece, squad, tank


def moved(red, blue=None, **more):
    b = Battlefield(red=red, blue=blue or [squad(46, 46)], seed=1, **more).play("move", "objectives")
    return b, [type(action) for action in b.bot_plays("move")]


def test_each_objective_gets_its_own_unit():
    b, _ = moved([squad(10, 10, count=3), squad(16, 10, count=3)], objectives=[(10, 16), (23, 13)])
    assert b.state.score["red"]["objectives"] == 2


def test_a_holder_stays_and_one_far_off_advances():
    assert moved([squad(10, 10, count=3)], objectives=[(11, 11)])[1] == [Done]
    assert moved([squad(10, 10, count=3)], objectives=[(11, 30)])[1] == [Advance, MoveUnit, Done]


def test_heavy_weapons_with_a_target_stand_still():
    assert moved([squad(10, 10, gun("heavy", 36, shots=3), count=3)], [squad(10, 35, count=10)])[1] == [Done]


def test_a_brawler_closes_for_a_charge_without_advancing():
    b, done = moved([squad(10, 10, count=3, A=4)], [squad(10, 22, count=5)])
    assert done == [MoveUnit, Done] and unit_gap(b.state, b["red-1"], b["blue-1"]) < 5.2


def test_a_transport_drives_its_passengers_toward_a_far_objective():
    b, done = moved([tank(10, 5, capacity=5), squad(count=5, inside="red-1")], objectives=[(10, 40)])
    assert PlaceUnit not in done and b["red-1.1"].position[1] > 17


def test_passengers_get_out_first_when_the_objective_is_near():
    b, done = moved([tank(10, 10, capacity=5), squad(count=5, inside="red-1")], objectives=[(10, 21)])
    assert done[0] is PlaceUnit and b.state.score["red"]["objectives"] == 1


def test_characters_of_several_models_do_not_wait_for_each_other_to_get_out():
    riders = [hero(count=2, inside="red-1", A=4), hero(count=2, inside="red-1", A=4)]
    b, _ = moved([tank(10, 10, capacity=5), *riders], [squad(10, 25, count=5)])
    assert b["red-2"].on_table and b["red-3"].on_table


def test_passengers_get_out_to_charge():
    b, _ = moved([tank(10, 10, capacity=5), squad(count=5, inside="red-1", A=4)], [squad(10, 25, count=5)])
    assert b["red-2"].on_table and unit_gap(b.state, b["red-2"], b["blue-1"]) < 4


def test_a_source_keeps_its_field_over_the_mob():
    b, _ = moved([hero(12, 7, abilities=(FORCE_FIELD,)), squad(8, 10, count=6)], objectives=[(12, 17)])
    assert (
        b["red-1.1"].position[1] > 7 and dist(b["red-1.1"].position, ring_of(b.state, b["red-2"]).centre) < 5
    )


@pytest.mark.parametrize(
    ("attacks", "objectives", "stays"), [(1, [], True), (5, [], False), (5, [(11, 8)], True)]
)
def test_it_falls_back_when_outfought_unless_it_holds_an_objective(attacks, objectives, stays):
    b, _ = moved([squad(10, 10, count=5)], [squad(10, 11.8, count=5, A=attacks)], objectives=objectives)
    assert bool(engaged_with(b.state, b["red-1"])) == stays


def test_an_aircraft_keeps_flying():
    b, _ = moved([aircraft(24, 6, gun("heavy"))])
    assert b["red-1"].on_table and dist(b["red-1.1"].position, (24, 6)) >= 20


def test_in_the_last_turn_it_makes_for_the_enemys_zone():
    b, _ = moved([squad(10, 32)], [squad(46, 20)], turn=5)
    assert b.state.outcome.score["red"]["linebreaker"] == 1


def test_a_hull_sets_out_on_a_way_round_that_is_longer_than_its_move():
    red = [tank(20, 10, capacity=5), squad(count=5, inside="red-1")]
    b, _ = moved(red, terrain=[piece("building", 20, 16, 22, 7.5)], objectives=[(20, 40)])
    assert abs(b["red-1.1"].position[0] - 20) > 10


def test_heavy_gunners_leave_a_transport_at_hand_uncharged():
    gunners = squad(10, 10, gun("heavy", 48), count=5, A=4, S=8)
    b = Battlefield(red=[gunners], blue=[tank(10, 17)], seed=1).play("move", "charge", "objectives")
    assert [type(action) for step in ("move", "charge") for action in b.bot_plays(step)] == [Done, Done]


def test_gunners_with_no_target_in_range_make_for_cover_that_has_one():
    wood = piece("wood", 14, 14, 6, 6)
    b, _ = moved([squad(10, 8, gun("heavy", 36), count=3)], [squad(14, 47, count=5)], terrain=[wood])
    assert in_cover(b.state, b["red-1"], b["blue-1"])


def test_riders_stay_aboard_while_they_can_strike_nobody():
    b, done = moved([tank(10, 5, capacity=5), squad(count=5, inside="red-1", A=4)], [squad(10, 46, count=5)])
    assert PlaceUnit not in done and b["red-2"].transport == "red-1"


@pytest.mark.parametrize(("objectives", "keeps"), [([(10, 16)], True), ([(10, 16), (24, 10)], False)])
def test_a_character_keeps_to_its_squad_unless_an_objective_has_nobody_else(objectives, keeps):
    b, _ = moved([squad(10, 10, count=5), hero(14, 10)], objectives=objectives)
    assert (unit_gap(b.state, b["red-1"], b["red-2"]) < 3) == keeps
