"""Keys of other layouts and systems, and what is typed or pasted."""

import pygame
import pytest

import engine
from scenes.ui.file_dialog import FileDialog
from tests.window import Window

pytestmark = pytest.mark.slow


@pytest.fixture
def window():
    window = Window(engine.new_game(seed=1))
    window.click(window.spot((10, 30)))
    window.wait()
    return window


def save_dialog(window):
    window.press("Menu")
    window.press("Save as…")


@pytest.mark.parametrize("leave", [pygame.K_RETURN, pygame.K_ESCAPE])
def test_a_held_key_repeats_only_in_a_text_field(window, leave):
    save_dialog(window)
    assert pygame.key.get_repeat() != (0, 0)
    window.key(leave)
    assert pygame.key.get_repeat() == (0, 0)


@pytest.mark.parametrize("key", [ord("ö"), ord("ł"), ord("´"), pygame.K_UNKNOWN, 0x40000080])  # noqa: RUF001
def test_a_key_with_no_name_presses_no_button(key):
    window = Window()
    title = window.screen
    window.key(key)
    assert window.app.stack == [title]
    assert window.app.running


@pytest.mark.parametrize("held", [pygame.KMOD_LMETA, pygame.KMOD_LCTRL | pygame.KMOD_CAPS])
def test_shift_makes_undo_into_redo(window, held):
    window.key(pygame.K_z, held)
    assert window.game.state.decisions == 0
    window.wait()
    window.key(pygame.K_z, held | pygame.KMOD_LSHIFT)
    assert window.game.state.decisions == 1


@pytest.mark.parametrize(
    "held",
    [pygame.KMOD_LALT, pygame.KMOD_MODE, pygame.KMOD_LCTRL | pygame.KMOD_RALT],
    ids=["alt", "altgr", "windows"],
)
def test_a_key_with_alt_is_left_to_the_system(window, held):
    for key in (pygame.K_z, pygame.K_a, pygame.K_SPACE, pygame.K_ESCAPE):
        window.key(key, held)
        window.frames(5)
    assert (window.game.state.decisions, len(window.app.stack)) == (1, 1)


def test_full_screen_twice_gives_the_window_its_old_size(monkeypatch):
    def toggle():
        filled.append(True)
        pygame.display.set_mode((1600, 900))

    window, filled = Window(size=(1100, 700)), []
    monkeypatch.setattr(pygame.display, "toggle_fullscreen", toggle)
    monkeypatch.setattr(pygame.display, "is_fullscreen", lambda: pygame.display.get_surface().width == 1600)
    window.key(pygame.K_F11)
    assert window.app.surface.size == (1600, 900)
    window.key(pygame.K_F11)
    assert (window.app.surface.size, filled) == ((1100, 700), [True])


@pytest.mark.parametrize("odd", ["\u200b", "\ufeff", "\u00ad", "\u0301", "\x00", "\u202e\u2060"])
def test_what_takes_no_room_is_left_out_of_a_pasted_or_typed_name(window, odd, home, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", iter([odd, f"{odd}Rene\u0301\n"]).__next__)
    save_dialog(window)
    window.key(pygame.K_BACKSPACE)
    window.key(pygame.K_v, pygame.KMOD_LCTRL)
    window.post(pygame.TEXTINPUT, text=odd)
    window.key(pygame.K_v, pygame.KMOD_LCTRL)
    window.press("Save")
    assert [path.name for path in (home / "saves").iterdir()] == ["René.inchwise"]


@pytest.mark.parametrize("name", ["a.inchwise/x", "x" * 300, "a.inchwise/x/y", "x" * 300 + "/y"])
def test_a_name_that_no_file_can_have_leaves_the_file_dialog_open(window, name, home):
    engine.save(window.game, home / "saves" / "a.inchwise")
    window.press("Menu")
    window.press("Load…")
    window.press("Another file…")
    (dialog,) = (widget for widget in window.widgets() if isinstance(widget, FileDialog))
    window.click(dialog.file_path_text_line.rect.center)
    window.type(f"{home}/saves/{name}")
    window.key(pygame.K_RETURN)
    assert dialog.alive()
    assert not dialog.ok_button.is_enabled
    window.type(f"{home}/saves/a.inchwise")
    window.key(pygame.K_RETURN)
    window.frames()
    assert len(window.app.stack) == 1
