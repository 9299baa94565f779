"""Any value of a scenario, a chart or a force is set by its path."""

import pytest

import engine
from engine.core.options import value_text
from engine.games.setups import paths_of
from engine.games.skirmish.campaign import enrolling
from tests.breadth import few


def setup(scenario="gates-of-hell", **options):
    return engine.new_game(scenario, seed=1, options=options).setup


@pytest.mark.parametrize(
    "path", ["meteors.strength", "rules.meteors.do.template.strength", "Scenario.Meteors.Strength"]
)
def test_a_value_of_a_rule_is_set_by_a_short_path_or_the_whole_one(path):
    usual, changed = paths_of(setup()), paths_of(setup(**{path: "5"}))
    assert {key: value for key, value in changed.items() if usual[key] != value} == {"meteors.strength": 5}


def test_a_chart_and_a_force_have_paths_too():
    found = setup(**{"weapons.bow.range": '20"', "red.captain.ws": 6, "blue.orc.t": "5"})
    assert found.charts.weapons["bow"].range == 20
    assert found.forces["red"].fighters[0].profile.weapon_skill == 6
    assert {f.type for f in found.forces["blue"].fighters if f.profile.toughness == 5} == {"Orc"}


def test_so_has_team_operations():
    found = setup("team-operations", **{"cover.save": 2, "red.types.boy.t": 6, "table.depth": 60})
    assert (found.charts.cover.save, found.forces["red"].types["boy"].profile.toughness, found.size[1]) == (
        2,
        6,
        60,
    )


def test_a_tournament_sets_a_path_in_each_scenario_that_has_it():
    record = enrolling.found(
        "T", enrolling.bots(2, 1), 1, options={"score.heroes.each": 7, "meteors.strength": 9}
    ).record
    assert [scenario.score.heroes.each for scenario in record.scenarios] == [7] * 4


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("meteors.strenght", 4, "unknown option “meteors.strenght”; did you mean meteors.strength"),
        ("rounds", 4, "did you mean time.round_cap"),
        ("red.captian.ws", 4, "did you mean red.captain.ws"),
        ("meteors.strength", "x", "option meteors.strength: expected a number, not “x”"),
        ("red.captain.ws", 11, "option red.captain.ws: 11 is out of range"),
        ("score.each", 1, "can mean several values: score.objective.each, "),
        ("meteors.template.at", "the moon", "unknown place “the moon”"),
    ],
)
def test_a_wrong_path_or_value_is_refused(path, value, cause):
    with pytest.raises(engine.BadInput) as fault:
        setup(**{path: value})
    assert cause in str(fault.value)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["fountain", "team-operations"])
def test_every_listed_path_takes_its_own_value(scenario):
    usual = setup(scenario)
    values = {path: value_text(value) for path, value in list(paths_of(usual).items())[:: few(27, wide=9)]}
    assert paths_of(setup(scenario, **values)) == paths_of(usual)
