"""The figures of Team Operations, from events whose sums are worked out by hand."""

import pytest

from engine.core.events import PhaseBegan
from engine.games.operations import events as e
from engine.games.operations.measures import OperationsObserver
from tests.battlefields import BLUE, BLUE_B, RED, RED_B, Battlefield, squad


def watch(*events):
    """Each side has two teams of one unit, with five models of 10 points. Red goes first."""
    red, blue = (
        [squad(10, y, count=5), squad(30, y + step, count=5, team=2)] for y, step in ((4, 2), (44, -6))
    )
    game = Battlefield(red=red, blue=blue).begin_turn().game
    deployed = [event for event in game.events if isinstance(event, e.ModelPlaced)]
    found = OperationsObserver(game.state).watch([*deployed, *turn(1), *events])
    return {key: top / bottom if bottom else None for key, (top, bottom) in found.items()}


def turn(number):
    return PhaseBegan("turn", "red", number), e.TurnBegan("red")


def card(*teams, turn=1):
    return PhaseBegan("card", "red", turn), *(e.TeamActivated(team.split("-")[0], team) for team in teams)


def dead(*models):
    return [e.ModelRemoved(model, "shooting") for model in models]


def test_the_first_strike_ends_with_the_second_sides_first_card():
    found = watch(
        *card(RED),
        *dead("blue-1.1"),
        *card(BLUE),
        *dead("red-1.1"),
        *card(RED_B),
        *dead("blue-1.2", "blue-2.1", "blue-2.2"),
    )
    assert (found["first_strike"], found["lost_idle"], found["best_card"]) == pytest.approx((0.1, 0.3, 0.3))


def test_two_cards_at_once_are_one_and_the_turns_fights_are_none():
    found = watch(
        *card(RED, RED_B), *dead("blue-1.1", "blue-2.1"), *card(), *dead("blue-1.2", "blue-1.3", "blue-1.4")
    )
    assert found["best_card"] == pytest.approx(0.2)


def test_losses_count_as_early_to_the_end_of_turn_two():
    found = watch(*dead("red-1.1"), *turn(2), *dead("blue-1.1", "blue-1.2"), *turn(3), *dead("blue-1.3"))
    assert (found["early_points"], found["early_share"]) == pytest.approx((30, 0.15))
    assert [found[f"{side}_early_points"] for side in ("red", "blue")] == [10, 20]
    shares = [found[f"{side}_early_share"] for side in ("red", "blue", "first", "second")]
    assert shares == pytest.approx([0.1, 0.2, 0.1, 0.2])


def test_a_second_fight_counts_only_within_one_turn():
    fought = e.UnitFought("red-1")
    assert watch(fought, fought, fought, e.UnitFought("blue-1"), *turn(2), fought)["double_fights"] == 1
    assert watch(e.ArmyActivated("red"), fought, e.ArmyActivated("blue"), fought)["double_fights"] == 0


def test_charges_that_never_strike_and_those_that_are_escaped():
    charges = [e.UnitMoved(f"red-{n}", "charge", (f"blue-{n}",)) for n in (1, 2)]
    blow = e.AttackMade("red-1", "blue-1", "melee", "Fist", ())
    found = watch(
        *charges,
        e.UnitMoved("blue-2", "fall_back"),
        blow,
        *turn(2),
        *charges[:1],
        *turn(3),
        *charges[:1],
        blow,
    )
    assert (found["idle_charges"], found["escaped_charges"]) == (0.5, 0.25)
    assert watch()["idle_charges"] is None


def test_the_front_is_measured_on_the_side_that_waits():
    # Blue's units are 6″ apart in depth, and Red's 2″.
    assert watch(*card(RED))["front"] == pytest.approx(3)
    assert watch(*card(RED), *card(BLUE), *card(BLUE_B))["front"] == pytest.approx(5 / 3)
