"""What was typed into a builder, a form or a list of entrants is not lost unasked."""

import pygame
import pytest

from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band
from engine.games.skirmish.files.warbands import load_warband
from scenes.games.skirmish.campaign.builder import BuilderScreen
from tests.campaign_window import CampaignWindow
from tests.campaigns import people
from tests.scenes.games.skirmish.test_band_editor import fill, hire
from tests.scenes.games.skirmish.test_campaign import showing

pytestmark = pytest.mark.slow


def builder():
    w = CampaignWindow()
    w.app.show(BuilderScreen(w.app, print))
    w.frames()
    return w


def test_each_unsaved_warband_is_kept_under_a_name_of_its_own():
    for recruit in ("Wizard", "Soldier"):
        hire(w := builder(), recruit)
        w.screen.close_down()
    for name, recruit in (("My Reikland (unsaved)", "Wizard"), ("My Reikland (unsaved) 2", "Soldier")):
        warband = load_warband(name, load_charts())[0]
        assert (warband.name, warband.models[-1].type) == (name, recruit)


def test_a_band_with_a_fault_is_kept_as_it_last_was_without_one():
    w = builder()
    w.press("Band editor…")
    fill(w, "name", "Amazons")
    w.press("Add a recruit")
    fill(w, "cost", "dear")
    w.screen.close_down()
    band = load_band("Amazons (unsaved)", load_charts())
    assert (band.name, [each.cost for each in band.recruits]) == ("Amazons (unsaved)", [60, 25, 25])


@pytest.mark.parametrize(("renamed", "warns"), [("Leader", True), ("Henchman", False)])
def test_a_change_to_a_band_that_would_spoil_a_saved_warband_is_asked_about(renamed, warns):
    w = builder()
    w.press("Band editor…")
    fill(w, "name", "Halflings")
    w.press("Save")
    editor = w.screen
    w.press("Back")
    w.press("Save")  # a warband of its leader alone
    w.app.show(editor)
    w.frames()
    w.chip(renamed, "list")
    fill(w, "type", "Chef")
    w.press("Save")
    assert ("Save anyway" in w.labels) is warns
    if warns:
        assert "would no longer open: My Halflings" in w.screen.text
        assert load_warband("My Halflings", load_charts())
        w.press("Save anyway")
    assert "Chef" in [each.type for each in load_band("Halflings", load_charts()).recruits]


@pytest.mark.parametrize(
    ("typed", "answer", "kept"),
    [("Ewa", "Keep them", ["Ewa"]), ("Ewa", "Remove them", []), ("jan", None, [])],
)
def test_a_spreadsheet_drops_no_typed_entrant_unasked_and_lists_none_twice(tmp_path, typed, answer, kept):
    (tmp_path / "list.csv").write_text("Jan;orcs\nOla;dwarfs\n")
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New tournament")
    w.click(w._showing("Player 1")[0].rect.center)
    w.type(typed)
    w.post(pygame.DROPFILE, file=str(tmp_path / "list.csv"))
    w.press(answer) if answer else w.frames()
    assert [each.name for each in w.screen.applicants] == ["Jan", "Ola", *kept]


def test_a_form_that_was_filled_in_is_cancelled_only_on_purpose():
    w = showing(people())
    rounds = w.screen
    w.chip("Enter result…")
    w.press("Cancel")
    assert w.screen is rounds
    w.chip("Enter result…")
    w.chip("Red won")
    w.press("Cancel")
    w.press("Cancel")
    assert w.screen.report.winner == "red"
    w.press("Cancel")
    w.press("Discard")
    assert w.screen is rounds
