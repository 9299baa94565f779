"""A unit's name may be plural, like “Meganobz”, or not, like “Trukk”."""

import re

from engine.games.operations import events as e
from engine.games.operations.editions.seventh.events import WarpDrawn
from engine.games.operations.phases.asking import ROUTINE
from engine.games.operations.wording.log import line_for
from engine.games.operations.wording.phrasing import volley_text
from engine.games.operations.wording.routine import ROUTINE_NAMES
from engine.games.operations.wording.terms import weapon_text
from tests.battlefields import BOLTER, Battlefield, squad, tank
from tests.catalogues import extracted
from tests.seventh import FLAMER, far_off, psyker, seventh

AGREES = re.compile(r"(^|, and )\{(unit|target|host)\} (is|was|has|does|deep strikes|\w+[^s\W]s)\b")
OF_THE_BUILDERS = ("armies.py", "building/", "rosters/")


def test_no_sentence_of_a_battle_has_a_verb_that_agrees_with_a_units_name():
    texts = [
        message.id[0] if message.pluralizable else message.id
        for message in extracted("engine")
        if any(
            "operations/" in file and not any(p in file for p in OF_THE_BUILDERS)
            for file, _ in message.locations
        )
    ]
    assert len(texts) > 500 and AGREES.search("{unit} embarks in {transport}.")
    assert not list(filter(AGREES.search, texts))


def test_a_vehicle_is_wrecked_and_a_trooper_falls():
    state = Battlefield(red=[squad(5, 5)], blue=[tank(30, 30)]).play("move").state
    texts = [line_for(state, e.ModelRemoved(model, "shooting")).text for model in ("red-1.1", "blue-1.1")]
    assert texts == ["Trooper falls", "Trooper is wrecked"]


def test_the_odds_count_guns_as_the_log_does_and_name_the_shots():
    state = Battlefield(red=[squad(5, 5, BOLTER, count=3)], blue=[squad(6, 12)]).play("move").state
    unit, target = state.units["red-1"], state.units["blue-1"]
    (volley,) = state.edition.volleys_at(state, unit, target)
    assert volley_text(state, volley, target).startswith("3 × Bolter, 6 shots: ")


def test_a_flamers_range_is_not_rounded():
    assert "8.25″" in weapon_text(FLAMER, "")


def test_all_that_the_bot_may_take_over_has_a_name():
    assert set(ROUTINE_NAMES) == ROUTINE


def test_a_power_is_tried_by_the_psyker_and_by_its_unit_where_it_is_off_the_table():
    state = seventh(red=[psyker(10, 10, count=2, leader={"W": 3})], blue=[far_off()]).play("move").state
    drawn, unit = WarpDrawn("red-1", "blue-1", "Smite", 4), state.units["red-1"]
    assert unit.name != "Trooper" and line_for(state, drawn).text.startswith("Trooper tried Smite")
    state = seventh(red=[psyker(None, None), far_off("red")], blue=[far_off()]).play("move").state
    assert line_for(state, drawn).text.startswith(f"{unit.name} tried Smite")
