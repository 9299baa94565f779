"""The invariants pass what is legal, and can fail."""

import pytest
from msgspec.structs import replace

from engine import new_game
from engine.core.dice import SeededDice
from engine.games.skirmish.events import ModelMoved, ModelPlaced, ModelRemoved
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.old_names import BoundaryClosed
from engine.games.skirmish.table_events import (
    TasksDrawn,
    TokenDeposited,
    TokenDropped,
    TokenGained,
    TokenLost,
    TokenPlaced,
)
from tests.invariants import (
    bot_action,
    darkness_faults,
    reloaded,
    replay_faults,
    table_faults,
    token_faults,
    view_faults,
)
from tests.tables import GATE, HAIR, Table, man, piece


def faults(table, *events):
    return [fault.split(": ")[1] for fault in table_faults(table.setup, [*table.game.events, *events])]


def walk(*path):
    return ModelMoved("red-1", path, "move")


@pytest.mark.parametrize(("base", "touching"), [("25.4", 11), ("25.4 square", 11), ("50.8x25.4 oval", 11.5)])
def test_bases_may_touch_but_not_overlap(base, touching):
    table = Table(red=[man(base=base)], blue=[man(10, 10, base=base if "square" in base else "25.4")])
    assert faults(table, ModelPlaced("red-1", "red", touching, 10, 25.4, True)) == []
    assert faults(table, ModelPlaced("red-1", "red", touching - HAIR, 10, 25.4, True)) == [
        "red-1 overlaps blue-1"
    ]


def test_a_path_may_graze_a_base_but_not_cut_it():
    table = Table(red=[man(5, 11)], blue=[man(10, 10)])
    assert faults(table, walk((5, 11), (15, 11))) == []
    assert faults(table, walk((5, 11), (15, 11 - HAIR))) == ["red-1 runs into blue-1"]
    assert faults(table, ModelRemoved("blue-1", "fall"), walk((5, 11), (15, 9))) == []


def test_a_path_crosses_a_wood_but_not_a_building():
    table = Table(red=[man(5, 10)], terrain=[piece("wood", 8, 10, 2, 2), piece("building", 14, 10, 2, 2)])
    assert faults(table, walk((5, 10), (12.5, 10))) == []
    assert faults(table, walk((5, 10), (18, 10))) == ["red-1 runs into the building"]


@pytest.mark.parametrize(("base", "towers_hit"), [("25", 0), ("28", 2)])
def test_only_a_narrow_base_passes_the_gate(base, towers_hit):
    table = Table(red=[man(20, 28, base=base)], blue=[man(40, 5)], scenario=GATE)
    assert faults(table, walk((20, 28), (28, 20))) == ["red-1 runs into the Dice Tower"] * towers_hit


def test_a_path_starts_where_the_model_stood_and_stays_on_the_table():
    table = Table(red=[man(2, 2)])
    assert faults(table, walk((3, 2), (4, 2))) == ["red-1 starts its path away from where it stood"]
    assert faults(table, walk((2, 2), (0.4, 2), (2, 3))) == ["red-1 leaves the table"]


@pytest.fixture(scope="module")
def opening():
    game = new_game(red="random", blue="random", seed=1)
    while game.state.round < 1:
        game.apply(bot_action(game))
    return game


def test_a_faithful_replay_has_no_faults(opening):
    assert list(replay_faults(opening, reload_at=[5, 20], undo_at=[6, 21])) == []


def test_a_load_that_moves_a_model_is_caught(opening):
    def careless(game):
        twin = reloaded(game)
        twin.state.change("red-1", shape=twin.state.models["red-1"].base_at((1, 1)))
        return twin

    found = list(replay_faults(opening, reload_at=[20], reload=careless))
    assert found == ["decision 20: saving and loading changed the state"]


def test_a_load_that_changes_only_later_dice_is_caught(opening):
    def reseeded(game):
        twin = reloaded(game)
        twin.dice = SeededDice(99)
        return twin

    assert list(replay_faults(opening, reload_at=[20], reload=reseeded))


def test_a_bot_that_answers_differently_after_a_load_is_caught(opening):
    def reseated(game):
        twin = reloaded(game)
        twin.setup = replace(twin.setup, seats={"red": "tactician", "blue": "tactician"})
        return twin

    found = list(replay_faults(opening, reload_at=[20], reload=reseated))
    assert found == ["decision 20: the bot answers differently the second time"]


def test_a_redo_that_does_nothing_is_caught(opening, monkeypatch):
    monkeypatch.setattr(SkirmishGame, "redo", lambda game: None)
    assert list(replay_faults(opening, undo_at=[20])) == ["decision 20: undo and redo changed the game"]


def test_a_base_may_leave_the_darkness_but_not_go_deeper():
    def found(start, *path):
        table = Table(red=[man(*start)], scenario={"darkness": {}})
        events = [*table.game.events, BoundaryClosed(10), walk(start, *path)]
        return len(list(darkness_faults(table.setup, events)))

    assert found((24, 30), (24, 33.5)) == 0
    assert found((24, 30), (24, 33.5 + HAIR)) == 1
    assert found((24, 30), (24, 34), (25, 30)) == 1
    assert found((24, 34), (34, 24)) == 0
    assert found((24, 34), (24, 34 + HAIR)) == 1


PLACED, TAKEN = TokenPlaced("a", 1, 1, "red"), TokenGained("a", "red-1", "picked_up")


@pytest.mark.parametrize(
    ("events", "count"),
    [
        ([PLACED, TAKEN, TokenDeposited("a", "red-1"), ModelRemoved("red-1", "fall")], 0),
        ([PLACED, TAKEN, ModelRemoved("red-1", "fall"), TokenDropped("a", "red-1", 1, 1), TokenLost("a")], 0),
        ([PLACED, PLACED], 1),
        ([TAKEN], 1),
        ([PLACED, TAKEN, TokenGained("a", "blue-1", "picked_up")], 1),
        ([PLACED, TAKEN, TokenDeposited("a", "blue-1")], 1),
        ([PLACED, TAKEN, ModelRemoved("red-1", "fall")], 1),
        ([PLACED, TAKEN, TokenGained("b", "red-1", "found")], 1),
    ],
)
def test_tokens_are_conserved(events, count):
    setup = Table(scenario={"tokens": {"most_carried": 1}}).setup
    assert len(list(token_faults(setup, events))) == count


def test_a_secret_that_the_events_tell_and_the_view_hides_is_caught(opening, monkeypatch):
    assert list(view_faults(opening)) == []
    monkeypatch.setattr(TasksDrawn, "seen_by", lambda event, side: event)
    assert "does not fold to its view" in next(view_faults(opening))
