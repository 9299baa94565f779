"""Psychology and routs."""

from math import dist

import pytest

from engine import Charge, React, Reaction
from engine.games.skirmish.events import AttackMade, ChargeDeclared, ConditionChanged, ModelAway
from engine.games.skirmish.phases.charges import charge_route
from engine.games.skirmish.psychology import is_all_alone, led_leadership, rout_tester
from tests.tables import HAIR
from tests.warheim import Table, duel, man

PASS, FAIL = [3, 4], [4, 4]


def charge(charger="", target="", *kit):
    t = Table([man(10, 10, rules=charger)], [man(10, 17, *kit, rules=target)])
    return t.given(ChargeDeclared("red-1", "blue-1"))


def test_a_charger_that_fails_against_fear_stays_put():
    assert charge("", "undead").play("charge_moves", dice=FAIL)["red-1"].position == (10, 10)
    assert "charged" in charge("", "undead").play("charge_moves", dice=PASS)["red-1"].flags
    assert charge("unbreakable", "undead").play("charge_moves").purposes == []


def test_a_target_that_fails_against_fear_loses_its_shot_and_needs_a_double():
    t = (
        charge("fear", "", "bow")
        .play("charge_moves")
        .do(React((Reaction("blue-1", "shoot", "red-1", "bow"),)), dice=FAIL)
    )
    assert t.purposes == ["fear"] and t.strike("blue-1", "red-1").blows[0].needs_double


@pytest.mark.parametrize(("other", "tests"), [("elf", ["fear"]), ("", [])])
def test_goblins_fear_elves(other, tests):
    assert charge("goblin", other).play("charge_moves", dice=PASS * len(tests)).purposes == tests


def test_terror_is_tested_once_and_is_then_fear():
    t = charge("", "terror").play("charge_moves", dice=[*FAIL, 2, 2])
    assert t["red-1"].fleeing and t["red-1"].position == pytest.approx((10, 6))
    t = charge("terror").play("charge_moves").done(dice=[*FAIL, 6, 6])
    assert t["blue-1"].fleeing
    t = charge("", "terror").given(ConditionChanged("red-1", "hardened"))
    assert t.play("charge_moves", dice=FAIL).purposes == ["fear"]


@pytest.mark.parametrize(("y", "tests"), [(14, ["terror"]), (14 + HAIR, [])])
def test_starting_near_a_terror(y, tests):
    assert (
        Table([man(10, 10)], [man(10, y, rules="terror")]).play("start", dice=PASS * len(tests)).purposes
        == tests
    )


@pytest.mark.parametrize(
    ("rules", "aide", "away", "led"),
    [
        ("", "", 6, 9),
        ("", "", 6 + HAIR, 7),
        ("command", "", 12, 9),
        ("command", "", 12 + HAIR, 7),
        ("command", "adjutant", 15, 9),
        ("command", "adjutant", 15 + HAIR, 7),
    ],
)
def test_how_far_a_leader_leads(rules, aide, away, led):
    t = Table([man(10, 10, Ld=9, rules=rules), man(11 + away, 10), man(10, 17, rules=aide)])
    assert led_leadership(t.state, t["red-2"]) == led


@pytest.mark.parametrize(("x", "tries"), [(17, 2), (17 + HAIR, 1)])
def test_command_lets_friends_test_again(x, tries):
    t = Table([man(10, 10, rules="command"), man(x, 10, rules="stupidity")])
    assert t.play("start", dice=[*FAIL * tries, 1, 12]).needs("stupidity").count(7) == tries


@pytest.mark.parametrize(
    ("rules", "dice", "passes"),
    [
        ("cold_blooded", [6, 3, 4], True),
        ("cold_blooded", [6, 4, 4], False),
        ("haunted", [1, 4, 4], False),
        ("boss", [6, 3, 4], True),
    ],
)
def test_leadership_on_two_of_three_dice(rules, dice, passes):
    assert ("charged" in charge(rules, "undead").play("charge_moves", dice=dice)["red-1"].flags) == passes


def test_the_hindmost_leader_has_more_leadership():
    t = Table([man(10, 5, rules="leads_from_behind stupidity"), man(10, 10)], [man(10, 40)])
    assert t.play("start", dice=FAIL).needs("stupidity") == [8]


def mobbed(friend=(40, 40), **sheet):
    return Table([man(10, 10, **sheet), man(*friend)], [man(10, 11, A=0), man(11, 10, A=0)])


@pytest.mark.parametrize(
    ("how", "alone"),
    [
        ({}, True),
        ({"friend": (3, 10)}, False),
        ({"friend": (3 - HAIR, 10)}, True),
        ({"role": "musician"}, False),
        *(({"rules": each}, False) for each in ("scout", "master", "undead")),
    ],
)
def test_who_is_all_alone(how, alone):
    t = mobbed(**how)
    assert is_all_alone(t.state, t["red-1"]) == alone


def test_all_alone_is_tested_as_ones_own_combat_phase_ends():
    assert mobbed(A=0).play("start").purposes == mobbed(A=0).play("combat", "blue").purposes == []
    assert mobbed(A=0).play("combat", dice=[*FAIL, 3, 3])["red-1"].fleeing


def test_the_stupid_drift_unless_they_are_engaged():
    t = Table([man(10, 10, rules="stupidity")]).play("start", dice=[*FAIL, 2, 12])
    assert t["red-1"].position == pytest.approx((10, 12)) and "idle" in t["red-1"].flags
    assert duel(rules="stupidity").play("start").purposes == []


def orcs(dice):
    band = [
        man(2, 2, rules="animosity"),
        man(10, 10, rules="animosity"),
        man(14, 10, rules="animosity", rank="hero"),
    ]
    return Table(band, [man(10, 30)]).play("start", dice=dice)


def test_animosity():
    assert not orcs([2])["red-2"].flags
    assert all("idle" in orcs([1, die])["red-2"].flags for die in (2, 5))
    assert dist(orcs([1, 6, 3, 4])["red-2"].position, (10, 17)) < 0.05
    assert [(each.model, each.target) for each in orcs([1, 1, 1, 2]).events(AttackMade)] == [
        ("red-2", "red-3")
    ]


@pytest.mark.parametrize(
    ("y", "dice", "idle", "blooded"),
    [(19, [], False, False), (19 + HAIR, FAIL, True, True), (30, PASS, False, False)],
)
def test_bloodthirst(y, dice, idle, blooded):
    t = Table([man(10, 10, rules="bloodthirst")], [man(11, 10), man(10, y)])
    model = t.roll(t.strike(), [4, 5, 3, 4, 6]).play("start", dice=dice)["red-1"]
    assert ("idle" in model.flags, "blooded" in model.conditions) == (idle, blooded)


@pytest.mark.parametrize(
    ("dice", "idle", "burns"),
    [([3, 1, 2], True, True), ([4], True, False), ([5], True, False), ([6], False, False)],
)
def test_a_burning_model(dice, idle, burns):
    model = Table([man(10, 10)]).given(ConditionChanged("red-1", "burning")).play("start", dice=dice)["red-1"]
    assert ("idle" in model.flags, "burning" in model.conditions) == (idle, burns)


def band(lost, size=8, leader="", rules=""):
    return [
        man(1, 1, rules=leader),
        *(man(3 + 2 * n, 1, rules=rules, status="out" if n < lost else "standing") for n in range(size - 1)),
    ]


@pytest.mark.parametrize(
    ("lost", "size", "rules", "tests"),
    [
        (1, 8, "", False),
        (2, 8, "", True),
        (3, 8, "half_loss", False),
        (4, 8, "half_loss", True),
        (5, 10, "half_loss", True),
    ],
)
def test_a_rout_is_tested_from_a_quarter_lost(lost, size, rules, tests):
    assert (Table(band(lost, size, rules=rules)).play("start").asks == "rout") == tests


def test_models_off_the_table_do_not_count():
    t = Table(band(1, 6)).given(ModelAway("red-5", "reserve"), ModelAway("red-6", "reserve"))
    assert t.play("start").asks == "rout"


def test_a_hero_tests_before_a_braver_henchman():
    t = Table([man(1, 1, status="stunned"), man(3, 1, Ld=9), man(5, 1, Ld=6, rank="hero")])
    assert rout_tester(t.state, "red").id == "red-3"


def test_dwarfs_never_rout_by_choice():
    assert Table(band(2, leader="dwarf")).play("start", dice=PASS).asks == "paused"


@pytest.mark.parametrize(("status", "ending"), [("out", ("blue", "rout")), ("knocked_down", None)])
def test_the_dead_crumble_without_their_leader_and_wizard(status, ending):
    t = Table([man(1, 1, rules="vampire", status="out"), man(3, 1, rules="wizard", status=status), man(5, 1)])
    assert t.play("start").ending == ending


def test_a_look_at_the_charges_before_a_war_cry_does_not_shorten_them():
    t = Table([man(10, 10, rules="boss"), man(30, 10)], [man(10, 15), man(30, 22)]).play("charges")
    t.do(Charge("red-1", "blue-1"))
    assert charge_route(t.state, t["red-2"], t["blue-2"]) is None
    t.done().choose("yes", dice=[3])
    assert t.state.charges == (("red-1", "blue-1"), ("red-2", "blue-2"))


def test_a_war_cry_sends_all_who_can_into_a_longer_charge_once():
    t = Table([man(10, 10, rules="boss"), man(30, 10)], [man(10, 15), man(30, 22)]).play("charges")
    t.do(Charge("red-1", "blue-1")).done().choose("yes", dice=[3])
    assert t.state.charges == (("red-1", "blue-1"), ("red-2", "blue-2")) and "war_cry" in t["red-1"].used
