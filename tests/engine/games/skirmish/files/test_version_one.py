"""Scenarios and cards of version 1 play by their own rules."""

import json
from pathlib import Path

import pytest

import engine
from engine.core.events import ActionTaken
from engine.games.registry import game_of
from engine.games.setups import paths_of
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_scenario
from tests.written import scenario_file

RELEASE = Path(__file__).parents[4] / "samples" / "1.0"


def sentences(scenario):
    """That both lose after the last round goes without saying."""
    return [entry.spoken() for entry in scenario.book.entries if entry.name != "Last round"]


def old_file(tmp_path, text):
    return scenario_file(tmp_path, text, version=1)


def test_the_four_scenarios_and_the_cards_of_1_0_become_those_of_today():
    record = Binder.opened(RELEASE / "cup.tournament").tournament.record
    assert "darkness" in json.loads((RELEASE / "cup.tournament").read_bytes())["scenarios"][0]
    for old in record.scenarios:
        new = load_scenario(old.id)
        assert sentences(old) == sentences(new)
        assert [(o.key, o.value_in(old)) for o in old.options] == [
            (o.key, o.value_in(new)) for o in new.options
        ]
    assert record.charts.tasks == load_charts(core="classic").tasks


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skirmish.inchwise", "skirmish-finished.inchwise"])
def test_a_game_of_1_0_that_is_played_again_comes_out_the_same(name):
    saved = engine.load(RELEASE / name)
    again = game_of(saved.setup)
    for event in saved.events:
        if isinstance(event, ActionTaken):
            again.apply(event.action)
    assert (again.outcome, again.state.models, again.state.tokens) == (
        saved.outcome,
        saved.state.models,
        saved.state.tokens,
    )


def test_the_numbers_of_the_old_tables_are_kept(tmp_path):
    text = "[darkness]\ndice = 'K3+1'\nmin_radius = 8\n"
    text += "[meteors]\ncountdown = 5\nstrength = 7\nin_round_1 = true\n"
    paths = paths_of(engine.new_game(old_file(tmp_path, text)).setup)
    wanted = {"darkness.least": 8, "meteors.need": 5, "meteors.strength": 7, "meteors.from_round": 1}
    assert {path: paths[path] for path in wanted} == wanted


@pytest.mark.parametrize(
    ("sets", "choices", "value", "path", "becomes"),
    [
        ("darkness.min_radius", "[0, 6]\nfree = true", "7,5", "darkness.least", 7.5),
        ("meteors.in_round_1", "[false, true]", "yes", "meteors.from_round", 1),
        ("meteors.countdown", "[6, 4]", 4, "meteors.need", 4),
    ],
)
def test_an_option_on_an_old_table_still_sets_its_value(tmp_path, sets, choices, value, path, becomes):
    text = "[darkness]\n[meteors]\n[[options]]\nkey = 'mine'\ntext = 'Mine.'\n"
    text += f"sets = '{sets}'\nchoices = {choices}\n"
    usual, changed = (
        paths_of(engine.new_game(old_file(tmp_path, text), options=o).setup) for o in ({}, {"mine": value})
    )
    assert {key: now for key, now in changed.items() if usual[key] != now} == {path: becomes}


def test_a_fault_in_an_old_table_is_named_as_the_file_has_it(tmp_path):
    with pytest.raises(engine.BadInput, match=r"mine.toml: darkness.*min_radius"):
        engine.new_game(old_file(tmp_path, "[darkness]\nmin_radius = -1"))


def test_an_old_table_in_a_file_of_version_2_is_refused(tmp_path):
    with pytest.raises(engine.BadInput, match="darkness"):
        engine.new_game(scenario_file(tmp_path, "[darkness]\nmin_radius = 1"))
