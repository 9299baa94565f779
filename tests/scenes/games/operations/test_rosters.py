"""Bringing a roster into the window."""

from pathlib import Path

import pygame
import pytest

from scenes.games.operations.import_summary import ImportSummary
from scenes.games.operations.team_builder import TeamBuilder
from scenes.games.operations.unit_sheet import UnitSheetDialog
from scenes.screens.title import TitleScreen
from scenes.ui.widgets import Widgets
from tests.operations_window import OperationsWindow
from tests.rosters import as_xml, wardens, written, zipped

pytestmark = pytest.mark.slow


def dropped(tmp_path, data=None):
    window = OperationsWindow()
    window.post(pygame.DROPFILE, file=str(written(tmp_path, data or zipped(as_xml(wardens())), "army.rosz")))
    return window


def open_guesses(window):
    window.press(next(label for label in window.labels if label.startswith("Guesses")))


def test_a_dropped_roster_is_corrected_put_in_teams_and_played(tmp_path):
    window = dropped(tmp_path)
    assert isinstance(window.screen, ImportSummary)
    open_guesses(window)
    window.click(window._showing("40")[0].rect.center)
    window.type("50")
    window.choose("1", "2")
    window.press("Build teams…")
    assert isinstance(window.screen, TeamBuilder)
    assert (len(window.screen.army.teams), window.screen.faults) == (2, [])
    window.press("Done")
    window.press("Set up for me")
    window.wait()
    state = window.game.state
    assert state.models["red-1.1"].base.width_mm == 50
    assert (
        sum(
            weapon.name == "Lance"
            for model in state.members(state.units["red-2"])
            for weapon in model.weapons
        )
        == 2
    )
    window.point(window.row("red-1"))
    assert window.screen.hint().lines[-1] == "1 rule not automated: click its card to read."
    window.click((1100, 300))
    assert isinstance(window.screen, UnitSheetDialog)
    assert (
        "Old Lore",
        "Once per battle, this model can do something clever.",
        "by_hand",
    ) in window.screen.entries


def test_a_correction_that_makes_no_sense_says_why_and_holds_the_army_back(tmp_path):
    window = dropped(tmp_path)
    open_guesses(window)
    window.click(window._showing("40")[0].rect.center)
    window.type("big")
    assert "is not a base size" in next(iter(window.screen.trouble.values()))
    assert "Use this army" not in window.labels
    window.type("32")
    assert "Use this army" in window.labels


def test_a_bad_roster_is_refused_and_the_screen_stays(tmp_path):
    window = dropped(tmp_path, as_xml(wardens())[:900])
    assert isinstance(window.screen, TitleScreen)
    assert "army.rosz" in window.notice
    assert "truncated" in window.notice


def test_the_file_dialog_leaves_out_hidden_folders(tmp_path):
    folder = tmp_path / "own"
    for name in (".cache", "Armies"):
        (folder / name).mkdir(parents=True)
    OperationsWindow()
    widgets = Widgets((800, 600), 1.0)
    widgets.browse(pygame.FRect(0, 0, 600, 400), "Open", folder, (".ros",), print)
    (dialog,) = widgets._changed
    assert [row["text"] for row in dialog.file_selection_list.item_list] == ["Armies"]


def test_an_army_to_size_matches_an_enemy_of_a_fixed_size_until_a_size_is_agreed():
    window = OperationsWindow()
    window.press("Team Operations…")
    window.choose("Orks, to size", "Ork Horde, 2000")
    assert (window.screen.chosen().forces["blue"].size, window.screen.notes) == (2000, [])
    window.press("2800")
    assert window.screen.chosen().forces["blue"].size == 2800
    assert window.screen.notes[0].startswith("The sides are uneven")


def test_a_roster_far_from_any_shipped_size_is_played_with_a_warning(tmp_path):
    window = dropped(tmp_path)
    window.press("Use this army")
    assert window.screen.notes[0].startswith("The sides are uneven")
    window.press("Start")
    assert "The sides are uneven" in window.notice


def test_an_imported_army_is_still_chosen_after_a_visit_to_the_title_screen(tmp_path):
    window = dropped(tmp_path)
    window.press("Use this army")
    army = window.screen.chosen().forces["red"]
    window.app.go.title()
    window.frames()
    window.press("Team Operations…")
    assert window.screen.chosen().forces["red"] == army


def browsing(tmp_path):
    roster = written(tmp_path, zipped(as_xml(wardens())), "army.rosz")
    window = OperationsWindow()
    window.press("Team Operations…")
    window.choose("Orks, to size", "From a file…")
    window.click(window._showing(str(Path.home().resolve()))[0].rect.center)
    return window, roster


def test_a_double_click_opens_a_file(tmp_path):
    window, roster = browsing(tmp_path)
    window.type(str(roster.parent))
    window.key(pygame.K_RETURN)
    window.point(window._showing("army.rosz")[0].rect.center)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        pygame.event.post(pygame.Event(kind, pos=window.at, button=1))
        window.app.frame(0.02)
    window.frames(5)
    assert isinstance(window.screen, ImportSummary)


def test_enter_opens_a_file_whose_name_was_typed(tmp_path):
    window, roster = browsing(tmp_path)
    window.type(str(roster))
    window.key(pygame.K_RETURN)
    window.frames(3)
    assert isinstance(window.screen, ImportSummary)


def test_escape_closes_the_file_dialog(tmp_path):
    window, _ = browsing(tmp_path)
    window.key(pygame.K_ESCAPE)
    window.press("Back")
    assert isinstance(window.screen, TitleScreen)


def test_the_file_dialog_opens_where_a_file_was_last_picked(tmp_path):
    window, roster = browsing(tmp_path)
    window.type(str(roster))
    window.key(pygame.K_RETURN)
    window.frames(3)
    window = OperationsWindow()
    window.press("Team Operations…")
    window.choose("Orks, to size", "From a file…")
    assert window._showing("army.rosz")
