"""Magic with power dice, and the moves that the Warheim core adds."""

import pygame
import pytest
from msgspec.structs import replace

from engine.core.events import ActionTaken
from engine.games.skirmish.actions import Cast, Dispel
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.magic_events import CameIntoPlay
from engine.games.skirmish.spells import InPlay
from scenes.games.skirmish.unit_card import describe
from tests.tables import FIELD, man
from tests.warheim_window import casting, dispelling, position, wizard
from tests.window import Window

PORTAL = CameIntoPlay(InPlay(1, "portal", "red", "red-1", discs=((12, 14, 1.5), (25, 25, 1.5)), power=8))


def last_action(window):
    return [event.action for event in window.game.events if isinstance(event, ActionTaken)][-1]


def hint_text(window):
    hint = window.screen.hint()
    return " ".join((hint.title, *hint.lines))


def test_a_spell_and_its_dice_are_picked_with_their_chances_and_its_template_is_previewed():
    window = Window(casting("sting", "fireball"))
    assert "Power dice: 4. Enemy dispel dice: 2." in window.screen.prompt().text
    window.press("Fireball")
    window.press("2D6: 8.3%")
    assert "11+ on 2D6: 8.3%; miscast 2.8%." in window.screen.prompt().text
    window.point(window.model("blue-1"))
    assert "It reaches: Blue 1 and Blue 2 (partly)." in hint_text(window)
    window.click(window.model("blue-1"))
    assert last_action(window) == Cast("red-1", "blue-1", "fireball", 2)


def test_a_spell_on_oneself_takes_a_button_and_then_lies_on_the_model():
    window = Window(casting("aether_armour", "sting", dice=[6, 6, 2]))
    window.click(window.model("red-1"))
    assert not window.game.state.decisions
    window.press("Cast it")
    window.wait()
    window.click(window.spot((30, 30)), button=3)
    window.point(window.model("red-1"))
    assert window.battle.stage.table_hint((10, 10)).lines == ("Under: Aether armour",)


def test_a_portal_takes_two_clicks_on_the_ground():
    window = Window(casting("portal"))
    window.click(window.spot((40, 40)))
    assert "beyond the range of 18″" in window.notice
    window.click(window.spot((8, 18)))
    window.click(window.spot((22, 18)))
    assert [*sum(last_action(window).points, ())] == pytest.approx([8, 18, 22, 18], abs=0.1)


def test_the_fallen_are_clicked_where_they_fell():
    red = [wizard(10, 10, "raise_the_fallen"), man(14, 10, traits=("undead",))]
    window = Window(position(red, [man(40, 40)], "magic", given=[ModelRemoved("red-2", "fall")]))
    window.click(window.model("red-2"))
    assert last_action(window).target == "red-2"


def test_a_dispel_is_offered_with_its_chances_and_takes_real_dice():
    window = Window(dispelling())
    assert "A dispel must reach 7." in window.screen.prompt().text
    window.app.change_settings(replace(window.app.settings, dice="real"))
    window.frames()
    window.press("Dispel with 2D6: 58.3%")
    window.frames(5)
    assert (window.screen.roll.purpose, window.screen.roll.number) == ("dispel", 2)
    window.key(pygame.K_6, text="6")
    window.key(pygame.K_2, text="2")
    window.press("That is the roll")
    assert any(getattr(event, "why", "") == "dispelled" for event in window.game.events)


def test_an_enemys_spell_in_play_is_dispelled_with_no_wizard():
    spell = CameIntoPlay(InPlay(1, "aether_armour", "blue", "blue-1", ("blue-1",), power=7))
    window = Window(position([man(10, 10)], [wizard(30, 30, "aether_armour")], "magic", given=[spell]))
    window.press("Dispel it")
    assert last_action(window) == Dispel(2, 1)


def test_a_flight_is_an_extra_move():
    window = Window(casting("witch_flight", dice=[6, 6]))
    window.click(window.model("red-2"))
    window.wait()
    assert window.screen.prompt().title == "Red: an extra charge"
    window.press("No charges")
    window.wait()
    assert "It flies up to 16″" in window.screen.prompt().text
    window.click(window.spot((10, 28)))
    assert window.game.state.models["red-2"].position == pytest.approx((10, 28), abs=0.1)


def test_a_model_is_turned_by_hand_and_steps_through_a_portal():
    window = Window(position([wizard(10, 10, "portal"), man(11, 14)], [man(40, 40)], "moves", given=[PORTAL]))
    window.point(window.spot((25, 25)))
    assert "Power dice dispel it on 8+." in hint_text(window)
    window.click(window.model("red-2"))
    window.press("Face…")
    window.click(window.spot((11, 30)))
    assert window.game.state.models["red-2"].heading == pytest.approx(90, abs=1)
    window.wait()
    window.press("Enter the portal")
    assert window.game.state.models["red-2"].position == pytest.approx((25, 25), abs=0.1)


def test_a_model_lies_in_wait_and_the_rest_deploy_without_it():
    red = [man(5, 3), man(traits=("ambush",))]
    window = Window(
        position(red, [man(40, 45)], "deploy", round=0, scenario={"zones": FIELD["zones"] | {"scouts": True}})
    )
    window.press("Lie in wait")
    window.wait()
    assert window.game.state.models["red-2"].away == "ambush"
    assert "Done deploying" in window.labels


def test_the_card_has_the_burden_and_the_spells_and_opens_the_rules_in_full():
    red = [man(10, 10, "heavy_armour", traits=("wizard", "nimble"), spells=("sting",))]
    window = Window(position(red, [man(40, 40)], "moves"))
    rows = dict(describe(window.game.state, window.game.state.models["red-1"]))
    assert (rows["Spells"], rows["Wears"]) == ("Sting", "heavy armour (4+), burden −1 M, −1 I")
    window.point(window.model("red-1"))
    window.click(window.battle.stage._card.rect.center)
    assert dict(window.screen.rules)["Nimble"].startswith("−1 to be hit")
