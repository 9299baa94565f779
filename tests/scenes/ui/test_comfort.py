from itertools import combinations

import numpy as np
import pygame
import pytest

import engine
from engine.bots.seats import question_for
from engine.core.events import DiceRolled
from engine.games.bots import BOTS
from scenes.games.operations.team_cards import TEAM_COLOURS
from scenes.play.dialogs.menu import MenuDialog
from scenes.play.panels.tumble import ROLLING, TumblingTray
from scenes.ui import sounds, style
from scenes.ui.settings import Settings, load_settings
from tests.window import Window

pytestmark = pytest.mark.slow

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
DICHROMATS = (
    ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
)


def nearest_pair(colours):
    linear = (np.array(colours) / 255) ** 2.2
    seen = (255 * np.clip(linear @ np.array(eye).T, 0, 1) ** (1 / 2.2) for eye in DICHROMATS)
    return min(np.linalg.norm(a - b) for each in seen for a, b in combinations(each, 2))


def test_the_safe_palette_parts_what_the_usual_one_does_not():
    signals = style.GOOD, style.GOLD, style.BAD
    assert nearest_pair([style.COLOUR_BLIND[colour] for colour in signals]) > 90 > nearest_pair(signals)
    assert nearest_pair(TEAM_COLOURS) > 50
    assert nearest_pair(list(style.SIDE_COLOURS.values())) > 90


def test_an_older_settings_file_opens_and_new_settings_are_kept(home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": "settings", "version": 1, "scale": 0.85, "pace": 2}')
    window = Window()
    window.press("Settings")
    window.choose("Usual", "Colour-blind safe")
    window.choose("Full", "Reduced")
    window.key(pygame.K_F9)
    assert load_settings() == Settings(
        scale=0.85, pace=2, palette="colour_blind", reduced_motion=True, sound=False, camera="still"
    )
    assert style.toned(style.GOOD) == style.COLOUR_BLIND[style.GOOD]


@pytest.mark.parametrize(
    ("scenario", "options"), [("ice-and-fire", {}), ("team-operations", {"points": 1200})]
)
def test_every_button_of_a_battle_has_a_key_of_its_own(scenario, options):
    game, met = engine.new_game(scenario, seed=2, options=options), set()
    while game.decision and game.state.round < 4:
        if game.decision.kind not in met:
            met.add(game.decision.kind)
            window = Window(type(game)(game.setup, game.events))
            window.wait()
            keys = [command.key for command in window.app.buttons.values()]
            assert all(keys) and len(set(keys)) == len(keys), game.decision.kind
        game.apply(BOTS["tactician"](*question_for(game)))
    assert len(met) > 7


def test_a_dealt_key_presses_its_button():
    window = Window(engine.new_game(seed=2))
    window.wait()
    window.key(pygame.K_F10)
    assert isinstance(window.screen, MenuDialog)
    window.key(ord(next(c.key for c in window.app.buttons.values() if c.label == "Settings…")))
    assert window.screen.title == "Settings"


@pytest.mark.parametrize("dice", [(4,), (6, 1, 3), (1, 2, 3, 4, 5, 6) * 4])
def test_dice_tumble_within_the_tray_and_land_as_rolled(dice):
    tray = TumblingTray(pygame.FRect(0, 0, 340, 68))
    tray.throw(DiceRolled("hit", dice, 0), "To hit")
    thrown = tray.now.poses
    tray.update(ROLLING)
    assert tuple(pose.face for pose in tray.now.poses) == dice != tuple(pose.face for pose in thrown)
    assert all(0 < pose.x < 340 and 0 < pose.y < 68 for pose in tray.now.poses)
    assert tray.now.poses[0].x != thrown[0].x
    tray.update(1)
    assert tray.now is None


def test_sound_plays_unless_muted_and_no_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    window = Window()
    window.key(pygame.K_F9)
    window.app.sound("end")
    assert not pygame.mixer.get_init()
    window.key(pygame.K_F9)
    window.app.sound("end")
    assert pygame.mixer.get_init() and 0 < abs(sounds.samples("end")).max() < 32767 / 5
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds.Sounds().play("end")
    assert not pygame.mixer.get_init()


def test_escape_closes_an_open_list_before_its_dialog():
    window = Window()
    window.press("Settings")
    window.click(window._showing("Large")[0].rect.center)
    window.key(pygame.K_ESCAPE)
    assert "Done" in window.labels
    assert "Smallest" not in [getattr(widget, "text", "") for widget in window.widgets()]
    window.key(pygame.K_ESCAPE)
    assert "Done" not in window.labels


def test_a_tip_goes_with_a_click_and_comes_back_when_the_pointer_moves(monkeypatch):
    window, tips = Window(engine.new_game("gates-of-hell", seed=1)), []
    window.press("Follow")
    monkeypatch.setattr("scenes.ui.app.draw_hint", lambda pen, hint, *_: tips.append(hint) or pygame.Rect())
    window.frames()
    assert not tips
    window.point((window.at[0] + 15, window.at[1]))
    assert tips[-1].lines[-1] == "Key: Z"


def test_a_long_list_opens_with_its_first_row_whole():
    window = Window()
    window.press("New game…")
    box = window._showing("Battle at the Gate")[0].rect.copy()
    window.click(box.center)
    window.frames()
    assert window._showing("Gates of Hell", "@selection_list_item")[0].rect.top >= box.bottom - 2
