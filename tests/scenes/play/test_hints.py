"""The Hint button."""

import time
from threading import Event

import pygame
import pytest

import engine
from engine import Done
from engine.bots.seats import question_for
from engine.core.events import ActionTaken
from engine.games.bots import BOTS, advise
from engine.games.skirmish.actions import Move
from engine.games.skirmish.bots.advice import explain
from scenes.play.tools import adviser
from scenes.ui.hint import Hint
from tests.tables import Table, man
from tests.window import Window, window_on

pytestmark = pytest.mark.slow


def hinted(scenario, blue, kind="move"):
    game = engine.new_game(scenario, blue=blue, seed=2)
    while (game.decision.kind, game.decision.side) != (kind, "red"):
        game.apply(BOTS["tactician"](*question_for(game)))
    window = Window(game)
    window.wait()
    return window


@pytest.mark.parametrize("scenario", ["two-towers", "team-operations"])
@pytest.mark.parametrize("blue", ["human", "tactician"])
def test_a_hint_shows_a_move_and_its_reason_and_can_be_taken(scenario, blue):
    window = hinted(scenario, blue)
    count = len(window.game.events)
    window.press("Hint")
    while not window.battle.adviser.told:
        window.frames(1)
        time.sleep(0.01)
    advice = window.battle.adviser.advice
    assert window.notice == f"{advice.what} {advice.why}"
    assert len(window.game.events) == count
    window.press("Do it")
    assert isinstance(taken := window.game.events[count], ActionTaken)
    assert taken.action == advice.action


def test_the_button_says_to_wait_until_the_hint_is_ready(monkeypatch):
    ready = Event()
    monkeypatch.setattr(adviser, "advise", lambda *question: ready.wait() and advise(*question))
    window = window_on(Table([man(10, 10)], [man(14, 10)]), "charges")
    window.press("Hint")
    window.frames(2)
    assert "Wait…" in [command.label for _, command in window.buttons()]
    ready.set()
    while not window.battle.adviser.told:
        window.frames(1)
    window.frames(2)
    assert "Do it" in window.labels


def test_there_is_no_hint_for_a_secret_choice_while_the_enemy_is_at_the_screen():
    window = hinted("team-operations", "human", "order")
    window.press("Not now")
    assert "Hint" not in window.labels
    assert "Hint" in hinted("team-operations", "tactician", "order").labels


def test_a_hint_goes_when_its_step_is_over():
    window = window_on(Table([man(10, 10)], [man(14, 10)]), "charges")
    window.press("Hint")
    while not window.battle.adviser.told:
        window.frames(1)
        time.sleep(0.01)
    assert "charges" in window.notice
    window.battle.act(Done())
    window.frames(2)
    assert not window.app.notice


def test_a_hint_hides_nothing_on_the_table():
    window = window_on(Table([man(10, 10)], [man(14, 10)]), "charges")
    window.press("Hint")
    while not window.battle.adviser.told:
        window.frames(1)
        time.sleep(0.01)
    panel = window.words_cover()[-1]
    assert not panel.colliderect(window.battle.table.camera.viewport)
    assert window.app.surface.get_rect().contains(panel)


def test_a_notice_goes_between_two_lines_of_deployment():
    red, blue = ([man(x, y) for x in range(4, 46, 8)] for y in (2, 46))
    window = window_on(Table(red, blue), "moves")
    window.frames(10)
    window.app.tell(Hint("A notice", ("A long line. " * 12,)))
    panel = window.words_cover()[-1]
    assert not any(panel.collidepoint(window.model(model)) for model in window.game.state.models)


@pytest.mark.parametrize("key", [pygame.K_F1, pygame.K_F2, pygame.K_ESCAPE])
def test_no_notice_stays_over_the_help_the_rules_or_the_menu(key):
    window = window_on(Table([man(10, 10)], [man(14, 10)]), "moves")
    window.app.tell(Hint("A notice"))
    window.key(key)
    assert window.screen is not window.battle and not window.notice


@pytest.mark.parametrize(("run", "verb"), [(True, "runs"), (False, "moves")])
def test_a_word_stands_between_a_models_number_and_how_far_it_goes(run, verb):
    game = window_on(Table([man(10, 10)], [man(40, 40)]), "moves").game
    advice = explain(game.state, game.decision, Move("red-1", ((10, 10), (13, 10)), run))
    assert advice.what == f"{game.state.models['red-1'].spoken()} {verb} 3″"


def test_each_model_that_is_picked_can_have_a_hint_of_its_own():
    window = window_on(Table([man(10, 8), man(24, 6), man(38, 2)], [man(17, 46)]), "moves")
    for model in ("red-3", "red-2"):
        window.click(window.model(model))
        window.press("Hint")
        while not window.battle.adviser.told:
            window.frames(1)
            time.sleep(0.01)
        window.frames(2)
        assert window.battle.adviser.advice.action.model == model
        assert "Do it" in window.labels and "Hint" not in window.labels
