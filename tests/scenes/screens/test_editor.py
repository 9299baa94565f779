"""The scenario editor, by the mouse."""

import time

import pygame
import pytest

from engine.editing.storing import open_draft
from engine.games.bots import play_out
from engine.games.operations.files.setups import load_operation
from engine.games.registry import game_of
from engine.games.skirmish.files.content import load_scenario
from engine.games.skirmish.files.setups import make_setup
from scenes.games.registry import stage_for
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.result import ResultDialog
from scenes.screens.editor.screen import EditorScreen
from tests.editor_window import EditorWindow

pytestmark = pytest.mark.slow

MINE = "Battle at the Gate, variant 1"


def editing(name="battle-at-the-gate"):
    window = EditorWindow()
    window.app.show(EditorScreen(window.app, open_draft(name)))
    window.frames()
    return window


def test_a_wide_gate_in_a_closing_ring_is_made_saved_played_and_compared_with_the_mouse_alone():
    window = EditorWindow()
    window.start_from("Battle at the Gate")
    window.page("Wall and gate")
    for _ in range(4):
        window.use("wall", "gate_width", "+")
    window.page("Rules")
    window.drop_in("A closing boundary")
    window.press("Save")
    saved = load_scenario("battle-at-the-gate-variant-1")
    assert (saved.name, saved.wall.gate_width, saved.rules[-1].do[0].by) == (MINE, 2, "D6")

    window.press("Compare in the lab")
    for _ in range(2):
        window.choose("Normal bot", "Random bot")
    window.press("Play the games")
    experiment = window.screen.experiment
    while experiment.running and not experiment.snapshot.games:
        time.sleep(0.05)
    experiment.abandon()
    compared = [variant.opened().scenario for variant in experiment.job.variants]
    assert compared == [load_scenario("battle-at-the-gate"), saved]
    assert (experiment.snapshot.games > 0, experiment.snapshot.errors, experiment.trouble) == (True, 0, "")

    window.frames()
    window.press("Back to the editor")
    window.press("Play it")
    assert isinstance(window.screen, BattleScreen)
    assert window.game.setup.scenario == saved
    window.press("Menu")
    assert "To the lab" in window.labels
    window.press("Back to the editor")
    assert "Play it" in window.labels


def test_a_piece_is_placed_moved_resized_turned_reshaped_and_removed():
    window, place = editing(), ("terrain", "fixed", 0)
    window.page("Terrain")
    window.use("add", "Building")
    window.click(window.on_table((10, 30)))
    window.drag(window.on_table((10, 30)), window.on_table((12, 34)))
    window.pull("size", (17.5, 38.25), 2)
    window.pull("turn", (2, 35.25))
    assert [window.draft[place][key] for key in ("at", "size", "facing")] == [[13.5, 35.25], [8, 6], 90]
    window.pull("split", (20.5, 35.25))
    assert window.draft[place]["outline"] == [[-4, -3], [0, -7], [4, -3], [4, 3], [-4, 3]]
    window.click(window.on_table((20.5, 35.25)), button=3)
    assert len(window.draft[place]["outline"]) == 4
    window.use("Remove")
    assert window.draft["terrain", "fixed"] == []
    for _ in range(3):
        window.press("Undo")
    window.press("Redo")
    assert len(window.draft[place]["outline"]) == 5


def test_a_zone_that_is_dragged_becomes_drawn_and_never_crosses_itself():
    window = editing("ice-and-fire")
    window.page("Deployment zones")
    window.pull("corner", (48, 10), 2)
    assert window.draft["zones", "kind"] == "drawn"
    assert window.draft["zones", "areas", 0, "outline"] == [[0, 0], [48, 0], [48, 10], [0, 6]]
    window.hold(window.on_table((48, 0)), window.on_table((24, 30)))
    assert "may not cross" in window.screen.hint().lines[0]
    window.key(pygame.K_ESCAPE)
    window.up()
    assert window.draft["zones", "areas", 0, "outline"][1] == [48, 0]


def test_unplayable_work_shows_its_problem_and_outlives_the_window():
    window = editing()
    window.switch("Wall and gate")
    assert [(p.page, p.stops) for p in window.session.problems] == [("zones", True)]
    assert {"Save", "Play it"}.isdisjoint(window.labels)
    window = EditorWindow()
    window.start_from(MINE, "Continue")
    window.page("Deployment zones")
    window.use("zones", "kind", "Opposite edges")
    assert window.draft.data["wall"] is None and "Play it" in window.labels
    window.press("Back")
    window.on_card(MINE, "Discard…")
    window.press("Discard it")
    assert "Continue" not in window.labels


def test_a_number_is_dragged_in_one_step_or_typed():
    window = editing("gates-of-hell")
    window.page("Terrain")
    window.session.change({("terrain", "clear_of_towers"): 0})
    x, y = window.control("terrain", "clear_of_towers")
    window.drag((x, y), (x + 33, y))
    assert window.draft["terrain", "clear_of_towers"] == 1
    window.press("Undo")
    assert window.draft["terrain", "clear_of_towers"] == 0
    window.use("terrain", "clear_of_towers")
    window.type("far")
    window.press("Change it")
    window.click(window._showing("far")[0].rect.center)
    window.type('7,5"')
    window.press("Change it")
    assert window.draft["terrain", "clear_of_towers"] == 7.5


def test_team_operations_has_its_twins_zones_and_numbers_edited():
    window = editing("team-operations")
    window.drag(window.on_table((50, 30)), window.on_table((52, 31)))
    window.page("Mission")
    window.pull("depth", (36, 10))
    window.use("mission", "turns", "–")
    window.press("Save")
    plan = load_operation("team-operations-variant-1")[0]
    assert (plan.table.terrain[1].at, plan.mission.zone_depth, plan.mission.turns) == ((-16, -7), 10, 4)


def test_the_sheet_is_printed_from_the_rules(home, monkeypatch):
    window, opened = editing("two-towers"), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    window.press("Rulebook")
    window.press("Print the sheet")
    assert opened == [path.as_uri() for path in (home / "sheets").glob("*.pdf")] != []


def test_a_battle_report_is_printed_from_the_score_sheet(home, monkeypatch):
    game, opened = game_of(make_setup("gates-of-hell", red="random", blue="random", seed=3)), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    play_out(game)
    window = EditorWindow(game)
    window.app.open(ResultDialog(window.app, game, stage_for(game.setup).of(game)))
    window.press("Battle report")
    assert opened == [path.as_uri() for path in (home / "reports").glob("*.pdf")] != []


def test_no_letter_is_lost_when_enter_follows_it_in_the_same_frame():
    window = editing()
    window.click(window.control(("name",)))
    window.type("Reacto")
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="r"))
    window.key(pygame.K_RETURN)
    assert window.draft["name",] == "Reactor"
