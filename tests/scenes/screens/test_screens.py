import gc
import threading
import weakref

import pygame
import pytest
from msgspec.structs import replace

import assets
import engine
from engine.bots import seats
from engine.games.autosave import autosaves
from engine.games.bots import BOTS
from scenes.games.skirmish.set_up import SetUpScreen
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.help import HelpDialog
from scenes.ui.settings import load_settings
from tests.window import Window

pytestmark = pytest.mark.slow


@pytest.fixture
def set_up():
    window = Window()
    window.press("New game…")
    return window


def hotseat(seed=1, **choices):
    window = Window(engine.new_game(seed=seed, **choices))
    window.wait()
    return window


def test_set_up_passes_on_every_choice(set_up):
    set_up.choose("Orc Raiders", "Dwarf Hearthguard")
    set_up.choose("Normal bot", "Random bot")
    set_up.click((1190, 196))
    set_up.type('1,5"')
    set_up.press("Start")
    setup = set_up.game.setup
    assert (setup.forces["blue"].name, setup.seats["blue"]) == ("Dwarf Hearthguard", "random")
    assert setup.scenario.wall.gate_width == 1.5


def test_a_bad_value_keeps_the_choices_and_bars_the_start(set_up):
    set_up.click((1180, 39))
    set_up.type("lucky")
    assert "Start" not in set_up.labels
    set_up.type("12")
    assert "Start" in set_up.labels


def test_a_dropped_file_is_used_and_its_text_stays_text(set_up, tmp_path):
    name = "<img src=x> %{a} {0} Żółć"
    text = (assets.ROOT / "warbands" / "orcs.toml").read_text(encoding="utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace("Orc Raiders", name), encoding="utf-8")
    set_up.post(pygame.DROPFILE, file=str(path))
    set_up.press("Set up for me")
    set_up.wait()
    assert set_up.game.setup.forces["red"].name == name


def test_a_broken_dropped_file_is_one_notice(set_up, tmp_path):
    (path := tmp_path / "broken.toml").write_text("format = ")
    set_up.post(pygame.DROPFILE, file=str(path))
    assert isinstance(set_up.screen, SetUpScreen)
    assert "broken.toml: line 1" in set_up.notice


def test_set_up_warns_of_a_base_too_wide_for_the_gate():
    assert "Troll cannot pass" in hotseat(blue_force="orcs-with-troll").notice


def test_terrain_is_turned_refused_and_placed():
    window = hotseat()
    window.click(window.spot((24, 24)))
    assert "overlaps" in window.notice
    window.press("Turn it")
    window.click(window.spot((10, 30)))
    piece = window.game.state.board.features[-1].piece
    assert (piece.at, piece.facing) == (pytest.approx((10, 30), abs=0.05), 330)


def test_each_set_up_step_can_be_done_for_you():
    window, asked = hotseat(blue="tactician"), []
    while not window.game.state.round:
        asked.append(window.game.decision.kind)
        window.press(next(label for label in window.labels if label.endswith("for me")))
        window.wait()
    assert (asked[0], asked[-1], len(asked)) == ("terrain", "deploy", len(set(asked)))


def test_every_action_is_autosaved_and_the_title_offers_to_continue():
    assert "Continue" not in Window().labels
    window = hotseat()
    for count, spot in enumerate([(10, 30), (36, 10)], 1):
        window.click(window.spot(spot))
        window.wait()
        assert engine.load(autosaves()[0]).state.decisions == count
    later = Window()
    later.press("Continue")
    assert later.game.events == window.game.events
    later.wait()
    assert later.tool


def test_a_game_is_saved_under_any_name_and_loaded(home):
    window = hotseat()
    window.click(window.spot((10, 30)))
    played = list(window.game.events)
    window.press("Menu")
    window.press("Save as…")
    window.type("../club: night?")
    window.press("Save")
    assert [path.name for path in (home / "saves").iterdir()] == ["_club_ night_.inchwise"]
    window.press("Load…")
    window.press("Open")
    assert isinstance(window.screen, BattleScreen)
    assert window.game.events == played


def test_play_goes_on_when_the_autosave_cannot_be_written(home):
    home.mkdir()
    (home / "autosaves").write_text("a file in the folder's place")
    window = hotseat()
    window.click(window.spot((10, 30)))
    assert "not being saved" in window.notice
    assert window.game.state.decisions == 1


def test_a_thinking_bot_does_not_block_the_window_and_undo_drops_its_answer(monkeypatch):
    go = threading.Event()

    def slow(view, decision, rng):
        go.wait(30)
        return decision.choices[0]

    monkeypatch.setitem(BOTS, "random", slow)
    first = engine.new_game(seed=1).decision.side
    window = hotseat(**{"blue" if first == "red" else "red": "random"})
    window.click(window.spot((10, 30)))
    window.key(pygame.K_F1)
    assert isinstance(window.screen, HelpDialog)
    window.key(pygame.K_ESCAPE)
    window.press("Undo")
    go.set()
    window.wait()
    window.frames(10)
    assert window.game.state.decisions == 0


def test_a_window_that_waits_for_a_person_goes_idle():
    window = hotseat()
    window.frames(20)
    assert not window.screen.busy


def test_settings_are_remembered_and_a_broken_file_is_only_a_notice(home):
    window = Window(size=(1920, 1080))
    window.press("Settings")
    window.choose("Large", "Small")
    assert window.app.scale == pytest.approx(1.05)
    assert load_settings().scale == 0.7
    (home / "settings.json").write_text("{")
    assert "settings.json" in Window().notice


@pytest.mark.parametrize("size", [(960, 540), (1280, 1024), (2560, 1080), (3840, 2160)])
def test_after_a_resize_every_button_is_in_view_and_clear_of_the_others(size):
    window = hotseat()
    pygame.display.set_mode(size, pygame.RESIZABLE)
    window.post(pygame.WINDOWSIZECHANGED)
    rects = [button.rect for button, _ in window.buttons()]
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)
    assert window.screen.table.camera.viewport.bottom + 30 * window.app.scale == pytest.approx(size[1], abs=1)


@pytest.mark.usefixtures("known_seed")
def test_undo_does_not_take_back_a_quick_battles_set_up():
    window = Window()
    window.press("Quick battle")
    window.wait()
    assert window.game.state.round == 1 and "Undo" not in window.labels


def test_two_people_can_both_leave_the_terrain_to_the_bot_with_a_click_each():
    window = hotseat()
    for _ in range(2):
        window.press("Place mine for me")
        window.wait()
    assert window.game.decision.kind == "deploy_order"


def test_a_click_on_the_box_of_terrain_that_skips_past_set_up_picks_nothing():
    game = engine.new_game("two-towers", red="tactician", blue="tactician", seed=1)
    while not game.state.round:
        game.apply(BOTS["tactician"](*seats.question_for(game)))
    window = Window(engine.Game(replace(game.setup, seats={"red": "human", "blue": "human"}), game.events))
    window.battle.again().playback.start_over()
    window.battle.jump_to(0)
    window.battle.press(0)
    assert window.tool.held == []


def test_the_tables_of_old_layouts_do_not_pile_up():
    window, tables = hotseat(), []
    gc.disable()  # as good as off, since Python cannot see how large they are
    try:
        for width in range(1000, 1012):
            pygame.display.set_mode((width, 700), pygame.RESIZABLE)
            window.post(pygame.WINDOWSIZECHANGED)
            tables.append(weakref.ref(window.battle.table))
        assert len({id(table()) for table in tables if table()}) <= 5
    finally:
        gc.enable()
