"""The armies' own rules in the window, by posted mouse events."""

import pygame
import pytest
from msgspec.structs import replace

from engine.core.events import RollAmended
from engine.games.operations import ability_events as e
from engine.games.operations.actions import DeclareCharge, Fire, Join, Manifest, Part, UseAbility
from engine.games.operations.editions.seventh.events import WarpDrawn
from engine.games.operations.events import PowerTried
from engine.games.operations.steps import Ask
from scenes.games.operations.tools.catalogue import TOOLS
from tests.battlefields import BOLTER, Battlefield, hero, piece, shipped, squad
from tests.operations_window import OperationsWindow
from tests.seventh import far_off, psyker, seventh, troops

pytestmark = pytest.mark.slow


def window_on(b):
    window = OperationsWindow(b.game)
    window.wait()
    return window


def test_every_decision_has_a_tool():
    assert set(TOOLS) == set(Ask)


def test_an_order_is_given_by_an_officer_who_has_nothing_to_fire():
    officer = hero(10, 10, abilities=shipped(8, "Voice of Command"))
    b = Battlefield(red=[officer, squad(13, 10), squad(30, 10)], blue=[squad(10, 40)], seed=1).play("shoot")
    window = window_on(b)
    window.press("Take Aim!")
    window.put_down()
    assert "End shooting" in window.labels
    window.press("Take Aim!")
    window.click(window.unit("red-3"))
    assert window.notice.startswith("Not on Unit 3")
    window.click(window.unit("red-2"))
    assert [blessing.name for blessing in b["red-2"].blessings] == ["Take Aim!"]


def test_a_power_shows_its_chance_with_no_smite_to_try():
    seer = hero(10, 10, keywords=("psyker",), abilities=shipped(8, "Warpath"))
    b = Battlefield(red=[seer, squad(13, 10)], blue=[squad(10, 40)], seed=1).play("psychic", "move")
    window = window_on(b)
    assert "Warpath · 58.3%" in window.labels and "Smite" not in window.labels
    window.perform(UseAbility("red-1.1", "Warpath", "red-2"))
    assert b.events(PowerTried) == [PowerTried("red-1", "red-2", "Warpath")]


def test_a_psyker_of_7th_edition_chooses_its_power():
    seer = psyker(10, 10, abilities=shipped(7, "Enfeeble"))
    b = seventh(red=[seer], blue=[troops(10, 20)], seed=3).begin_turn()
    window_on(b).perform(Manifest("red-1", "blue-1", 2, "Enfeeble"))
    assert b.events(WarpDrawn) == [WarpDrawn("red-1", "blue-1", "Enfeeble", 2)]


def test_a_character_joins_and_leaves():
    b = seventh(red=[hero(10, 10), troops(12, 10, count=3)], blue=[far_off()], seed=1).play("move")
    window = window_on(b)
    window.perform(Join("red-1", "red-2"))
    window.wait()
    notes = {row.item: row.note for row in window.battle.stage._rows[1]}
    assert (notes["red-1"], notes["red-2"]) == ("joined", "3/3 +1")
    window.perform(Part("red-1"))
    assert b["red-1"].models == ("red-1.1",)


def test_a_challenge_is_issued_and_refused():
    red, blue = ([hero(10, y), troops(11.2, y, count=2)] for y in (10, 11.2))
    joined = e.UnitJoined("red-1", "red-2"), e.UnitJoined("blue-1", "blue-2")
    b = seventh(red=red, blue=blue, seed=1).play("fights", "move", after=joined).until("challenge")
    window = window_on(b)
    window.click(window.model("red-1.1"))
    window.wait()
    window.press("Refuse")
    assert b.events(e.ChallengeAnswered) == [e.ChallengeAnswered("red-1.1", "blue-1.1", False)]


def test_an_infiltrator_deploys_forward_and_a_scout_is_sent_with_a_click():
    b = seventh(
        red=[troops(None, None, abilities=shipped(7, "Infiltrate", "Scout"))],
        blue=[troops(None, None)],
        seed=1,
    )
    b.set_up()
    while not (b.asked == "deploy" and b.decision.side == "red"):
        b.do(b.bot())
    window = window_on(b)
    window.click(window.spot((10, 16)))
    assert b["red-1.1"].position == pytest.approx((10, 16), abs=0.1)
    while b.asked != "scout":
        window.battle.act(b.bot())
    window.wait()
    window.click(window.spot((6, 16)))
    window.press("As shown")
    assert b["red-1.1"].position == pytest.approx((6, 16), abs=0.2)


def failed_charge():
    """Against a bot, whose move it then is."""
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 22.9)], seed=2)
    b.setup = replace(b.setup, seats={"red": "human", "blue": "tactician"})
    window = window_on(b.begin_turn().until("charge"))
    window.perform(DeclareCharge("red-1", ("blue-1",)))
    window.point(window.spot((40, 10)))
    while not window.battle.playback.caught_up:
        window.frames(1)
    return b, window


def test_the_bot_waits_for_a_re_roll_which_is_shown_and_undone_with_its_charge():
    b, window = failed_charge()
    before, points = b.state.decisions, b.state.command["red"]
    window.frames(10)
    assert b.state.decisions == before
    window.press(next(label for label in window.labels if label.startswith("Charge")))
    assert b.state.command["red"] == points - 1 and b.events(RollAmended)
    while not window.battle.playback.caught_up:
        window.frames(1)
    assert window.battle.playback.state.command == b.state.command
    window.press("Undo")
    assert (b.asked, b.state.command["red"]) == ("charge", points)


def test_a_unit_is_made_ready_in_the_bots_turn_which_then_goes_on():
    b, window = failed_charge()
    window.press("Ready…")
    window.chip("Fight next", "red-1")
    window.press("Back")
    assert b["red-1"].ready == {"fight_next"}
    before = b.state.decisions
    window.frames(45)
    window.wait()
    assert b.state.decisions > before


def test_the_referee_re_rolls_and_modifies_a_roll():
    b = Battlefield(red=[squad(10, 10, BOLTER)], blue=[squad(10, 30, W=5)], seed=1).play("shoot", "move")
    window = window_on(b.do(Fire("red-1", "blue-1")))
    window.key(pygame.K_F3)
    window.wait()
    window.press("Change a roll…")
    window.chip(str(b.state.open_rolls[-1].roll.dice[0]), "0")
    window.chip("+", "by")
    window.press("Change it")
    (amended,) = b.events(RollAmended)
    assert (amended.amendment.again, amended.amendment.by) == ((0,), 1)


def test_what_hides_a_target_is_marked():
    blue, wall = [squad(10, 20), squad(25, 10)], piece("building", 10, 15, 6, 2)
    b = Battlefield(red=[squad(10, 10, BOLTER)], blue=blue, terrain=[wall], seed=1).play("shoot")
    window = window_on(b)
    window.point(window.unit("blue-1"))
    assert "out of sight" in window.tool.hint.title
    assert [thing for thing, _ in window.tool._hidden.things] == [wall]
