import pytest

from engine.core.errors import BadInput
from engine.games.operations.rules import Teams
from engine.games.operations.teams import check_teams, team_faults
from tests.armies import army, unit


def found(host, **rule):
    return [fault[:2] + fault[3:] for fault in team_faults(host, Teams(**rule))]


def two_teams(second):
    return army(unit("A", 400, 1), unit("B", 100, 1), unit("C", second, 2), points=800)


def test_290_points_are_refused_and_291_accepted():
    assert check_teams(two_teams(291), Teams()) == []
    assert found(two_teams(290)) == [("points", 2, 1, ())]
    with pytest.raises(
        BadInput, match=r"^Host: team 2 is 1 point short: it has 290, and needs more than 290$"
    ):
        check_teams(two_teams(290), Teams())


def test_the_minimum_comes_from_the_scenario():
    assert found(two_teams(290), more_than=250) == []
    assert found(two_teams(290), more_than=299) == [("points", 2, 10, ())]


@pytest.mark.parametrize(
    ("race", "alliance", "legal"),
    [
        ("faction", "Chaos", False),
        ("alliance", "chaos", True),
        ("alliance", None, False),
        ("off", None, True),
    ],
)
def test_a_team_holds_one_race(race, alliance, legal):
    allies = [
        unit(name, cost, team, faction="Daemons", alliance=alliance)
        for name, cost, team in (("B", 50, 1), ("C", 350, 2))
    ]
    host = army(unit("A", 400, 1), *allies, alliance="Chaos")
    assert found(host, race=race) == ([] if legal else [("race", 1, 0, ("B",))])


def test_detachments_mix_and_a_transport_goes_anywhere():
    riders = unit("B", 100, 1, detachment="Patrol", rides="C")
    assert found(army(unit("A", 300, 1, detachment="Battalion"), riders, unit("C", 400, 2))) == []


def test_every_fault_is_listed_at_once():
    host = army(unit("A", 400, 1), unit("B", 200, 3), unit("C", 400), unit("D", 200))
    assert found(host) == [("no_team", 0, 0, ("C", "D")), ("count", 2, 291, ()), ("points", 3, 91, ())]


def test_a_team_too_many_is_named():
    host = army(*(unit(name, 300, team) for team, name in enumerate("ABCD", 1)))
    assert [str(fault) for fault in team_faults(host, Teams())] == [
        "team 4 is one too many: 1200 points make 3 teams"
    ]


def test_a_legal_split_is_told_why_it_has_fewer_teams_and_that_it_is_over_the_size():
    fewer, over = check_teams(army(unit("A", 1000, 1), unit("B", 300, 2), points=1200), Teams())
    assert "1200 points make 3 teams" in fewer and "so it has 2" in fewer
    assert "1300 points, over the agreed 1200" in over
