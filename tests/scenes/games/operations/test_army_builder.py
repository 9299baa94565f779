"""Building an army and an ability by mouse."""

import pygame
import pytest

from engine.games.operations.files.abilities import remembered
from engine.games.operations.files.armies import load_army
from scenes.games.operations.builder.ability_dialog import AbilityDialog
from scenes.games.operations.team_builder import TeamBuilder
from tests.campaign_window import Pages
from tests.operations_window import OperationsWindow
from tests.rosters import as_xml, wardens, written

pytestmark = pytest.mark.slow


class BuilderWindow(Pages, OperationsWindow):
    def spot_of(self, controls, name):
        rect = next(spot.rect for spot in controls.spots if spot.name == name)
        self.click([value * self.app.scale for value in rect.center])

    def use(self, name):
        self.spot_of(self.screen.page, name)

    def add_trait(self, name):
        self.spot_of(self.screen.controls, ("add", ("abilities", 0, "do")))
        self.chip(name)

    def build(self, how):
        self.press("Team Operations…")
        self.press("Army…")
        self.chip(how)
        return self.screen.work


def test_a_saved_army_of_the_other_edition_is_listed_and_selects_its_edition():
    window = BuilderWindow()
    window.build("A new army, 7th edition")
    window.spot_of(window.screen.offers, "Sentinel")
    for label in ("Use this army", "Save…", "Save"):
        window.press(label)
    window = BuilderWindow()  # the first would come back to its last choices
    window.press("Team Operations…")
    window.choose("Orks, to size", "New army · 7th edition")
    assert window.screen.chosen().scenario.edition == 7


def test_a_seventh_edition_army_is_built_from_nothing_and_played():
    window = BuilderWindow()
    work = window.build("A new army, 7th edition")
    window.choose("Astra Militarum (book)", "Orks (book)")
    window.spot_of(window.screen.offers, "Trukk")  # 25 points, and 5 for its big shoota
    window.use(((0, 0), 0, "×"))
    window.use(((0, 0), "profile"))
    window.use((None, "armour", 0, "+"))
    window.use((None, "points", "+"))
    assert work.army.total == 26
    window.press("Undo")
    window.use("‹ Trukk")
    window.use("+ Build one…")
    window.add_trait("Have an invulnerable save")
    window.press("Use it")
    window.use("Copy")
    assert work.army.total == 50
    window.press("Build teams…")
    window.press("Save…")
    window.press("Save")
    assert isinstance(window.screen, TeamBuilder)
    assert load_army("New army") == work.army
    window.press("Done")
    window.press("Set up for me")
    window.wait()
    trukk = window.game.state.models["red-2.1"]
    assert (window.game.state.scenario.edition, trukk.type.armour, trukk.weapons) == (7, (11, 10, 10), ())
    assert "a 5+ invulnerable save" in [ability.spoken() for ability in trukk.talents.abilities]


def test_changes_to_a_copy_are_not_lost_unasked():
    window = BuilderWindow()
    work = window.build("Change a copy")
    count = len(work.army.units)
    window.use("Remove")
    window.press("Cancel")
    assert "Discard" in window.labels
    window.press("Cancel")
    window.screen.close_down()
    assert len(load_army("Ork Warband 1200 (unsaved)").units) == count - 1


def test_a_double_click_removes_one_row_and_a_later_click_the_next(monkeypatch):
    window, now = BuilderWindow(), [0.0]
    monkeypatch.setattr("scenes.ui.forms.controls.monotonic", lambda: now[0])
    work = window.build("Change a copy")
    counts = [len(work.army.units)]
    for now[0] in (0.0, 0.2, 1.0):
        window.use("Remove")
        counts.append(len(work.army.units))
    assert [counts[0] - count for count in counts[1:]] == [1, 1, 2]


def test_an_ability_is_built_once_remembered_and_forgotten(tmp_path):
    window, path = BuilderWindow(), written(tmp_path, as_xml(wardens()))

    def import_at(tab):
        window.post(pygame.DROPFILE, file=str(path))
        window.press(next(label for label in window.labels if label.startswith(tab)))

    def unplayed():
        return [name for _, name, _ in window.screen.imported.not_automated()]

    import_at("Not automated")
    window.chip("Build…", "Old Lore")
    assert "Remember it" not in window.labels
    window.add_trait("Ignore wounds")
    window.press("Remember it")
    assert "Old Lore" not in unplayed()
    window.press("Cancel")
    import_at("Automated")
    window.chip("Change…", "Old Lore")
    assert window.screen.parts[0].spoken() == "on 5+ it ignores a lost wound"
    window.press("Cancel")
    window.chip("Forget", "Old Lore")
    window.press("Forget")
    assert ("Old Lore" in unplayed(), remembered(8)) == (True, {})
    window.chip("No effect in battle", "Old Lore")
    assert "Old Lore" not in unplayed()


def test_a_seventh_edition_ability_can_be_shared_on_joining():
    window, built = BuilderWindow(), []
    army = load_army("orks-mounted-7th")
    window.app.open(AbilityDialog(window.app, army, "Sneaky", (), [("Keep", built.extend)]))
    window.frames()
    window.add_trait("Ignore wounds")
    window.spot_of(window.screen.controls, ("Shared on joining", ("abilities", 0)))
    window.press("Keep")
    assert [(each.name, each.shared) for each in built] == [("Sneaky", True)]
