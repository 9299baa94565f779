from pathlib import Path

import pytest

import assets
import engine
from engine.games.checking import check_file

HEAD = 'format = "scenario"\nversion = 1\nname = "Mine"\nscore = {}\n'
EDGES = 'zones = { kind = "edges", distance = 6 }\n'
TOWER = "towers = { at = [[24, 24]] }\n"


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ('zones = { kind = "quarters", distance = 11 }', "zone has room for only"),
        ('zones = { kind = "quarters", distance = 12 }', "no ground in a quarter"),
        ('zones = { kind = "edges", distance = 24 }', "under 24″"),
        ('zones = { kind = "wall" }', r"no \[wall\]"),
        ('zones = { kind = "corners", distance = 6 }\ntowers = { at = [[12, 12], [36, 12]] }', "no tower"),
        (EDGES + "towers = { at = [[1, 24]] }", "off the table"),
        (EDGES + "searching = {}", "needs a tower"),
        (EDGES + TOWER + "searching = { need = 7 }", "never reaches 7"),
        (EDGES + TOWER + "depositing = {}", "needs tokens"),
        (EDGES + "carrying_home = {}", "needs tokens"),
        (EDGES + 'carrying_home = {}\ndealt_tokens = { dice = "D3" }', "won at once"),
        (EDGES + 'victory = { on_rout = "more deposits" }', "nothing lets a model deposit"),
        (EDGES + 'victory = { on_rout = "near tower" }', "needs a tower"),
        (EDGES + 'victory = { last_round = ["wounds"] }', "waits for the last round"),
        (EDGES + "placed_tokens = { count = 3, from_edge = 24 }", "no ground .*more than 24″"),
        (EDGES + 'darkness = { dice = "D6+5" }', "all of the south zone is beyond the first boundary"),
        (EDGES + 'darkness = { dice = "D6-2" }', "never draws back"),
        (EDGES + "tasks = { draw = 7, pool = true }", "14 cards are drawn from a deck of 12"),
        (EDGES + "tasks = { draw = 1, pass = 1, discard = 1 }", "give up 2 of 1"),
        (EDGES + "tasks = { draw = 1, pool = true, secret = true }", "lies face up"),
        (EDGES + 'tasks = { draw = 1, deck = ["trofy"] }', "did you mean trophy"),
    ],
)
def test_an_unplayable_scenario_is_refused_with_the_reason(tmp_path, parts, words):
    (path := tmp_path / "mine.toml").write_text(HEAD + parts, encoding="utf-8")
    with pytest.raises(engine.BadInput, match=words) as fault:
        engine.new_game(path)
    assert fault.value.file == str(path)


def test_cards_go_by_their_printed_names(tmp_path):
    deck = """tasks = { draw = 1, deck = ["Serpent’s Head", "More Haste, Less Speed"] }"""
    (path := tmp_path / "mine.toml").write_text(HEAD + EDGES + deck, encoding="utf-8")
    assert engine.new_game(path).setup.scenario.tasks.deck == ("serpents_head", "more_haste_less_speed")


@pytest.mark.parametrize(
    "path", sorted((assets.ROOT / "scenarios").glob("*.toml")), ids=lambda path: path.stem
)
def test_every_choice_of_every_shipped_option_can_be_set(path):
    assert len(check_file(path)) == 1


def test_the_fifth_example_plays_to_an_end():
    path = Path(__file__).parents[5] / "docs" / "examples" / "night-at-the-gate.toml"
    assert len(check_file(path)) == 1
    game = engine.new_game(path, red="random", blue="random", seed=1)
    assert engine.play_out(game).reason and game.state.dark
