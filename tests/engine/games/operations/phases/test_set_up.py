import pytest

from engine.core.decisions import Choose, Done
from engine.games.operations.actions import Embark, PlaceObjective, Reserve
from engine.games.operations.events import ObjectivePlaced, TeamsDeployed
from tests.battlefields import BLUE, BLUE_B, HAIR, RED, RED_B, RED_C, Battlefield, bystanders, squad, tank

CORNERS = [PlaceObjective(x, y) for x in (6, 42) for y in (6, 42)]


def reserve_all(b):
    while b.state.round == 0:
        b.do(b.decision.choices[0])
    return [team for event in b.events(TeamsDeployed) for team in event.teams]


def test_four_objectives_are_placed_in_turn_12_inches_apart_and_6_from_the_edges():
    b = Battlefield(red=[squad()], blue=[squad()]).set_up(dice=[2, 5])
    assert "from the edge" in b.refusal(PlaceObjective(6 - HAIR, 20))
    assert b.refusal(PlaceObjective(float("nan"), 20))
    b.do(CORNERS[0])
    assert "apart" in b.refusal(PlaceObjective(18 - HAIR, 6)) and not b.refusal(PlaceObjective(18, 6))
    b.do(*CORNERS[1:], dice=[6, 1])
    assert [event.side for event in b.events(ObjectivePlaced)] == ["blue", "red", "blue", "red"]


@pytest.mark.parametrize(
    ("red", "dice", "order", "first"),
    [
        (2, [6, 1], [RED, BLUE, RED_B, BLUE_B], "red"),
        (2, [1, 6], [BLUE, RED, BLUE_B, RED_B], "blue"),
        (3, [6, 1], [RED, BLUE, RED_B, BLUE_B, RED_C], "blue"),
    ],
)
def test_teams_deploy_in_turn_and_the_side_that_finishes_first_has_the_first_card(red, dice, order, first):
    b = (
        Battlefield(red=bystanders(2, red), blue=bystanders(46, 2))
        .set_up(dice=[6, 1])
        .do(*CORNERS, dice=dice)
    )
    assert reserve_all(b) == order and b.decision.side == first


def test_each_unit_of_a_team_is_placed_in_its_zone_embarked_or_reserved():
    red = [squad(), squad(), squad(), tank(capacity=5, team=2)]
    b = Battlefield(red=red, blue=[squad()]).set_up(dice=[6, 1]).do(*CORNERS, RED, dice=[6, 1])
    assert "outside your zone" in b.refusal(b.row("red-1", 20, 11.5 + HAIR))
    assert "not in the team" in b.refusal(Reserve("red-4"))
    b.do(b.row("red-1", 20, 11.5), Embark("red-2", "red-4"))
    assert "Unit 3 must be placed" in b.refusal(Done()) and "overlaps" in b.refusal(b.row("red-3", 20, 11))
    b.do(Reserve("red-3"), Done())
    assert [b[f"red-{n}"].where for n in (1, 2, 3, 4)] == ["table", "embarked", "reserve", "waiting"]


def apocalypse(dice=(), **options):
    players = {"red": bystanders(2, 2), "red2": [squad()], "blue": [squad()], "blue2": [squad()]}
    return Battlefield(**players, options=options).set_up(dice=[6, 1]).do(*CORNERS, dice=dice)


def test_the_lower_bid_deploys_everything_first_and_plays_first():
    b = apocalypse()
    assert b.refusal(Choose("31")) and b.refusal(Choose("0"))
    b.do("30", "29")
    assert reserve_all(b) == [BLUE, "blue2-team-1", RED, RED_B, "red2-team-1"] and b.decision.side == "blue"


def test_a_bid_is_secret_until_both_are_made():
    low, high = apocalypse().do("5"), apocalypse().do("25")
    assert low.game.events_seen_by("blue") == high.game.events_seen_by("blue")
    assert low.game.view("blue") == high.game.view("blue")
    assert low.do("9").game.view("blue").bids == {"red": 5, "blue": 9}


def test_what_is_not_placed_in_the_time_goes_into_reserve():
    b = apocalypse().do("5", "9")
    b.do(b.row("red-1", 20, 5), Done())
    assert (b["red-1"].where, b["red-2"].where) == ("table", "reserve")


def test_equal_bids_or_no_clock_give_a_roll_off():
    assert apocalypse().do("7", "7", dice=[1, 2]).decision.seat == "blue"
    b = apocalypse([2, 1], **{"apocalypse.clock": False})
    assert (b.asked, b.decision.seat) == ("deploy", "red") and b.refusal(Done())


@pytest.mark.parametrize(("points", "allies", "width"), [(1200, 0, 48), (1201, 0, 72), (1200, 1, 72)])
def test_the_table_goes_by_a_sides_points(points, allies, width):
    players = {player: [squad(points=points)] for player in ("red", "blue", *["red2"] * allies)}
    assert Battlefield(**players, options={"table.width": 0}).setup.size == (width, 48)
