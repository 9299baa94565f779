import json
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.files.json_documents import LARGEST_SAVE
from engine.games import saves
from engine.games.autosave import KEPT, Autosave, autosaves
from engine.games.bots import BOTS
from engine.games.checking import check_file


def played(steps, **settings):
    game = engine.new_game(seed=2, options={"gate.round_cap": 2}, **settings)
    while game.decision and game.state.decisions < steps:
        game.apply(BOTS["random"](*question_for(game)))
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.inchwise"


@pytest.mark.parametrize("steps", [0, 5, 20, 50, 1000])
def test_a_loaded_game_is_the_same_and_plays_on_the_same(path, steps):
    game = played(steps)
    engine.save(game, path)
    loaded = engine.load(path)
    assert (loaded.setup, loaded.events, loaded.state) == (game.setup, game.events, game.state)
    assert (loaded.decision, loaded.notice) == (game.decision, None)
    bots = dict.fromkeys(("red", "blue"), BOTS["random"])
    engine.play_out(loaded, bots)
    engine.play_out(game, bots)
    assert loaded.events == game.events


def test_a_save_keeps_its_charts_when_the_files_change(path, home):
    engine.save(played(5), path)
    (home / "charts").mkdir(parents=True)
    (home / "charts" / "mine.toml").write_text('format = "charts"\nversion = 1\n[leader]\nwithin = 9')
    assert engine.new_game().setup.charts.leader.within == 9
    assert engine.load(path).setup.charts.leader.within == 6


def test_actions_worked_out_with_numpy_can_be_saved(path):
    game = played(0)
    example = game.decision.choices[0]
    game.apply(engine.PlaceTerrain(np.int64(example.piece), np.float64(example.x), np.float32(example.y)))
    engine.save(game, path)
    assert engine.load(path).events == game.events


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(path, encoding):
    game = played(20)
    engine.save(game, path)
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=1), encoding=encoding, newline="\r\n")
    assert engine.load(path).events == game.events
    assert check_file(path)[0].startswith("a saved game of Battle at the Gate, in set-up")


def add(**event):
    return lambda data: data["events"].append(event)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data.update(version=99), "version: this save is version 99, from a newer Inchwise"),
        (lambda data: data.pop("events"), "events is missing"),
        (lambda data: data["setup"].update(seed="x"), "setup.seed: expected `int`"),
        (lambda data: data["setup"]["forces"].pop("red"), "both red and blue"),
        (add(type="earthquake"), r"events\[\d+\].type"),
        (add(type="broke_through", model="red-99"), "no model “red-99”"),
        (add(type="phase_began", phase="tea", side="red", round=1), "no phase “tea”"),
        (add(type="zone_chosen", side="red", zone="moon"), "does not fit"),
        (add(type="phase_began", phase="deploy", side="red", round=0), "position that can be played"),
        (add(type="game_ended", winner="red", reason="rout", score={}), "a total for both sides"),
    ],
)
def test_a_damaged_save_is_refused_with_its_place(path, damage, words):
    engine.save(played(3), path)
    data = json.loads(path.read_bytes())
    damage(data)
    path.write_text(json.dumps(data))
    with pytest.raises(BadInput, match=words) as fault:
        engine.load(path)
    assert fault.value.file == str(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("hello", "not a saved game"),
        ('{"format": "save",\n"version": 1, "setup": {', "line 2: the file is cut short"),
        ('{"format": "save",\n\noops}', "line 3"),
        pytest.param('{"a":' + "[" * 100_000, "nested", id="deep"),
        pytest.param("{" + " " * LARGEST_SAVE, "limit of 20 MB", id="large"),
    ],
)
def test_what_is_no_save(path, text, words):
    path.write_text(text)
    with pytest.raises(BadInput, match=words):
        engine.load(path)


def test_a_failed_write_names_the_file_and_leaves_nothing(path):
    path.mkdir()
    with pytest.raises(BadInput, match="cannot be written"):
        engine.save(played(0), path)
    assert list(path.parent.iterdir()) == [path]


def test_log_lines_carry_their_round():
    lines = list(saves.log_lines(played(1000).events))
    assert {line["round"] for line in lines if line["type"] == "model_placed"} == {0}
    assert (lines[-1]["type"], lines[-1]["round"]) == ("game_ended", 2)


def test_each_game_has_its_own_autosave_and_the_newest_are_kept():
    game = played(0)
    for _ in range(KEPT + 2):
        (newest := Autosave()).write(game)
    assert len(autosaves()) == KEPT
    (resumed := Autosave(newest.path)).write(game)
    assert resumed.path in autosaves() and newest.path not in autosaves()


def test_resuming_a_save_of_ones_own_does_not_remove_it(path):
    engine.save(game := played(0), path)
    Autosave(path).write(game)
    assert path.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_save_whose_keys_were_sorted_is_still_known_for_one(tmp_path, encoding):
    sample = Path(__file__).parents[2] / "samples" / "2.0" / "skirmish.inchwise"
    text = json.dumps(json.loads(sample.read_text("utf-8")), sort_keys=True)
    (path := tmp_path / "sorted.json").write_text(text, encoding)
    assert check_file(path) == check_file(sample)
