import pytest

import engine
from tests.tables import Table, man, piece


@pytest.mark.parametrize(
    ("goal", "run", "mark"),
    [
        pytest.param((10, 15), False, "C", id="too far"),
        pytest.param((7, 10), False, "B", id="touches an enemy"),
        pytest.param((10, 7), False, "B", id="into a rock"),
        pytest.param((12, 10), False, "R", id="half on a ruin"),
        pytest.param((14, 10), True, "R", id="runs up a ruin"),
    ],
)
def test_a_refusal_carries_the_mark_of_its_rule(goal, run, mark):
    t = Table([man(10, 10)], [man(6, 10)], [piece("ruin", 14, 10, 4, 4), piece("rock", 10, 7, 1, 1)])
    refusal = t.play("moves").game.check(t.path("red-1", goal, run=run))
    assert t.setup.mark_of(refusal.rule) == mark


def test_placing_terrain_has_the_scenarios_mark():
    game = engine.new_game(seed=1)
    assert game.setup.mark_of(game.check(engine.PlaceTerrain(0, 24, 24)).rule) == "R"
