"""Against a line that waits, the tactician gathers at one end of it and offers one model."""

from math import dist

import pytest

from engine import Charge, Done
from engine.core.events import PhaseBegan
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.missions.lure import Lure
from engine.games.skirmish.bots.tactician.missions.snare import best_snare
from engine.games.skirmish.events import ModelRemoved, TurnBegan
from tests.engine.games.skirmish.bots.asking import answer, march
from tests.tables import GATE, Table, light, man, piece
from tests.written import ruled

CHARGE = 9
"""From centre to centre: twice a Move of 4, and two half bases."""


def line(y, count=6):
    return [man(18 + 2 * n, y) for n in range(count)]


def waited_for(table, phase="moves", round_=3):
    table.given(TurnBegan("blue"), PhaseBegan("start", "red", round_), TurnBegan("red"))
    return table.play(phase, round=round_)


def lures(table):
    return any(isinstance(mission, Lure) for mission in missions_of(table.state, "red"))


def chargers(table, model):
    return sum(dist(model.position, enemy.position) <= CHARGE for enemy in table.state.on_table("blue"))


def offered(seat, band=None):
    """For each of Red's models, how many could charge it, in the first round in which any could."""
    table = Table(band or line(10), line(36))
    for round_ in range(1, 12):
        march(table, round_, seat=seat)
        if any(counts := sorted(chargers(table, model) for model in table.state.on_table("red"))):
            return counts, table
    pytest.fail("it never came near")


def test_one_henchman_steps_within_the_charge_of_one_enemy_with_its_friends_close_behind():
    counts, table = offered("tactician")
    assert counts == [0, 0, 0, 0, 0, 1]
    band = table.state.on_table("red")
    bait = next(model for model in band if chargers(table, model))
    assert bait.fighter.rank != "leader"
    assert sum(dist(bait.position, friend.position) < 8 for friend in band) >= 4


def test_the_leader_is_no_bait_however_little_he_has_to_fear():
    _, table = offered("tactician", [man(18, 10, "heavy_armour", WS=9, T=9, W=3), *line(10)[1:]])
    assert [model.fighter.rank for model in table.state.on_table("red") if chargers(table, model)] == [
        "henchman"
    ]


def test_a_style_does_not_lure():
    assert sum(offered("tactician:front")[0]) > 1


@pytest.mark.parametrize(("round_", "is_luring"), [(21, True), (22, False)])
def test_its_patience_ends(round_, is_luring):
    assert lures(waited_for(Table(line(10), line(36)), round_=round_)) == is_luring


@pytest.mark.parametrize(("last", "is_luring"), [(11, True), (10, False)])
def test_it_takes_more_than_eight_turns(last, is_luring):
    assert lures(waited_for(ruled(f"[time]\nround_cap = {last}", line(10), line(36)))) == is_luring


def test_it_lures_no_enemy_that_moves_nor_a_lone_one_nor_at_a_wall_or_within_a_boundary():
    assert not lures(Table(line(10), line(36)).play("moves", round=3))
    assert not lures(waited_for(Table(line(10), line(36, count=1))))
    assert not lures(waited_for(Table([man(5, 40)], [man(40, 5), man(42, 5)], scenario=GATE)))
    assert not lures(waited_for(Table(line(16), line(32), scenario="gates-of-hell").given(*light(24))))


@pytest.mark.parametrize(("friends_at", "choice"), [(46, Charge("red-1", "blue-1")), (32, Done())])
def test_it_charges_one_that_is_drawn_out_and_not_one_with_friends_behind_it(friends_at, choice):
    table = Table([man(24, 20)], [man(24, 27), *line(friends_at)])
    assert answer(waited_for(table, "charges")) == choice


@pytest.mark.parametrize(("fallen", "comes_on"), [(1, True), (2, False)])
def test_once_only_the_enemy_takes_rout_tests_it_waits(fallen, comes_on):
    table = Table(line(10), line(40, count=8))
    table.given(*(ModelRemoved(f"blue-{8 - n}", "melee") for n in range(fallen)))
    march(table, 3)
    assert (max(model.position[1] for model in table.state.on_table("red")) > 13) == comes_on


def test_a_snare_lies_where_its_prey_has_a_straight_run():
    def snare(*terrain):
        state = Table([man(24, 10)], [man(24, 30)], terrain).state
        return best_snare(state, state.on_table("red"), [(state.models["blue-1"], 8.0)])

    assert (*snare().at, *snare().ambush) == pytest.approx((24, 22, 24, 19.5))
    assert abs(snare(piece("house", 24, 26, 3, 3)).at[0] - 24) > 3


@pytest.mark.parametrize(("count", "is_luring"), [(54, True), (55, False)])
def test_it_lures_nobody_in_a_great_battle(count, is_luring):
    blue = [man(4 + 2 * (n % 20), 36 + 2 * (n // 20)) for n in range(count)]
    assert lures(waited_for(Table(line(10), blue))) == is_luring


@pytest.mark.parametrize(("width", "is_luring"), [(24, True), (96, False)])
def test_it_lures_an_enemy_that_stays_at_home_only_where_there_is_no_room_to_go_round(width, is_luring):
    race = f"""
    table = {{ width = {width}, height = 48 }}
    zones = {{ kind = "edges", distance = 8 }}
    [[endings]]
    name = "Through"
    if = {{ kind = "every", in = "enemy zone", wholly = true }}
    """
    red, blue = ([man(x, y) for x in (4, 5.5, 7, 17, 18.5, 20, 12)] for y in (10, 42))
    assert lures(waited_for(ruled(race, red, blue))) == is_luring
