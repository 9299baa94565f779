"""Whole games of bots, under the invariants."""

import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from engine import Done, Game, Move, new_game, play_out
from engine.files.conform import conform
from engine.games.skirmish.actions import PickUp
from engine.games.skirmish.bots import random_bot
from engine.games.skirmish.events import AttackMade
from engine.games.skirmish.files.setups import make_setup
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.table_events import TokenPlaced
from tests.invariants import game_faults, replay_faults, table_faults
from tests.tables import FIELD, Table, man

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[5]
NIGHT = str(ROOT / "docs" / "examples" / "night-at-the-gate.toml")


def test_the_tactician_beats_random_and_the_game_survives_saving_and_undoing():
    game = new_game(red="tactician", blue="random", red_force="ratmen", blue_force="dwarfs", seed=1)
    assert play_out(game).winner == "red"
    assert list(table_faults(game.setup, game.events)) == []
    decisions = range(game.state.decisions)
    assert list(replay_faults(game, decisions[5::30], decisions[10::30])) == []


def test_two_tacticians_who_may_not_measure_finish_their_battle():
    forces = {"red_force": "orcs-with-troll", "blue_force": "undead"}
    game = new_game(red="tactician", blue="tactician", seed=2, options={"premeasure": False}, **forces)
    assert play_out(game).winner
    assert list(table_faults(game.setup, game.events)) == []


def test_the_tactician_wins_on_a_table_with_no_wall():
    setup = make_setup(red="random", blue="tactician", red_force="orcs", blue_force="wood-elves", seed=3)
    field = replace(conform(FIELD, Scenario), terrain=setup.scenario.terrain)
    game = Game(replace(setup, scenario=field))
    assert play_out(game).winner == "blue"
    assert list(table_faults(game.setup, game.events)) == []


GAME = """
import hashlib, sys
from engine import new_game, play_out
from engine.games.saves import encode
for seed in sys.argv[1:]:
    game = new_game(red="tactician", blue="random", red_force="wood-elves", seed=int(seed))
    play_out(game)
print(hashlib.sha256(encode(game.setup, game.events)).hexdigest())
"""


def test_a_game_depends_neither_on_the_hash_seed_nor_on_the_games_before_it():
    def digest(hash_seed, *seeds):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", GAME, *seeds], cwd=ROOT, env=environment)

    first = digest("1", "5")
    assert len(first.strip()) == 64
    assert digest("2", "4", "5") == first


def test_the_bot_in_the_manual_plays_a_game(capsys):
    manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(from engine import .*?)```", manual, re.DOTALL)[1]
    names = {}
    exec(example, names)
    assert names["game"].outcome.reason in capsys.readouterr().out
    assert any(isinstance(event, AttackMade) and "red" in str(event.model) for event in names["game"].events)


@pytest.mark.parametrize(("scenario", "status"), [("battle-at-the-gate", 0), ("no-such-scenario", 1)])
def test_the_soak_says_by_its_exit_status_whether_there_was_a_fault(scenario, status):
    command = [sys.executable, "tests/benchmarks/soak.py", "--games", "1", "--scenario", scenario]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == status
    assert f"{status} with faults" in result.stdout


@pytest.mark.parametrize("scenario", ["gates-of-hell", "ice-and-fire", "two-towers", NIGHT])
def test_the_tactician_beats_random_at_each_mission(scenario):
    game = new_game(scenario, red="tactician", blue="random", seed=1)
    assert play_out(game).winner == "red"
    assert list(game_faults(game)) == []
    decisions = range(game.state.decisions)
    assert list(replay_faults(game, decisions[20::60], decisions[25::60])) == []


def test_random_runs_errands_among_its_moves():
    t = Table(red=[man(10, 10), man(20, 20)], scenario={"dealt_tokens": {"dice": "D3"}})
    t.given(TokenPlaced("token-1", 10, 10, "red")).play("moves")
    answers = [random_bot.decide(t.game.view("red"), t.game.decision, Random(seed)) for seed in range(30)]
    assert all(map(t.allows, answers))
    assert {PickUp, Move, Done} <= set(map(type, answers))
