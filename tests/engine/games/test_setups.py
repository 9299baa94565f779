import pytest

from engine.core.errors import BadInput
from engine.core.paths import leaf_at
from engine.files.options import parse_settings
from engine.games.setups import make_any_setup
from engine.games.skirmish.files.setups import make_setup


def test_options_as_typed():
    setup = make_setup(options=parse_settings(['Gate.Width = 1,5"', "criticals=off", "gate.round_cap=9"]))
    assert (setup.scenario.wall.gate_width, setup.charts.critical.enabled) == (1.5, False)
    assert setup.scenario.time.round_cap == 9


@pytest.mark.slow
def test_every_offered_choice_can_be_set():
    for option, _ in make_setup().options:
        for choice in option.choices:
            assert dict(make_setup(options={option.key: choice}).options)[option] == choice


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("criticals", "KEY=VALUE"),
        ("gate.widht=2", "did you mean gate.width"),
        ("gate.width=0", "option gate.width: 0 is out of range"),
        ("gate.width=100", "option gate.width: the wall is too short"),
        ("gate.breakthrough_xp=3", "choose from 1, 2"),
        ("criticals=maybe", "option criticals: unknown value"),
    ],
)
def test_a_bad_option_is_named(setting, words):
    with pytest.raises(BadInput, match=words):
        make_setup(options=parse_settings([setting]))


@pytest.mark.parametrize("wrong", [{"seed": 2**63}, {"red": ""}, {"blue": "x" * 81}])
def test_a_set_up_that_could_not_be_loaded_again_is_refused(wrong):
    with pytest.raises(BadInput, match=next(iter(wrong))):
        make_setup(**wrong)


def test_set_up_warns_of_a_base_too_wide_for_the_gate():
    (warning,) = make_setup(blue_force="orcs-with-troll").warnings()
    assert warning == "Blue's Troll cannot pass. A 40 mm base is 0.6″ too wide for the 1″ gate."
    assert make_setup(blue_force="orcs-with-troll", options={"gate.width": 1.75}).warnings() == []


def test_the_gate_scenario_has_its_published_numbers():
    scenario = make_setup().scenario
    wall, score = scenario.wall, scenario.score
    assert (scenario.size, wall.start, wall.end, wall.gate_width) == ((48, 48), (0, 0), (48, 48), 1)
    assert (
        scenario.zones.distance,
        scenario.zones.scouts,
        leaf_at(scenario, "breakthrough.points").value,
    ) == (
        12,
        False,
        1,
    )
    lines = score.objective, score.tokens, score.tasks, score.casualties, score.heroes
    assert [(line.each, line.most) for line in lines] == [(36, 36), (0, 0), (8, 24), (6, 24), (4, 16)]
    assert (scenario.time.last_round(humans=True), scenario.time.last_round(humans=False)) == (None, 30)


def test_armies_select_the_edition_of_a_scenario_that_names_none(tmp_path):
    path, seats = tmp_path / "field.toml", {"red": ["random"], "blue": ["random"]}
    path.write_text(plain := 'format = "operation"\nversion = 1\nname = "Field"\n')
    setup = make_any_setup(path, seats, {"red": ["guard-7th"], "blue": []})
    assert (setup.scenario.edition, setup.forces["blue"].edition) == (7, 7)
    path.write_text(plain + "edition = 8")
    with pytest.raises(BadInput, match="edition 7, and the game for 8"):
        make_any_setup(path, seats, {"red": ["guard-7th"], "blue": []})
