"""A scenario that uses every shared word, played by bots."""

import json
from pathlib import Path

import pytest

import engine
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.operations.files.setups import load_operation
from engine.games.operations.wording.rulebook.chapters import rulebook
from engine.rules.word import Condition, Count, Effect, Place

EVERY_WORD = Path(__file__).with_name("every_word.toml")


@pytest.mark.slow
def test_it_uses_every_shared_word_and_the_rulebook_has_every_rule():
    scenario, charts = load_operation(EVERY_WORD)
    used = {type(word) for entry in scenario.book.entries for word in entry.walk()}
    words = (word for family in (Place, Count, Condition, Effect) for word in family.members.values())
    assert {word.__name__ for word in words if not word.GAME and word not in used} <= {"Here"}
    named = {paragraph.name for paragraph in rulebook(scenario, charts)[0].paragraphs}
    assert {rule.name for rule in scenario.rules} <= named


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "activation"), [(8, "teams"), (7, "whole_army")])
def test_a_game_is_saved_and_loaded_on_the_way_and_comes_to_its_end(edition, activation, tmp_path):
    game = engine.new_game(EVERY_WORD, seed=edition, options={"edition": edition, "activation": activation})
    while decision := game.decision:
        game.apply(BOTS["tactician" if decision.side == "red" else "random"](*question_for(game)))
        if game.state.decisions % 60 == 0:
            engine.save(game, tmp_path / "a.inchwise")
            loaded = engine.load(tmp_path / "a.inchwise")
            assert (loaded.events, loaded.decision, loaded.notice) == (game.events, game.decision, None)
            game = loaded
    assert any(line.text.startswith("Reinforcements") for line in narrate(game.setup, game.events))


def test_a_save_with_a_rule_that_cannot_be_played_is_refused(tmp_path):
    engine.save(engine.new_game("team-operations", seed=1), path := tmp_path / "a.inchwise")
    data = json.loads(path.read_bytes())
    data["setup"]["scenario"]["rules"][0]["each_place"] = "the moon"
    path.write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(BadInput, match=r"“Objectives”.*the moon"):
        engine.load(path)
