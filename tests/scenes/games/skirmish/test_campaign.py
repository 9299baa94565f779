"""The warband builder, the campaign and the tournament, with the mouse."""

import pygame
import pytest

from engine.games import saves
from engine.games.skirmish.campaign import bot_spending
from engine.games.skirmish.campaign.result_form import Account
from engine.games.skirmish.campaign.storage import Binder, free_path, shelved
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.game import SkirmishGame
from scenes.games.skirmish.campaign.after_battle import AfterScreen, TradeScreen
from scenes.games.skirmish.campaign.hub import show_tournament
from scenes.games.skirmish.campaign.journey import JourneyScreen
from scenes.games.skirmish.campaign.result_form import FormScreen
from scenes.games.skirmish.campaign.rounds import RoundsScreen
from tests.campaign_window import CampaignWindow
from tests.campaigns import enter, people
from tests.engine.printing.test_printing import pages
from tests.proofreading import proofread

pytestmark = pytest.mark.slow


def showing(tournament):
    window, binder = CampaignWindow(), Binder(tournament, free_path("Cup"))
    binder.save()
    show_tournament(window.app, binder)
    window.frames()
    return window


def stored():
    return Binder.opened(shelved()[0]).tournament


def build_a_warband(w):
    w.chip("Heavy armour, 30")
    for hero in ("Wizard", "Sergeant", "Crossbowman", "Soldier"):
        w.chip(next(chip.label for _, chip in w.screen.chips.drawn if chip.of == hero), hero)
    for _ in range(5):
        w.chip("+", "count")
    w.chip("Standard bearer")
    w.chip("Musician")
    w.chip("Spear, 10")


def test_a_warband_is_built_with_a_custom_model_and_saved():
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("Warband builder")
    assert w.screen.draft.faults
    build_a_warband(w)
    w.press("Custom model…")
    w.chip("+", "T")
    w.chip("Large")
    w.click(w.screen._fields["base"].center)
    w.type("huge")
    w.press("Done")
    assert "not a base size" in w.screen.fault
    w.click(w.screen._fields["base"].center)
    w.type("50")
    w.press("Done")
    w.press("Back")
    w.press("Save")
    force = load_force("My Reikland", load_charts())
    assert force.cost == 85 + 35 + 25 + 30 + 6 * 30 + 40 + 20
    champion = force.fighters[-1]
    assert (champion.profile.toughness, champion.traits, str(champion.base)) == (4, ("large",), "50 mm")


def test_a_campaign_goes_from_battle_to_battle_and_can_be_left_on_the_way():
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New campaign")
    w.press("Against one bot")
    w.press("Begin")
    w.press("Set up for me")
    w.let_the_bot_fight()
    assert isinstance(w.screen, AfterScreen)
    w.press("Roll the rest")
    told = w.screen.sequence.now

    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("Continue")
    w.press("After the battle: You")
    assert w.screen.sequence.now == told
    w.go_through_the_aftermath()
    assert isinstance(w.screen, TradeScreen)
    w.press("Spend it for me")
    bought = w.screen.draft.warband
    w.press("Done")
    w.press("On to the next battle")
    assert isinstance(w.screen, JourneyScreen)
    w.press("To battle")
    assert w.game.setup.scenario.id == "ice-and-fire"
    assert w.game.setup.forces["red"] == stored().force_of(bought)


def test_a_form_refuses_what_cannot_be_and_keeps_its_values_and_can_be_corrected():
    w = showing(people(3))
    w.chip("Enter result…")
    w.chip("Red won")
    w.chip("Still there", "blue Wizard")
    w.chip("Captain")
    for _ in range(4):
        w.chip("+", "blue heroes_down")
    assert w.screen.fault == "Reikland Free Company had 4 heroes, and the form has 5 down."
    assert "Enter the result" not in w.labels
    w.chip("−", "blue heroes_down")
    w.press("Enter the result")
    assert [(row.name, row.dp, row.mp) for row in stored().standings()][:2] == [
        ("P0", 16, 58),
        ("P2", 14, 50),
    ]
    w.chip("Correct…")
    assert w.screen.report.blue.heroes_down == 3
    w.chip("Both lost, or time")
    w.press("Enter the result")
    assert [row.name for row in stored().standings()] == ["P2", "P0", "P1"]
    w.press("Next round")
    w.press("Roll for them")
    assert stored().round == 1


def test_entrants_come_from_a_spreadsheet_and_tables_are_simulated_and_watched(tmp_path):
    (tmp_path / "list.csv").write_bytes("Żaneta;orcs;easy\n<img>;dwarfs;easy\nOla\n".encode("cp1250"))
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New tournament")
    w.post(pygame.DROPFILE, file=str(tmp_path / "list.csv"))
    w.press("Begin")
    w.chip("Simulate")
    while w.screen.queue:
        w.frames()
    w.chip("Watch")
    w.press("Back")
    w.chip("Ola", "standings")
    w.press("Drop out")
    w.press("Export CSV…")
    w.press("Semicolons")
    assert '"Żaneta"' in next(shelved()[0].parent.glob("*.csv")).read_text("utf-8-sig")
    assert [entrant.dropped for entrant in stored().record.entrants] == [False, False, True]
    w.press("Projector")
    w.press("Pairings")
    w.press("Start 120 minutes")
    assert stored().record.clock_ends


def test_the_battle_clock_is_kept_and_calls_time():
    tournament = people(clock=True)
    tournament.record.entrants[1].seat = "random"
    tournament.tables[0].seconds = 120 * 60 - 61
    w = showing(tournament)
    w.chip("Play here")
    w.wait_for("Skip set-up")
    while not (w.game.state.round and w.tool):
        w.frames()
    assert w.screen.standing().stage == "Round 1 of 8 · 2 min"
    w.screen._looked -= 62
    w.wait_for("Go on")
    assert (stored().tables[0].result.reason, stored().tables[0].result.winner) == ("time", None)


def test_the_last_battle_ends_with_the_story():
    tournament = people(campaign=True)
    for round_ in range(4):
        enter(tournament, red=Account(heroes_down=1))
        if round_ < 3:
            tournament.pair_round()
    w = showing(tournament)
    for name in ("P0", "P1"):
        w.press(f"After the battle: {name}")
        w.go_through_the_aftermath()
    w.press("Keep the warband")
    assert load_force("P0 - Cup 4", load_charts()) == stored().force_of(stored().warband_of(0))
    w.press("Standings")
    assert isinstance(w.screen, RoundsScreen)


def test_a_battle_that_was_begun_is_not_simulated_away_without_asking(tmp_path):
    (tmp_path / "list.csv").write_text("Ala\nOla\n", encoding="utf-8")
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New tournament")
    w.post(pygame.DROPFILE, file=str(tmp_path / "list.csv"))
    w.press("Begin")
    rounds = w.screen
    saves.save(SkirmishGame(rounds.tournament.setup(0, 0)), rounds.binder.battle_file(0, 0))
    w.app.rebuild()
    w.frames()
    w.chip("Simulate")
    assert not rounds.queue
    w.press("Simulate it")
    while rounds.queue:
        w.frames()
    assert stored().record.rounds[0][0].result


def test_the_columns_of_a_list_are_shown_and_corrected_before_it_is_taken(tmp_path):
    (tmp_path / "list.csv").write_text("Autumn cup\nName,Clan,Army\nIda,Berg,orcs\nUwe,Lis,dwarfs", "utf-8")
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New tournament")
    w.post(pygame.DROPFILE, file=str(tmp_path / "list.csv"))
    w.press("Start a row earlier")
    assert w.screen.fault.startswith("Line 2: unknown warband “Army”")
    w.press("Start a row later")
    w.press("Take 2 entrants")
    assert [each.name for each in w.screen.applicants] == ["Ida", "Uwe"]
    w.press("Columns…")
    w.choose("not used", "name")
    w.press("Take 2 entrants")
    w.press("Begin")
    entered = [(each.name, each.warband.band) for each in stored().record.entrants]
    assert entered == [("Ida Berg", "orcs"), ("Uwe Lis", "dwarfs")]


def test_a_late_entrant_is_let_in_and_plays_the_one_with_the_bye():
    w = showing(people(3))
    w.press("Late entrant…")
    w.type("p1")
    w.press("Let in")
    assert "two entrants are called" in w.screen.fault
    w.click(next(widget for widget in w.widgets() if hasattr(widget, "edit_position")).rect.center)
    w.type("Ida")
    w.choose("A person", "Random bot")
    w.press("Let in")
    assert "Table 2: P2 v Ida." in w.notice
    assert stored().setup(0, 1).seats == {"red": "human", "blue": "random"}


def elsewhere():
    return Binder.opened(shelved()[0]).changing()


def test_the_window_follows_a_command_and_neither_loses_a_change():
    w = showing(people(6))
    w.chip("Enter result…")
    w.chip("Red won")
    with elsewhere() as tournament:
        enter(tournament, 1, "blue")
    w.press("Enter the result")
    assert [table.result and table.result.winner for table in stored().tables] == ["red", "blue", None]
    assert "Next round" not in w.labels
    with elsewhere() as tournament:
        tournament.drop(5)
    w.frames()
    assert "Next round" in w.labels


def test_a_result_that_came_in_under_an_open_form_is_replaced_only_on_purpose():
    w = showing(people())
    w.chip("Enter result…")
    w.chip("Red won")
    with elsewhere() as tournament:
        enter(tournament, 0, "blue")
    w.press("Enter the result")
    assert "got a result elsewhere" in w.notice
    assert stored().tables[0].result.winner == "blue"
    w.press("Enter the result")
    assert stored().tables[0].result.winner == "red"


def test_steps_after_a_battle_do_not_spill_into_a_round_that_was_paired_elsewhere():
    enter(tournament := people(), 0, "red", red=Account(heroes_down=2))
    w = showing(tournament)
    w.chip("After the battle…")
    with elsewhere() as tournament:
        tournament.pair_round()
    w.press("Roll the rest")
    assert "changed elsewhere" in w.notice
    assert (w.screen.shown, stored().record) == (1, tournament.record)


def test_the_battle_clock_keeps_its_time_and_a_change_from_elsewhere():
    w = showing(people(4, clock=True))
    w.chip("Play here")
    with elsewhere() as tournament:
        tournament.drop(3)
    w.battle._looked -= 60
    w.battle.close_down()
    assert stored().tables[0].seconds >= 60 and stored().record.entrants[3].dropped


def test_a_campaign_is_made_of_any_scenarios():
    w = CampaignWindow()
    w.press("Campaign and tournament…")
    w.press("New campaign")
    w.press("Against one bot")
    w.press("4 battles…")
    for _ in range(3):
        w.press("×")
    w.press("Add a battle")
    w.choose("Gates of Hell", "Troll Bridge")
    w.press("Done")
    w.press("Begin")
    assert isinstance(w.screen, JourneyScreen)
    assert [scenario.id for scenario in stored().record.scenarios] == ["battle-at-the-gate", "troll-bridge"]


def test_rolling_for_the_other_person_leaves_them_their_trade():
    enter(tournament := people(), winner="red")
    bot_spending.finish(red := tournament.sequence(0, "red"))
    tournament.keep(0, "red", red)
    w = showing(tournament)
    w.chip("After the battle…", "0 red")
    w.press("Roll for them")
    w.press("Leave for now")
    w.chip("After the battle…", "0 blue")
    w.press("Trade")
    assert isinstance(w.screen, TradeScreen)


def test_a_bot_has_no_steps_to_click_and_escape_leaves_an_entrant():
    (tournament := people()).record.entrants[1].seat = "random"
    enter(tournament, winner="red")
    w = showing(tournament)
    assert [chip.of for _, chip in w.screen.chips.drawn if chip.label == "After the battle…"] == ["0 red"]
    w.chip("P1", "standings")
    w.key(pygame.K_ESCAPE)
    assert isinstance(w.screen, RoundsScreen)


def test_the_entrants_are_named_on_the_score_sheet_of_a_replay_and_in_its_report(home, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: None)
    w = showing(tournament := people())
    red, blue = (tournament.name_of(place) for place in tournament.tables[0].sides.values())
    (rounds := w.screen).play(0)
    assert w.battle.how_to_win().lines[-1] == f"{red} plays Red, and {blue} plays Blue."
    w.let_the_bot_fight()
    rounds.come_back()
    w.frames()
    w.chip("Watch")
    w.press("Score sheet")
    texts = proofread(w.app, w.app.rebuild).texts
    assert {f"Red, {red}", f"Blue, {blue}"} <= {text.split(":")[0] for text in texts}
    w.press("Battle report")
    front = pages(next((home / "reports").glob("*.pdf")))[0]
    assert f"({red})" in front and f"({blue})" in front


def test_a_new_tournaments_core_takes_its_own_options_with_it():
    window = CampaignWindow()
    window.press("Campaign and tournament…")
    window.press("New tournament")

    def options():
        return [chip.of for _, chip in window.screen.chips.drawn]

    assert "field_of_view" in options()
    window.chip("classic", "core")
    assert "field_of_view" not in options()


def test_an_events_reward_is_one_click_on_the_form():
    window = CampaignWindow()
    window.app.show(FormScreen(window.app, Binder(people(), free_path("cup")), 0, 0, print))
    window.frames()
    window.chip("It picks the next scenario", "blue")
    result = window.screen.result
    assert (result.red.rewards, result.blue.rewards) == ((), ("It picks the next scenario.",))
