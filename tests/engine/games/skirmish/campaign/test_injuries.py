"""Injuries by the Warheim tables. The lists' entries are in `tests/campaigns.py`."""

import pytest
from msgspec.structs import replace

from engine.core.dice import ScriptedDice
from engine.core.errors import BadInput
from engine.games.skirmish.campaign.enrolling import load_campaign
from engine.games.skirmish.campaign.mustering import before_a_battle
from engine.games.skirmish.campaign.result_form import Fate
from engine.games.skirmish.kit import Grip, kit_of
from engine.games.skirmish.recruiting import Entry
from tests.warheim_campaign import Steps, down, edited

RULES = load_campaign()
D66 = [10 * a + b for a in range(1, 7) for b in range(1, 7)]


def test_both_tables_are_the_rules():
    first = (
        "dead dead dead dead dead again again M other other other T BS old_wound I WS misses robbed "
        + "recovers " * 11
        + "hatred other immune_to_fear immune_to_fear fear other experience"
    )
    lines = map(RULES.injuries.line, D66)
    assert [line.characteristic or line.rule or line.effect for line in lines] == first.split()
    times = {22: 4, 23: 4, 24: 2, 25: 3, 26: 3, 31: 2, 32: 3, 33: 3, 34: 4, 35: 2, 56: 2, 63: 2, 64: 2}
    assert [RULES.injuries.further(roll).to for roll in D66] == [to for to in times for _ in range(times[to])]


def test_many_wounds_are_d3_rolls_on_the_second_table():
    steps = Steps(down("Sergeant")).step(2, 1, 3).step(1, 1).step(1, 4).step(6, 1)
    assert (steps.next, steps.living["Sergeant"].profile.move) == ("experience", 1)
    assert "hatred" in steps.living["Sergeant"].traits


@pytest.mark.parametrize(("roll", "rule"), [(3, "one_armed"), (5, "no_running")])
def test_an_arm_or_a_leg_is_lost_only_on_a_one(roll, rule):
    maimed, lucky = (Steps(down("Sergeant")).step(2, roll, die).warband.models[3] for die in (1, 2))
    assert (maimed.rules, maimed.misses, lucky.rules, lucky.misses) == ((rule,), 0, (), 1)


def test_one_arm_holds_one_weapon():
    steps = Steps(down("Sergeant"), came=edited(3, equipment=("shield", "halberd", "bow", "pistol"))).step(
        2, 3, 1
    )
    kit = kit_of(steps.living["Sergeant"], steps.sequence.charts)
    assert (kit.grips, kit.missiles, kit.shield) == (
        (Grip("sword"), Grip("dagger"), Grip("mace")),
        ("pistol",),
        False,
    )


@pytest.mark.parametrize(("die", "misses"), [(1, 1), (2, 0)])
def test_an_old_wound_keeps_a_hero_away_on_a_one(die, misses):
    hurt = Steps(down("Captain")).step(3, 2).warband
    warband, news = before_a_battle(hurt, (), RULES, ScriptedDice([die]))
    assert (warband.models[0].misses, len(news)) == (misses, misses)


def test_the_enemy_gets_a_robbed_heros_kit_for_its_stash():
    steps = Steps(down("Captain")).step(3, 6)
    assert steps.living["Captain"].equipment == ("dagger",)
    steps.next_setup()
    stashes = [sorted(steps.tournament.warband_of(entrant).stash) for entrant in (0, 1)]
    assert stashes == [[], ["helmet", "medium_armour", "pistol", "sword"]]


@pytest.mark.parametrize("dice", [(2, 4), (6, 1), (6, 5)])
def test_madness_capture_and_the_pits_are_announced(dice):
    assert "not automated" in Steps(down("Priest")).step(*dice).story[-1]


def test_the_pit_fight_is_paid_as_the_referee_says():
    def fought(way, *dice):
        return Steps(down("Priest")).step(6, 5).choose("way", number=way, dice=dice)

    won, left = fought(1), fought(0)
    assert (won.warband.crowns - left.warband.crowns, won.living["Priest"].experience) == (50, 14)
    assert fought(2, 2).next == "again"
    robbed = fought(2, 3)
    assert (robbed.living["Priest"].equipment, robbed.sequence.now.taken) == (("dagger",), ())


@pytest.mark.parametrize(
    ("warband", "who", "rules", "fates"),
    [
        ("reikland", "Swordsman 1", (), "dd----"),
        ("undead", "Ghoul", (), "dd----"),
        ("undead", "Zombie 1", (), "dm----"),
        ("undead", "Vampire", (), "dm----"),
        ("reikland", "Swordsman 1", ("animal",), "dm----"),
        ("reikland", "Swordsman 1", ("spirit",), "ddm---"),
        ("reikland", "Swordsman 1", ("large",), "dmm---"),
    ],
)
def test_others_die_or_miss_a_battle_by_their_kind(warband, who, rules, fates):
    for die, fate in enumerate(fates, 1):
        steps = Steps(down(who), warband=warband, came=rules and edited(6, rules=rules))
        before = len(steps.living)
        dead = before - len(steps.step(die).living)
        missing = sum(entry.count for entry in steps.warband.models if entry.misses)
        assert (dead, missing) == (fate == "d", fate == "m")


def test_one_that_missed_a_battle_goes_back_to_its_group():
    steps = Steps(down("Zombie 2"), warband="undead").step(2).step()
    assert [(e.count, e.misses) for e in steps.warband.models if e.type == "Zombie"] == [(2, 0), (1, 1)]
    later = Steps(warband="undead", came=lambda _: steps.warband).step()
    assert [(e.count, e.misses) for e in later.warband.models if e.type == "Zombie"] == [(3, 0)]


def test_a_regenerator_rolls_only_if_it_was_burnt():
    assert Steps(down("Troll"), warband="orcs-with-troll").next == "experience"
    assert "Troll" not in Steps(down("Troll", burnt=True), warband="orcs-with-troll").step(1).living


def test_the_dead_leave_their_kit_and_soldiers_are_replaced():
    steps = Steps(down("Sergeant"), down("Soldier 1"), down("Crossbowman 1")).step(1, 5).step(1).step(2)
    assert sorted(steps.warband.stash) == ["crossbow", "light_armour", "shield", "sword"]
    assert (len(steps.living), steps.living["Soldier 1"].role) == (10, "standard")


def test_the_unhurt_do_not_roll_and_a_deserter_takes_its_kit():
    steps = Steps(Fate("Wizard", "other", unhurt=True), Fate("Swordsman 2", deserted=True))
    assert (steps.next, len(steps.living), steps.warband.stash) == ("experience", 11, ())
    steps.step().step(1, 2, 3, 4)  # so the wizard explores too


def test_a_burst_gun_is_lost_to_its_own_model_only():
    assert "pistol" not in Steps(Fate("Captain", burst=("pistol",))).living["Captain"].equipment
    models = Entry("Thane"), Entry("Marksman", count=2, equipment=("musket", "helmet"))
    steps = Steps(
        Fate("Marksman 1", burst=("musket",)), warband="dwarfs", came=lambda w: replace(w, models=models)
    )
    kits = [fighter.equipment for fighter in steps.living.values() if fighter.type == "Marksman"]
    assert kits == [("musket", "helmet", "dagger"), ("helmet", "dagger")]
    with pytest.raises(BadInput, match="no such gun"):
        Steps(Fate("Priest", burst=("pistol",)))


def test_a_favour_lets_each_injury_be_rolled_again_once():
    steps = Steps(down("Priest"), down("Swordsman 1"), came=lambda w: replace(w, favours=("injuries",)))
    steps.step(1, 1).choose("again", dice=(4, 1)).step(2).choose("keep")
    assert ("Priest" in steps.living, len(steps.living), steps.warband.favours) == (True, 11, ())
