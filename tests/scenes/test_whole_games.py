import pytest

import engine
from scenes.play.dialogs.result import ResultDialog
from scenes.screens.replay import ReplayScreen
from tests.breadth import if_wide
from tests.window import Window

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("blue", ["Normal bot", *if_wide("A person")])
def test_from_title_screen_to_score_sheet_by_mouse(blue):
    window = Window()
    window.press("New game…")
    window.choose("Normal bot", blue)
    window.click((1180, 39))
    window.type("3")
    window.press("Start")
    assert window.game.setup.seed == 3
    assert len(window.game.setup.humans) == (2 if blue == "A person" else 1)

    met = window.play_to_the_end()

    assert met >= {"terrain", "deploy", "move", "charge"}
    assert window.game.outcome.reason in ("rout", "breakthrough")
    assert isinstance(window.screen, ResultDialog)
    assert window.screen.title == f"{window.game.outcome.winner.title()} wins"
    assert window.battle.playback.state == window.game.state


@pytest.mark.usefixtures("known_seed")
def test_quick_battle_reaches_the_first_move_in_one_click():
    window = Window()
    window.press("Quick battle")
    window.wait()
    game = window.game
    assert (game.state.round, game.decision.side) == (1, "red")
    assert not game.state.box
    assert all(model.on_table for model in game.state.models.values())


def test_two_bots_can_be_watched_paused_and_skipped_and_play_as_they_do_headless():
    def new():
        return engine.new_game(red="random", blue="tactician", seed=5, options={"gate.round_cap": 2})

    window = Window(new())
    window.press("Pause")
    count = len(window.game.events)
    window.frames(20)
    assert len(window.game.events) == count
    window.press("Skip to the end")
    window.wait()
    headless = new()
    engine.play_out(headless)
    assert window.game.events == headless.events


def test_a_finished_game_replays_turn_by_turn():
    game = engine.new_game(red="random", blue="random", seed=1, options={"gate.round_cap": 2})
    engine.play_out(game)
    window = Window(game)
    assert isinstance(window.screen, ReplayScreen)
    window.press("‹ Turn")
    window.press("‹ Turn")
    shown = window.screen.playback.state
    assert (shown.round, shown.side, shown.outcome) == (2, game.state.first, None)
    window.press("Play")
    window.frames(400)
    assert window.screen.playback.state == game.state
    window.press("Score sheet")
    assert window.screen.title == "Time is called"
