"""Referee mode in the window."""

import pytest

from engine.core.events import DiceRolled
from scenes.play.dialogs.referee import NoteDialog
from scenes.play.tools.referee import RefereeTool
from tests.engine.core.test_referee import GAMES, at, free_spot, tough
from tests.engine.games.test_same_rules import HEADS, begun
from tests.window import Window

pytestmark = pytest.mark.slow


def refereeing(scenario):
    window = Window(at(scenario))
    window.settle()
    window.press("Menu")
    window.press("Referee mode")
    window.wait()
    return window


@GAMES
def test_a_model_is_dragged_wounded_removed_and_brought_back(scenario):
    window = refereeing(scenario)
    game, model = window.game, tough(window.game)
    spot = free_spot(game, model.id)
    window.drag(window.model(model.id), window.spot((spot.x, spot.y)))
    window.wait()
    assert game.state.models[model.id].position == pytest.approx((spot.x, spot.y), abs=0.1)
    window.press("Wound")
    window.wait()
    assert game.state.models[model.id].wounds == model.wounds - 1
    window.press("Remove")
    window.wait()
    assert not game.state.models[model.id].on_table
    window.click(window.row(getattr(model, "unit", model.id)))
    window.click(window.spot((spot.x, spot.y)))
    window.wait()
    assert game.state.models[model.id].on_table, window.notice
    window.press("Play on")
    window.wait()
    assert "End moves" in window.labels


@GAMES
def test_dice_are_rolled_and_the_score_adjusted(scenario):
    window = refereeing(scenario)
    for label in ("Dice…", "+5", "+5", "+1", "Roll"):
        window.press(label)
    window.wait()
    assert len([event for event in window.game.events if isinstance(event, DiceRolled)][-1].dice) == 12
    for label in ("Score…", "+5", "−1", "Adjust"):
        window.press(label)
    window.wait()
    assert window.battle.stage.standing(None).points == (4, 0)
    window.press("Undo")
    assert window.battle.stage.standing(None).points == (0, 0)


@GAMES
def test_a_marker_is_named_placed_and_removed(scenario):
    window = refereeing(scenario)
    window.press("Marker…")
    window.type("Fire")
    window.press("+5")
    window.press("Place it")
    window.click(window.spot((20, 24)))
    window.wait()
    (marker,) = window.game.state.marked.values()
    assert (marker.name, marker.across) == ("Fire", 5) and marker.x == pytest.approx(20, abs=0.1)
    window.click(window.spot((20, 24)))
    window.press("Remove")
    assert window.game.state.marked == {}


def test_a_model_is_added_to_a_skirmish():
    window = refereeing("battle-at-the-gate")
    first, count = next(iter(window.game.state.models)), len(window.game.state.models)
    spot = free_spot(window.game, first)
    window.press("Model…")
    window.press("Place it")
    window.click(window.spot((spot.x, spot.y)))
    window.wait()
    assert [model.side for model in window.game.state.models.values()][count:] == ["neutral"]


@pytest.mark.parametrize("game", HEADS)
def test_a_rule_that_is_not_automated_stops_play_once_and_leads_to_the_referee(game, tmp_path):
    note = '[[rules]]\nname = "Fog"\nwhen = "before_terrain"\ndo = { kind = "note", text = "Guess ranges." }'
    window = Window(begun(game, note, tmp_path))
    window.wait()
    assert isinstance(window.screen, NoteDialog) and window.screen.title == "Fog"
    window.press("Referee mode")
    window.wait()
    assert isinstance(window.tool, RefereeTool)
