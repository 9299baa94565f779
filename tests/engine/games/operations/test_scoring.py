import pytest

from engine.games.operations.actions import Fire
from tests.battlefields import HAIR, Battlefield, gun, squad, tank


@pytest.mark.parametrize(
    ("red", "blue", "points"),
    [
        (squad(24, 20.5), squad(4, 40), (1, 0)),
        (squad(24, 20.5 - HAIR), squad(4, 40), (0, 0)),
        (squad(24, 22), squad(24, 26), (0, 0)),
        (tank(24, 20), squad(24, 26, count=2), (0, 1)),
    ],
)
def test_an_objective_goes_to_more_models_within_3_inches(red, blue, points):
    b = Battlefield(red=[red], blue=[blue], objectives=[(24, 24)]).play("objectives")
    assert tuple(b.state.score[side]["objectives"] for side in ("red", "blue")) == points


def test_passengers_hold_nothing():
    red = [tank(24, 20, capacity=5), squad(count=5, inside="red-1")]
    b = Battlefield(red=red, blue=[squad(24, 26)], objectives=[(24, 24)]).play("objectives")
    assert b.state.score["red"]["objectives"] == 0


def test_only_the_first_unit_destroyed_and_the_warlord_score():
    red = [squad(x, 10, gun()) for x in (10, 14, 18)]
    b = Battlefield(red=red, blue=[squad(10, 20), squad(14, 20), squad(18, 20, warlord=True), squad()])
    b.play("shoot")
    scores = []
    for number in (1, 2, 3):
        b.do(Fire(f"red-{number}", f"blue-{number}"), dice=[6, 6])
        scores.append((b.state.score["red"]["first_blood"], b.state.score["red"]["warlord"]))
    assert scores == [(1, 0), (1, 0), (1, 1)]
    assert b.state.outcome is None, "a unit in reserve is something left"


@pytest.mark.parametrize(
    ("turn", "y", "ending"), [(4, 40, None), (5, 36.5, ("red", "points")), (5, 36.5 - HAIR, (None, "draw"))]
)
def test_the_game_ends_after_turn_5_with_a_point_for_the_enemys_zone(turn, y, ending):
    b = Battlefield(red=[squad(10, y)], blue=[squad(30, 30)], turn=turn).play("objectives")
    outcome = b.state.outcome
    assert (outcome and (outcome.winner, outcome.reason)) == ending
    assert b.state.score["red"]["linebreaker"] == (ending == ("red", "points"))


def test_a_side_with_nothing_left_loses_whatever_its_points():
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 24)], objectives=[(10, 24)])
    b.play("objectives", "objectives", "shoot").do(Fire("red-1", "blue-1"), dice=[6, 6])
    outcome = b.state.outcome
    assert (outcome.winner, outcome.reason, b.decision) == ("red", "wiped_out", None)
    assert (outcome.score["red"]["total"], outcome.score["blue"]["total"]) == (1, 2)
