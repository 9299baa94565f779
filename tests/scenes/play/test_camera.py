"""The camera, the overview and the room that the table gets."""

import pygame
import pytest

import engine
from engine.games.skirmish.actions import Move
from tests.legibility import table_share
from tests.tables import Table, man
from tests.window import Window, window_on

LAPTOP = 1366, 768


def following(red, blue, phase="moves"):
    window = window_on(Table(red, blue), phase, size=LAPTOP, camera="follows")
    window.frames(12)
    return window


def in_view(window, *models):
    return all(window.battle.table.camera.viewport.collidepoint(window.model(model)) for model in models)


def base_pixels(window):
    return window.battle.table.camera.scale * 25 / 25.4


def test_it_frames_those_who_can_act_large_enough_to_tell_apart():
    window = following([man(6, 6), man(14, 8)], [man(42, 42)])
    assert in_view(window, "red-1", "red-2")
    assert not in_view(window, "blue-1")
    assert base_pixels(window) >= 26


def test_it_draws_back_as_far_as_it_must_to_show_them_all():
    window = following([man(3, 3), man(45, 45)], [man(42, 6)])
    assert in_view(window, "red-1", "red-2")


def test_a_shooter_is_shown_with_its_target():
    window = following([man(24, 3, "crossbow")], [man(24, 26), man(2, 46)], "shooting")
    assert in_view(window, "red-1", "blue-1")


def test_it_keeps_still_while_a_player_moves_what_is_in_view():
    window = following([man(20, 20), man(24, 20)], [man(42, 42)])
    pose = window.battle.table.camera.pose
    window.drag(window.model("red-1"), window.spot((20, 23)))
    window.frames(15)
    assert window.game.state.models["red-1"].position == pytest.approx((20, 23), abs=0.1)
    assert window.battle.table.camera.pose == pose


def pass_to_blue(window):
    window.battle.act(Move("red-1", ((6, 6), (6, 8))))
    while window.game.decision.side == "red":
        window.wait()
        window.main_button() if window.game.decision.side == "red" else None
    window.wait()
    window.frames(15)


def test_it_goes_gently_to_the_other_side_in_its_turn():
    window = following([man(6, 6)], [man(42, 42)])
    camera, centres, draw = window.battle.table.camera, [], window.app._draw
    window.app._draw = lambda: (centres.append(camera.centre[1]), draw())
    pass_to_blue(window)
    assert in_view(window, "blue-1")
    assert len(set(centres)) > 5
    assert centres == sorted(centres)


def test_a_player_who_zooms_keeps_the_camera_until_they_give_it_back():
    window = following([man(6, 6)], [man(42, 42)])
    window.point(window.model("red-1"))
    window.wheel(1)
    pose = window.battle.table.camera.pose
    pass_to_blue(window)
    assert window.battle.table.camera.pose == pose
    window.press("Follow")
    window.frames(12)
    assert in_view(window, "blue-1")
    window.press("Table")
    window.frames(12)
    assert in_view(window, "red-1", "blue-1")


def test_a_click_on_the_overview_looks_there_and_is_not_a_move():
    window = following([man(6, 6)], [man(40, 40)])
    window.click(window.model("red-1"))
    box, scale, events = window.battle.overview.rect, window.app.scale, len(window.game.events)
    window.click(((box.left + box.width * 40 / 48) * scale, (box.top + box.height * 8 / 48) * scale))
    assert in_view(window, "blue-1")
    assert len(window.game.events) == events
    assert "Follow" in window.labels


def test_a_model_picked_from_the_list_is_brought_into_view():
    window = following([man(3, 3), man(45, 45)], [man(42, 6)])
    window.point(window.model("red-1"))
    window.wheel(5)
    assert not in_view(window, "red-2")
    window.click(window.row("red-2"))
    window.frames(12)
    assert in_view(window, "red-2")


def test_the_list_is_open_for_setting_up_and_folds_for_play():
    window = Window(engine.new_game("gates-of-hell", seed=1), LAPTOP, "follows")
    assert not window.battle.stage.roster.is_slim
    window.press("Skip set-up")
    window.settle()
    window.frames(12)
    assert table_share(window.app) >= 0.65
    window.key(pygame.K_TAB)
    assert table_share(window.app) < 0.65


def test_a_presenter_has_nearly_all_table_and_can_call_the_panels_back():
    window = Window(size=LAPTOP, camera="follows")
    window.app.go.bot_loop()
    window.key(pygame.K_F5)
    window.frames(3)
    assert table_share(window.app) >= 0.8
    assert not window.screen.log.rect.height
    window.key(pygame.K_TAB)
    window.frames()
    assert window.screen.log.rect.height > 100


@pytest.mark.scenery
def test_a_picture_that_was_panned_and_patched_is_the_same_as_a_fresh_one():
    window = following([man(20, 20), man(24, 20)], [man(30, 30), man(42, 42)])
    window.drag(window.model("red-1"), window.spot((20, 23)))
    window.frames(12)
    window.key(pygame.K_LEFT)
    window.point((1, 1))
    window.frames(12)
    table, patched = window.battle.table, window.app.surface.copy()
    table.floor._sheets.clear()
    table.ground.invalidate()
    window.app.redraw()
    window.frames(1)
    assert pygame.image.tobytes(patched, "RGB") == pygame.image.tobytes(window.app.surface, "RGB")
