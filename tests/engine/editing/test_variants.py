"""What the lab has changed is kept in files that give the same game."""

import pytest

from engine.core.state import SIDES
from engine.editing.variants import save_changes
from engine.files.folders import user_folder
from engine.lab.varying import Wanted
from tests.planted import UNEVEN, planted

pytestmark = pytest.mark.slow
GATE = Wanted("battle-at-the-gate", {side: ["random"] for side in SIDES}, {side: [] for side in SIDES}, {})
OPERATION = GATE._replace(scenario="team-operations")


def saved(game, values, sources=None):
    return save_changes(game.setup(), game.setup_with(values), sources or {})


@pytest.mark.parametrize("core", ["warheim", "classic"])
def test_a_warband_is_saved_beside_the_shipped_one(core):
    game, values = GATE._replace(options={"core": core}), {"red.captain.ws": "6", "red.soldier.t": "4"}
    (first,), (second,) = saved(game, values), saved(game, values)
    assert [each.file.stem[-9:] for each in (first, second)] == ["variant 1", "variant 2"]
    force = game.given("red-force", first.file.stem).setup().forces["red"]
    assert force.fighters == game.setup_with(values).forces["red"].fighters


def test_a_warband_from_a_file_elsewhere_is_saved(tmp_path):
    game = planted(tmp_path, UNEVEN)
    (kept,) = saved(game, {"blue.orc.t": "6"}, {"blue": game.forces["blue"][0]})
    force = game.given("blue-force", str(kept.file)).setup().forces["blue"]
    assert [each.profile.toughness for each in force.fighters[1:]] == [6, 6]


def test_a_change_to_one_of_a_group_is_refused_and_leaves_no_file():
    (kept,) = saved(GATE, {"red.soldier_1.t": "4"})
    assert kept == (None, "A file cannot hold this change to Reikland Free Company.")
    assert not list(user_folder("warbands").iterdir())


def test_an_army_is_saved():
    (kept,) = saved(OPERATION, {"red.types.warboss.profile.w": "9"})
    army = OPERATION.given("red-force", kept.file.stem).setup().forces["red"]
    assert (army.types["warboss"].profile.wounds, army.units) == (9, OPERATION.setup().forces["red"].units)


def test_charts_are_saved_with_the_scenario_and_change_no_other_game():
    usual, values = GATE.setup(), {"gate.width": "2", "weapons.bow.range": "30", "criticals": "false"}
    scenario, charts = saved(GATE, values)
    setup = GATE._replace(scenario=str(scenario.file), charts=[charts.file]).setup()
    assert (setup.charts, setup.scenario.wall.gate_width) == (GATE.setup_with(values).charts, 2)
    assert GATE.setup() == usual


@pytest.mark.parametrize("edition", [7, 8])
def test_an_edition_plays_once_it_is_moved_where_the_message_says(edition):
    game, values = OPERATION._replace(options={"edition": edition}), {"charts.spacing.coherency": "3"}
    wanted, (kept,) = game.setup_with(values).charts, saved(game, values)
    assert game.setup().charts != wanted
    (place := user_folder("editions") / f"{edition}.toml").parent.mkdir()
    assert str(place) in kept.told
    kept.file.rename(place)
    assert game.setup().charts == wanted
