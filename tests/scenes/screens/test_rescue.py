"""An error that nothing expected."""

import pygame
import pytest

import engine
from engine.games.skirmish.phases import moves
from scenes.screens.rescue import RescueScreen
from scenes.screens.title import TitleScreen
from tests.tables import Table, man
from tests.window import Window

pytestmark = pytest.mark.slow


def run_once(window, *events):
    """Through the window's own loop."""
    for event in (*events, pygame.Event(pygame.QUIT)):
        pygame.event.post(event)
    present, window.app.present = window.app.present, window.app.quit
    window.app.run()
    window.app.running, window.app.present = True, present
    pygame.event.clear()


@pytest.fixture
def broken(monkeypatch):
    """One move is made, and the second raises half way."""
    table = Table(red=[man(10, 10), man(20, 10)], seed=1).play("moves")
    window = Window(engine.Game(table.setup, [e for e in table.game.events if "paused" not in str(e)]))
    window.drag(window.model("red-1"), window.spot((10, 13)))
    window.frames(20)
    window.hold(window.model("red-2"), window.spot((20, 13)))
    with monkeypatch.context() as patched:
        patched.setattr(moves, "keep_engagements", lambda state, _: state.last_move[0] == "red-2" and 1 / 0)
        run_once(window, pygame.Event(pygame.MOUSEBUTTONUP, pos=window.at, button=1))
    window.frames()
    return window


def places(game):
    return [round(game.state.models[name].position[1]) for name in ("red-1", "red-2")]


def test_the_game_is_saved_where_it_says_and_goes_on_from_the_last_good_state(broken, home):
    screen = broken.screen
    assert isinstance(screen, RescueScreen)
    assert str(screen.saved) in screen.lines[1]
    assert places(engine.load(screen.saved)) == [13, 10]
    assert "ZeroDivisionError" in next((home / "errors").iterdir()).read_text("utf-8")
    broken.press("Continue")
    broken.drag(broken.model("red-2"), broken.spot((20, 13)))
    assert places(broken.game) == [13, 13]


def test_it_can_go_on_from_one_action_earlier(broken):
    broken.press("Undo the last action")
    assert places(broken.game) == [10, 10]


def test_a_second_error_leads_to_the_title_screen(broken, monkeypatch):
    monkeypatch.setattr(RescueScreen, "draw", lambda *_: 1 / 0)
    run_once(broken)
    assert isinstance(broken.screen, TitleScreen)
    assert "The game is saved as" in broken.notice
