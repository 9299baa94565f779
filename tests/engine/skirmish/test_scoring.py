import pytest

from engine.skirmish.events import BrokeThrough, ModelRemoved
from engine.skirmish.scoring import experience, score
from tests.tables import GATE, Table, crowd, man


def killed(t, numbers, by="red-1"):
    return t.given(*(ModelRemoved(f"blue-{number}", "melee" if by else "fall", by) for number in numbers))


def test_the_worked_example_without_tokens_and_tasks():
    t = Table(blue=[*crowd(3, 40, rank="hero"), *crowd(7, 42), man(1, 44, rank="leader")])
    killed(killed(t, [1, 2, 4, 5, 6]), [3, 7, 8], by=None)
    lines = {"objective": 36, "tokens": 0, "tasks": 0, "casualties": 6, "heroes": 8}
    assert score(t.state, "red", "red") == {"total": 50, **lines}
    assert score(t.state, "blue", "red")["total"] == 0


@pytest.mark.parametrize(("out", "points"), [(2, 0), (3, 6), (5, 6), (6, 12), (11, 18), (12, 24)])
def test_casualties_score_by_full_quarters(out, points):
    assert score(killed(Table(blue=crowd(12, 40)), range(1, out + 1)).state, "red")["casualties"] == points


def test_bearers_score_up_to_the_cap():
    blue = [man(1, 44, rank="leader"), man(3, 44, role="standard"), man(5, 44, role="musician")]
    t = Table(blue=[*blue, *crowd(2, 40, rank="hero"), man(1, 42)])
    assert [score(killed(t, [n]).state, "red")["heroes"] for n in (6, 1, 2, 3, 4, 5)] == [0, 4, 8, 12, 16, 16]


def earned(t, winner=None):
    return [tuple(award) for award in experience(t.state, winner) if award.model.startswith("red")]


def test_survivors_earn_two_and_a_group_earns_once():
    group = [man(1, 3, group=1, status="out"), man(3, 3, group=1), man(5, 3, group=1)]
    red = [man(1, 1, status="stunned"), *group, man(7, 3, status="out"), man(rank="hero")]
    assert earned(Table(red)) == [
        ("red-1", 2, "survived"),
        ("red-2", 2, "survived"),
        ("red-6", 2, "survived"),
    ]


def test_the_winning_leader_and_a_heros_victims():
    t = Table([man(1, 1, status="out"), man(3, 1, status="out")], crowd(4, 40))
    killed(killed(t, [1, 2]), [3], by="red-2")
    assert earned(t, "red") == [("red-1", 2, "winning_leader"), *[("red-1", 1, "enemy_out")] * 2]
    assert earned(t, "blue") == [("red-1", 1, "enemy_out")] * 2


@pytest.mark.parametrize("points", [1, 2])
def test_breaking_through_counts_even_for_a_model_that_left_again(points):
    red = [man(30, 15), man(1, 40, group=1), man(3, 40, group=1)]
    t = Table(red, [man(47, 1)], scenario=GATE | {"breakthrough": {"experience": points}})
    t.play("moves").move("red-1", (30, 12)).play("start").play("moves").move("red-1", (30, 15))
    t.given(BrokeThrough("red-2"), BrokeThrough("red-3"))
    assert earned(t)[2:] == [("red-1", points, "breakthrough"), ("red-2", points, "breakthrough")]
