from math import dist

import pygame
import pytest

from engine.games.skirmish.events import ModelMoved
from scenes.games.skirmish.unit_card import subtitle
from tests.tables import GATE, Table, man, piece
from tests.window import window_on

pytestmark = pytest.mark.slow

NORTH_WEST_OF_GATE, SOUTH_EAST_OF_GATE = (21.2, 26.0), (26.6, 21.8)


def moves(window):
    return [event for event in window.game.events if isinstance(event, ModelMoved)]


def at_the_gate(base, *others, **window):
    red = [man(*NORTH_WEST_OF_GATE, base=base, M=5), man(2, 40), *others]
    return window_on(Table(red, [man(46, 2)], scenario=GATE), "moves", **window)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("goal", [SOUTH_EAST_OF_GATE, (27.5, 22.3), (25.6, 20.6), (24.3, 24.1)])
def test_a_25_mm_base_is_dragged_through_or_into_the_gate_in_one_rough_gesture(goal, size):
    window = at_the_gate("25", size=size)
    window.drag(window.model("red-1"), window.spot(goal))
    assert dist(moves(window)[0].path[-1], goal) < 0.4


def test_a_28_mm_base_is_refused_with_the_rule_and_by_how_much():
    window = at_the_gate("28")
    window.drag(window.model("red-1"), window.spot(SOUTH_EAST_OF_GATE))
    assert not moves(window)
    assert "The gate" in window.app.notice.footnote
    assert "28 mm base is 0.1″ too wide for the 1″ gate" in window.notice


def test_nobody_passes_while_the_passage_is_held():
    window = at_the_gate("25", man(24, 24, base="25"))
    window.hold(window.model("red-1"), window.spot(SOUTH_EAST_OF_GATE))
    assert "Red 3 is in the way" in " ".join(window.tool.hint.lines)
    window.up()
    (x, y), *_ = (move.path[-1] for move in moves(window))
    assert y > x, "it has gone up to the gate, and no farther"


@pytest.fixture
def window():
    red = [man(10, 10), man(10, 13), man(10, 16), man(30, 30)]
    return window_on(Table(red, [man(40, 40)]), "moves")


@pytest.mark.parametrize(
    ("pointer", "kind", "far", "title"),
    [(13, "move", 3, "Move"), (14.2, "move", 4, "Move"), (16, "run", 6, "Run"), (18.6, "run", 8, "Run")],
)
def test_the_preview_is_the_move_and_it_sticks_to_each_limit(window, pointer, kind, far, title):
    window.hold(window.model("red-1"), window.spot((pointer, 10)))
    assert window.screen.hint().title.startswith(title)
    assert not moves(window)
    window.up()
    (move,) = moves(window)
    assert (move.kind, move.path[-1][0] - 10) == (kind, pytest.approx(far, abs=0.06))


def test_too_far_says_by_how_much_and_goes_as_far_as_it_may(window):
    window.hold(window.model("red-1"), window.spot((19.8, 10)))
    assert "too far; a run is at most 8″" in " ".join(window.tool.hint.lines)
    window.up()
    assert moves(window)[0].path[-1] == pytest.approx((18, 10), abs=0.06)


def test_click_and_click_moves_too_and_a_right_click_puts_down(window):
    window.click(window.model("red-1"))
    window.click(window.spot((12, 10)), button=3)
    window.click(window.spot((12, 10)))
    assert not moves(window)
    window.click(window.row("red-1"))
    window.click(window.spot((12, 10)))
    assert moves(window)[0].model == "red-1"


def test_a_box_moves_several_and_one_undo_takes_them_all_back(window):
    window.drag(window.spot((8, 8)), window.spot((12, 18)))
    window.drag(window.model("red-2"), window.spot((13, 13)))
    ends = {move.model: move.path[-1] for move in moves(window)}
    assert ends == {f"red-{n}": pytest.approx((13, 7 + 3 * n), abs=0.1) for n in (1, 2, 3)}
    played = list(window.game.events)
    window.press("Undo")
    assert not moves(window)
    assert window.battle.table.bases()["red-1"].centre == (10, 10)
    window.key(pygame.K_y, pygame.KMOD_CTRL)
    assert window.game.events == played


def test_a_model_that_has_moved_says_so(window):
    window.drag(window.model("red-1"), window.spot((12, 10)))
    window.wait()
    window.click(window.model("red-1"))
    assert "has had its move" in window.screen.prompt().text


def test_hiding_and_changing_weapons_are_buttons():
    red = [man(10, 10, "sword", "great_weapon"), man(30, 10)]
    window = window_on(Table(red, [man(10, 30)], [piece("building", 10, 13, 4, 2)]), "moves")
    window.click(window.model("red-2"))
    window.press("Hide")
    assert "only in cover" in window.notice
    window.click(window.model("red-1"))
    window.press("Weapons")
    window.press("Hide")
    model = window.game.state.models["red-1"]
    assert (model.grip.main, model.hidden) == ("great_weapon", True)


def test_the_wheel_zooms_at_the_pointer_and_gestures_still_land(window):
    window.point(window.model("red-4"))
    before = window.model("red-4")
    window.wheel(4)
    assert window.screen.table.camera.zoom > 1.5
    assert dist(window.model("red-4"), before) < 1.5
    window.drag(window.model("red-4"), window.spot((32, 31)))
    assert moves(window)[0].path[-1] == pytest.approx((32, 31), abs=0.05)


def test_the_ruler_measures_between_base_edges_and_moves_nothing(window):
    window.press("Ruler")
    window.drag(window.model("red-1"), window.model("red-3"))
    assert window.screen.ruler.reading == pytest.approx(5)
    assert not moves(window)


def test_an_oval_base_is_dragged_like_any_other():
    window = window_on(Table([man(10, 10, base="60x35 oval"), man(30, 30)]), "moves")
    window.drag(window.model("red-1"), window.spot((12, 12)))
    assert moves(window)[0].path[-1] == pytest.approx((12, 12), abs=0.1)


@pytest.mark.scenery
def test_frames_drawn_in_part_look_the_same_as_one_drawn_whole():
    window = at_the_gate("25")
    window.hold(window.model("red-1"), window.spot((1, 47)))
    window.up()
    for button, _ in window.buttons():
        window.point(button.rect.center)
    window.click(window.spot((40, 10)), button=3)
    window.frames(20)
    patched = pygame.image.tobytes(window.app.surface, "RGB")
    window.app.surface.fill("magenta")
    window.post(pygame.WINDOWEXPOSED)
    assert pygame.image.tobytes(window.app.surface, "RGB") == patched


def test_pointing_at_an_enemy_while_moving_says_when_to_charge_and_shoot():
    window = window_on(Table([man(10, 10)], [man(13, 10)]), "moves")
    window.drag(window.model("red-1"), window.model("blue-1"))
    assert "Charges are declared before" in window.notice and not moves(window)


def test_the_card_keeps_a_models_role_beside_its_status():
    red = [man(10, 10, role="standard", status="stunned"), man(14, 10, status="stunned")]
    t = Table(red, [man(40, 40)])
    assert [subtitle(t.state, t[key]) for key in ("red-1", "red-2")] == ["Standard · stunned", "Stunned"]
