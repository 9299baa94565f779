"""Charge reactions, pursuit, stances, offers and standing orders."""

from engine.core.decisions import Choose
from engine.core.events import ActionTaken
from engine.games.skirmish.actions import Reaction
from engine.games.skirmish.events import ReactionDeclared, SpellCast, StanceTaken
from tests import warheim_window as positions
from tests.campaign_window import Pages
from tests.tables import man
from tests.window import Window


class Sitting(Pages, Window):
    def facts(self, kind):
        return [event for event in self.game.events if isinstance(event, kind)]

    def give(self, model, how):
        for _ in range(4):
            if getattr(self.tool.orders.get(model), "how", "hold") == how:
                return
            self.click(self.model(model))
        raise AssertionError(f"{model} never got the order {how}")


def test_all_charges_are_answered_at_once_and_a_click_changes_an_order():
    window = Sitting(positions.charged())
    assert window.tool.orders["blue-1"] == Reaction("blue-1", "shoot", "red-1", "bow")
    assert "Red 2 cannot reach Blue 3." in window.tool.shelf().text
    window.point(window.model("blue-1"))
    assert dict(window.screen.hint().figures)["Hit"] == "41.7%"  # 8 or more
    window.click(window.model("blue-1"))
    assert "it gets away: 97.2%" in " ".join(window.screen.hint().lines)  # more than the 2″ to spare
    window.give("blue-2", "intercept")
    window.click(window.model("blue-3"))
    assert "unbreakable" in window.notice
    assert not window.facts(ReactionDeclared)
    window.press("Confirm the orders")
    assert {(each.model, each.how) for each in window.facts(ReactionDeclared)} == {
        ("blue-1", "flee"),
        ("blue-2", "intercept"),
    }


def test_a_standing_order_is_given_where_it_is_asked_for_one_side_and_taken_back_in_the_menu():
    window = Sitting(positions.charged())
    window.press("Always…")
    window.press("Always hold")
    window.wait()
    assert window.game.decision.kind != "react"
    assert not window.facts(ReactionDeclared)
    assert list(window.battle.match.orders) == [("blue", "react")]
    window.press("Menu")
    window.press("Standing orders…")
    window.chip("Ask me", "blue react")
    window.press("Done")
    window.press("Undo")
    window.frames()
    if window.screen is not window.battle:  # the other player agrees
        window.main_button()
    window.wait()
    assert window.game.decision.kind == "react"


def test_the_bot_dispels_on_a_standing_order():
    window = Sitting(positions.dispelling())
    window.press("Always…")
    window.press("Dispel for me")
    window.wait()
    assert any(getattr(event, "purpose", "") == "dispel" for event in window.game.events)


def test_a_pursuit_shows_its_chance():
    window = Sitting(positions.pursuing())
    assert "to catch it" in window.screen.prompt().text
    window.press("Stay put")
    assert window.facts(ActionTaken)[0].action == Choose("stay")


def test_a_dance_is_picked_by_its_name():
    window = Sitting(positions.dancing())
    window.press("Shadow dance")
    assert window.facts(StanceTaken)[0] == StanceTaken("red-1", "shadow_dance")


def test_a_war_cry_is_offered_with_its_text():
    window = Sitting(positions.war_cry())
    assert "once in a game" in window.tool.shelf().text
    window.press("Yes")
    assert window.facts(SpellCast) == [SpellCast("red-1", "red-1", "war_cry")]


def test_a_spell_before_the_battle_asks_for_a_model_and_says_why():
    window = Sitting(positions.blessing())
    assert window.screen.prompt().title == "Red: Burning sword"
    assert "before the battle" in window.tool.shelf().text
    window.click(window.model("red-2"))
    assert window.game.state.models["red-2"].has("burning_blade")


def test_an_unmeasured_charge_says_how_far_it_goes_and_what_falling_short_costs():
    window = Sitting(positions.position([man(10, 10)], [man(30, 10)], "charges"))
    assert "charges up to 8″" in window.tool.shelf().text
    assert "falls short goes 4″" in window.tool.shelf().text
    assert "Ruler" not in window.labels
