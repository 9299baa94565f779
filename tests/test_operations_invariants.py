"""The soak's referee must find the faults that it is there for."""

import pytest

from engine.games.operations import events as e
from tests.battlefields import HAIR, Battlefield, piece, squad, tank
from tests.benchmarks.operations_soak import draw_game, play
from tests.breadth import if_wide
from tests.operations_invariants import Watcher

pytestmark = pytest.mark.slow


def faults(*events):
    red = [squad(10, 10, count=2), tank(20, 10), tank(24, 10)]
    b = Battlefield(red=red, blue=[squad(10, 15)], terrain=[piece("building", 20, 16, 2, 2)]).play("move")
    watcher = Watcher(b.game)
    assert not list(watcher.faults())
    b.game.events += events
    return " ".join(watcher.faults())


def went(model, *path):
    return e.UnitMoved(model.split(".")[0], "move"), e.ModelMoved(model, path, "move", 90.0)


@pytest.mark.parametrize(
    ("events", "fault"),
    [
        (went("red-1.1", (10, 10), (8.5, 10)), ""),
        (went("red-1.1", (10, 10), (8.5 - HAIR, 10)), "out of coherency"),
        (went("red-1.1", (10, 10), (10.5 + HAIR, 10)), "overlaps"),
        (went("red-2.1", (20, 10), (22, 10)), ""),
        (went("red-2.1", (20, 10), (22 + HAIR, 10)), "overlaps"),
        (went("red-1.1", (10, 10), (10, 13 + HAIR)), "is within 1″"),
        (went("red-1.1", (10, 10), (10, 13 + HAIR), (10, 12)), "passes within 1″"),
        (went("red-3.1", (24, 10), (36 + HAIR, 10)), "in a move of 12″"),
        (went("red-2.1", (20, 10), (20, 20)), "through impassable"),
        (went("red-2.1", (20, 10), (20, 1.9)), "over the table's edge"),
        (went("red-2.1", (20, 9), (20, 8)), "where it was not"),
        ([e.UnitFought("red-1")] * 2, "fights twice"),
    ],
)
def test_a_fault_is_found(events, fault):
    found = faults(*events)
    assert fault in found and bool(found) == bool(fault)


@pytest.mark.parametrize("seed", [0, 3, *if_wide(17)])
def test_a_game_of_bots_has_no_fault(seed):
    report = play(seed)
    assert report.faults == [] and report.actions > 100


def test_a_hundred_games_try_every_option_and_apocalypse():
    games = [draw_game(seed)[0] for seed in range(100)]
    offered = Battlefield(red=[squad()], blue=[squad()]).setup.scenario.options
    for option in (option for option in offered if not option.free):
        assert {game["options"].get(option.key, option.choices[0]) for game in games} == set(option.choices)
    assert {len(game["red_force"]) for game in games} == {1, 2}
