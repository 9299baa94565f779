"""With the camera following, what a player must see or reach is in view, and nothing lies over it."""

import pygame
import pytest

import engine
from engine.core.decisions import Done
from engine.core.events import PhaseBegan
from engine.games.skirmish.actions import Cast, Charge
from engine.games.skirmish.events import StatusChanged
from engine.games.skirmish.magic_events import CameIntoPlay
from engine.games.skirmish.spells import InPlay
from scenes.ui import app
from scenes.ui.hint import Hint
from tests.scenes.play.test_camera import LAPTOP, following, in_view
from tests.scenes.play.test_story import after_a_shot, click_line, open_the_log, shown
from tests.tables import man
from tests.warheim_window import position, wizard
from tests.window import Window


def follow(game):
    window = Window(game, LAPTOP, "follows")
    window.wait()
    window.frames(12)
    return window


def close_on(window, model):
    window.point(window.model(model))
    window.wheel(5)
    window.wheel(2)


@pytest.fixture
def boxes(monkeypatch):
    """The pixels of each hint and notice that is drawn."""
    drawn, draw = [], app.draw_hint
    monkeypatch.setattr(app, "draw_hint", lambda *how: drawn.append(draw(*how)) or drawn[-1])
    return drawn


@pytest.mark.parametrize("is_dragged", [True, False])
def test_the_table_scrolls_at_its_edge_for_a_model_in_hand(is_dragged):
    window = following([man(20, 20), man(22, 20)], [man(42, 2)])
    close_on(window, "red-1")
    view = window.battle.table.camera.viewport
    assert not view.collidepoint(window.spot((20, 27.5)))
    edge = view.centerx, view.top + 3
    window.hold(window.model("red-1"), edge) if is_dragged else window.click(window.model("red-1"))
    window.point(edge)
    window.frames(14)
    goal = window.spot((20, 27.5))
    assert view.collidepoint(goal)
    window.point(goal)
    window.frames(3)
    window.up() if is_dragged else window.click(goal)
    assert window.game.state.models["red-1"].position == pytest.approx((20, 27.5), abs=0.1)


def test_it_does_not_scroll_for_an_empty_hand_or_on_the_way_to_a_button():
    window = following([man(20, 20)], [man(42, 2)])
    camera = window.battle.table.camera
    pose, edge = camera.pose, (camera.viewport.right - 3, camera.viewport.centery)
    window.point(edge)
    window.frames(8)
    window.click(window.model("red-1"))
    window.point(edge)
    window.point((edge[0] + 100, edge[1]))
    window.frames(8)
    assert camera.pose == pose


def test_a_model_can_be_dropped_where_the_overview_lay():
    window = following([man(20, 20), man(22, 20)], [man(42, 2)])
    close_on(window, "red-1")
    corner = [n * window.app.scale for n in window.battle.overview.rect.center]
    window.drag(window.model("red-1"), corner)
    assert window.game.state.models["red-1"].position[1] > 21


def test_a_hint_keeps_off_the_ghost_of_a_move_that_falls_short(boxes):
    window = following([man(24, 20)], [man(42, 2)])
    view, (x, _) = window.battle.table.camera.viewport, window.model("red-1")
    window.click(window.model("red-1"))
    window.point((x, view.top + 20))
    ghost = window.spot(window.tool.previewed()[0])
    window.battle.table.camera.pan(view.left + 120 - ghost[0], view.top + 75 - ghost[1])
    window.point((view.left + 60, view.top + 20))
    window.frames(3)
    assert not boxes[-1].collidepoint(window.spot(window.tool.previewed()[0]))


def test_a_notice_makes_way_for_the_models(boxes):
    window = Window(position([man(24, 45.5), man(22, 46)], [man(42, 2)], "moves"), LAPTOP)
    window.app.tell(Hint("A random event", ("It befalls those who stand at the top of the table.",)))
    window.frames(3)
    assert not any(boxes[-1].collidepoint(window.model(model)) for model in ("red-1", "red-2"))


def test_what_the_camera_brings_under_the_pointer_is_not_pointed_at_until_it_stirs():
    window = following([man(6, 6)], [man(30, 30)])
    window.point(window.battle.table.camera.viewport.center)
    window.battle.director.frame_exactly([(30, 30)], 3)
    window.frames(15)
    assert window.battle.table.model_at(window.battle.table.camera.to_table(window.at)).id == "blue-1"
    assert (window.battle.hint(), window.battle.stage.threats.model) == (None, None)
    window.point((window.at[0] + 1, window.at[1]))
    assert window.battle.hint().title == "Blue 1"


def test_a_click_that_stops_the_camera_on_its_way_does_not_lose_the_shot():
    window = following([man(6, 6)], [man(42, 42)])
    window.key(pygame.K_z)
    window.frames(12)
    close_on(window, "blue-1")
    window.key(pygame.K_z)
    window.click(window.battle.table.camera.viewport.center)
    window.frames(12)
    assert in_view(window, "red-1")


def test_those_who_can_act_stay_in_view_when_the_table_gets_less_room():
    window = following([man(9.5, 20), man(37, 20)], [man(24, 46)])
    assert in_view(window, "red-1", "red-2")
    window.battle.table.camera.look((26, 20), window.battle.table.camera.zoom)
    window.key(pygame.K_TAB)
    window.frames(15)
    assert in_view(window, "red-1", "red-2")


def test_a_presenters_chalk_leaves_the_list_of_spells_in_play_free():
    portal = CameIntoPlay(InPlay(1, "portal", "red", "red-1", discs=((12, 14, 1.5), (25, 25, 1.5)), power=8))
    window = follow(position([man(10, 10)], [man(40, 40)], "moves", given=[portal]))
    window.key(pygame.K_F5)
    window.frames(3)
    table = window.battle.table
    x, ys = table.camera.viewport.left + 30, range(table.camera.viewport.bottom)
    listed = [(x, y) for y in ys if table.in_play.listed_at((x, y))]
    assert listed
    assert not any(button.rect.collidepoint(at) for button, _ in window.buttons() for at in listed)


def test_whoever_may_dispel_sees_the_caster_and_the_target():
    game = position([wizard(24, 4, "fire_bolt")], [man(24, 20), man(2, 46)], "magic", dice=[3, 4])
    game.apply(Cast("red-1", "blue-1", "fire_bolt", 2))
    window = follow(game)
    close_on(window, "blue-1")
    assert not in_view(window, "red-1")
    window.press("Follow")
    window.frames(12)
    assert in_view(window, "red-1", "blue-1")


def test_many_dice_keep_their_whole_labels():
    reds = [wizard(10, 10, "fire_bolt"), man(10, 14)]
    game = position(reds, [wizard(20, y, "sting") for y in (10, 12, 14, 16)], "magic", dice=[1, 6])
    game.apply(Cast("red-1", "blue-1", "fire_bolt", 2))
    labels = [button.text for button, _ in follow(game).buttons() if button.text[1:3] == "D6"]
    assert len(labels) > 3
    assert all(label.endswith("%") for label in labels)


def test_a_question_about_nobody_in_particular_shows_the_whole_battle():
    window = Window(
        engine.new_game("team-operations", seed=1, red="human", blue="tactician"), LAPTOP, "follows"
    )
    window.press("Skip set-up")
    window.wait()
    window.frames(12)
    assert window.game.decision.kind == "order"
    window.point(window.spot((24, 24)))
    window.wheel(5)
    window.press("Follow")
    window.frames(12)
    assert in_view(window, *window.battle.table.bases())


def test_a_moment_is_shown_even_to_a_player_who_has_the_camera_and_they_get_it_back():
    window = after_a_shot(4, 4, 5)
    close_on(window, "blue-1")
    camera = window.battle.table.camera
    before = camera.centre, camera.zoom
    click_line(window, "Red 2 fells Blue 2.")
    window.frames(14)
    assert window.battle.recalling
    assert in_view(window, "red-2", "blue-2")
    window.frames(60)
    assert (*camera.centre, camera.zoom) == pytest.approx((*before[0], before[1]))


def test_the_log_opens_at_its_latest_line_after_the_recap():
    window = after_a_shot(4, 4, 5)
    window.battle.log.rect.height = 90
    open_the_log(window)
    assert shown(window)[-1] == window.battle.playback.story.passages[-1].line.text


def recap_of(game, side):
    return [passage.line.text for passage in Window(game).battle.playback.story.recap(side)]


def test_the_recap_takes_charges_together():
    red = [man(10, 10), man(10, 12), man(10, 14)]
    charges = Charge("red-1", "blue-1"), Charge("red-2", "blue-1"), Charge("red-3", "blue-2")
    game = position(red, [man(15, 10), man(15, 14)], "start", *charges, Done())
    assert recap_of(game, "blue")[-2:] == ["Round 1: Red's turn", "3 charges on Blue 1 and Blue 2"]


def test_the_recap_says_that_a_spell_was_dispelled():
    game = position([wizard(10, 10, "fire_bolt")], [man(24, 10)], "start", dice=[3, 4, 6, 6])
    while game.decision.kind != "cast":
        game.apply(Done())
    game.apply(Cast("red-1", "blue-1", "fire_bolt", 2))
    window = Window(game)
    window.wait()
    window.main_button()
    window.wait()
    assert "Fire bolt is dispelled." in recap_of(game, "blue")


def test_the_recap_tells_what_befell_a_side_at_the_start_of_its_own_turn():
    shaken = [PhaseBegan("start", "red", 1), StatusChanged("red-2", "knocked_down")]
    window = follow(position([man(10, 10), man(12, 10)], [man(40, 40)], "moves", given=shaken))
    assert window.battle.log.is_recap
    assert shown(window)[-2:] == ["Round 1: Red's turn", "Red 2 is knocked down."]
