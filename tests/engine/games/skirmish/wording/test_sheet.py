import pytest

from engine.games.narration import story_of
from engine.games.skirmish.actions import Deposit
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.table_events import TokenDeposited
from engine.games.skirmish.wording.sheet import afterwards, experience_earned, small_points
from tests.tables import Table, carrying, crowd, holding, man


@pytest.fixture(scope="module")
def game():
    """Red's leader puts out the standard bearer, the darkness takes another, and Blue gives up."""
    red = [man(10, 10), man(20, 20, group=1), man(22, 20, group=1)]
    blue = [man(30, 30), man(11, 10, role="standard", status="knocked_down"), *crowd(2, 40)]
    t = Table(red, blue, scenario="gates-of-hell").given(
        holding("red", "trophy", pool=True), *carrying("red-1")
    )
    return t.play("combat").given(ModelRemoved("blue-3", "darkness")).rout("blue").game


def words(game, entry):
    return [line.text for _, _, line in story_of(game, entry)]


def test_each_line_of_points_leads_to_its_events(game):
    lines = {entry.name: (entry.points, words(game, entry)) for entry in small_points(game, "red")}
    fall = ["Blue 2 is out of action. By Red 1 (melee)."]
    assert lines == {
        "Objective": (36, ["Blue chooses to rout.", "Red wins. Blue routed. Red 56 MP, Blue 0 MP."]),
        "Tokens": (2, ["Red 1 starts with a token."]),
        "Tasks": (8, ["Red completes the task Trophy."]),
        "Casualties": (6, fall),
        "Enemy bearers": (4, fall),
    }


def test_experience_is_one_line_for_each_hero_and_group(game):
    leader, group = experience_earned(game, "red")
    assert leader[:3] == ("Red 1", "survived +2, led the winners +2, enemies out +1, tasks +3", 8)
    assert group[:3] == ("Man × 2", "survived +2", 2)
    assert {"Blue chooses to rout.", "Red completes the task Trophy."} < set(words(game, leader))


def test_loot_and_the_darkness_are_noted_for_afterwards(game):
    assert [entry.why for entry in afterwards(game, "red")] == ["+1 loot"]
    (note,) = afterwards(game, "blue")
    assert (note.why, words(game, note)) == (
        "no serious-injury roll for Blue 3",
        ["Blue 3 is out of action (darkness)."],
    )


def test_a_win_by_deposits_leads_to_the_deposits():
    t = (
        Table([man(27, 24)], scenario="ice-and-fire")
        .given(*carrying("red-1"))
        .play("moves")
        .do(Deposit("red-1"))
    )
    objective = small_points(t.game, "red")[0]
    assert t.game.events[objective.events[0]] == TokenDeposited("token-1", "red-1")
