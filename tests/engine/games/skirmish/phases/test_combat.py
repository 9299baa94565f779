import pytest

from engine.core.decisions import Choose
from engine.games.skirmish.events import AttackMade, ModelFlagged, ModelMoved, ModelRemoved
from tests.tables import Table, man

CHARGED = ModelFlagged("red-1", "charged")


def order(t, dice=(1, 1)):
    return [attack.model for attack in t.play("combat", dice=dice).events(AttackMade)]


def duel(red=(), blue=(), red_i=2, blue_i=4, **sheet):
    return Table([man(10, 10, *red, I=red_i, **sheet)], [man(11, 10, *blue, I=blue_i), man(40, 40)])


def test_higher_initiative_strikes_first():
    assert order(duel()) == ["blue-1", "red-1"]


def test_a_charger_strikes_first_with_one_more_to_hit():
    t = duel().given(CHARGED)
    assert order(t) == ["red-1", "blue-1"]
    assert t.needs("hit") == [3, 4]


def test_ties_are_rolled_off_until_they_break():
    assert order(duel(red_i=4), dice=[3, 3, 2, 5, 1, 1]) == ["blue-1", "red-1"]
    assert order(duel(red_i=4), dice=[5, 2, 1, 1]) == ["red-1", "blue-1"]


def test_a_spear_strikes_first_only_in_the_first_turn():
    t = duel(["spear"])
    assert order(t) == ["red-1", "blue-1"]
    assert order(t) == ["blue-1", "red-1"]


def test_a_spear_and_a_charger_go_by_initiative():
    assert order(duel(blue=["spear"]).given(CHARGED)) == ["blue-1", "red-1"]


def test_striking_last_outweighs_charging_and_initiative():
    last = ["blue-1", "red-1"]
    assert order(duel(["great_weapon"], red_i=9).given(CHARGED)) == last
    assert order(duel(red_i=9, traits=("strikes_last",))) == last
    assert order(duel(red_i=9, status="stunned").play("start")) == last


def test_a_choppa_is_stronger_only_in_the_first_turn():
    t = duel(["choppa"], red_i=5)
    assert t.play("combat", dice=[4, 1, 1]).needs("wound") == [3]
    assert t.play("combat", dice=[4, 1, 1]).needs("wound") == [4]


def test_losing_an_old_foe_does_not_make_it_a_first_turn():
    red = [man(10, 10, "choppa", I=1), man(12, 10, I=5)]
    t = (
        Table(red, [man(11, 10), man(10, 13), man(40, 40)])
        .play("combat", dice=[1])
        .choose("red-1", dice=[1, 1])
    )
    t.given(ModelMoved("blue-2", ((10, 13), (10, 11)), "intercept"))
    t.play("combat", dice=[4, 4, 5, 1, 4, 1])
    assert t["blue-1"].status == "out"
    assert t.needs("wound") == [4, 4]


def test_a_felled_model_does_not_strike_back():
    assert order(duel(), dice=[4, 4, 1]) == ["blue-1"]


def test_a_model_is_not_finished_off_by_the_attacks_that_felled_it():
    t = duel(red_i=5, A=2).play("combat", dice=[4, 4, 4, 1, 4, 3])
    assert t["blue-1"].status == "knocked_down"


def test_a_second_attacker_finishes_a_knocked_down_model():
    t = Table([man(10, 10, I=5), man(12, 10, I=4)], [man(11, 10), man(40, 40)]).play("combat", dice=[4, 4, 3])
    assert t.events(ModelRemoved) == [ModelRemoved("blue-1", "melee", "red-2")]


@pytest.mark.parametrize(("dice", "status"), [([3], "stunned"), ([4, 6], "stunned"), ([4, 5], "out")])
def test_a_stunned_model_is_hit_automatically_and_an_unsaved_wound_ends_it(dice, status):
    t = Table([man(10, 10)], [man(11, 10, "light_armour", status="stunned"), man(40, 40)])
    assert t.play("combat", dice=dice)["blue-1"].status == status


def test_nobody_is_finished_off_while_a_standing_enemy_engages():
    t = Table([man(10, 10, I=5)], [man(11, 10, status="knocked_down"), man(9, 10)]).play(
        "combat", dice=[1, 1]
    )
    assert t.events(AttackMade)[0].target == "blue-2"
    assert t["blue-1"].on_table


def test_a_model_between_two_enemies_chooses():
    t = Table([man(10, 10, I=5)], [man(11, 10), man(9, 10)]).play("combat")
    assert t.game.decision.choices == (Choose("blue-1"), Choose("blue-2"))
    assert t.choose("blue-2", dice=[1, 1, 1]).events(AttackMade)[0].target == "blue-2"


def test_parry_is_once_a_phase():
    t = Table([man(10, 10, I=5), man(12, 10, I=4)], [man(11, 10, "sword")])
    for _ in range(2):
        assert t.play("combat", dice=[4, 5, 4, 1]).purposes == ["hit", "parry", "hit", "wound"]


@pytest.mark.parametrize("flag", ["idle", "rallied"])
def test_a_model_that_does_nothing_this_turn_does_not_strike(flag):
    assert order(duel().given(ModelFlagged("red-1", flag)), dice=[1]) == ["blue-1"]


def test_frenzy_doubles_attacks_until_the_model_is_felled():
    t = duel(red_i=5, A=2, traits=("frenzy",))
    assert t.play("combat", dice=[1, 1, 1, 1, 4, 4, 1]).purposes.count("hit") == 5
    assert t.play("start").play("combat", dice=[1, 1, 1]).purposes.count("hit") == 3
