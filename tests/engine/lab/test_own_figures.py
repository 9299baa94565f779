"""The figures that follow from a scenario's file."""

import json

import pytest

from tests.test_promises import said
from tests.written import rule, scenario_file

pytestmark = pytest.mark.slow
RULES = rule("turn_start", '{ kind = "score", points = 2, line = "Toll <b>{x}" }', name="Paying") + rule(
    "round_start", '{ kind = "score", side = "red", line = "Luck" }', 'roll = "7+"', "Never"
)
ENDING = '[[endings]]\nname = "Dawn"\nwhen = "last_round"\nwinner = "attacker"\n'


def test_roles_lines_and_rules_are_counted_and_any_number_can_be_varied(tmp_path):
    path = scenario_file(tmp_path, RULES + ENDING, roles={}, time={"round_cap": 1})
    flags = "--games", 3, "--jobs", 1, "--red", "random", "--blue", "random", "--report", tmp_path / "r.html"
    found = json.loads(said("compare", path, "--vary", "paying.points=2,5", *flags, "--json"))
    for value, points in ("2", 4), ("5", 10):
        figures = {key: figure["value"] for key, figure in found["variants"][value]["figures"].items()}
        own = {"attacker_wins": 1, "line:toll_<b>{x}": points, "rule:paying": 2, "rule:never": 0}
        assert {key: figures[key] for key in own} == own
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "Points: Toll &lt;b&gt;{x}" in page and "Dawn" in page


@pytest.mark.parametrize("fine", [1, -1])
def test_a_line_is_thought_to_fall_below_nothing_only_if_a_rule_takes_points_away(tmp_path, fine):
    rules = rule("round_start", '{ kind = "score", side = "red", points = 9 }', 'roll = "4+"', "Luck")
    rules += rule("round_start", f'{{ kind = "score", points = {fine}, line = "Luck" }}', 'roll = "7+"')
    path = scenario_file(tmp_path, rules + ENDING, roles={}, time={"round_cap": 1})
    flags = "--games", 4, "--jobs", 1, "--red", "random", "--blue", "random", "--json"
    luck = json.loads(said("simulate", path, *flags))["figures"]["line:luck"]
    assert 0 < luck["value"] < 9
    assert luck["low"] == 0 if fine > 0 else luck["low"] < 0
