from math import nan

import pytest

from engine.core.decisions import IllegalAction
from engine.games.skirmish.actions import Charge, Hide, Move, Shoot, Wield
from engine.games.skirmish.events import FleeingChanged, HidingChanged
from engine.games.skirmish.kit import Grip
from tests.tables import HAIR, Table, man, piece


def moving(*terrain, red=None, blue=()):
    return Table(red or [man(10, 10), man(1, 1)], blue, terrain).play("start").play("moves")


@pytest.mark.parametrize(("run", "far"), [(False, 4), (True, 8)])
def test_a_move_is_up_to_move_and_a_run_twice_that(run, far):
    t = moving()
    assert t.allows(t.path("red-1", (10 + far, 10), run=run))
    assert f"at most {far}″" in t.why_not(t.path("red-1", (10 + far + HAIR, 10), run=run))


def test_a_bent_path_is_measured_along_its_legs():
    t = moving()
    assert t.allows(t.path("red-1", (12, 10), (12, 12)))
    assert t.why_not(t.path("red-1", (12, 10), (12, 12.5))) == "4.5″ is 0.5″ too far; a move is at most 4″."


def test_a_model_moves_once_a_turn():
    t = moving().move("red-1", (11, 10))
    assert t["red-1"].position == (11, 10)
    assert "has had its move" in t.why_not(t.path("red-1", (12, 10)))
    assert t.game.decision.models == ("red-2",)


def test_a_refused_move_leaves_the_game_untouched():
    t = moving()
    before = list(t.game.events)
    with pytest.raises(IllegalAction, match="too far"):
        t.game.apply(t.path("red-1", (20, 10)))
    assert t.game.events == before


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move("red-9", ((10, 10), (11, 10))), "no model"),
        (Move("blue-1", ((47, 47), (46, 47))), "not one of Red's"),
        (Move("red-1", ((10, 10),)), "2 to 200 points"),
        (Move("red-1", ((10, 10), (nan, 10))), "cannot be used"),
        (Move("red-1", ((11, 10), (12, 10))), "starts 1″ from"),
        (Move("red-1", ((10, 10), (11, 10)), facing=nan), "A facing"),
        (Shoot("red-1", "blue-1", "bow"), "not one of the choices"),
    ],
)
def test_nonsense_is_refused_with_a_reason(move, words):
    assert words in moving().why_not(move)


def test_the_base_stays_on_the_table_all_the_way():
    t = moving()
    assert t.allows(t.path("red-2", (0.5, 1)))
    assert "table's edge" in t.why_not(t.path("red-2", (0.5 - HAIR, 1), (1, 2)))


def test_a_move_may_graze_a_base_but_not_cross_it():
    for y, legal in ((11, True), (11 - HAIR, False)):
        t = moving(red=[man(10, 10), man(12, y)])
        assert t.allows(t.path("red-1", (14, 10))) == legal


def test_only_a_charge_ends_touching_an_enemy():
    t = moving(blue=[man(14, 10)])
    assert t.allows(t.path("red-1", (13 - HAIR, 10)))
    assert "Only a charge" in t.why_not(t.path("red-1", (13, 10)))


@pytest.mark.parametrize(("status", "free"), [("standing", False), ("stunned", True), ("knocked_down", True)])
def test_a_model_walks_away_only_from_downed_enemies(status, free):
    t = moving(blue=[man(11, 10, status=status)])
    assert t.allows(t.path("red-1", (8, 10))) == free


@pytest.mark.parametrize("kind", ["building", "tower", "high_wall", "rock"])
def test_impassable_terrain_is_passed_but_not_crossed(kind):
    for y, legal in ((11, True), (11 - HAIR, False)):
        t = moving(piece(kind, 12, y, 1, 1))
        assert t.allows(t.path("red-1", (14, 10))) == legal


@pytest.mark.parametrize("kind", ["wood", "marsh", "stream", "crop_field"])
def test_difficult_ground_costs_double_from_when_the_base_touches_it(kind):
    t = moving(piece(kind, 14.5, 10, 4, 4))  # 2″ in the open, then 1″ for the other 2
    assert t.allows(t.path("red-1", (13, 10)))
    assert "With the terrain" in t.why_not(t.path("red-1", (13 + HAIR, 10)))
    assert t.allows(t.path("red-1", (12, 10), run=True))
    assert "difficult ground" in t.why_not(t.path("red-1", (12 + HAIR, 10), run=True))


@pytest.mark.parametrize("kind", ["hedge", "fence", "low_wall"])
def test_an_obstacle_costs_an_inch_and_is_a_jump(kind):
    t = moving(piece(kind, 11.5, 10, 0.5, 6))
    assert not t.allows(t.path("red-1", (13 + HAIR, 10)))
    assert "over an obstacle" in t.why_not(t.path("red-1", (13, 10), run=True))
    assert "overlaps" in t.why_not(t.path("red-1", (11.5, 10)))
    assert "jumped" in t.move("red-1", (13, 10))["red-1"].flags


@pytest.mark.parametrize(("x", "may_run"), [(19, False), (19 + HAIR, True)])
def test_no_running_with_an_enemy_within_eight_inches(x, may_run):
    t = moving(blue=[man(x, 10)])
    assert t.allows(t.path("red-1", (10, 18), run=True)) == may_run


@pytest.mark.parametrize("how", ["stunned", "knocked_down", "fleeing", "hidden", "unseen"])
def test_enemies_that_do_not_stop_a_run(how):
    status = how if how in ("stunned", "knocked_down") else "standing"
    wall = [piece("building", 13, 10, 1, 4)] if how == "unseen" else []
    facts = {"fleeing": [FleeingChanged("blue-1", True)], "hidden": [HidingChanged("blue-1", True)]}
    t = Table([man(10, 10)], [man(16, 10, status=status)], wall).given(*facts.get(how, ()))
    assert t.play("start").play("moves").allows(t.path("red-1", (2, 10), run=True))


def test_a_base_that_is_not_round_turns_only_where_there_is_room():
    t = moving(red=[man(10, 10, base="25.4x50.8"), man(10, 11.4)])
    assert "no room to turn" in t.why_not(t.path("red-1", (10, 7), facing=90))
    t = moving(red=[man(10, 10, base="25.4x50.8"), man(10, 11.5)])
    assert t.do(t.path("red-1", (10, 7), facing=90))["red-1"].shape.bounds == pytest.approx((9.5, 6, 10.5, 8))


def test_the_grip_changes_only_while_unengaged():
    grip = Grip("sword", "dagger")
    red = [man(10, 10, "sword", "dagger", "shield"), man(1, 1)]
    assert moving(red=red).do(Wield("red-1", grip))["red-1"].grip == grip
    assert "cannot hold" in moving(red=red).why_not(Wield("red-1", Grip("axe")))
    assert "engaged" in moving(red=red, blue=[man(11, 10)]).why_not(Wield("red-1", grip))


# Hiding

HEDGE = piece("hedge", 11, 10, 0.5, 10)


def test_hiding_needs_cover_from_every_enemy():
    assert moving(HEDGE, blue=[man(30, 10)]).allows(Hide("red-1"))
    assert "none from Blue 2" in moving(HEDGE, blue=[man(30, 10), man(5, 30)]).why_not(Hide("red-1"))


@pytest.mark.parametrize(("x", "hides"), [(14, False), (14 + HAIR, True)])
def test_nobody_hides_within_an_enemys_initiative(x, hides):
    assert moving(HEDGE, red=[man(10, 10, I=1)], blue=[man(x, 10, I=3)]).allows(Hide("red-1")) == hides


@pytest.mark.parametrize("run", [False, True])
def test_a_model_hides_after_a_walk_but_not_a_run(run):
    t = moving(HEDGE, blue=[man(30, 10)]).move("red-1", (10, 11), run=run)
    assert t.allows(Hide("red-1")) != run


def test_a_hidden_model_is_neither_shot_nor_charged():
    t = moving(HEDGE, blue=[man(16, 10, "bow")]).do(Hide("red-1"))
    assert Shoot("blue-1", "red-1", "bow") not in t.play("shooting", "blue").game.decision.choices
    assert Charge("blue-1", "red-1") not in t.play("charges", "blue").game.decision.choices


@pytest.mark.parametrize(
    ("goal", "run", "hidden"), [((10, 12), False, True), ((13, 10), False, False), ((10, 12), True, False)]
)
def test_hiding_ends_in_the_open_or_at_a_run(goal, run, hidden):
    t = moving(HEDGE, blue=[man(30, 10)]).do(Hide("red-1")).play("start").play("moves")
    assert t.move("red-1", goal, run=run)["red-1"].hidden == hidden


@pytest.mark.parametrize(("x", "hidden"), [(14, False), (14 + HAIR, True)])
def test_hiding_ends_when_an_enemy_comes_within_its_initiative(x, hidden):
    t = moving(HEDGE, blue=[man(17, 10)]).do(Hide("red-1")).play("moves", "blue")
    assert t.move("blue-1", (x, 10))["red-1"].hidden == hidden


def test_hiding_ends_with_a_shot():
    t = moving(HEDGE, red=[man(10, 10, "bow")], blue=[man(17, 10)]).do(Hide("red-1"))
    assert not t.play("shooting").do(Shoot("red-1", "blue-1", "bow"), dice=[1])["red-1"].hidden
