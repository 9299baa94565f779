"""7th edition in the window, by posted mouse events."""

import pygame
import pytest

from engine.core.decisions import Done
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import Aim, Fire, Manifest
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.wording.phrasing import phrasing_of
from engine.games.operations.wording.seventh_log import seventh_line
from scenes.games.operations.help import SeventhHelp
from scenes.games.operations.marks import STATES, badges_of
from scenes.screens.router import Router
from tests.battlefields import gun
from tests.operations_window import OperationsWindow
from tests.seventh import BLAST, FLAMER, far_off, flyer, psyker, seventh, troops, vehicle
from tests.tables import piece
from tests.window import Window

pytestmark = pytest.mark.slow


def window_on(b):
    window = OperationsWindow(b.game)
    window.wait()
    return window


def shooting(shooter, *targets):
    return seventh(red=[shooter], blue=[*targets, far_off()], seed=3).play("shoot", "move")


def test_a_blast_is_aimed_with_its_odds_refused_off_the_target_and_scatters():
    b = shooting(troops(10, 10, BLAST), troops(10, 20, count=5))
    window = window_on(b)
    window.click(window.unit("blue-1"))
    window.wait()
    window.point(window.spot((13, 22)))
    assert "over a model" in window.tool.hint.title
    window.click(window.spot((13, 22)))
    assert b.asked == "template"
    window.point(window.spot((13, 20)))
    assert window.tool.hint.title == "Touches 3 models"
    assert dict(window.tool.hint.figures)["Stays"] == "44.4%"  # 1/3 + 2/3 × 6/36
    window.click(window.spot((13, 20)))
    window.frames(25)
    assert b.events(e.BlastLanded)[0].aim == pytest.approx((13, 20), abs=0.1)


def test_the_camera_shows_a_far_blasts_target_and_its_line_tells_what_it_did():
    b = shooting(troops(24, 3, BLAST), troops(22, 26, count=8)).do(Fire("red-1", "blue-1"))
    window = OperationsWindow(b.game, camera="follows")
    window.wait()
    window.frames(12)
    assert window.battle.table.camera.viewport.collidepoint(window.unit("blue-1"))
    window.press("Best aim")
    while window.wait() or b.asked == "allocate":
        window.main_button()
    fell = 8 - len(b.game.state.units["blue-1"].models)
    shot = next(passage for passage in window.battle.playback.story.passages if passage.kind == "shoot")
    assert fell
    assert shot.line.text.endswith(f": {fell} fell.")


def test_a_flame_is_pointed_or_left_to_its_best_aim():
    b = shooting(troops(6, 20, FLAMER), troops(10, 20, count=6)).do(Fire("red-1", "blue-1"))
    window = window_on(b)
    window.point(window.spot((12, 20)))
    assert window.tool.hint.title == "Touches 4 models" and isinstance(b.decision.choices[0], Aim)
    window.press("Best aim")
    window.frames(15)
    assert len(b.events(e.FlameLaid)[0].models) == 4


def test_the_odds_on_hover_name_the_facing_and_snap_shots():
    window = window_on(shooting(troops(20, 20, gun(strength=8)), vehicle(10, 20), flyer(30, 20)))
    window.point(window.unit("blue-1"))
    assert window.tool.hint.lines[0] == "1 × assault: hit 3+, side 11, glance 3+, no save"
    window.point(window.unit("blue-2"))
    assert window.tool.hint.lines[0].endswith("hit 6+, side 11, glance 3+, no save (snap shots)")


def test_the_odds_speak_of_cover_only_for_a_target_that_has_it():
    blue = [troops(10, 20), troops(30, 20), far_off()]
    b = seventh(red=[troops(20, 10, gun())], blue=blue, terrain=[piece("ruin", 10, 20, 2, 2)])
    window = window_on(b.play("shoot", "move"))
    for target, covered in (("blue-1", True), ("blue-2", False)):
        window.point(window.unit(target))
        assert ("The target is in cover." in window.tool.hint.lines) == covered


def test_dice_are_counted_out_to_bless_and_to_deny():
    b = seventh(red=[psyker(10, 10, 2), troops(15, 10)], blue=[psyker(10, 25)]).begin_turn(dice=[3, 1])
    window = window_on(b)
    assert window.battle.stage.standing("red").steps[:2] == ("Psychic", "Card")
    window.press("Fewer")
    b.dice.rolls += [4, 4, 1, 1, 6, 1, 1]
    window.click(window.unit("red-2"))
    window.wait()
    window.press("Fewer")
    assert "With 3 of your 4 dice, the chance is 7.4%" in window.tool.prompt().text
    window.press("Deny")
    window.wait()
    assert badges_of(b.state, b["red-2"]) == [STATES["blessed"]] and b.state.denial["blue"] == 1


def test_a_witchfire_is_fired_at_the_enemy_that_is_clicked():
    b = seventh(red=[psyker(10, 10)], blue=[troops(10, 25), far_off()], seed=1)
    window = window_on(b.play("witchfire", "move", after=[e.WarpGathered("red", 4, 0)]))
    window.perform(Manifest("red-1", "blue-1", 4))
    assert b.events(e.WarpDrawn) == [e.WarpDrawn("red-1", "blue-1", "Smite", 4)]


def test_a_unit_runs_and_damage_shows_and_the_help_is_the_editions():
    after = [e.VehicleDamaged("red-2.1", "immobilised")]
    b = seventh(red=[troops(10, 10), vehicle(20, 10)], blue=[far_off()], seed=1).play(
        "move", "move", after=after
    )
    window = window_on(b)
    window.click(window.unit("red-2"))
    assert "immobilised" in window.tool.prompt().text and badges_of(b.state, b["red-2"]) == [
        STATES["immobilised"]
    ]
    assert [f.value for f in phrasing_of(b.state).figures(b["red-2.1"])] == ["12", "4", "12", "11", "10", "3"]
    window.click(window.unit("red-1"))
    window.press("Run")
    window.wait()
    assert "advanced" in b["red-1"].flags and Done() in b.decision.choices
    window.key(pygame.K_F1)
    window.frames()
    assert isinstance(window.screen, SeventhHelp)


def test_the_set_up_screen_changes_its_armies_with_the_edition(monkeypatch):
    started = []
    monkeypatch.setattr(Router, "start", lambda app, setup, *_, **__: started.append(setup))
    window = Window()
    window.press("Team Operations…")
    window.choose("Orks, to size", "Guard Company, 1200")
    window.choose("8", "7")
    window.press("Start")
    names = [army.name for army in started[0].forces.values()]
    assert names == ["Guard Company, 1200 (7th)", "Space Marine Strike Force, 1200 (7th)"]


def test_the_enemy_places_a_mishap():
    red = [troops(abilities=(Ability("Teleport", (Arrives(),)),)), far_off("red")]
    b = seventh(red=red, blue=[far_off()], turn=2).play("reserves", "move", dice=[3])
    window = window_on(b.do(b.row("red-1", 10, 44), dice=[4, 3, 4, 91, 2]))
    assert window.tool.prompt().title.startswith("Blue: place")
    window.click(window.spot((30, 30)))
    window.press("As shown")
    assert b["red-1.1"].position == pytest.approx((30, 30), abs=0.1)


@pytest.mark.parametrize(
    ("more", "name"),
    [({}, "Unit 1"), ({"count": 2}, "Unit 1"), ({"count": 2, "leader": {"W": 3}}, "Trooper")],
)
def test_a_psyker_goes_by_its_unit_unless_that_has_psykers_of_several_kinds(more, name):
    b = seventh(red=[psyker(10, 10, **more), troops(16, 10, gun())], blue=[far_off()], seed=3).begin_turn()
    assert f"ringed in green for {name}." in window_on(b).tool.prompt().text
    assert seventh_line(b.state, e.WarpDrawn("red-1", "red-2", "Ward", 2)).text.startswith(f"{name} tried")
    assert seventh_line(b.state, e.PowerFailed("red-1", denied=False)).text == f"{name} failed."
