from statistics import pstdev

import pytest

from engine import new_game, play_out
from engine.bots.seats import STYLES
from engine.core.decisions import Done
from engine.games.operations.actions import DeclareCharge, Fire
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.choosing import style_for
from engine.games.operations.measures import measure
from engine.games.operations.measuring import ring_of, unit_gap
from tests.battlefields import Battlefield, gun, squad, tank


def moved(seat, red, blue, **more):
    b = Battlefield(red=red, blue=blue, seed=1, **more).play("move", "objectives")
    while b.asked == "move":
        b.do(b.bot(seat))
    return b


def north(b, unit="red-1"):
    return ring_of(b.state, b[unit]).y


def test_every_style_has_habits_of_its_own():
    assert len({doctrine.named[name] for name in ("usual", "novice", *STYLES)}) == 2 + len(STYLES)


def test_rush_leaves_an_objective_and_a_good_shot_to_run_at_the_enemy():
    table = [squad(10, 10, gun("heavy", 36), count=5)], [squad(10, 40, count=5)]
    assert north(moved("tactician", *table, objectives=[(13, 10)])) == 10
    assert north(moved("tactician:rush", *table, objectives=[(13, 10)])) > 16


def test_rush_charges_what_it_cannot_beat():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 15, count=10, A=4)]).play("charge")
    assert b.bot() == Done() and isinstance(b.bot("tactician:rush"), DeclareCharge)


@pytest.mark.parametrize(("turn", "waits"), [(4, True), (5, False)])
def test_hold_keeps_to_its_ground_until_the_last_turn(turn, waits):
    b = moved("tactician:hold", [squad(10, 17, count=3)], [squad(40, 46)], objectives=[(11, 25)], turn=turn)
    assert (north(b) < 18.5) == waits


def test_shoot_backs_away_and_stays_in_range():
    table = [squad(10, 20, gun(), count=5)], [squad(10, 32, count=5)]
    usual, wary = (moved(seat, *table) for seat in ("tactician:objective", "tactician:shoot"))
    assert north(usual) >= 20
    assert 16 < unit_gap(wary.state, wary["red-1"], wary["blue-1"]) < 24


@pytest.mark.parametrize(("objective", "fights"), [((40, 10), False), ((11, 24), True)])
def test_objective_fights_only_those_in_its_way(objective, fights):
    b = Battlefield(red=[squad(10, 15, count=5, A=4)], blue=[squad(10, 22, count=5)], objectives=[objective])
    assert b.play("charge").bot() != Done()
    assert (b.bot("tactician:objective") != Done()) == fights


def test_front_goes_at_the_pace_of_its_slowest():
    table = [squad(5, 8, count=3, M=4), squad(15, 8, count=3, M=8), tank(30, 8)], [squad(15, 46, count=5)]
    usual, line = (
        [north(b, f"red-{number}") for number in (1, 2, 3)]
        for b in (moved(seat, *table) for seat in ("tactician", "tactician:front"))
    )
    assert pstdev(line) < pstdev(usual) / 2 and min(line) > 11


@pytest.mark.slow
def test_the_labs_front_is_shallower_between_two_that_keep_a_line():
    def depth(seat):
        forces = {"red_force": "orks-1200", "blue_force": "space-marines-1200"}
        game = new_game("team-operations", red=seat, blue=seat, seed=1, **forces)
        play_out(game)
        top, bottom = measure(game)[0]["front"]
        return top / bottom

    assert depth("tactician:front") < 0.7 * depth("tactician")


def test_the_novice_sometimes_shoots_at_the_nearest_and_not_the_best():
    blue = [squad(10, 15, points=1), squad(20, 20, count=5, points=40)]

    def targets(seat):
        tables = (
            Battlefield(red=[squad(10, 10, gun(), count=5)], blue=blue, seed=seed) for seed in range(12)
        )
        return {b.play("shoot").bot(seat) for b in tables}

    assert targets("tactician") == {Fire("red-1", "blue-2")}
    assert targets("novice") == {Fire("red-1", "blue-1"), Fire("red-1", "blue-2")}


@pytest.mark.parametrize(("enemy_at", "style"), [(44, "usual"), (28, "hold")])
def test_with_the_lead_at_home_it_holds_once_the_enemy_comes_on(enemy_at, style):
    b = Battlefield(red=[squad(10, 8, count=3)], blue=[squad(10, enemy_at, count=3)], objectives=[(11, 8)])
    assert style_for(b.play("move").state, "red") == style


@pytest.mark.parametrize(("turn", "style"), [(2, "usual"), (4, "objective")])
def test_behind_with_little_time_left_it_plays_for_the_objectives(turn, style):
    b = Battlefield(red=[squad(10, 8)], blue=[squad(10, 40)], objectives=[(11, 40)], turn=turn)
    assert style_for(b.play("move").state, "red") == style


def test_with_no_objectives_the_outgunned_side_rushes_and_the_other_shoots():
    b = Battlefield(red=[squad(10, 20, count=5)], blue=[squad(10, 44, gun(), count=5)]).play("move")
    assert [style_for(b.state, side) for side in ("red", "blue")] == ["rush", "shoot"]
