import time
from random import Random

import pytest

from engine.core.errors import BadInput
from engine.games.operations.rules import Teams
from engine.games.operations.teams import check_teams, propose_teams, ready_for
from engine.games.operations.teams.covering import cover
from tests.armies import army, team_points, unit


def partitions(items):
    if not items:
        yield []
        return
    for rest in partitions(items[1:]):
        yield [[items[0]], *rest]
        for place in range(len(rest)):
            yield [*rest[:place], [items[0], *rest[place]], *rest[place + 1 :]]


def counts_that_work(pieces):
    """By trying every way to group (race, cost) pairs."""
    return {
        len(teams)
        for teams in partitions(pieces)
        if all(sum(cost for _, cost in team) > 290 and len({race for race, _ in team}) == 1 for team in teams)
    }


@pytest.mark.parametrize("seed", range(150))
def test_it_finds_a_split_whenever_brute_force_does(seed):
    rng, units, whole, finest = Random(seed), [], [], []
    while len(finest) < 7:
        race = "Guard" if seed % 3 == 0 and rng.random() < 0.45 else "Orks"
        parts, cost = rng.choice((1, 1, 1, 2)), rng.randint(50, 260)
        rides = rng.choice([None, *(each.name for each in units)])
        units.append(unit(f"U{len(units)}", cost, models=parts, splits=parts, faction=race, rides=rides))
        whole.append((race, cost * parts))
        finest += [(race, cost)] * parts
    wanted, works = rng.randint(2, 5), counts_that_work(finest)
    host = army(*units, points=400 * wanted)
    if not works:
        with pytest.raises(BadInput, match="no split is legal"):
            propose_teams(host, Teams())
        return
    proposal, expected = propose_teams(host, Teams()), min(wanted, max(works))
    assert len(proposal.teams) == expected and min(team_points(proposal)) > 290
    assert all(len({each.faction for each in team}) == 1 for team in proposal.teams.values())
    assert sum(team_points(proposal)) == host.total
    assert (len(proposal.units) == len(units)) == (expected in counts_that_work(whole))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_it_finds_a_planted_split_with_not_a_point_to_spare(seed):
    rng, costs = Random(seed), []
    for _ in range(8):
        a, b = rng.randint(75, 105), rng.randint(75, 105)
        costs += [a, b, 291 - a - b]
    rng.shuffle(costs)
    assert team_points(propose_teams(army(*costs, points=3200), Teams())) == [291] * 8


def test_the_exact_search_succeeds_where_filling_one_team_at_a_time_fails():
    costs = [140, 130, 120, 110, 100, 91, 81, 70, 31]  # 140 + 120 + 31, 130 + 91 + 70 and 110 + 100 + 81
    assert len(cover(costs, 291, 3, exact=False)) == 2
    assert [sum(costs[index] for index in heap) for heap in cover(costs, 291, 3)] == [291] * 3


def test_teams_are_even():
    assert team_points(propose_teams(army(300, 250, 200, 150, 100, 100, 50, 50), Teams())) == [400] * 3


def test_passengers_stay_with_their_transport_even_if_that_is_less_even():
    host = army(unit("Mob", 300, rides="Truck"), unit("Truck", 200), 200, 100)
    assert team_points(propose_teams(host, Teams())) == [500, 300]


def test_only_the_passengers_that_must_are_parted_from_their_transport():
    big, small = unit("Big", 400, rides="Raider"), unit("Small", 200, rides="Truck")
    teams = {
        u.name: u.team
        for u in propose_teams(army(big, unit("Raider", 400), small, unit("Truck", 200)), Teams()).units
    }
    assert teams == {"Big": 1, "Raider": 2, "Small": 3, "Truck": 3}


def test_only_the_unit_that_must_split_does():
    host = army(unit("Blob", 20, models=40, splits=2), unit("Squad", 20, models=10, splits=2), 200)
    assert [each.name for each in propose_teams(host, Teams()).units] == [
        "Blob (1)",
        "Blob (2)",
        "Squad",
        "Unit 3",
    ]


@pytest.mark.parametrize(("least", "most", "size"), [(20, 180, 0), (5, 40, 0), (60, 85, 20_000)])
def test_200_units_take_seconds_at_most(least, most, size):
    rng = Random(1)
    units = [
        unit(f"U{n}", rng.randint(least, most), rides=f"U{n - 1}" if n % 4 == 1 else None) for n in range(200)
    ]
    began = time.process_time()
    proposal = propose_teams(army(*units, points=size), Teams())
    assert time.process_time() - began < 10
    assert min(team_points(proposal)) > 290 and all(each.team for each in proposal.units)


def test_an_army_with_no_teams_or_of_another_size_gets_proposed_ones_and_a_note():
    first = ready_for(army(*[100] * 12), Teams())
    assert check_teams(first, Teams()) == ["Host: Inchwise has proposed its 3 teams."]
    assert team_points(ready_for(first, Teams(points=1600))) == [300] * 4


def test_a_players_own_split_is_never_replaced_at_its_own_size():
    host = army(unit("A", 500, 1), unit("B", 100, 1), unit("C", 200, 2))
    assert ready_for(host, Teams()) == ready_for(host, Teams(points=800)) == host
