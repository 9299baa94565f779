"""Rosters that players saved. They are not part of the project, so these tests skip without them."""

import json
import os
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine.bots.seats import question_for
from engine.games.bots import BOTS
from engine.games.operations.actions import PlaceUnit
from engine.games.operations.events import UnitPlaced
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.rosters import report
from engine.games.operations.rosters.importing import import_roster
from engine.games.operations.rules import Teams
from tests.battlefields import Battlefield, Squad, squad, tank
from tests.operations_window import OperationsWindow

FOLDER = Path(os.environ.get("INCHWISE_ROSTERS", Path(__file__).parents[6] / "shared" / "rosters"))
EXPECTED = json.loads((FOLDER / "expected.json").read_text()) if (FOLDER / "expected.json").exists() else {}
PLAYABLE = [name for name in EXPECTED if "refused" not in EXPECTED[name]]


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


@pytest.mark.parametrize("name", PLAYABLE)
def test_it_is_exported_whole_and_plays_a_game(name, tmp_path):
    army = load_army(FOLDER / name)
    assert load_army(save_army(army, tmp_path / "army.toml")) == army
    game = engine.new_game("team-operations", red="tactician", blue="random", red_force=FOLDER / name, seed=1)
    outcome = engine.play_out(game)
    engine.save(game, tmp_path / "a.inchwise")
    assert engine.load(tmp_path / "a.inchwise").outcome == outcome


def waiting(name, way):
    """A table with the roster's units about to come on in one way, and their ids."""
    army, units = load_army(FOLDER / name), []
    for unit in army.units:
        types = [army.types[member.type] for member in army.each_model(unit)]
        if way == "deploy":  # or the tactician would keep deep strikers in reserve, and squads aboard
            types = [replace(kind, abilities=(), capacity=0) for kind in types]
        units.append(Squad([], types, (), 1, None, {"abilities": unit.abilities * (way == "arrive")}))
    rides = [squad(70, 20)] * (way == "arrive")  # it has a move to make, so that the game goes on
    if way == "disembark":
        units = [unit for unit in units if all("infantry" in kind.keywords for kind in unit.types)]
        rides = [tank(8 + 14 * (n % 5), 7 + 11 * (n // 5), M=0, capacity=99) for n in range(len(units))]
        units = [unit._replace(inside=f"red-{len(units) + n}") for n, unit in enumerate(units, 1)]
    # The tactician leaves a transport that is engaged.
    blue = [squad(x, y + 3) for ride in rides for x, y in ride.places if way == "disembark"] or [
        squad(71, 47)
    ]
    options = {"table.width": 72, "edition": army.edition}
    b = Battlefield(red=units + rides or [squad(2, 2)], blue=blue, turn=4, seed=1, options=options)
    if way == "deploy":
        b.set_up()
        while (b.asked, b.decision.side) != ("deploy", "red"):
            b.do(b.bot())
    else:
        b.play("reserves", "move")
    return b, {f"red-{n}" for n in range(1, len(units) + 1)}


def click_one(window, b, way, left):
    unit = b.decision.units[0] if way == "arrive" else min(left)
    lander = Lander(b.state, b.decision.landing if way == "arrive" else Landing(unit, way))
    strides = lander.anywhere((17 * len(left) % 72, 6)).strides
    largest = max(reversed(strides), key=lambda stride: round(b[stride.model].shape.reach, 6))
    if way != "arrive":
        window.pick(unit)
    window.click(window.spot(largest.path[0]))
    if way == "arrive":
        window.press("As shown")
    window.settle()


@pytest.mark.parametrize("who", ["tactician", "random", "click"])
@pytest.mark.parametrize("way", ["deploy", "arrive", "disembark"])
@pytest.mark.parametrize("name", PLAYABLE)
def test_every_unit_gets_onto_the_table(name, way, who, record_property):
    b, units = waiting(name, way)
    window, rng = OperationsWindow(b.game) if who == "click" else None, Random(1)
    for _ in range(60 * len(units)):
        if not (left := units - {event.unit for event in b.events(UnitPlaced)}):
            break
        if window:
            before = b.state.decisions
            click_one(window, b, way, left)
            assert b.state.decisions > before, window.notice
        elif who == "tactician":
            b.do(b.bot())
        elif isinstance(action := BOTS[who](*question_for(b.game)[:2], rng), PlaceUnit):
            b.do(action)  # its whims to do something else are passed over
    assert all(model.on_table for unit in units for model in b.state.members(b[unit]))
    record_property("units", len(units))
