from math import sqrt

import pytest
import shapely

from engine.core.decisions import Done
from engine.games.skirmish.actions import Deploy
from engine.games.skirmish.phases.deployment import deployment_region
from tests.tables import FIELD, GATE, HAIR, Table, man, piece

SCOUTING = {"zones": FIELD["zones"] | {"scouts": True}}


@pytest.mark.parametrize(("order", "first", "second"), [("first", "blue", "red"), ("second", "red", "blue")])
def test_the_winner_chooses_the_order_and_who_deploys_first_picks_the_zone(order, first, second):
    t = Table([man()], [man()]).play("zones", dice=[2, 5])
    assert t.game.decision.side == "blue"
    assert t.choose(order).game.decision.side == first
    assert t.choose("north").state.zones == {first: "north", second: "south"}
    assert t.play().game.decision.side == first
    assert t.do(Deploy(f"{first}-1", 5, 45)).done().play().game.decision.side == second


def test_a_base_lies_wholly_in_its_zone_and_on_nobody():
    t = Table([man(), man()], [man()]).play("deploy").do(Deploy("red-1", 5, 5.5))
    assert "outside your south zone" in t.why_not(Deploy("red-2", 10, 5.5 + HAIR))
    assert "overlaps Red 1" in t.why_not(Deploy("red-2", 6 - HAIR, 5.5))
    assert "1 still to place" in t.why_not(Done())
    assert t.do(Deploy("red-2", 6, 5.5)).do(Deploy("red-1", 20, 2)).done()["red-1"].position == (20, 2)


def test_at_the_gate_models_deploy_at_least_twelve_inches_from_the_wall():
    t = Table([man()], [man()], scenario=GATE).play("deploy")

    def at(away):
        return Deploy("red-1", 10, 10 + (away + 0.5) * sqrt(2))

    assert t.allows(at(12))
    assert not t.allows(at(12 - HAIR))
    assert t.why_not(at(10.4)) == "10.4″ from the wall; models deploy at least 12″ from it."
    assert "outside your north-west zone" in t.why_not(Deploy("red-1", 40, 5))
    assert deployment_region(t.state, "red").area == pytest.approx((48 - 12 * sqrt(2)) ** 2 / 2)


def test_a_model_with_no_room_stays_off_the_table():
    t = Table([man(), man(base="100")], [man()], [piece("rock", 24, 4.5, 48, 3)]).play("deploy")
    assert t.do(Deploy("red-1", 5, 1)).allows(Done())


def test_a_long_base_is_not_left_off_while_it_fits_turned():
    zones = [
        {"name": name, "outline": [[x, 0], [x + 1.5, 0], [x + 1.5, 9], [x, 9]]}
        for name, x in (("a", 0), ("b", 40))
    ]
    t = Table([man(base="25x50")], [man()], scenario={"zones": {"kind": "drawn", "areas": zones}})
    assert not t.play("deploy").allows(Done())


def test_scouts_deploy_last_out_of_sight_and_more_than_twelve_inches_away():
    red, terrain = [man(1, 1), man(traits=("scout",))], [piece("building", 24, 38, 6, 2)]
    t = Table(red, [man(24, 43)], terrain, scenario=SCOUTING)
    assert "not deployed in this step" in t.play("deploy").why_not(Deploy("red-2", 5, 5))
    assert t.play("scouts").allows(Deploy("red-2", 24, 30 - HAIR))
    assert "more than 12″" in t.why_not(Deploy("red-2", 24, 30))
    assert "can see" in t.why_not(Deploy("red-2", 5, 30))
    assert t.allows(Deploy("red-2", 5, 5))
    region = deployment_region(t.state, "red")
    assert [region.contains(shapely.Point(24, y)) for y in (30, 31)] == [True, False]


def test_where_a_scenario_bars_scouts_they_deploy_with_the_rest():
    t = Table([man(1, 1), man(traits=("scout",))])
    assert t.play("deploy").game.decision.models == ("red-1", "red-2")
    assert t.play("scouts").asks == "paused"


@pytest.mark.parametrize(
    ("adds", "dice", "first"),
    [("initiative", [2, 3], "red"), ("initiative", [1, 3, 1, 4], "blue"), ("leadership", [3, 3], "blue")],
)
def test_the_first_turn_goes_to_the_higher_roll_plus_the_leaders_value(adds, dice, first):
    t = Table([man(1, 1, I=5, Ld=7)], [man(47, 47, I=3, Ld=8)], scenario={"first_turn": {"adds": adds}})
    state = t.play("first_turn", round=0, dice=dice).play().state
    assert (state.round, state.side, state.phase) == (1, first, "start")
