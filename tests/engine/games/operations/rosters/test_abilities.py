"""What is recognised in a text, and what is left to the players."""

import pytest

from engine.games.operations.rosters.abilities import Reader
from engine.games.operations.rosters.eighth import Eighth
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.tree import Sheet

LATER = (
    "During deployment, you can set up this unit in orbit. At the end of any of your Movement phases, "
    "set it up "
)


def read(text):
    found = Reader(["Captain Vex"], ["core", "infantry"], False, Eighth()).read("Gift", text)
    return [
        tuple(value for key, value in each.items() if value and key not in ("name", "text")) for each in found
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Captain Vex has a 4+ invulnerable save.", {4, "invulnerable"}),
        (
            "Models in this unit have a 5+ invulnerable save against ranged weapons.",
            {5, "shooting", "invulnerable"},
        ),
        (
            "Friendly <CLAN> units have a 5+ invulnerable save whilst wholly within 9” of this model.",
            {5, 9, "whole_unit", "invulnerable"},
        ),
        (
            'Reroll wound rolls of 1 for friendly (Order) units within 6" of this model.',
            {6, "unit", "reroll_wound_ones"},
        ),
        (
            "You can re-roll failed hit rolls for attacks made by this unit that target VEHICLES.",
            {"vehicles", "reroll_hits"},
        ),
        (
            (
                "Your opponent must subtract 1 from hit rolls for attacks that target this model in "
                "the Shooting phase."
            ),
            {1, "shooting", "hard_to_hit"},
        ),
        ("Add 1 to hit rolls for this unit in the Fight phase.", {1, "melee", "to_hit"}),
        ("Add 1 to the Attacks characteristic of this model.", {1, "extra_attacks"}),
        (
            "Friendly units within 6\" of this model can use this model's Leadership instead of their own.",
            {6, "unit", "leadership"},
        ),
        (LATER + 'anywhere on the battlefield that is more than 9" from any enemy models.', {"deep_strike"}),
    ],
)
def test_a_common_pattern_is_automated(text, expected):
    assert [set(found) for found in read(text)] == [expected]


def test_an_aura_keeps_to_the_keywords_that_it_names():
    text = 'You can re-roll hit rolls of 1 for friendly <ORDER> CORE units within 6" of this model.'
    assert read(text) == [(6, "unit", ["core"], "reroll_hit_ones")]


@pytest.mark.parametrize(
    "text",
    [
        "If this unit Advances, it gains a 4+ invulnerable save.",
        "Once per battle this model has a 3+ invulnerable save.",
        "You can re-roll failed hit rolls for this model when attacking enemy CHARACTERS.",
        "You can re-roll failed wound rolls against MONSTERS.",
        'Enemy units within 6" of this model must re-roll hit rolls.',
        "Add 1 to the Attacks characteristic of this model on any turn in which it charged.",
        'Subtract 1 from hit rolls for attacks made against this unit unless it is within 12" of the firer.',
        'During deployment, set this unit up anywhere on the battlefield more than 9" from the enemy.',
    ],
)
def test_a_condition_that_the_engine_cannot_test_leaves_it_to_the_players(text):
    assert read(text) == [("not_automated",)]


def test_the_rest_of_a_partly_automated_text_stays_on_the_card():
    found = Reader([], [], False, Eighth()).read(
        "Crown", "This model has a 4+ invulnerable save. In addition, it glows."
    )
    assert [(each["effect"], each["text"]) for each in found][1] == (
        "not_automated",
        "In addition, it glows.",
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This weapon automatically hits its target.", {"rules": ["auto_hit"], "text": ""}),
        (
            "Each time an attack is made with this weapon, that attack automatically hits the target.",
            {"rules": ["auto_hit"]},
        ),
        (
            "When attacking with this weapon, you must subtract 1 from the hit roll. It hums.",
            {"to_hit": -1, "text": "It hums."},
        ),
        (
            "Each time the bearer fights, it can make 1 additional attack with this weapon.",
            {"extra_attacks": 1},
        ),
        (
            "Each hit roll of 6 automatically hits again.",
            {"rules": [], "text": "Each hit roll of 6 automatically hits again."},
        ),
    ],
)
def test_a_weapons_text(text, expected):
    values = {"range": "8", "type": "Assault 1", "s": "4", "ap": "0", "d": "1", "abilities": text}
    assert expected.items() <= Eighth().weapon(Sheet("Thing", "weapon", values), Notes({})).items()


@pytest.mark.parametrize(
    "text",
    [
        'Re-roll hit rolls of 1 for friendly <ORDER> units (excluding VEHICLES) within 6" of this model.',
        "Select a friendly unit. That unit can re-roll failed hit rolls.",
        "You can re-roll a failed hit roll for this model.",
    ],
)
def test_an_exception_a_choice_or_a_single_die_is_left_to_the_players(text):
    assert read(text) == [("not_automated",)]


@pytest.mark.parametrize(
    ("whom", "sorts"),
    [
        ("INFANTRY and BIKER", [["infantry"], ["biker"]]),
        ("CORE or <ORDER> CHARACTER", [["core"], ["character"]]),
        ("CORE INFANTRY", [["core", "infantry"]]),
        ("DREADNOUGHT", [["dreadnought"]]),
    ],
)
def test_an_aura_serves_each_sort_that_it_names_and_no_other(whom, sorts):
    text = f'Re-roll hit rolls of 1 for friendly <ORDER> {whom} units within 6" of this model.'
    assert [each["only"] for each in Reader([], ["core"], False, Eighth()).read("Gift", text)] == sorts
