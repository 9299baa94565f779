import re

import pytest
from msgspec.structs import replace

from engine.files.options import with_values
from engine.games.skirmish.files.setups import load_rules
from engine.games.skirmish.wording.endings import ways_to_win
from engine.games.skirmish.wording.rulebook import rulebook
from tests.tables import Table

SCENARIOS = ["gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate"]


def paragraphs(scenario, charts):
    return {(title, p.name): p for title, found in rulebook(scenario, charts) for p in found}


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_chapters_and_their_sentences(name):
    scenario, charts = load_rules(name)
    book = rulebook(scenario, charts)
    assert [chapter.title for chapter in book] == [
        *(scenario.name, "Set-up", "Scoring", "Task cards", "The turn", "Movement and terrain", "Shooting"),
        *("Close combat", "Wounds", "Psychology", "Magic", "Weather and events", "Equipment"),
        *("Special rules", "Skills", "Options"),
    ]
    assert book[0].paragraphs[0].name == "Winning"
    for paragraph in paragraphs(scenario, charts).values():
        assert paragraph.text.endswith(".") and not re.search(r"[{}]|  |None\b(?! )|False", paragraph.text)


def test_a_scenario_states_only_the_parts_that_it_has():
    setup = Table().setup
    book = rulebook(setup.scenario, setup.charts)
    assert [paragraph.name for paragraph in book[0].paragraphs] == ["Winning", "Losing", "Time"]
    assert "Task cards" not in [chapter.title for chapter in book]


def test_numbers_and_marks_come_from_the_data():
    scenario, charts = load_rules("two-towers")
    charts = replace(charts, leader=replace(charts.leader, within=7.25, mark="B"))
    book = paragraphs(with_values(scenario, {"searching.need": 6}), charts)
    assert "within 7.25″" in book["Psychology", "Leader"].text and book["Psychology", "Leader"].mark == "B"
    assert "a D6 roll of 6. The roll's chance is 16.7%" in book["The Two Towers", "Searching"].text
    assert [book["The Two Towers", name].mark for name in ("Searching", "Small print")] == ["S", "R"]


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENARIOS)
def test_every_option_changes_a_rule_and_shows_its_value(name):
    scenario, charts = load_rules(name)
    usual = rulebook(scenario, charts)
    for option in (*scenario.options, *charts.options):
        now = option.value_in(charts if option in charts.options else scenario)
        other = next(choice for choice in option.choices if choice != now)
        *rules, options = rulebook(*load_rules(name, {option.key: other}))
        assert rules != usual[:-1], option.key
        text = next(paragraph.text for paragraph in options.paragraphs if paragraph.name == option.key)
        assert text.startswith(f"Now {str(other).lower()};") and text.endswith(option.text)


WAYS = {
    "gates-of-hell": [
        "You win if the enemy routs.",
        "After round 8, you win if your side has more wounds left on the table than the enemy. If that does "
        "not decide it, you win if your side has more tokens carried by a hero than the enemy. If there is "
        "still no winner, both sides lose.",
    ],
    "ice-and-fire": [
        "You win as soon as your side has deposited more than half of all the tokens.",
        "When the enemy routs, you win if your side has more tokens deposited than the enemy. If not, both "
        "sides lose.",
        "After round 8, you win if your side has more tokens deposited than the enemy. If there is still no "
        "winner, both sides lose.",
    ],
    "two-towers": [
        "You win as soon as a friendly model that carries something is wholly in your own zone.",
        "When the enemy routs, you win if a friendly bearer is within 6″ of the tower. If not, both sides "
        "lose.",
        "If nobody has won by the end of round 8, both sides lose.",
    ],
    "battle-at-the-gate": [
        "You win as soon as every friendly model on the table is wholly in the enemy's zone.",
        "You win if the enemy routs.",
    ],
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_how_to_win_is_said_in_plain_sentences(name):
    assert ways_to_win(load_rules(name)[0]) == WAYS[name]
