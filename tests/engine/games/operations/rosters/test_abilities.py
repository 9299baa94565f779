"""What is recognised in a text, and what is left to the players."""

import pytest

from engine.files.conform import conform
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.rosters.abilities import Reader
from engine.games.operations.rosters.eighth import Eighth
from engine.games.operations.rosters.idioms import Setting
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.report import as_json
from engine.games.operations.rosters.tree import Sheet
from tests.rosters import ability, imported, pick, roster, stats

LATER = (
    "During deployment, you can set up this unit in orbit instead of placing it on the battlefield. "
    "At the end of any of your Movement phases, set it up anywhere on the battlefield that is "
)
CHARGED = {"kind": "this_turn", "has": "charged"}


def read(text):
    return Reader(["Captain Vex"], ["core", "infantry"]).read("Gift", text)


def does(ability):
    return ability.do, ability.range, ability.reach if ability.range else None, ability.on, ability.only


def trait(kind, field=None, **terms):
    return conform({"name": "Gift", "do": {"kind": kind, **terms}} | (field or {}), Ability)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Captain Vex has a 4+ invulnerable save.", trait("save", need=4)),
        (
            "Models in this unit have a 5+ invulnerable save against ranged weapons.",
            trait("save", need=5, attacks="shooting"),
        ),
        (
            "Friendly <CLAN> units have a 5+ invulnerable save whilst wholly within 9” of this model.",
            trait("save", {"range": 9, "reach": "whole_unit"}, need=5),
        ),
        (
            'Reroll wound rolls of 1 for friendly (Order) CORE units within 6" of this model.',
            trait("reroll", {"range": 6, "only": "core"}, roll="wound", which="ones"),
        ),
        (
            "You can re-roll failed hit rolls for attacks made by this unit that target VEHICLES.",
            trait("reroll", roll="hit", attacks={"foe": "vehicle"}),
        ),
        (
            "Your opponent must subtract 1 from hit rolls that target this model in the Shooting phase.",
            trait("bonus", roll="to_be_hit", by=-1, attacks="aimed"),
        ),
        (
            'Subtract 1 from hit rolls for attacks made against this unit unless it is within 12" of the '
            "firer.",
            trait("bonus", roll="to_be_hit", by=-1, attacks={"beyond": 12}),
        ),
        ("Add 1 to hit rolls for this unit in the Fight phase.", trait("bonus", roll="hit", attacks="melee")),
        (
            "Add 1 to the Attacks characteristic of this model on any turn in which it charged.",
            trait("change", stat="A", by=1, **{"if": CHARGED}),
        ),
        (
            "Friendly units within 6\" of this model can use this model's Leadership instead of their own.",
            trait("leads", {"range": 6}),
        ),
        (
            'Your opponent must add 1 to Morale tests for enemy units within 12" of the Captain of the Vex.',
            trait("bonus", {"range": 12, "on": "enemies"}, roll="morale"),
        ),
        (LATER + 'more than 9" from any enemy models.', trait("arrives")),
        (
            "Roll a dice each time this model loses a wound; on a 6 the damage is ignored and that wound "
            "is not lost.",
            trait("ignore_wounds", need=6),
        ),
        (
            "Roll a D6 whenever this model suffers a mortal wound. On a 4+ that wound is ignored.",
            trait("ignore_wounds", need=4, only="mortal"),
        ),
        ("This unit can charge even if it Advanced this turn.", trait("may", what="charge_after_advance")),
        (
            'When this unit Advances, add 6" to its Move characteristic for that phase instead of rolling '
            "a dice.",
            trait("dashes", far=6),
        ),
        ("When this unit fires Overwatch, it hits on a roll of 5 or 6.", trait("overwatch", need=5)),
        (
            "If this model is reduced to 0 wounds, roll a D6 before removing it. On a 5+ it explodes, and "
            "each "
            'unit within 2D6" suffers D3 mortal wounds.',
            trait("explodes", on=5, within="2D6", wounds="D3"),
        ),
    ],
)
def test_a_common_pattern_is_automated(text, expected):
    assert [*map(does, read(text))] == [does(expected)]


@pytest.mark.parametrize(
    "text",
    [
        "If this unit Advances, it gains a 4+ invulnerable save.",
        "Once per battle this model has a 3+ invulnerable save.",
        'Enemy units within 6" of this model must re-roll hit rolls.',
        'During deployment, set this unit up anywhere on the battlefield more than 9" from the enemy.',
        LATER + 'more than 3" from any enemy models.',
        'Re-roll hit rolls of 1 for friendly <ORDER> units (excluding VEHICLES) within 6" of this model.',
        "Select a friendly unit. That unit can re-roll failed hit rolls.",
        "You can re-roll a failed hit roll for this model.",
        "Roll a D6 when this model suffers a mortal wound, adding 3 for Perils. On a 5+ that wound is "
        "ignored.",
        "Add 1 to hit rolls for this unit on Tuesdays.",
        "(See page 12)",
        'Add 1 to the Attacks characteristic of this model for each enemy unit within 1".',
        'This unit automatically passes Morale tests while within 12" of a SYNAPSE unit.',
        "You can re-roll hit rolls of 1 for Heavy weapons.",
        "Add 1 to wound rolls for this model's Captain Fist.",
        "Add 1 to the Strength characteristic of ranged weapons this unit is equipped with.",
        "This unit can re-roll failed charge rolls. This does not apply to Hounds.",
        "ORK or " * 50 + "ORK",
    ],
)
def test_what_is_not_wholly_understood_is_left_to_the_players(text):
    assert [(each.is_automated, each.text) for each in read(text)] == [(False, text)]


@pytest.mark.parametrize(("size", "is_played"), [(1, True), (3, False)])
def test_what_a_unit_does_once_is_not_done_by_each_of_its_models(size, is_played):
    (found,) = Reader(unit=Setting(size)).read(
        "Gift", "At the start of your turn, this unit regains 1 lost wound."
    )
    assert found.is_automated is is_played


def test_the_rest_of_a_partly_automated_text_stays_on_the_card():
    _, rest = read("This model has a 4+ invulnerable save. In addition, it glows.")
    assert (rest.is_automated, rest.text) == (False, "In addition, it glows.")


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
    ("whom", "sorts"),
    [
        ("INFANTRY and BIKER", [("infantry",), ("biker",)]),
        ("CORE or <ORDER> CHARACTER", [("core",), ("character",)]),
        ("CORE INFANTRY", [("core", "infantry")]),
        ("DREADNOUGHT", [("dreadnought",)]),
    ],
)
def test_an_aura_serves_each_sort_that_it_names_and_no_other(whom, sorts):
    text = f'Re-roll hit rolls of 1 for friendly <ORDER> {whom} units within 6" of this model.'
    assert [each.only for each in read(text)] == sorts


def listed(tmp_path, *abilities):
    found = imported(tmp_path, roster(pick("model", "Prior", stats("Prior"), *abilities, tags=["Infantry"])))
    return {a["name"]: (a["automated"], a["in_battle"]) for a in as_json(found)["units"][0]["abilities"]}


def test_the_json_says_what_is_automated_and_what_matters_in_battle(tmp_path):
    assert listed(
        tmp_path,
        ability("Halo", "This model has a 4+ invulnerable save."),
        ability("Crown", "This model has a 4+ invulnerable save. In addition, it glows."),
        ability("Humble", "This model can never have a Warlord Trait."),
    ) == {"Halo": (True, True), "Crown": (False, True), "Humble": (True, False)}


@pytest.mark.parametrize(("wounds", "is_usual"), [("D3", True), ("1", False)])
def test_only_the_usual_smite_is_left_to_the_core_rules(tmp_path, wounds, is_usual):
    text = (
        f'If manifested, the closest visible enemy unit within 18" suffers {wounds} mortal wounds. If it '
        "rains, 2."
    )
    assert listed(tmp_path, ability("Smite", text))["Smite"][0] is is_usual
