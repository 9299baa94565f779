from random import Random

import pytest

from engine.core.decisions import Choose, Done
from engine.games.operations.bots import random_bot
from engine.games.operations.orders import BLANK
from tests.battlefields import (
    BLUE,
    BLUE_B,
    BOLTER,
    FORCE_FIELD,
    RED,
    RED_B,
    RED_C,
    Battlefield,
    bystanders,
    gun,
    hero,
    squad,
)


@pytest.mark.parametrize(("first", "then"), [(BLUE, RED), (BLUE_B, RED_B)])
def test_it_plays_the_team_whose_prey_has_become_active(first, then):
    red = [squad(4, 10, count=6, A=4), squad(34, 10, count=6, A=4, team=2), squad(24, 1, team=3)]
    blue = [squad(4, 20, BOLTER, count=5), squad(34, 20, BOLTER, count=5, team=2)]
    b = Battlefield(red=red, blue=blue).begin_turn()
    assert b.bot() == Choose(RED_C), "while both targets are inactive, the chargers wait"
    assert b.do(RED_C, Done(), first).until("card").bot() == Choose(then)


def test_a_source_goes_before_the_team_that_its_field_is_glued_on():
    red = [squad(10, 10, count=4), hero(12, 7, abilities=(FORCE_FIELD,), team=2)]
    assert Battlefield(red=red, blue=[squad(46, 46)]).begin_turn().bot() == Choose(RED_B)


def test_a_team_that_would_lose_its_glue_goes_last():
    red = [squad(4, 10, count=4), squad(40, 2, team=2), hero(10, 10, abilities=(FORCE_FIELD,), team=3)]
    b = Battlefield(red=red, blue=[squad(46, 46)]).begin_turn().do(RED_C)
    assert b.do(b.shift("red-3", 6, 0)).until("card").bot() == Choose(RED_B)


def laying(red, blue, turn=2):
    return Battlefield(red=red, blue=blue, turn=turn, options={"orders": True}).begin_turn()


def two_teams(*weapons, **more):
    return [squad(x, 10, *weapons, count=10, points=20, team=team, **more) for team, x in ((1, 4), (2, 24))]


@pytest.mark.parametrize(
    ("red", "y", "order"),
    [
        (two_teams(A=4), 20, "gung_ho"),
        (two_teams(), 46, "go_go_go"),
        (two_teams(gun("heavy", 48, shots=2)), 40, "hold_the_line"),
    ],
)
def test_each_order_is_laid_where_it_helps(red, y, order):
    assert laying(red, [squad(10, y, BOLTER, count=15)]).bot().order == order


def test_an_order_that_gains_little_is_kept():
    assert laying(bystanders(2, 2), [squad(46, 46)]).bot() == BLANK


def test_random_lays_every_order_and_blanks():
    b = laying(bystanders(2, 2), [squad(46, 46)])
    laid = {random_bot.decide(b.game.view("red"), b.decision, Random(seed)).order for seed in range(40)}
    assert laid == {"gung_ho", "go_go_go", "hold_the_line", "blank"}
