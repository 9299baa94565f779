from random import Random

import pytest

import engine
from engine.bots.seats import question_for
from engine.core.events import ActionTaken
from engine.core.given_dice import DiceWanted, GivenDice, rolls_in
from engine.games.bots import BOTS
from engine.games.branches import branch

pytestmark = pytest.mark.slow

GAMES = [
    ("ice-and-fire", {}),
    ("team-operations", {"points": 1200}),
    ("team-operations", {"points": 1200, "edition": 7}),
]


def play(game, decisions):
    while game.decision and game.state.decisions < decisions:
        game.apply(BOTS["tactician"](*question_for(game)))
    return game


@pytest.mark.parametrize(("scenario", "options"), GAMES)
def test_a_rooms_dice_are_played_and_outlast_undo_redo_and_saving(scenario, options, tmp_path):
    game, room, given = engine.new_game(scenario, seed=3, options=options), Random(1), {}
    while len(given) < 25:
        action, before = BOTS["tactician"](*question_for(game)), list(game.events)
        try:
            with game.rolling(GivenDice(game.dice, given, ask=True)):
                game.apply(action)
        except DiceWanted as wanted:
            assert game.events == before == wanted.events[: len(before)]
            given[wanted.roll.first] = tuple(
                room.randint(1, wanted.roll.faces) for _ in range(wanted.roll.number)
            )
    with game.rolling(GivenDice(game.dice, given)):
        game.apply(action)
    assert given.items() <= rolls_in(game.events).items()
    events = list(game.events)
    game.undo(10)
    while game.redo():
        pass
    engine.save(game, tmp_path / "real.inchwise")
    loaded = engine.load(tmp_path / "real.inchwise")
    assert (game.events, loaded.events, loaded.notice) == (events, events, None)


@pytest.mark.parametrize(("scenario", "options"), GAMES[:2])
def test_a_branch_shares_the_past_and_saves(scenario, options, tmp_path):
    game = play(engine.new_game(scenario, seed=3, red="tactician", blue="tactician", options=options), 130)
    original = list(game.events)
    fork = [n for n, event in enumerate(original) if isinstance(event, ActionTaken)][80]
    same, other = (branch(game, fork, ["red"], "tactician", other_dice=flag) for flag in (False, True))
    assert same.events == other.events[:fork] == original[:fork]
    assert same.setup.humans == ("red",)
    assert same.cast(30, 6, "", None) == game.__class__(game.setup, original[:fork]).cast(30, 6, "", None)
    assert same.cast(30, 6, "", None) != other.cast(30, 6, "", None)
    engine.save(play(other, 110), tmp_path / "branch.inchwise")
    loaded = engine.load(tmp_path / "branch.inchwise")
    assert (loaded.events, loaded.notice, game.events) == (other.events, None, original)
    assert loaded.cast(30, 6, "", None) == other.cast(30, 6, "", None)
