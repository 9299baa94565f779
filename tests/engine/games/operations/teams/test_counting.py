import pytest

from engine.games.operations.rules import Teams
from engine.games.operations.teams import team_count
from tests.armies import army, unit


@pytest.mark.parametrize(
    ("points", "teams"),
    [
        (1200, 3),
        (1600, 4),
        (2000, 5),
        (2400, 6),
        (2800, 7),
        (1994, 5),
        (1000, 2),
        (1001, 3),
        (600, 1),
        (100, 1),
    ],
)
def test_the_size_sets_the_number_of_teams(points, teams):
    assert team_count(army(*[100] * 28, points=points), Teams()) == (teams, "")


def test_the_size_is_the_games_or_else_the_armys_or_else_its_total():
    assert team_count(army(*[100] * 20), Teams()).teams == 5
    assert team_count(army(*[100] * 20, points=1600), Teams()).teams == 4
    assert team_count(army(*[100] * 20, points=1600), Teams(points=1200)).teams == 3


def test_too_few_points_give_the_largest_number_that_works():
    assert team_count(army(*[100] * 12), Teams(points=2000)) == (
        4,
        "2000 points make 5 teams, but that takes 1455 points and the army has 1200, so it has 4",
    )


def test_units_too_lumpy_to_share_give_fewer_teams():
    teams, why = team_count(army(800, 200, 200), Teams())
    assert teams == 2 and "cannot be shared out" in why


def test_a_unit_that_may_split_counts_as_its_parts():
    assert team_count(army(unit("Blob", 20, models=40, splits=2), 200, 200), Teams()) == (3, "")


def test_each_race_needs_a_team_of_its_own():
    teams, why = team_count(army(300, unit("Allies", 300, faction="Guard")), Teams())
    assert teams == 2 and "Orks and Guard may not share" in why


def test_a_race_too_small_for_a_team_leaves_no_legal_split():
    host = army(900, unit("Allies", 290, faction="Guard"))
    teams, why = team_count(host, Teams())
    assert teams == 0 and "Guard has only 290 points, 1 point short" in why
    assert team_count(host, Teams(race="off")).teams == 1
