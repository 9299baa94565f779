from math import cos, radians, sin

import pytest

from engine.games.skirmish.events import ModelRemoved
from tests.tables import Table, man, piece

RUIN = piece("ruin", 14, 10, 4, 4, height=4)  # from x = 12 to 16


def at(x, y=10, **sheet):
    return Table([man(x, y, **sheet), man(1, 1)], terrain=[RUIN]).play("moves")


def test_climbing_takes_an_initiative_test_and_no_extra_movement():
    t = at(10).move("red-1", (14, 10), dice=[3])
    assert t.purposes == ["climb_up"]
    assert t["red-1"].position == (14, 10)
    assert "climbed" in t["red-1"].flags


@pytest.mark.parametrize(("initiative", "die"), [(3, 4), (6, 6)])
def test_a_failed_climb_stops_unhurt_at_the_foot(initiative, die):
    t = at(10, I=initiative).move("red-1", (14, 10), dice=[die])
    assert t["red-1"].position == pytest.approx((11.5, 10), abs=0.03)
    assert t["red-1"].standing


@pytest.mark.parametrize("angle", range(-40, 41, 5))
def test_a_model_left_at_the_foot_must_test_again(angle):
    t = at(13 - 3 * cos(radians(angle)), 10 - 3 * sin(radians(angle))).move("red-1", (13, 10), dice=[6])
    assert t.play("start").play("moves").move("red-1", (13, 10), dice=[1]).purposes == ["climb_up"]


def test_a_base_stands_wholly_on_a_ruin_or_beside_it():
    t = at(10)
    assert t.allows(t.path("red-1", (12.5, 10)))
    assert "hangs 0.1″ off" in t.why_not(t.path("red-1", (12.4, 10)))


def test_no_running_up_or_down_but_moving_on_top_takes_no_test():
    t = at(10)
    assert "ruin" in t.why_not(t.path("red-1", (14, 10), run=True))
    t = at(13)
    assert "ruin" in t.why_not(t.path("red-1", (8, 10), run=True))
    assert t.move("red-1", (15, 10)).purposes == []


def test_a_fall_is_d3_hits_at_the_height_with_no_criticals():
    t = at(13).move("red-1", (9.5, 10), dice=[4, 2, 2, 6, 1])
    assert t.purposes == ["climb_down", "fall", "wound", "wound", "injury"]
    assert t.needs("wound") == [3, 3]
    assert t["red-1"].status == "stunned"
    assert t["red-1"].position == pytest.approx((11.5, 10), abs=0.03)


def test_a_fatal_fall_is_nobodys_doing():
    t = at(13).move("red-1", (9.5, 10), dice=[4, 1, 3, 5])
    assert t.events(ModelRemoved) == [ModelRemoved("red-1", "fall", None)]
