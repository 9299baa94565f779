import pytest

from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.old_names import BrokeThrough
from engine.games.skirmish.scoring import experience, score
from engine.games.skirmish.table_events import TaskCompleted
from tests.tables import GATE, Table, carrying, crowd, holding, man


def killed(t, numbers, by="red-1"):
    return t.given(*(ModelRemoved(f"blue-{number}", "melee" if by else "fall", by) for number in numbers))


def earning(scenario, tokens, tasks, blue):
    cards = ["first_blood"] * tasks
    t = Table([man(24, 30, W=10)], blue, scenario=scenario).given(*carrying(*["red-1"] * tokens))
    return t.given(holding("red", *cards), *(TaskCompleted("red", n, card) for n, card in enumerate(cards)))


def test_the_worked_example():
    t = earning("gates-of-hell", 5, 3, [*crowd(3, 40, rank="hero"), *crowd(7, 42), man(1, 44, rank="leader")])
    killed(killed(t, [1, 2, 4, 5, 6]), [3, 7, 8], by=None).last_turn()
    lines = {"objective": 36, "tokens": 8, "tasks": 16, "casualties": 6, "heroes": 8}
    assert t.game.outcome.score["red"] == {"total": 74, **lines}
    assert t.game.outcome.score["blue"]["total"] == 0


@pytest.mark.parametrize(
    ("scenario", "tokens", "tasks"),
    [("gates-of-hell", 8, 16), ("ice-and-fire", 8, 16), ("two-towers", 0, 24), ("battle-at-the-gate", 0, 24)],
)
def test_more_than_enough_of_everything_is_exactly_100(scenario, tokens, tasks):
    t = killed(earning(scenario, 5, 4, [man(1, 44), *crowd(4, 40, rank="hero")]), range(1, 6))
    lines = {"objective": 36, "tokens": tokens, "tasks": tasks, "casualties": 24, "heroes": 16}
    assert score(t.state, "red", "red") == {"total": 100, **lines}


@pytest.mark.parametrize(
    ("scenario", "tokens", "tasks", "points"),
    [("gates-of-hell", 3, 1, (6, 8)), ("ice-and-fire", 4, 2, (8, 16)), ("two-towers", 1, 2, (0, 16))],
)
def test_tokens_and_tasks_up_to_their_caps(scenario, tokens, tasks, points):
    lines = score(earning(scenario, tokens, tasks, ()).state, "red")
    assert (lines["tokens"], lines["tasks"]) == points


@pytest.mark.parametrize(("out", "points"), [(2, 0), (3, 6), (5, 6), (6, 12), (11, 18), (12, 24)])
def test_casualties_score_by_full_quarters(out, points):
    assert score(killed(Table(blue=crowd(12, 40)), range(1, out + 1)).state, "red")["casualties"] == points


def test_bearers_score_up_to_the_cap():
    blue = [man(1, 44, rank="leader"), man(3, 44, role="standard"), man(5, 44, role="musician")]
    t = Table(blue=[*blue, *crowd(2, 40, rank="hero"), man(1, 42)])
    assert [score(killed(t, [n]).state, "red")["heroes"] for n in (6, 1, 2, 3, 4, 5)] == [0, 4, 8, 12, 16, 16]


def earned(t, winner=None):
    return [award[:3] for award in experience(t.state, winner) if award.model.startswith("red")]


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
    t = Table(
        red, [man(47, 1)], scenario=GATE | {"breakthrough": {"experience": points}, "time": {"round_cap": 8}}
    )
    t.play("moves").move("red-1", (30, 12)).play("start").play("moves").move("red-1", (30, 15))
    t.given(BrokeThrough("red-2"), BrokeThrough("red-3"))
    assert [award[:3] for award in t.last_turn().state.awards if award.cause == "breakthrough"] == [
        ("red-1", points, "breakthrough"),
        ("red-2", points, "breakthrough"),
    ]
