"""Each style plays as it is described, and the plain tactician picks among them."""

from math import dist
from statistics import pstdev

import pytest
from msgspec.structs import replace

from engine import Move
from engine.core.events import PhaseBegan
from engine.games.skirmish.bots.tactician.missions.way_round import WayRound, walks_round
from engine.games.skirmish.bots.tactician.styles import style_for
from engine.games.skirmish.events import ModelRemoved, TurnBegan
from engine.geometry.shapes import gap
from tests.engine.games.skirmish.bots.asking import march
from tests.engine.games.skirmish.bots.test_tactician_treasure import MARKERS, TOWERS
from tests.tables import GATE, Table, man


def line(y, *kit, count=4, **profile):
    return [man(20 + 2 * n, y, *kit, **profile) for n in range(count)]


def nearest(table):
    return min(
        gap(a.shape, b.shape) for a in table.state.on_table("red") for b in table.state.on_table("blue")
    )


def after(style, rounds, red, blue, **table):
    made = Table(red, blue, **table)
    march(made, *range(1, rounds + 1), seat=f"tactician:{style}")
    return made


def test_rush_closes_at_once_and_hold_stays_on_its_own_half():
    assert nearest(after("rush", 5, line(4), line(44))) < 4
    assert max(m.position[1] for m in after("hold", 5, line(4), line(44)).state.on_table("red")) < 18


def test_shoot_keeps_out_of_the_enemys_charge_but_within_its_own_range():
    assert 8 < nearest(after("shoot", 5, line(4, "bow"), line(36))) <= 18


def test_objective_goes_for_the_tower_that_rush_passes_by():
    def from_the_tower(style):
        table = Table([man(30, 4)], [man(46, 4)], scenario=TOWERS).given(MARKERS)
        march(table, 1, 2, seat=f"tactician:{style}")
        return dist(table["red-1"].position, (12, 12))

    assert from_the_tower("objective") < 6 < 18 < from_the_tower("rush")


def test_front_keeps_its_quick_models_level_with_its_slow_ones():
    def depth(style):
        red = [*line(4, count=4, M=3), man(16, 4, M=6), man(30, 4, M=6)]
        return pstdev(m.position[1] for m in after(style, 2, red, line(46)).state.on_table("red"))

    assert depth("front") < 2 < 4 < depth("rush")


def test_the_novice_walks_where_the_tactician_runs():
    def runs(seat):
        return [
            action.run for action in march(Table(line(4), line(44)), 1, seat=seat) if isinstance(action, Move)
        ]

    assert (runs("novice"), runs("tactician")) == ([False] * 4, [True] * 4)


def test_whoever_is_outshot_rushes_until_the_shooters_have_fallen():
    table = Table(line(4), line(44, "bow", count=3))
    assert [style_for(table.state, side) for side in ("red", "blue")] == ["rush", "shoot"]
    table.given(ModelRemoved("blue-3", "melee"))
    assert [style_for(table.state, side) for side in ("red", "blue")] == ["usual", "usual"]


@pytest.mark.parametrize(
    ("count", "step", "is_still"), [(3, 0, True), (3, 2, True), (3, 2.01, False), (4, 4, True)]
)
def test_a_side_has_stood_still_if_fewer_than_a_third_went_over_two_inches(count, step, is_still):
    table = Table(line(4, count=count), line(44)).given(TurnBegan("red")).play("moves")
    if step:
        table.do(Move("red-1", ((20, 4), (20, 4 + step))))
    table.given(PhaseBegan("start", "blue", 1), TurnBegan("blue"))
    assert ("red" in table.state.stood_still) == is_still


@pytest.mark.parametrize(("garrison", "goes_in"), [(2, True), (3, False)])
def test_it_does_not_go_in_at_a_gate_that_three_hold(garrison, goes_in):
    wall = Table(scenario=GATE).state.scenario.wall
    blue = [man(*wall.point(2.0 * n - 2, -7), base="25") for n in range(garrison)]
    table = Table([man(*wall.point(0, 9), base="25", WS=6, S=5)], blue, scenario=GATE)
    march(table, 6, 7, 8)
    assert (wall.offset(table["red-1"].position) < 3) == goes_in


@pytest.mark.slow
def test_it_walks_round_a_side_that_stands_still_and_breaks_through():
    wall = Table(scenario=GATE).state.scenario.wall
    red, blue = ([man(*wall.point(1.5 * n - 4, out), base="25") for n in range(6)] for out in (13, -13))
    table, closest = Table(red, blue, scenario=GATE), []
    for round_ in range(10, 22):
        march(table, round_)
        closest += [] if table.game.outcome else [nearest(table)]
    assert (table.game.outcome.winner, table.game.outcome.reason) == ("red", "breakthrough")
    assert min(closest[:-2]) > 8  # till they are all but in the zone


@pytest.mark.parametrize(("move", "goes_round"), [(4, True), (6, False)])
def test_it_does_not_go_round_an_enemy_whose_charge_covers_the_gate(move, goes_round):
    wall = Table(scenario=GATE).state.scenario.wall
    blue = [man(*wall.point(1.5 * n - 4, -13), base="25", M=move) for n in range(6)]
    table = Table([man(*wall.point(0, 13), base="25")], blue, scenario=GATE).play("moves", round=10)
    table.state.stood_still = frozenset({"blue"})
    assert walks_round(table.state, "red") == goes_round


@pytest.mark.parametrize(("arms", "round_"), [((), 5), (("bow",), 6)])
def test_the_side_that_is_to_wait_sets_out_round_the_other_later(arms, round_):
    wall = Table(scenario=GATE).state.scenario.wall
    blue = [man(*wall.point(1.5 * n - 4, -13), base="25", M=3) for n in range(6)]
    table = Table([man(*wall.point(0, 13), *arms, base="25")], blue, scenario=GATE).play("moves")
    table.state.stood_still = frozenset({"blue"})
    states = (replace(table.state, round=each) for each in (round_ - 1, round_))
    assert [walks_round(state, "red") for state in states] == [False, True]


def test_on_the_way_round_it_stops_hard_by_the_wall_where_the_enemy_cannot_charge():
    wall = Table(scenario=GATE).state.scenario.wall
    blue = [man(*wall.point(1.5 * n - 4, -10.2), base="25") for n in range(6)]
    table = Table([man(*wall.point(0, -1), base="25")], blue, scenario=GATE).play("moves", round=10)
    stops = WayRound(table.state, "red", [wall.point(20, -13)]).stops(table["red-1"])
    assert stops
    for at in stops:
        assert dist(at, table["red-1"].position) <= 8
        assert wall.thickness / 2 + 0.49 < -wall.offset(at) < wall.thickness / 2 + 0.6
        assert min(dist(at, enemy.at) for enemy in blue) > 8.98
