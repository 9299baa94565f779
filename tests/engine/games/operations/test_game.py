"""Whole games with the shipped armies: their events as JSON, saving, loading and undo."""

import json

import pytest

from engine import load, new_game, play_out, save
from engine.core.events import ActionTaken
from engine.games.narration import narrate, summary
from engine.games.operations.game import OperationsGame
from engine.games.saves import log_lines

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def played():
    game = new_game("team-operations", red="tactician", blue="random", seed=4)
    play_out(game)
    return game


def actions_of(game):
    return [event.action for event in game.events if isinstance(event, ActionTaken)]


def part_of(played, count):
    game = OperationsGame(played.setup)
    for action in actions_of(played)[:count]:
        game.apply(action)
    return game


def test_the_public_events_and_their_fields(played):
    lines = json.loads(json.dumps(list(log_lines(played.events))))
    fields = {
        "model_placed": {"model", "side", "x", "y", "base_mm"},
        "model_moved": {"model", "path", "kind"},
        "model_removed": {"model", "cause", "by"},
        "dice_rolled": {"purpose", "dice"},
        "team_activated": {"side", "team"},
        "unit_fought": {"unit"},
    }
    for kind, names in fields.items():
        found = [line for line in lines if line["type"] == kind]
        assert found and all(names <= set(line) for line in found), kind
    rounds = [line["round"] for line in lines]
    assert rounds == sorted(rounds) and (rounds[0], rounds[-1]) == (0, played.state.round)
    cards = [(line["round"], line["team"]) for line in lines if line["type"] == "team_activated"]
    assert len(set(cards)) == len(cards) and sum(turn == 1 for turn, _ in cards) == 6


def test_a_path_starts_where_the_log_last_left_its_model(played):
    places = {}
    for line in log_lines(played.events):
        if line["type"] == "model_placed":
            places[line["model"]] = line["x"], line["y"]
        elif line["type"] == "model_moved":
            assert line["path"][0] == pytest.approx(places[line["model"]])
            places[line["model"]] = line["path"][-1]


def test_the_result_and_its_words(played):
    result = summary(played)
    assert result["scenario"] == "team-operations" and result["decisions"] == len(actions_of(played))
    assert all(2 * score["total"] == sum(score.values()) for score in result["score"].values())
    assert list(narrate(played.setup, played.events))[-1].text.startswith(f"{result['winner'].title()} wins")


@pytest.mark.parametrize("share", [0.1, 0.6, 1])
def test_a_saved_game_plays_on_to_the_same_end(played, tmp_path, share):
    count = int(share * played.state.decisions)
    save(part_of(played, count), tmp_path / "game.inchwise")
    game = load(tmp_path / "game.inchwise")
    assert game.notice is None
    for action in actions_of(played)[count:]:
        game.apply(action)
    assert game.events == played.events and game.outcome == played.outcome


def test_undo_takes_back_the_dice_too(played):
    count = played.state.decisions // 2
    game, earlier = part_of(played, count), part_of(played, count - 30)
    events = list(game.events)
    game.undo(30)
    assert (game.events, game.decision) == (earlier.events, earlier.decision)
    assert (game.state.models, game.state.units) == (earlier.state.models, earlier.state.units)
    while game.redo():
        pass
    assert game.events == events
