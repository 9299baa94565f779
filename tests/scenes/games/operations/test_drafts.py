"""Drafts of the house rule in the window, by posted mouse events."""

import pytest

from engine.core.decisions import Choose, Done
from engine.editing.storing import open_draft
from engine.games.operations.actions import LayOrder
from engine.games.operations.files.setups import load_operation
from engine.games.operations.objectives import flags_of
from scenes.screens.editor.screen import EditorScreen
from tests.battlefields import BLUE, RED, RED_B, Battlefield, bystanders
from tests.editor_window import EditorWindow
from tests.operations_window import OperationsWindow

pytestmark = pytest.mark.slow


def test_a_fourth_order_is_written_with_the_mouse_and_played_from_a_bag():
    window = EditorWindow()
    window.app.show(EditorScreen(window.app, open_draft("purge")))
    window.frames()
    window.page("Order cards")
    window.use("add entry")
    window.use("order_cards", 3, "first", "own", "Move")
    assert "twice" in window.session.problems[0].text
    window.use("order_cards", 3, "first", "own", "Move")
    window.use("order_cards", 3, "first", "both", "Shoot")
    window.page("The turn")
    window.use("turn", "order", "Drawn from a bag")
    window.press("Save")
    path = window.draft.path
    assert load_operation(path)[0].order("new_order").first.both == ("move", "shoot")

    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 1), options={"orders": True}, mission=path)
    b.begin_turn().dice.rolls += [1]
    window = OperationsWindow(b.game)
    window.settle()
    window.perform(LayOrder("new_order", (RED, RED_B)))
    window.settle()
    assert window.battle.stage.gauges()[-1].sides == (("red", 1), ("blue", 1))
    window.perform(Choose(RED))
    assert b.decision.units == ("red-1", "red-2")


def test_a_side_passes_and_a_unit_is_clicked_for_its_card():
    options = {"activation": "phases", "passing": True}
    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 2), options=options).begin_turn()
    window = OperationsWindow(b.game)
    window.settle()
    window.perform(Done())
    window.settle()
    assert "Pass" not in window.labels
    window.click(window.unit("blue-1"))
    assert (b.cards, b.asked) == ([BLUE], "move")


def test_the_relic_is_named_on_the_table_and_in_how_to_win():
    b = Battlefield(red=bystanders(2, 2), blue=bystanders(46, 2), mission="relic").begin_turn()
    window = OperationsWindow(b.game)
    window.wait()
    window.point(window.spot(flags_of(b.state)[0].point))
    assert window.battle.hint().title == "The relic"
    assert "scores 3" in window.battle.how_to_win().lines[1]


def test_the_lab_compares_400_point_teams_with_500():
    window = OperationsWindow()
    window.press("Team Operations…")
    window.choose("Team Operations", "Crusade")
    window.press("To the lab")
    window.choose("Nothing", "Team size")
    variants = window.screen.job().variants
    assert [(each.label, len(each.opened().forces["red"].teams)) for each in variants] == [
        ("400", 3),
        ("500", 2),
    ]
    assert variants[1].opened().scenario.id == "crusade"
