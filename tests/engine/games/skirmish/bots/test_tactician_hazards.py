"""The tactician among the darkness and the meteors, and as time runs out."""

import pytest

from engine import Charge, Choose, Done
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from engine.geometry.shapes import gap
from tests.engine.games.skirmish.bots.asking import CHAMPION, answer, answer_all, march
from tests.tables import Table, crowd, darkness_risk, man, meteor_risk, piece

DARK = {"darkness": {}}
WOUNDS = {"victory": {"last_round": ["wounds"]}, "time": {"round_cap": 8}}


def light(radius):
    return BoundaryMarked(24, 0, 40), BoundaryClosed(radius)


def test_a_crossbowman_gives_up_its_shot_to_flee_the_darkness():
    t = Table(red=[man(24, 6, "crossbow")], blue=[man(10, 24)], scenario=DARK).given(*light(20))
    assert darkness_risk(t.state, t["red-1"].shape) > 0.5
    march(t, 2)
    assert darkness_risk(t.state, t["red-1"].shape) == 0


def test_it_flees_round_a_building():
    t = Table(red=[man(24, 6)], blue=[man(24, 40)], terrain=[piece("building", 24, 8, 4, 2)], scenario=DARK)
    march(t.given(*light(20)), 2)
    assert darkness_risk(t.state, t["red-1"].shape) == 0


def test_it_flees_round_the_other_side_when_the_fallen_bar_the_shorter_way():
    fallen = [man(21.4 - 1.05 * n, 14 - 0.9 * n, status="knocked_down") for n in range(4)]
    t = Table([man(23.8, 12), *fallen], [man(24, 34)], [piece("rock", 24, 14.5, 4, 3)], scenario=DARK)
    answer_all(t.given(*light(14)).play("moves", round=2), "move")
    x, y = t["red-1"].position
    assert x > 24
    assert y > 16


def test_it_deploys_out_of_the_first_darkness():
    scenario = DARK | {"zones": {"kind": "quarters", "distance": 6}}
    t = Table(red=[man() for _ in range(10)], scenario=scenario).given(BoundaryMarked(24, 0, 24))
    answer_all(t.play("deploy", round=0), "deploy")
    assert [darkness_risk(t.state, model.shape) for model in t.state.on_table("red")] == [0] * 10


def test_it_does_not_charge_out_to_the_rim():
    def charge(radius):
        t = Table(red=[man(24, 14)], blue=[man(24, 6)], scenario=DARK).given(*light(radius))
        return answer(t.play("charges"))

    assert (charge(19), charge(33)) == (Done(), Charge("red-1", "blue-1"))


def test_it_does_not_stop_under_the_meteors():
    def risk(scenario):
        t = Table(red=[man(24, 16)], blue=[man(24, 46)], scenario=scenario)
        march(t, 6)
        return meteor_risk(Table(scenario={"meteors": {}}).play("moves", round=6).state, t["red-1"].shape)

    assert (risk({}), risk({"meteors": {}})) == pytest.approx((1, 0))


def test_ahead_on_wounds_in_the_last_round_it_keeps_out_of_a_fight():
    t = Table(red=[man(10, 10, "sword"), man(40, 2)], blue=[man(10, 17)], scenario=WOUNDS)
    assert answer(t.play("charges", round=7)) == Charge("red-1", "blue-1")
    assert answer(t.play("charges", round=8)) == Done()
    march(t, 8)
    assert gap(t["red-1"].shape, t["blue-1"].shape) > 8


def test_behind_on_wounds_in_the_last_round_it_charges_anything():
    t = Table(red=[man(10, 10)], blue=[man(10, 17, **CHAMPION)], scenario=WOUNDS)
    assert answer(t.play("charges", round=2)) == Done()
    assert answer(t.play("charges", round=8)) == Charge("red-1", "blue-1")


def test_a_beaten_side_stays_while_it_can_deny_the_win():
    def choice(scenario, *facts):
        red = [man(24, 24), *crowd(11, 4, status="out")]
        return answer(
            Table(red=red, blue=crowd(18, 45), scenario=scenario, seed=1).given(*facts).play("start")
        )

    assert choice(WOUNDS) == Choose("rout")
    assert choice(WOUNDS | DARK, *light(33)) == Choose("test")
    assert choice(WOUNDS | {"victory": {}}) == Choose("test")
