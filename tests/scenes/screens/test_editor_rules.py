"""Rules, places and models in the scenario editor, by the mouse."""

import time

import pygame
import pytest

from engine.editing.storing import blank_draft, blank_plans, open_draft
from engine.games.setups import load_plan
from engine.games.skirmish.files.content import load_scenario
from scenes.play.battle import BattleScreen
from scenes.screens.editor.screen import EditorScreen
from tests.campaign_window import Pages
from tests.editor_window import EditorWindow
from tests.written import scenario_file

pytestmark = pytest.mark.slow


def editing(name=None):
    window = EditorWindow()
    window.app.show(EditorScreen(window.app, open_draft(name) if name else blank_draft(blank_plans()[0])))
    window.frames()
    return window


def test_a_defended_building_with_a_troll_and_reserves_is_made_printed_compared_and_played(home, monkeypatch):
    window, opened = EditorWindow(), []
    monkeypatch.setattr("webbrowser.open", opened.append)
    window.start_blank()
    window.page("Rules")
    for name in ("A wandering troll", "Late reserves", "A defended building"):
        window.drop_in(name)
    window.page("Rules")
    window.use(("rules", 3))
    window.press("Rulebook")
    window.press("Print the sheet")
    assert opened == [path.as_uri() for path in (home / "sheets").glob("*.pdf")] != []
    window.press("Back")

    window.part("value", "when", "from_round")
    window.press("–")
    window.press("Compare in the lab")
    for _ in range(2):
        window.choose("Normal bot", "Random bot")
    window.press("Play the games")
    experiment = window.screen.experiment
    while experiment.running and not experiment.snapshot.games:
        time.sleep(0.05)
    experiment.abandon()
    assert [v.opened().scenario.rules[3].when.from_round for v in experiment.job.variants] == [2, 3]
    assert (experiment.snapshot.games > 0, experiment.snapshot.errors, experiment.trouble) == (True, 0, "")

    window.frames()
    window.press("Back to the editor")
    window.press("Play it")
    assert isinstance(window.screen, BattleScreen)
    assert window.game.setup.scenario == load_scenario("my-scenario")
    window.settle()
    while not window.game.state.round:
        window.main_button()
        window.settle()
    models = window.game.state.models.values()
    assert [model.fighter.type for model in models if model.side == "neutral"] == ["Troll"]
    assert {model.side for model in models if not model.on_table} == {"red", "blue"}
    window.screen.close_down()


def test_a_rule_is_put_together_from_nothing():
    window = editing()
    window.page("Rules")
    window.use("add entry")
    assert "Play it" not in window.labels
    window.part("value", "when")
    window.pick("At the end of each round")
    window.part("add", "each")
    window.part("add", "each", "in")
    window.pick("Any marsh")
    window.part("add", "each", "not")
    window.pick("Leader")
    window.press("Done")
    window.part("add", "roll")
    window.part("value", "roll", "need")
    window.press("+")
    window.press("Change it")
    for effect in ("Knock models down", "Wound models"):
        window.part("add", "do")
        window.pick(effect)
    window.part("up", "do", 1)
    window.part("more", "do", 0, "more")
    window.part("add", "do", 0, "count")
    window.pick("D3")
    window.press("Change it")
    window.press("Save")
    [rule] = load_scenario("my-scenario").rules
    assert (rule.when.at, rule.each.in_, rule.each.not_) == ("round_end", "any marsh", ("leader",))
    assert (rule.roll.need, rule.do[0].count, rule.do[1].to) == (5, "D3", "knocked_down")


def test_a_circle_and_a_shape_are_drawn_on_the_table():
    window = editing()
    window.page("Places")
    window.use("add entry")
    window.pick("Point or circle")
    window.click(window.on_table((10, 20)))
    window.pull("size", (14, 20))
    window.drag(window.on_table((10, 20)), window.on_table((12, 24)))
    assert [window.draft["places", 0, key] for key in ("at", "across")] == [[12, 24], 8]
    window.use("add entry")
    window.pick("Drawn shape")
    window.click(window.on_table((34, 24)))
    window.pull("split", (34, 14))
    assert window.draft["places", 1, "corners"] == [[28, 18], [34, 14], [40, 18], [40, 30], [28, 30]]
    assert [marking.name for marking in window.session.layout.markings] == ["The well", "The square"]
    window.click(window.on_table((12, 24)))
    window.key(pygame.K_DELETE)
    assert [place["name"] for place in window.draft["places",]] == ["the square"]


def test_a_problem_leads_to_its_rule_which_is_switched_off_moved_and_renamed():
    window = editing("troll-bridge")
    window.page("Models")
    window.use("Rename")
    window.type("Ogre")
    window.press("Change it")
    assert window.session.problems == []
    window.page("Rules")
    window.use(("rules", 3))
    window.part("remove", "do", 0)
    window.page("Table")
    window.use("The troll stirs: It does nothing yet; give it an effect.")
    assert window.session.entry == ("rules", 3)
    window.use("rules", 3, "on")
    window.use("Earlier")
    window.press("Save")
    rules = load_scenario("troll-bridge-variant-1").rules
    assert (rules[2].name, rules[2].on, rules[1].do[0].model) == ("The troll stirs", False, "Ogre")


def test_zones_by_role_are_sentences_and_a_number_in_a_form_goes_to_the_lab():
    window = editing()
    window.page("Deployment zones")
    window.use("zones", "kind", "By role")
    window.use("value", ("zones", "attacker", "in"))
    window.pick("The north edge")
    assert min(y for _, y in window.session.layout.things[0].outline) == pytest.approx(40, abs=0.05)
    window.page("Table")
    window.use("table", "width")
    window.press("Compare in the lab")
    assert [variant.opened().scenario.table.width for variant in window.screen.job().variants] == [48, 52]


def test_team_operations_begins_blank_and_takes_the_same_rules():
    window = EditorWindow()
    window.start_blank("A blank Team Operations mission")
    assert [page.key for page in window.session.pages if page.entries] == [
        "rules",
        "endings",
        "order_cards",
        "places",
    ]
    window.page("Rules")
    window.drop_in("Hold the centre")
    window.part("value", "if", 0, "within")
    window.press("+ +")
    window.press("Change it")
    window.press("Save")
    assert load_plan("my-scenario").rules[0].if_[0].within == 8.5
    window.press("Compare in the lab")
    assert [len(variant.opened().scenario.rules) for variant in window.screen.job().variants] == [0, 1]


def test_a_scenario_that_was_mended_is_played_though_its_original_cannot_be(tmp_path):
    path = scenario_file(tmp_path, '[[places]]\nname = "the mill"\nkind = "circle"\nat = [60, 28]\n')
    window = editing(str(path))
    assert "Play it" not in window.labels
    window.draft.change({("places", 0, "at"): [24, 28]})
    window.app.rebuild()
    window.frames()
    window.press("Play it")
    assert isinstance(window.screen, BattleScreen)
    window.screen.close_down()


def test_a_place_follows_its_piece_of_terrain_to_a_new_name():
    window = editing("defend-the-find")
    ((number, old),) = (
        (n, each["named"]) for n, each in enumerate(window.draft["places",]) if each.get("named")
    )
    piece = [each["name"] for each in window.draft["terrain", "fixed"]].index(old)
    window.page("Terrain")
    window.session.set(("terrain", "fixed", piece, "name"), "Witch house")
    assert (window.draft["places", number, "named"], window.session.problems) == ("Witch house", [])
    window.frames()
    window.press("Undo")
    assert window.draft["places", number, "named"] == old


def test_the_score_sheet_leads_back_to_the_editor_even_after_a_rematch():
    window = editing()
    window.press("Play it")
    for way in ("Rematch", "Back to the editor"):
        window.settle()
        window.press("Menu")
        window.press("Let the bot finish")
        Pages.wait_for(window, way)
    assert "Play it" in window.labels


def test_a_piece_that_a_place_names_takes_no_other_pieces_name():
    window = editing("street-fight")
    hall = {"name": "Hall", "kind": "house", "size": [2, 2], "at": [24, 10]}
    place = {"kind": "pieces", "name": "the hall", "named": "Hall"}
    pieces = [*window.draft["terrain", "fixed"], window.draft["terrain", "fixed", 0] | hall]
    window.session.change({("terrain", "fixed"): pieces, ("places",): [place]})
    window.session.set(("terrain", "fixed", len(pieces) - 1, "name"), "Town house")
    assert (
        window.draft["terrain", "fixed"][-1]["name"] == window.draft["places", 0, "named"] == "Town house 2"
    )


def test_a_place_follows_its_piece_in_team_operations_too():
    window = editing("team-operations")
    name, place = ("table", "terrain", 0, "name"), {"kind": "pieces", "name": "the hall", "named": "Hall"}
    window.session.change({("places",): [*window.draft["places",], place], name: "Hall"})
    window.session.set(name, "Keep")
    assert window.draft["places",][-1]["named"] == "Keep"


def test_a_warning_stays_with_its_rule_when_an_earlier_one_is_switched_off():
    window = editing("gates-of-hell")
    rules = window.draft["rules",]
    impossible = rules[1] | {"name": "Impossible", "roll": {"dice": "D6", "need": 7}}
    window.session.change({("rules",): [rules[0], rules[1] | {"on": False}, *rules[2:], impossible]})
    assert [(each.page, each.entry) for each in window.session.problems if "Impossible" in each.text] == [
        ("rules", len(rules))
    ]
