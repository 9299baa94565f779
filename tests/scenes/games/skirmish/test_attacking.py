import pytest

from engine.games.skirmish.events import AttackMade, ChargeIntercepted
from tests.tables import Table, man
from tests.window import window_on


def attacks(window):
    return [(event.model, event.target) for event in window.game.events if isinstance(event, AttackMade)]


@pytest.mark.slow
def test_the_exact_odds_are_shown_before_the_shot():
    table = Table([man(10, 10, "bow")], [man(16, 10), man(40, 40)], options={"criticals": False})
    window = window_on(table, "shooting")
    window.hold(window.model("red-1"), window.model("blue-1"))
    figures = dict(window.screen.hint().figures)
    assert (figures["Hit"], figures["Wound"], figures["Out"]) == ("50%", "25%", "8.3%")
    assert not attacks(window)
    window.up()
    window.wait()
    assert attacks(window) == [("red-1", "blue-1")]
    assert window.battle.playback.dice[0].purpose == "hit"
    assert "Red 1 shoots at Blue 1 (bow)." in [line.text for line in window.battle.playback.lines]


def test_a_shot_out_of_range_is_refused_with_the_rule_its_mark_and_the_distance():
    window = window_on(Table([man(10, 10, "bow")], [man(16, 10), man(10, 31)]), "shooting")
    window.click(window.model("red-1"))
    window.click(window.model("blue-2"))
    assert window.notice == "Blue 2 is 20″ away, 2″ beyond the range of 18″."
    assert window.app.notice.footnote == "Shooting [baseline]"


@pytest.mark.slow
def test_a_second_missile_weapon_can_be_chosen():
    window = window_on(Table([man(10, 10, "bow", "pistol")], [man(14, 10), man(40, 40)]), "shooting")
    window.press("Pistol")
    window.click(window.model("blue-1"))
    assert next(e.weapons for e in window.game.events if isinstance(e, AttackMade)) == ("pistol",)


def charging(premeasure):
    table = Table([man(10, 10)], [man(16, 10), man(13, 12)], options={"premeasure": premeasure})
    window = window_on(table, "charges")
    window.hold(window.model("red-1"), window.model("blue-1"))
    return window


@pytest.mark.slow
def test_a_charge_shows_its_length_and_odds_and_can_be_intercepted():
    window = charging(premeasure=True)
    assert window.screen.hint().title == "Charge Blue 1 · 5″ of 8″"
    assert window.screen.hint().figures
    window.up()
    window.wait()
    assert window.screen.prompt().title == "Blue: intercept?"
    window.click(window.model("blue-2"))
    assert ChargeIntercepted("red-1", "blue-2") in window.game.events


def test_without_premeasuring_there_is_no_length_no_odds_and_no_ruler():
    window = charging(premeasure=False)
    hint = window.screen.hint()
    assert (hint.title, hint.lines, hint.figures) == ("Charge Blue 1", (), ())
    assert "Ruler" not in window.labels


def test_the_striker_picks_its_target_on_the_table():
    window = window_on(Table([man(10, 10, I=9)], [man(11, 10), man(9, 10)]), "combat")
    window.click(window.model("blue-2"))
    assert attacks(window)[0] == ("red-1", "blue-2")


@pytest.mark.slow
def test_a_side_can_rout_by_choice():
    window = window_on(Table([man(10, 10), man(12, 10, status="out")]), "start")
    window.wait()
    assert "58.3% to stay" in window.screen.prompt().text  # 21 of the 36 rolls are 7 or less
    window.press("Rout by choice")
    window.wait()
    assert window.screen.title == "Blue wins"
