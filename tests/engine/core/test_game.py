import pytest
from msgspec.structs import replace

import engine
from engine.bots.seats import question_for
from engine.core.decisions import Done
from engine.core.events import DiceRolled
from engine.games.bots import BOTS
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.game import SkirmishGame
from tests.tables import Table, man

BOW = Shoot("red-1", "blue-1", "bow")


def step(game):
    game.apply(BOTS["random"](*question_for(game)))


@pytest.mark.slow
def test_undo_and_redo_retrace_a_game_from_its_set_up():
    game, history = engine.new_game(seed=5), []
    assert not game.can_undo and game.undo() is None
    for _ in range(90):
        history.append((list(game.events), game.view(None), game.decision))
        step(game)
    last = list(game.events)
    assert game.state.round > 0
    for before in reversed(history):
        game.undo()
        assert (game.events, game.view(None), game.decision, game.notice) == (*before, None)
    while game.can_redo:
        game.redo()
    assert game.events == last


def test_undo_rewinds_the_dice_and_a_new_action_ends_redo():
    t = Table([man(10, 10, "bow")], [man(15, 10)], seed=3).play("shooting")
    rolls = t.do(BOW).events(DiceRolled)
    assert t.game.undo() == BOW
    assert t.do(BOW).events(DiceRolled) == rolls
    t.game.undo()
    assert not t.done().game.can_redo


def test_several_actions_are_undone_at_once_and_redone_in_order():
    t = Table([man(10, 10), man(20, 20), man(1, 1)]).play("moves")
    first, second = t.path("red-1", (12, 10)), t.path("red-2", (22, 20))
    assert t.do(first).do(second).game.undo(2) == first
    assert t["red-1"].position == (10, 10)
    assert [t.game.redo() for _ in range(3)] == [first, second, None]


def test_the_action_that_ended_the_game_can_be_undone():
    t = Table([man(10, 10, "bow")], [man(15, 10)]).play("shooting").do(BOW, dice=[4, 4, 5])
    assert t.game.outcome.winner == "red"
    t.game.undo()
    assert (t.game.outcome, t.asks, t["blue-1"].status) == (None, "shoot", "standing")


def test_an_error_in_mid_action_leaves_the_game_at_the_decision_before():
    t = Table([man(10, 10, "bow")], [man(15, 10)]).play("shooting")
    before = list(t.game.events)
    with pytest.raises(LookupError):
        t.do(BOW, dice=[4, 4])
    assert (t.game.events, t["blue-1"].wounds) == (before, 1)
    assert t.do(BOW, dice=[1]).asks == "paused"


def test_a_view_is_a_snapshot_that_cannot_change_the_game():
    t = Table([man(10, 10)]).play("moves")
    view = t.game.view("red")
    view.change("blue-1", wounds=9)
    t.move("red-1", (12, 10))
    assert (view.models["red-1"].position, t["blue-1"].wounds) == ((10, 10), 1)


def unpaused(t, phase):
    """The table as an ordinary game, at the start of a phase."""
    events = t.game.events
    return SkirmishGame(t.setup, [*events[:-1], replace(events[-1], phase=phase)])


def test_play_resumes_at_the_boundary_when_an_action_is_no_longer_legal():
    t = Table([man(10, 10), man(20, 20), man(1, 1)])
    game = unpaused(t, "moves")
    game.apply(t.path("red-1", (12, 10)))
    game.apply(t.path("red-2", (28, 20), run=True))
    assert SkirmishGame(t.setup, game.events).notice is None
    charts = replace(t.setup.charts, run=replace(t.setup.charts.run, times_move=1.5))
    resumed = SkirmishGame(replace(t.setup, charts=charts), game.events)
    assert "no longer legal" in resumed.notice and "at most 6″" in resumed.notice
    assert resumed.state.models["red-1"].position == (10, 10)
    assert resumed.check(Done()) is None


def test_a_phase_that_now_plays_out_differently_is_reported():
    t = Table([man(10, 10, "bow"), man(10, 12, "bow")], [man(15, 10, W=9)])
    game = unpaused(t, "shooting")
    game.apply(BOW)
    charts = replace(t.setup.charts, shooting=replace(t.setup.charts.shooting, base=8))
    assert "came out differently" in SkirmishGame(replace(t.setup, charts=charts), game.events).notice
