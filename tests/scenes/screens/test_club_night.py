import time
from functools import cache

import pygame
import pytest

import engine
from engine.core.events import DiceRolled
from engine.core.given_dice import Roll
from engine.games.autosave import autosaves
from engine.games.branches import branch
from engine.games.registry import game_of
from engine.tours.finding import tour_for
from scenes.games.registry import stage_for
from scenes.play.dialogs.dice_entry import DiceEntry
from scenes.screens.club.bot_loop import BotLoop
from scenes.screens.club.tour import TourScreen
from scenes.screens.replay import ReplayScreen
from scenes.screens.title import TitleScreen
from scenes.ui.app import LEFT_ALONE
from scenes.ui.settings import Settings, load_settings, save_settings
from tests.breadth import if_wide
from tests.window import Window

pytestmark = pytest.mark.slow


@cache
def finished():
    game = engine.new_game("ice-and-fire", red="tactician", blue="tactician", seed=2)
    engine.play_out(game)
    return game


def replay():
    window = Window()
    window.app.show(ReplayScreen(window.app, finished()))
    window.key(pygame.K_SPACE)
    return window


def step(window, key=None):
    if key:
        window.key(key)
    while window.screen.prompt().title == "One moment":
        time.sleep(0.002)  # lets the engine's thread run
        window.frames(1)
    return window.screen.scene.step.title


def at_step(scenario, title):
    """The tour's game as that step leaves it, for two people."""
    game = next(scene.game for scene in tour_for(scenario).scenes() if scene.step.title == title)
    return branch(game, len(game.events), ("red", "blue"), "tactician", other_dice=False)


# Replay


@pytest.mark.parametrize("scenario", ["ice-and-fire", "team-operations"])
def test_seeking_gives_what_playing_through_gives(scenario):
    game = list(tour_for(scenario).scenes())[-1].game
    seeker = stage_for(game.setup).of(game, all_seeing=True).playback
    seeker.watch_as("red")
    for share in (0.9, 0.2, 0.95, 0.5, 0.5, 0, 1, 0.6):
        count, plain = round(share * len(game.events)), stage_for(game.setup).of(game, "red").playback
        seeker.seek(count)
        for _ in range(count):
            plain.advance()
        assert (seeker.state.models, seeker.lines, seeker.dice) == (
            plain.state.models,
            plain.lines,
            plain.dice,
        )


def test_the_timeline_scrubs_steps_and_marks_the_game():
    window = replay()
    screen, line = window.screen, window.screen.timeline
    casualties = [mark for mark in line.marks if mark.kind == "casualty"]
    assert len(casualties) == sum(model.status == "out" for model in finished().state.models.values()) > 0
    assert sum(mark.kind == "round" for mark in line.marks) == finished().state.round
    y = line.rect.top + 35
    window.drag((line.rect.right - 40, y), (line.rect.centerx, y))
    assert (middle := screen.playback.count) == pytest.approx(len(finished().events) / 2, abs=2)
    window.key(pygame.K_RIGHT)
    assert screen.playback.state.decisions - finished().state_after(middle).decisions in (0, 1)
    assert screen.playback.count > middle
    window.press("1×")
    assert screen.speed == 2


def test_watching_as_a_side_hides_the_others_cards():
    window = replay()

    def hidden():
        return {task.holder for task in window.screen.playback.state.tasks if task.card == "?"}

    seen = [hidden()]
    for label in ("Seeing all", "As Red", "As Blue"):
        window.press(label)
        seen.append(hidden())
    assert seen == [set(), {"blue"}, {"red"}, set()]


def test_a_branch_is_played_saved_and_left_for_the_original():
    window, original = replay(), list(finished().events)
    source = window.screen
    window.press("Turn ›")
    window.press("Branch from here")
    window.choose("The same dice as before", "Other dice")
    window.press("Play Red")
    window.settle()
    assert window.game.decision.side == "red"
    assert engine.load(autosaves()[0]).events == window.game.events
    window.press("Menu")
    window.press("Back to the replay")
    assert window.screen is source and source.game.events == original


# Tours


def test_a_tour_is_stepped_by_clicker_keys_and_mouse_and_taken_over():
    window = Window()
    window.press("Guided tours…")
    window.press("The Two Towers")
    titles = [
        step(window),
        *(step(window, key) for key in (pygame.K_PAGEDOWN, pygame.K_RIGHT, pygame.K_PAGEUP)),
    ]
    assert titles == ["The Two Towers", "Deployment", "Tasks", "Deployment"]
    for _ in range(3):
        window.press("Next ›")
        step(window)
    window.frames(8)
    assert window.screen.table.camera.zoom > 1.5
    window.press("Take over")
    window.press("Play both sides")
    window.settle()
    assert window.game.state.models["red-1"].tokens and window.tool
    window.press("Menu")
    window.press("Back to the tour")
    assert step(window) == "The treasure"


@pytest.mark.parametrize("scenario", ["gates-of-hell", *if_wide("team-operations")])
def test_every_step_is_shown_to_its_end(scenario):
    save_settings(Settings(pace=10, reduced_motion=True))
    window, performance = Window(), tour_for(scenario)
    window.app.show(TourScreen(window.app, performance))
    for number, wanted in enumerate(performance.tour.steps):
        assert step(window, number and pygame.K_RIGHT) == wanted.title
        while not window.screen.playback.caught_up:
            window.frames(1)
        assert not window.screen.animator.tweens
    assert window.screen.playback.state.outcome


# Presenter


def test_a_presenter_draws_on_the_table_without_moving_a_model():
    window = Window(game := at_step("two-towers", "The treasure"))
    window.settle()
    window.key(pygame.K_F5)
    assert load_settings().presenter and window.app.surface.get_flags() & pygame.FULLSCREEN
    before = list(game.events)
    window.press("Arrow")
    window.drag(window.model("red-2"), window.spot((30, 20)))
    window.key(pygame.K_F7)
    window.drag(window.spot((12, 12)), window.spot((16, 12)))
    assert [figure for figure, *_ in window.screen.chalk.drawn] == ["arrow", "circle"]
    assert game.events == before
    window.press("Wipe")
    window.key(pygame.K_F5)
    assert not window.screen.chalk.drawn and window.app.surface.size == (1280, 720)


def test_left_alone_it_loops_bot_games_and_saves_none():
    save_settings(Settings(presenter=True, loop_when_idle=True, display=7))
    window = Window()
    window.post(LEFT_ALONE)
    first = window.screen
    engine.play_out(first.game)
    first.jump_to(len(first.game.events))
    first.update(11)
    assert isinstance(window.screen, BotLoop) and window.game.setup.scenario != first.game.setup.scenario
    window.key(pygame.K_ESCAPE)
    assert isinstance(window.screen, TitleScreen) and not autosaves()
    window.key(pygame.K_F5)


# Real dice


def type_in(window, text):
    for digit in text:
        window.key(ord(digit), text=digit)


def test_real_dice_are_typed_and_can_be_undone_and_typed_again():
    save_settings(Settings(dice="real"))
    game = at_step("two-towers", "Searching")
    game.apply(engine.RefereeMove("red-1", 14.8, 12))
    window = Window(game)
    for face, found in ("2", False), ("5", True):
        window.settle()
        window.click(window.row("red-1"))
        window.press("Search")
        window.wait()
        assert isinstance(window.screen, DiceEntry) and "That is the roll" not in window.labels
        type_in(window, "9" + face)
        window.key(pygame.K_RETURN)
        window.settle()
        assert bool(game.state.models["red-1"].tokens) == found
        assert engine.load(autosaves()[0]).events == game.events
        window.press("Undo")
        window.press("Yes, undo")


def test_a_large_batch_is_entered_as_counts_by_key_and_mouse():
    window, given = Window(at_step("team-operations", "The cards")), []
    window.settle()
    box = pygame.FRect(940, 38, 340, 352)
    window.app.open(
        DiceEntry(window.app, lambda: box, Roll(0, 20, 6, "hit"), lambda: "To hit", given.append, [])
    )
    type_in(window, "12 0 3 5")
    window.click((1245, 180))
    assert window.screen.dice.count(6) == 0  # there are twenty already
    window.click((980, 180), button=3)
    window.click((1245, 180))
    window.press("That is the roll")
    assert [given[0].count(face) for face in range(1, 7)] == [11, 0, 3, 5, 0, 1]


def test_the_bots_rolls_are_the_rooms_too_and_secret_draws_are_not_asked_for():
    save_settings(Settings(dice="real", pace=10))
    window, asked = Window(game := engine.new_game("two-towers", blue="tactician", seed=1)), []
    while game.state.round < 1 or len(asked) < 8:
        window.wait()
        if isinstance(window.screen, DiceEntry):
            asked.append(window.screen.roll)
            window.press("Roll for me")
        else:
            window.battle.do_step_for_me() if window.screen is window.battle else window.app.close()
    rolled = {event.purpose for event in game.events if isinstance(event, DiceRolled)}
    assert rolled - {"terrain"} <= {roll.purpose for roll in asked}
    assert "blue" in {roll.side for roll in asked} and game.state.tasks
    assert game_of(game.setup, game.events).notice is None


def test_the_prompt_says_so_while_a_drag_draws():
    window = Window(at_step("gates-of-hell", "Tasks"))
    window.key(pygame.K_F5)
    window.wait()
    window.press("Arrow")
    assert window.screen.shown_prompt().title == "Drawing"
    window.click(window.spot((24, 24)), button=3)
    assert window.screen.shown_prompt() == window.screen.prompt()


def test_only_a_game_that_is_saved_says_so_in_its_menu(monkeypatch):
    said = []
    monkeypatch.setattr("scenes.ui.pen.Pen.paragraph", lambda pen, text, *_, **__: said.append(text) or 0)
    replay().press("Menu")
    assert said[-1] == "A Song of Ice and Fire, seed 2."
    Window(engine.new_game("gates-of-hell", seed=1)).press("Menu")
    assert said[-1].endswith("saved as you play.")
