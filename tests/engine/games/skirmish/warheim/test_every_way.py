"""Rules that must hold on every way to them: for a spell as for a blow, and for an arrival as for a walk."""

import pytest

from engine import Cast, Deploy, Hide, Shoot
from engine.games.skirmish.events import (
    AttackMade,
    FleeingChanged,
    HidingChanged,
    ModelAdded,
    ModelAway,
    ModelMoved,
    ModelPlaced,
)
from engine.games.skirmish.magic_events import SightRolled
from engine.games.skirmish.table_events import DuelsChanged, TokenGained
from engine.games.skirmish.tasks import end_duels
from tests.tables import piece
from tests.warheim import Table, man, wizard

FAR = man(46, 46)


def test_a_leader_lends_no_leadership_against_a_gaze():
    t = Table([man(10, 10, rules="undead vampire")], [man(10, 20, Ld=9), man(10, 16, Ld=5)])
    t.play("magic").do(Cast("red-1", "blue-2", "gaze"), dice=[4, 4])
    assert (t.needs("gaze"), t["blue-2"].status) == ([5], "stunned")


@pytest.mark.parametrize(("dice", "empty"), [([3], ()), ([4, 1, 2], ("musket",))])
def test_a_gun_with_wet_powder_stays_loaded(dice, empty):
    t = Table([man(10, 10, "musket")], [man(10, 20)]).weather("Wind").play("shooting")
    assert t.do(Shoot("red-1", "blue-1", "musket"), dice=dice)["red-1"].empty == empty


def test_a_pistol_that_bursts_is_gone_from_the_hand_too():
    t = Table([man(10, 10, "sword", "pistol")], [man(10, 16)])
    assert len(t.strike().blows) == 2
    t.play("shooting").do(Shoot("red-1", "blue-1", "pistol"), dice=[1, 1, 1, 1, 1, 2])
    assert [blow.weapon for blow in t.strike().blows] == ["sword"]


@pytest.mark.parametrize(("weapon", "goes_on"), [("sword", True), ("spear", False)])
def test_a_friend_that_reaches_into_a_duel_ends_it(weapon, goes_on):
    t = Table([man(10, 10), man(10, 8.9, weapon)], [man(10, 11)]).given(DuelsChanged((("red-1", "blue-1"),)))
    end_duels(t.game)
    assert bool(t.state.deeds.duels) == goes_on


@pytest.mark.parametrize(("rules", "may_hide"), [("", True), ("undead", False)])
def test_fog_hides_nobody_from_the_unliving(rules, may_hide):
    t = Table([man(10, 10)], [man(10, 25, rules=rules)]).weather("Fog").given(SightRolled(6))
    assert t.play("moves").allows(Hide("red-1")) == may_hide


@pytest.mark.parametrize(("y", "is_hidden"), [(31, False), (40, True)])
def test_a_model_that_arrives_finds_one_that_hides_near_by(y, is_hidden):
    t = Table([man(20, 5), man()], [man(4, 30), FAR], [piece("wood", 4, 30, 1.5, 1.5)])
    t.given(ModelAway("red-2", "ambush"), HidingChanged("blue-1", True)).play("start", dice=[1, 2], round=2)
    assert t.do(Deploy("red-2", 1, y))["blue-1"].hidden == is_hidden


@pytest.mark.parametrize(("side", "movers"), [("red", ["red-1"]), ("blue", [])])
def test_a_guard_that_may_not_move_neither_pursues_nor_flees(side, movers):
    guard = man(24, 24, Ld=2, rules="priest warrior_priest")
    t = Table([man(24, 23, Ld=2), man(), man(1, 1)], [guard], scenario="rescue")
    t.given(ModelAway("red-2", "led"), TokenGained("red-2", "blue-1", "led")).play("round")
    t.given(FleeingChanged(f"{side}-1", True)).play("charge_moves", side, dice=[6, 6, *[3, 3] * len(movers)])
    assert [move.model for move in t.events(ModelMoved)] == movers


def test_a_spell_that_puts_a_model_out_is_the_casters_doing():
    t = Table([wizard(10, 10, "ageing", "sting")], [man(10, 20), FAR]).play("magic")
    t.do(Cast("red-1", "blue-1", "ageing", 3), dice=[6, 6, 6]).play("magic", dice=[6], round=2)
    assert t["blue-1"].removed_by == "red-1"


def test_a_helmet_helps_against_a_spell():
    t = Table([wizard(10, 10, "bad_moon", "sting")], [man(10, 20, "helmet")]).play("magic")
    assert t.do(Cast("red-1", "blue-1", "bad_moon", 3), dice=[6, 6, 6, 4])["blue-1"].status == "stunned"


def test_a_spell_for_each_enemy_spares_no_monster():
    t = Table([man(10, 10, "mace", rules="priest", spells=("armour_of_faith",))], [FAR], seed=1)
    t.given(ModelAdded("neutral-1", "neutral", t["blue-1"].fighter))
    t.given(ModelPlaced("neutral-1", "neutral", 10, 11, 25.4, False))
    t.play("magic").do(Cast("red-1", "red-1", "armour_of_faith"))
    t = t.done() if t.asks == "dispel" else t
    assert [attack.target for attack in t.events(AttackMade)] == ["neutral-1"]


@pytest.mark.parametrize("leads", [False, True])
def test_a_model_that_leads_another_cannot_fly(leads):
    t = Table([wizard(10, 10, "witch_flight"), man(12, 10, rank="hero"), man()], [FAR])
    t.given(*[ModelAway("red-3", "led"), TokenGained("red-3", "red-2", "led")] * leads)
    t.play("magic").do(Cast("red-1", "red-2", "witch_flight", 2), dice=[6, 6])
    assert (t.asks == "charge") != leads


@pytest.mark.parametrize(
    ("rules", "dice", "status"),
    [("", [5, 6, 6], "out"), ("jinxed", [5, 6], "standing"), ("lucky", [1, 2, 5, 6, 6], "out")],
)
def test_luck_and_a_jinx_go_with_a_spells_roll_to_wound(rules, dice, status):
    t = Table([wizard(10, 10, "sting", rules=rules)], [man(10, 20), FAR]).play("magic")
    t.do(Cast("red-1", "blue-1", "sting", 2), dice=[4, 4])
    assert t.done(dice=dice)["blue-1"].status == status
