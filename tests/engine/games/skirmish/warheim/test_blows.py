"""Close combat and wounds. The dice fall: to hit, parry, to wound, critical, saves, injury."""

import pytest

from engine.games.skirmish.events import AttackMade, CombatsCarriedOver, ModelFlagged, ModelRemoved
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.odds import odds
from engine.games.skirmish.phases.combat import strike_rank
from tests.tables import HAIR
from tests.warheim import Table, charts, duel, man

HIT, MISS, WOUND, FAIL = [4, 5], [1, 2], [3, 4], [1, 2]


def blow(*equipment, charging=False, **how):
    return duel(*equipment, **how).strike(charging=charging).blows[0]


def after(dice, *equipment, **how):
    t = duel(*equipment, **how)
    return t.roll(t.strike(), dice)


def test_the_worked_example():
    assert odds(charts(), duel().strike())[:2] == pytest.approx((15 / 36, 15 / 36 * 21 / 36))


@pytest.mark.parametrize(
    ("own", "other", "need"), [(3, 3, 8), (4, 3, 7), (7, 3, 4), (9, 3, 4), (3, 6, 11), (1, 9, 11)]
)
def test_the_need_to_hit(own, other, need):
    assert blow(WS=own, other={"WS": other}).hit == need


@pytest.mark.parametrize(
    ("strength", "toughness", "need"), [(3, 3, 7), (7, 3, 3), (10, 1, 3), (3, 8, 12), (3, 9, None)]
)
def test_the_need_to_wound(strength, toughness, need):
    assert blow(S=strength, other={"T": toughness}).wound == need


def test_a_double_1_always_fails():
    best = blow(WS=9, S=9, rules="true_blow sure_blow bruiser", charging=True)
    assert (best.hit, best.wound) == (3, 3)


@pytest.mark.parametrize(
    ("toughness", "rules", "dice", "is_critical"),
    [
        (3, "", [6, 6, 1, 1, 1], True),
        (3, "", [5, 6, 1], False),
        (8, "", [6, 6, 1], False),
        (3, "undead", [6, 6, 1], False),
    ],
)
def test_a_critical_is_a_double_6_where_less_would_do(toughness, rules, dice, is_critical):
    assert (
        "critical" in after([*HIT, *dice], other={"T": toughness, "rules": rules}).purposes
    ) == is_critical


@pytest.mark.parametrize(
    ("parry", "rest", "status"), [([4, 6], [], "standing"), ([4, 5], [*WOUND, 6], "out")]
)
def test_a_parry_adds_both_weapon_skills(parry, rest, status):
    t = after([*HIT, *parry, *rest], WS=4, against=["sword"])
    assert t.needs("parry") == [10] and t["blue-1"].status == status


def test_only_the_first_hit_is_parried_and_never_on_a_double_1():
    t = after([4, 4, 6, 6, 1, 1, *FAIL, *FAIL], A=2, WS=3, against=["sword"], other={"WS": 3})
    assert t.needs("parry") == [8]
    assert after([5, 6, 1, 1, *FAIL], WS=0, against=["sword"], other={"WS": 10}).needs("parry") == [3]
    assert not t.strike().defence.parry


@pytest.mark.parametrize(
    ("against", "rules", "tries"),
    [
        (["sword"], "", 1),
        (["sword", "buckler"], "", 2),
        (["sword", "rapier"], "", 2),
        (["mace", "buckler"], "", 1),
        (["mace"], "block", 1),
        (["sword"], "block", 2),
        (["halberd"], "block", 0),
        (["sword"], "frenzy", 0),
    ],
)
def test_two_parrying_items_try_again(against, rules, tries):
    assert (
        after([*HIT, *[1, 2] * tries, *FAIL], against=against, other={"rules": rules}).purposes.count("parry")
        == tries
    )


@pytest.mark.parametrize(("strength", "parry"), [(5, 0), (6, None)])
def test_double_strength_is_not_parried(strength, parry):
    assert blow(S=strength, against=["sword"]).parry == parry


def test_a_second_weapon_is_clumsy_unless_a_claw_or_a_skill_helps():
    second = [
        duel("mace", *arms, rules=rules).strike().blows[1]
        for arms, rules in ((["axe"], ""), (["claw"], ""), (["axe"], "ambidextrous"))
    ]
    assert [(each.hit, each.wound) for each in second] == [(9, 8), (8, 7), (8, 7)]


@pytest.mark.parametrize(
    ("weapon", "against", "rules", "save"),
    [
        ("stick", [], "", None),
        ("dagger", [], "", 6),
        ("rapier", ["medium_armour"], "", 4),
        ("stick", ["heavy_armour"], "", 4),
        ("axe", ["heavy_armour"], "", 5),
        ("dwarf_axe", ["gromril_armour"], "", 3),
        ("great_weapon", ["gromril_armour"], "", 5),
        ("stick", ["shield"], "", 5),
        ("stick", ["spear", "shield"], "", 6),
        ("stick", ["light_armour"], "ironbreaker", 5),
    ],
)
def test_armour(weapon, against, rules, save):
    assert blow(weapon, against=against, other={"rules": rules}).save == save


def test_a_light_weapon_is_not_light_on_a_critical():
    assert after([*HIT, 6, 6, 1, 5], "rapier", against=["medium_armour"]).needs("save") == [5]


@pytest.mark.parametrize(
    ("weapon", "own", "other", "die", "status"),
    [
        ("stick", "", "", 2, "stunned"),
        ("stick", "", "", 3, "knocked_down"),
        ("stick", "", "", 5, "out"),
        ("mace", "", "", 2, "knocked_down"),
        ("stick", "thug", "", 2, "knocked_down"),
        ("mace", "", "hard_to_kill", 2, "stunned"),
        ("stick", "", "hard_to_kill", 5, "knocked_down"),
        ("stick", "", "hard_to_kill", 6, "out"),
        ("stick", "deadly_blow", "", 4, "out"),
        ("stick", "precise", "", 4, "out"),
        ("stick", "", "undead", 4, "stunned"),
        ("stick", "", "solid", 4, "stunned"),
    ],
)
def test_injuries(weapon, own, other, die, status):
    assert after([*HIT, *WOUND, die], weapon, rules=own, other={"rules": other})["blue-1"].status == status


def test_crushing_wounds_on_the_best_two_of_three():
    assert after([*HIT, 1, 3, 4, 6], rules="crushing")["blue-1"].status == "out"
    assert after([*HIT, 3, 3, 3], rules="crushing")["blue-1"].status == "standing"


@pytest.mark.parametrize(
    ("dice", "rules", "status"),
    [
        ([4, 4, 6], "", "out"),
        ([4, 5, *FAIL], "", "standing"),
        ([3, 3], "", "standing"),
        ([4, 4, *FAIL], "undead", "standing"),
    ],
)
def test_poison_wounds_on_a_hit_that_is_a_double(dice, rules, status):
    assert after(dice, rules="poison", other={"rules": rules})["blue-1"].status == status


def test_a_killing_blow_passes_armour_and_regeneration_but_not_the_unliving():
    big = {"W": 3, "rules": "regeneration"}
    assert (
        after([*HIT, 4, 4], rules="killing_blow", against=["heavy_armour"], other=big)["blue-1"].status
        == "out"
    )
    assert after([*HIT, 4, 5, 1], rules="killing_blow", other=big)["blue-1"].wounds == 2
    assert after([*HIT, 4, 4], rules="killing_blow", other={"W": 3, "rules": "undead"})["blue-1"].wounds == 2


def test_the_order_of_saves():
    t = after(
        [5, 6, *WOUND, 1, 1, 1, 5], against=["light_armour"], other={"rules": "wardancer regeneration dodge"}
    )
    assert t.purposes[2:] == ["save", "ward", "regeneration", "dodge"] and t["blue-1"].wounds == 1


@pytest.mark.parametrize(
    ("rules", "die", "burns", "left"),
    [("", 5, True, 2), ("", 4, False, 2), ("flammable", 4, True, 1), ("flammable", 3, False, 1)],
)
def test_fire(rules, die, burns, left):
    t = after([*HIT, *WOUND, die], rules="burning_blade", other={"W": 3, "rules": f"{rules} regeneration"})
    assert ("burning" in t["blue-1"].conditions, t["blue-1"].wounds) == (burns, left)
    assert not t.strike().defence.regenerates


def test_hatred_and_swordsmen_roll_misses_again():
    assert blow(rules="hatred").reroll_hit and not blow(rules="swordsman").reroll_hit
    assert blow(rules="swordsman", charging=True).reroll_hit
    assert blow(rules="dwarf", other={"rules": "greenskin"}).reroll_hit and not blow(rules="dwarf").reroll_hit
    t = duel(rules="hatred", I=4).play("combat", dice=MISS * 3)
    assert not t.strike().blows[0].reroll_hit


@pytest.mark.parametrize(
    ("own", "other", "charging", "hit", "wound"),
    [
        ("", "", True, 7, 7),
        ("true_blow", "", False, 7, 7),
        ("sure_blow", "", False, 8, 6),
        ("mighty_blow", "", False, 8, 6),
        ("", "tough", False, 8, 8),
        ("", "nimble", False, 9, 7),
        ("bruiser", "", False, 8, 7),
        ("bruiser", "", True, 6, 6),
        ("dead_evil", "nimble", False, 8, 7),
    ],
)
def test_skills_that_change_a_need(own, other, charging, hit, wound):
    made = blow(rules=own, other={"rules": other}, charging=charging)
    assert (made.hit, made.wound) == (hit, wound)


def test_more_attacks():
    two = Table([man(10, 10, rules="master")], [man(10, 11), man(10, 9)])
    assert [len(t.strike().blows) for t in (two, duel(rules="master"), duel(rules="frenzy", A=2))] == [
        2,
        1,
        3,
    ]


def test_reflexes():
    t = duel(rules="reflexes", against=["sword"])
    assert (t["red-1"].profile.initiative, t.strike().blows[0].parry) == (4, 1)


def test_a_loaded_pistol_adds_an_attack_to_a_charge_and_fights_as_a_mace():
    t = duel("pistol", against=["heavy_armour"], A=1).given(ModelFlagged("red-1", "charged"))
    assert t["red-1"].grip == Grip("mace")
    assert [(each.wound, each.save) for each in t.strike().blows] == [(7, 4), (6, 6)]
    assert len(t.play("combat", dice=MISS * 3).strike().blows) == 1


@pytest.mark.parametrize(
    ("weapon", "rules", "flag", "tier"),
    [
        ("stick", "", "moved", 1),
        ("stick", "", "charged", 0),
        ("spear", "", "moved", 0),
        ("great_weapon", "", "moved", 2),
        ("great_weapon", "", "charged", 1),
        ("great_weapon", "strongman", "charged", 0),
        ("stick", "", "stood_up", 2),
    ],
)
def test_first_and_last_cancel(weapon, rules, flag, tier):
    t = duel(weapon, rules=rules).given(ModelFlagged("red-1", flag))
    assert strike_rank(t.state, t["red-1"])[0] == tier


@pytest.mark.parametrize(
    ("first", "reply", "rest"),
    [([*HIT, *FAIL], [5, 6], []), ([*HIT, *FAIL], [4, 4], FAIL), (MISS, [5, 6], FAIL)],
)
def test_a_foe_that_a_spear_hits_first_needs_a_double(first, reply, rest):
    t = duel("spear").play("combat", dice=[*first, *reply, *rest])
    assert t.purposes[-1] == ("wound" if rest else "hit")


@pytest.mark.parametrize(
    ("weapon", "y", "base", "strikes"),
    [
        ("halberd", 8.5, "25.4", True),
        ("halberd", 8.5 - HAIR, "25.4", False),
        ("sword", 9, "25.4", False),
        ("halberd", 8.5, "40", False),
    ],
)
def test_reach_fights_from_behind_a_man_sized_friend(weapon, y, base, strikes):
    front = 10 + (40 / 25.4 + 1) / 2 if base == "40" else 11
    t = Table([man(10, 10, base=base, I=5), man(10, y, weapon, I=4)], [man(10, front, I=1)])
    t.play("combat", dice=MISS * 2)
    assert ("red-2" in [attack.model for attack in t.events(AttackMade)]) == strikes
    assert t.asks == ("strike" if strikes else "paused")


def test_a_troll_may_sweep_all_in_contact_past_their_armour():
    t = Table(
        [man(10, 10, rules="troll", S=5)], [man(10, 11, "sword", "heavy_armour"), man(10, 9, I=2)]
    ).play("combat")
    t.choose("sweeping_blow", dice=[*WOUND, 6, *FAIL, *MISS])
    assert t.purposes == ["wound", "injury", "wound", "hit"] and t["blue-1"].status == "out"


def test_a_wardancer_never_dances_the_same_dance_twice_running():
    t = (
        duel(rules="wardancer", I=6)
        .play("combat")
        .choose("shadow_dance", dice=[*MISS, 5, 6, 1, 2, *WOUND, 5])
    )
    assert t.needs("ward") == [5] and "parry" in t.purposes
    assert [each.option for each in t.play("combat").game.decision.choices] == [
        "whirling_dance",
        "killing_dance",
        "swift_dance",
    ]


def test_the_whirling_dance_earns_an_attack_for_each_wound_and_no_more():
    t = duel(rules="whirling_dance", other={"W": 3})
    assert t.roll(t.strike(), [*HIT, 1, *WOUND, *HIT, 1, *WOUND])["blue-1"].wounds == 1


def test_the_killing_dance_makes_any_double_critical():
    assert "critical" in after([*HIT, 4, 4, 1], rules="criticals_on_doubles", other={"W": 3}).purposes


@pytest.mark.parametrize(("y", "flag", "need"), [(3, "moved", 7), (3 - HAIR, "moved", 8), (3, "ran", 8)])
def test_a_sergeant_lends_his_skill_to_one_group(y, flag, need):
    t = Table([man(10, y, rules="sergeant", WS=4), man(10, 10, group=1)], [man(10, 11)]).given(
        ModelFlagged("red-1", flag)
    )
    assert t.strike("red-2").blows[0].hit == need


@pytest.mark.parametrize(
    ("kit", "rules", "move", "initiative"),
    [
        (["light_armour"], "", 4, 3),
        (["light_armour", "shield"], "", 4, 2),
        (["medium_armour"], "", 4, 2),
        (["medium_armour", "shield"], "", 3, 2),
        (["heavy_armour"], "", 3, 2),
        (["heavy_armour", "shield"], "", 3, 1),
        (["heavy_armour", "shield"], "sturdy", 3, 2),
        (["medium_armour"], "dwarf", 4, 3),
    ],
)
def test_burden(kit, rules, move, initiative):
    profile = duel(*kit, rules=rules)["red-1"].profile
    assert (profile.move, profile.initiative) == (move, initiative)


def test_a_claw_helps_from_either_hand():
    assert duel("claw", "mace").strike().blows[1].hit == 8


def test_a_foe_that_fell_between_phases_carries_no_fight_on():
    t = Table([man(10, 10, "choppa", I=4)], [man(10, 11), man(30, 30)])
    t.given(CombatsCarriedOver({"red-1": ("blue-2",)}), ModelRemoved("blue-2", "magic"))
    assert t.play("combat", dice=[*HIT, *FAIL, *MISS]).needs("wound") == [6]
