"""The tactician keeps its standard bearer out of the fight, for the re-roll that he gives a rout test."""

from math import dist

import pytest
from msgspec.structs import replace

from engine import Charge
from tests.engine.games.skirmish.bots.asking import answer_all, march
from tests.engine.games.skirmish.bots.test_tactician_treasure import SONG
from tests.tables import Table, man, shipped_charts

CHARGE = 9
"""From centre to centre: twice a Move of 4, and two half bases."""


def chargers(role="standard", seat="tactician", friend="standing", **more):
    red = [man(24, 4, status=friend), man(10, 30, role=role)]
    table = Table(red, [man(47, 47), man(10, 35)], **more).play("charges")
    return [action.model for action in answer_all(table, "charge", seat) if isinstance(action, Charge)]


@pytest.mark.parametrize(("role", "charging"), [("standard", []), ("musician", ["red-2"]), (None, ["red-2"])])
def test_the_standard_bearer_leaves_a_charge_that_another_would_make(role, charging):
    assert chargers(role) == charging


def test_he_charges_when_nobody_else_can():
    assert chargers(friend="stunned") == ["red-2"]


def test_he_charges_where_a_standard_gives_no_re_roll():
    charts = shipped_charts()
    assert chargers(charts=replace(charts, colours=replace(charts.colours, standard_rerolls=0))) == ["red-2"]


def test_he_charges_where_tokens_decide_the_game():
    assert chargers(scenario=SONG) == ["red-2"]


def test_he_charges_in_a_rush():
    assert chargers(seat="tactician:rush") == ["red-2"]


@pytest.mark.parametrize(("role", "is_exposed"), [("standard", False), ("musician", True)])
def test_he_stays_outside_the_enemys_charge_when_the_line_steps_in(role, is_exposed):
    red = [man(20, 20), man(22, 20), man(24, 20, role=role), man(26, 20)]
    table = Table(red, [man(21, 33), man(23, 33), man(25, 33)])
    march(table, 5, seat="tactician:front")
    enemies = [enemy.position for enemy in table.state.on_table("blue")]
    aways = [min(dist(model.position, at) for at in enemies) for model in table.state.on_table("red")]
    assert [away <= CHARGE for away in aways] == [True, True, is_exposed, True]
