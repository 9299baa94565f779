import pygame
import pytest

from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from scenes.games.operations.set_up import OperationsSetUpScreen
from scenes.games.operations.team_cards import cut_button
from scenes.screens.router import Router
from tests.armies import army, team_points
from tests.window import Window

pytestmark = pytest.mark.slow


class Builder(Window):
    def __init__(self):
        super().__init__()
        self.press("Team Operations…")

    def press_nth(self, label, nth):
        self.click([button for button, command in self.buttons() if command.label == label][nth].rect.center)

    def unit(self, name):
        return next(row for unit, row in self.screen.rows() if unit.name == name)

    def move(self, name, team):
        self.drag(self.unit(name).center, self.screen.cards()[team].center)

    def cut(self, name):
        self.click(cut_button(self.unit(name), self.screen.army.unit(name)).center)

    def team_of(self, name):
        return self.screen.army.unit(name).team


@pytest.fixture
def started(monkeypatch):
    games = []
    monkeypatch.setattr(
        Router, "start", lambda app, setup, set_up_for_me, page: games.append((setup, set_up_for_me))
    )
    return games


@pytest.fixture
def orks():
    window = Builder()
    window.press("Teams…")
    return window


def test_a_dragged_unit_changes_team_and_takes_the_field_there(orks, started):
    orks.move("Shokk Mek", 2)
    assert team_points(orks.screen.army) == [397, 440, 353]
    orks.press("Done")
    orks.press("Set up for me")
    [(setup, for_me)] = started
    assert for_me and setup.forces["red"].unit("Shokk Mek").team == 2


def test_click_and_click_moves_a_unit_and_escape_lets_go(orks):
    orks.click(orks.unit("Trukk").center)
    orks.click(orks.screen.chips()[1].center)
    assert orks.team_of("Trukk") == 1
    orks.click(orks.unit("Trukk").center)
    orks.key(pygame.K_ESCAPE)
    orks.click(orks.screen.cards()[2].center)
    orks.drag(orks.unit("Trukk").center, (1150, 400))
    assert orks.team_of("Trukk") == 1


def test_an_illegal_split_is_named_bars_the_start_and_is_kept(orks):
    orks.move("Meganobz", 2)
    cause = "team 1 is 69 points short: it has 222, and needs more than 290"
    assert [str(fault) for fault in orks.screen.faults] == [cause]
    orks.press("Done")
    assert "Start" not in orks.labels and orks.screen.fault == f"Red: Ork Warband, 1200: {cause}"
    orks.press("Teams…")
    assert orks.team_of("Meganobz") == 2
    orks.press("Propose")
    assert orks.team_of("Meganobz") == orks.team_of("Battlewagon")
    orks.press("Done")
    assert "Start" in orks.labels


def test_undo_and_cancel_take_changes_back(orks):
    orks.move("Warboss", 0)
    orks.move("Weirdboy", 0)
    orks.key(pygame.K_z, pygame.KMOD_CTRL)
    assert (orks.team_of("Warboss"), orks.team_of("Weirdboy")) == (0, 2)
    orks.press("Cancel")
    orks.press("Teams…")
    assert orks.team_of("Warboss") == 1


def test_a_squad_is_split_across_teams_and_joined_again():
    window, name = Builder(), "Tactical Squad Primus"
    window.press_nth("Teams…", 1)
    window.cut(name)
    window.move(f"{name} (2)", 3)
    assert team_points(window.screen.army) == [340, 378, 476]
    window.cut(f"{name} (1)")
    assert window.screen.army == load_army("space-marines-1200")


def test_a_saved_army_is_offered_and_is_replaced_only_on_purpose(orks, started):
    for team in 1, 2:
        orks.move("Shokk Mek", team)
        orks.press("Save…")
        orks.type("<b>Waaagh</b>")
        orks.key(pygame.K_RETURN)
    assert load_army("_b_Waaagh__b_").unit("Shokk Mek").team == 1
    orks.press("Replace")
    orks.press("Done")
    orks.choose("Space Marines, to size", "<b>Waaagh</b>")
    orks.press("Start")
    assert started[0][0].forces["blue"].unit("Shokk Mek").team == 2


def test_a_large_army_scrolls_while_a_unit_is_held():
    window = Builder()
    window.post(pygame.DROPFILE, file=str(save_army(army(*[50] * 80))))
    assert window.screen.notes[-1] == "Host: Inchwise has proposed its 10 teams."
    window.press("Teams…")
    assert window.screen.cards()[10].top > 720
    window.hold(window.unit("Unit 1").center, (300, 400))
    window.wheel(-40)
    window.point(window.screen.cards()[10].center, (1, 0, 0))
    window.up()
    assert window.team_of("Unit 1") == 10
    window.click(window.screen.chips()[1].center)
    assert 0 < window.screen.cards()[1].top < 200


def test_set_up_passes_on_allies_seats_size_options_and_seed(started):
    window = Builder()
    for side in 0, 1, 1, 1:
        window.press_nth("Add an ally", side)
    assert window.labels.count("Add an ally") == 1
    window.press_nth("×", -1)
    window.press("2000")
    window.choose("Orks, to size", "Guard Regiment, 2000", 1)
    window.choose("A person", "Random bot")
    window.press("More options ›")
    window.choose("turn end", "on activation")
    window.press("More options ›")
    window.press("More options ›")
    window.choose("faction", "alliance")
    window.click((1180, 39))
    window.type("7")
    window.press("Start")
    [(setup, for_me)] = started
    assert list(setup.seats) == ["red", "red2", "blue", "blue2", "blue3"]
    assert (setup.seats["red"], setup.forces["red2"].name) == ("random", "Guard Regiment, 2000")
    assert (setup.scenario.turn.fights, setup.scenario.teams.race) == ("on_activation", "alliance")
    assert (setup.forces["red"].name, setup.seed, for_me) == ("Ork Horde, 2000", 7, False)


def test_a_broken_army_bars_the_start_until_another_is_chosen(tmp_path):
    (path := tmp_path / "bad.toml").write_text('format = "army"\nversion = 1\nname = "Bad"\nbook = "orcs-8"')
    window = Builder()
    window.post(pygame.DROPFILE, file=str(path))
    window.press("Teams…")
    assert "Start" not in window.labels and "bad.toml: book: unknown book “orcs-8”" in window.screen.fault
    window.choose("bad.toml", "Guard, to size")
    assert "Start" in window.labels


def test_the_skirmish_set_up_leads_to_team_operations():
    window = Window()
    window.press("New game…")
    window.choose("Battle at the Gate", "Team Operations")
    assert isinstance(window.screen, OperationsSetUpScreen)
