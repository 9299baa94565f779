"""Operations of version 1 open whole, and play by their own numbers."""

from pathlib import Path

import pytest

import engine
from engine.core.errors import BadInput
from engine.core.paths import leaf_at
from engine.games.operations.files.setups import load_operation
from engine.games.operations.files.version_one import _MOVED

SAMPLES = Path(__file__).parents[4] / "samples"
HEAD = 'format = "operation"\nversion = 1\nname = "Old"\n'


def written(tmp_path, text):
    (path := tmp_path / "old.toml").write_text(HEAD + text, encoding="utf-8")
    return path


def test_the_mission_of_version_1_is_the_shipped_one():
    old, new = load_operation(SAMPLES / "1.0" / "operation.toml")[0], load_operation("team-operations")[0]
    assert (old.mission, old.places, old.book.rules, old.endings) == (
        new.mission,
        new.places,
        new.book.rules,
        new.endings,
    )


@pytest.mark.parametrize("old", _MOVED)
def test_each_number_is_kept_and_an_option_still_sets_it(tmp_path, old):
    option = f'[[options]]\nkey = "n"\ntext = "N"\nsets = "{old}"\nchoices = [7, 0]\nfree = true'
    table, _, key = old.partition(".")
    path = written(tmp_path, f"[{table}]\n{key} = 7\n{option}")
    for options, value in (({}, 7), ({"n": 0}, 0), ({"n": 9}, 9)):
        assert float(leaf_at(load_operation(path, options)[0], _MOVED[old]).value) == value


def test_a_fault_in_the_old_table_is_reported_there(tmp_path):
    with pytest.raises(BadInput, match=r"mission.held_within"):
        load_operation(written(tmp_path, "[mission]\nheld_within = -1"))


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["0.1/eighth", "1.0/seventh"])
def test_an_old_save_plays_on_and_scores_as_it_did(sample):
    game = engine.load(SAMPLES / f"{sample}.inchwise")
    assert game.notice is None and len(game.state.objectives) == 4
    while game.decision:
        game.apply(game.decision.choices[-1])
    red, blue = game.outcome.score.values()
    assert list(red)[:5] == ["total", "objectives", "first_blood", "warlord", "linebreaker"]
    assert red["first_blood"] + blue["first_blood"] == (game.state.first_blood is not None)
