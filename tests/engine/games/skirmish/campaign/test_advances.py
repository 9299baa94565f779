"""Experience and advances by the Warheim tables."""

import pytest
from msgspec.structs import replace

from engine.games.skirmish.campaign.bot_choices import best
from engine.games.skirmish.campaign.enrolling import load_campaign
from engine.games.skirmish.campaign.result_form import Fate
from engine.games.skirmish.forces import Profile
from engine.games.skirmish.recruiting import Entry
from tests.warheim_campaign import Steps, down, edited

RULES = load_campaign()


def advancing(entry, points, **how):
    return Steps(points={entry: points}, **how).step()


def test_the_advance_tables_are_the_rules():
    heroes = {6: "S or T", 7: "WS or BS", 8: "I or Ld", 9: "A or W"}
    for total in range(2, 13):
        group = "I or Ld" if total <= 5 else "WS or BS" if total <= 7 else "S or A" if total <= 9 else "hero"
        assert RULES.advances.result(total, hero=True) == heroes.get(total, "skill")
        assert RULES.advances.result(total, hero=False) == group


@pytest.mark.parametrize(
    ("entry", "points", "due"), [(0, 3, 0), (0, 4, 1), (0, 8, 2), (4, 1, 0), (4, 2, 1), (4, 14, 4)]
)
def test_advances_come_at_their_marks(entry, points, due):
    assert [chore.kind for chore in advancing(entry, points).sequence.now.chores].count("advance") == due


def test_a_hero_picks_one_gain_of_two_rolls():
    steps = advancing(0, 4).step(3, 3).step(4, 5)
    assert steps.keys == ["S", "T", "A", "W"]
    assert steps.choose("raise", "T").living["Captain"].profile == Profile(4, 4, 4, 3, 4, 2, 4, 1, 8)
    assert steps.next == "explore"


def test_a_maximum_is_the_recruits_own_and_is_rolled_again():
    boss = advancing(0, 4, warband="orcs").step(3, 3).step(4, 4)
    assert boss.keys == ["S", "T", "I", "Ld"]  # an orc stops at S 4 and Ld 8
    captain = advancing(0, 4, came=edited(0, profile=Profile(4, 4, 4, 4, 4, 2, 4, 1, 9)))
    assert captain.step(3, 3).step(4, 4).step(3, 4).keys == ["I", "WS", "BS"]


def test_a_skill_or_a_spell_is_learnt_once():
    captain = advancing(0, 8).step(1, 1).step(6, 6)
    assert len(captain.keys) == 25
    assert "dodge" not in captain.choose("skill", "dodge").step(2, 3).step(5, 5).keys
    wizard = advancing(1, 2).step(1, 1).step(1, 1)
    assert {"fireball", "sting"} <= set(wizard.keys) and not {"fire_bolt", "blur", "pyre"} & set(wizard.keys)
    assert wizard.choose("spell", "fireball").living["Wizard"].spells == ("fire_bolt", "fireball")


def test_a_caster_with_no_spell_on_its_list_keeps_the_one_that_it_knew():
    wizard = advancing(1, 2, came=edited(1, spells=())).step(1, 1).step(1, 1).choose("spell", "fireball")
    assert wizard.living["Wizard"].spells == ("sting", "fireball")


def test_a_group_gains_nothing_twice():
    steps = advancing(4, 9).step(3, 3).choose("raise", "WS").step(3, 4).step(3, 3)
    profile = steps.living["Soldier 4"].profile
    assert (profile.weapon_skill, profile.ballistic_skill, steps.next) == (4, 4, "advance")


def test_one_of_a_group_becomes_a_hero_while_there_are_fewer_than_six():
    steps = advancing(4, 9).step(5, 5).step(6, 6).step(5, 6)
    new = [f for f in steps.living.values() if f.type == "Soldier"]
    assert [(f.rank, f.role) for f in new] == [
        ("henchman", "standard"),
        ("henchman", "musician"),
        ("hero", None),
        ("hero", None),
    ]
    assert (steps.next, new[-1].experience, new[-1].equipment) == ("advance", 9, ("spear", "dagger"))


@pytest.mark.parametrize("group", [Entry("Goblin", count=3), Entry("Troll")])
def test_a_goblin_or_a_troll_is_never_a_hero(group):
    models = Entry("Boss"), group
    steps = Steps(points={1: 2}, warband="orcs", came=lambda w: replace(w, models=models))
    steps.sequence.gap = 0
    assert steps.step().step(6, 6).next == "advance"


def test_a_vampire_learns_half_and_the_mindless_nothing():
    steps = Steps(warband="undead", points={0: 3, 4: 1, 5: 1, 6: 3}).step()
    assert [steps.living[name].experience for name in ("Vampire", "Skeleton 1", "Ghoul", "Zombie 1")] == [
        21,
        0,
        1,
        0,
    ]
    again = Steps(warband="undead", points={0: 3}, came=lambda _: steps.warband).step()
    assert again.living["Vampire"].experience == 23


@pytest.mark.parametrize(("option", "points"), [(True, 2), (False, 0)])
def test_the_recovered_count_as_survivors_by_the_option(option, points):
    fallen = down("Captain"), down("Crossbowman 1"), down("Crossbowman 2"), down("Swordsman 1")
    steps = Steps(*fallen, points=None, **{"experience.recovered": option})
    living = steps.step(4, 4).step(1).step(3).step(3).step().living
    earned = (
        living["Captain"].experience - 20,
        living["Crossbowman"].experience,
        living["Swordsman 1"].experience,
    )
    assert earned == (points, points, 2)


@pytest.mark.parametrize(
    ("gap", "points", "dice", "crowns"),
    [
        *((50, 0, 0, 0), (51, 1, 2, 22), (75, 1, 2, 22), (76, 2, 2, 42), (100, 2, 2, 42), (101, 3, 3, 58)),
        *((150, 3, 3, 58), (151, 4, 4, 69), (300, 4, 4, 69), (301, 5, 5, 75)),
    ],
)
def test_the_underdog_is_paid_by_the_gap(gap, points, dice, crowns):
    steps = Steps(came=edited(1, misses=1))
    steps.sequence.gap, before = gap, steps.warband.crowns
    living = steps.step(*[1] * dice).living
    assert [living[name].experience for name in ("Captain", "Wizard", "Soldier 1")] == [
        20 + points,
        12,
        points,
    ]
    assert steps.warband.crowns - before == crowns


def test_the_gap_is_that_of_the_prestige_at_the_battle():
    steps = Steps(Fate("Priest"), came=edited(0, experience=80))
    assert [steps.tournament.sequence(0, side).gap for side in ("red", "blue")] == [-60, 60]


def test_a_bot_takes_what_suits_the_model():
    fighter, shooter = advancing(6, 2).step(3, 3), advancing(5, 2).step(3, 3)
    wizard = advancing(1, 2).step(1, 1).step(3, 4)
    assert [best(each.sequence).key for each in (fighter, shooter)] == ["WS", "BS"]
    assert best(wizard.sequence).kind == "spell"
