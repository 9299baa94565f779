"""Rosters that players saved. They are not part of the project, so these tests skip without them."""

import json
import os
from pathlib import Path

import pytest

import engine
from engine.files.armies import load_army
from engine.files.army_writing import save_army
from engine.files.rosters import report
from engine.files.rosters.importing import import_roster
from engine.operations.rules import Teams

FOLDER = Path(os.environ.get("INCHWISE_ROSTERS", Path(__file__).parents[5] / "shared" / "rosters"))
EXPECTED = json.loads((FOLDER / "expected.json").read_text()) if (FOLDER / "expected.json").exists() else {}


@pytest.mark.parametrize("name", EXPECTED)
def test_it_gives_its_expected_values_or_its_refusal(name):
    expected = EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(engine.BadInput, match=expected["refused"]):
            import_roster(FOLDER / name)
        return
    found = report.as_json(report.with_teams(import_roster(FOLDER / name), Teams()))
    carried = {weapon.lower(): count for weapon, count in found["units"][0]["weapons"].items()}
    got = {
        "points": found["points"],
        "units": len(found["units"]),
        "models": [unit["models"] for unit in found["units"]],
        "teams": len(found["teams"]),
        "weapons": {weapon: carried.get(weapon.lower()) for weapon in expected.get("weapons", ())},
    }
    assert {key: got[key] for key in expected} == expected


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_it_is_exported_whole_and_plays_a_game(name, tmp_path):
    army = load_army(FOLDER / name)
    assert load_army(save_army(army, tmp_path / "army.toml")) == army
    game = engine.new_game("team-operations", red="tactician", blue="random", red_force=FOLDER / name, seed=1)
    outcome = engine.play_out(game)
    engine.save(game, tmp_path / "a.inchwise")
    assert engine.load(tmp_path / "a.inchwise").outcome == outcome
