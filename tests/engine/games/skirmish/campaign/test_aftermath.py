"""The steps after a battle, on each side of each table's boundaries, as far as the next battle."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.core.errors import BadInput
from engine.games.skirmish.campaign import bot_spending
from engine.games.skirmish.campaign.chores import Choice
from engine.games.skirmish.campaign.enrolling import load_campaign
from engine.games.skirmish.campaign.result_form import Fate
from engine.games.skirmish.campaign.step_words import happening_text
from engine.games.skirmish.psychology import fears
from engine.games.skirmish.recruiting import Entry
from engine.games.skirmish.state import Battle
from tests.campaigns import GATE, HELL, SONG, TOWERS, After

RULES = load_campaign(core="classic")


def down(name):
    return Fate(name, "enemy")


@pytest.mark.parametrize(("die", "left"), [(2, 1), (3, 2)])
def test_a_henchman_dies_on_two_or_less(die, left):
    force = After(down("Swordsman 1")).step(die).next_force()
    assert sum(fighter.type == "Swordsman" for fighter in force.values()) == left


def test_the_standard_is_lost_with_its_bearer_and_a_group_with_its_last_member():
    after = After(down("Soldier 1"), down("Crossbowman 1"), down("Crossbowman 2")).step(1).step(1).step(2)
    force = after.next_force().values()
    assert [fighter.role for fighter in force if fighter.type == "Soldier"] == ["musician", None, None]
    assert "Crossbowman" not in {fighter.type for fighter in force}


def test_nobody_rolls_who_was_taken_by_the_darkness():
    after = After(Fate("Captain", "darkness"), Fate("Soldier 3", "darkness"))
    assert after.next == "experience"
    assert len(after.next_force()) == 12


def test_the_injury_table_is_the_rules():
    effects = {
        roll: RULES.injuries.line(roll) for roll in (10 * a + b for a in range(1, 7) for b in range(1, 7))
    }
    told = {roll: line.characteristic or line.rule or line.effect for roll, line in effects.items()}
    expected = dict.fromkeys(range(11, 16), "dead") | {16: "again", 21: "again", 22: "M", 26: "T", 31: "BS"}
    expected |= dict.fromkeys((23, 24, 25, 35), "misses") | {32: "I", 33: "I", 34: "WS", 36: "robbed"}
    expected |= {62: "immune_to_fear", 63: "immune_to_fear", 64: "fear", 65: "experience", 66: "experience"}
    assert told == dict.fromkeys(effects, "recovers") | expected


@pytest.mark.parametrize(
    ("dice", "field", "value"),
    [
        ((2, 2), "move", 3),
        ((2, 6), "toughness", 2),
        ((3, 1), "ballistic_skill", 2),
        ((3, 4), "weapon_skill", 3),
    ],
)
def test_an_injury_reaches_the_next_battle(dice, field, value):
    assert getattr(After(down("Sergeant")).step(*dice).next_force()["Sergeant"].profile, field) == value


def test_many_wounds_roll_again_without_death_and_never_go_below_one():
    after = After(down("Sergeant")).step(1, 6, 3).step(1, 1).step(2, 1).step(2, 6).step(2, 6).step(2, 6)
    assert after.next == "experience"
    assert after.next_force()["Sergeant"].profile.toughness == 1


def test_a_hero_misses_as_many_battles_as_it_rolled():
    after = After(down("Priest")).step(3, 5, 2)
    assert "Priest" not in after.next_force()
    tournament, present = after.tournament, []
    for _ in range(2):
        tournament.tables[0].conceded = "blue"
        tournament.pair_round()
        present.append(
            "Priest" in [fighter.name for fighter in tournament.force_of(tournament.warband_of(0)).fighters]
        )
    assert present == [False, True]


def test_a_robbed_hero_keeps_a_dagger():
    assert After(down("Captain")).step(3, 6).next_force()["Captain"].equipment == ("dagger",)


def test_fear_and_immunity_to_it_are_played():
    after = After(down("Wizard"), down("Priest")).step(6, 4).step(6, 2)
    after.next_force()
    state = Battle.before_play(after.tournament.setup(1, 0))
    models = [m for m in state.models.values() if m.fighter.traits]
    wizard = next(m for m in models if "fear" in m.fighter.traits)
    assert sorted(fears(state, m, wizard) for m in models if m.name == "Priest") == [False, True]


def test_the_hero_with_the_best_leadership_takes_over_from_a_dead_leader():
    force = After(down("Captain"), down("Wizard")).step(1, 5).step(1, 1).next_force()
    assert [(f.name, f.rank) for f in force.values() if f.is_hero] == [
        ("Priest", "leader"),
        ("Sergeant", "hero"),
    ]


def test_a_deputy_leads_only_while_the_leader_is_away():
    after = After(down("Captain")).step(2, 3)
    assert after.next_force()["Wizard"].rank == "leader"
    assert [entry.rank for entry in after.warband.models] == [None] * 7


def test_with_no_hero_left_a_henchman_leads_and_with_nobody_a_new_leader_comes():
    after = After(heroes_down=4)
    for _ in range(4):
        after.step(1, 1)
    force = after.next_force()
    assert (len(force), [f.role for f in force.values() if f.rank == "leader"]) == (8, [None])
    after = After(winner="blue", heroes_down=4, henchmen_down=8)
    while after.next != "experience":
        after.step(*[1] * (1 + (after.next == "hero")))
    assert list(after.next_force()) == ["Captain"]


@pytest.mark.parametrize(
    ("before", "after", "hero", "count"),
    [(0, 1, True, 0), (0, 2, True, 1), (8, 10, True, 0), (8, 11, True, 1), (0, 8, True, 4), (90, 99, True, 0),
     (2, 4, False, 0), (2, 5, False, 1), (0, 14, False, 4), (14, 30, False, 0)],
)  # fmt: skip
def test_advances_come_at_the_thresholds(before, after, hero, count):
    assert RULES.experience.advances(before, after, hero=hero) == count


def test_advances_and_skills_reach_the_next_battle():
    # Everybody survives for 2: the Wizard and the Priest reach 14, and each group 2.
    after = After(experience=True).step()
    after.step(1, 1)
    with pytest.raises(BadInput):
        after.sequence.choose(Choice("skill", "regeneration"))
    after.sequence.choose(Choice("skill", "hard_to_kill"))
    force = after.step(2, 3).step(3, 4).step(6, 6).step(5, 5).next_force()
    assert force["Wizard"].traits == ("wizard", "hard_to_kill")
    assert force["Priest"].profile.strength == 4
    assert [force[f"Soldier {n}"].profile.weapon_skill for n in range(1, 5)] == [4] * 4
    assert (force["Crossbowman 2"].profile.toughness, force["Swordsman 1"].profile.attacks) == (4, 2)
    assert (force["Captain"].experience, force["Soldier 4"].experience) == (22, 2)


def test_a_characteristic_at_the_band_s_maximum_is_rolled_again():
    after = After(experience=True).step()
    after.sequence.band = replace(
        after.sequence.band, maximum=replace(after.sequence.band.maximum, strength=3)
    )
    assert after.step(2, 3).sequence.now.chore.who == "Wizard"
    wizard = after.step(3, 3).next_force()["Wizard"].profile
    assert (wizard.strength, wizard.initiative) == (3, 4)


def test_experience_from_an_injury_can_bring_an_advance():
    after = After(down("Sergeant"))
    after.sequence.edit(3, experience=10)
    assert after.step(6, 5).step().next == "advance"


@pytest.mark.parametrize(
    ("total", "loot"), [(1, 1), (5, 1), (6, 2), (11, 2), (12, 3), (35, 6), (36, 7), (50, 7)]
)
def test_loot_by_the_total(total, loot):
    assert RULES.exploration.loot(total) == loot


def test_heroes_who_were_not_out_explore_and_the_winner_has_another_die():
    assert After(Fate("Wizard", "darkness")).step().step(1, 2, 2).warband.loot == 1
    assert After(Fate("Wizard", "darkness"), winner="red").step().step(1, 2, 2, 1).warband.loot == 2


def test_only_the_best_six_dice_count():
    after = After(winner="red").step()
    after.sequence.share = replace(after.sequence.share, standing=(0,) * 7)
    assert after.step(1, 1, 2, 2, 2, 2, 2, 1).warband.loot == 2  # 11, where all of them make 13


def test_gates_of_hell_adds_a_piece_of_loot_for_each_token():
    assert After(Fate("Captain", carried=3), battle=HELL).step().step(1, 1, 1, 1).warband.loot == 1 + 3


def test_ice_and_fire_adds_to_the_roll_and_to_the_bearer():
    after = After(Fate("Captain", carried=1, deposited=1), battle=SONG, experience=True).skip_to("explore")
    assert after.step(2, 2, 2, 2, 3, 1).warband.loot == 3  # 8 and two D3 make 12
    assert after.warband.models[0].experience == 20 + 2 + 2 * 2


def test_the_two_towers_reward_the_winner_that_found_the_treasure():
    home = Fate("Sergeant", brought_home=True)
    after = After(home, battle=TOWERS, winner="red", found_treasure=True, experience=True).skip_to("explore")
    assert after.step(1, 1, 1, 1, 1, 3).warband.loot == 1 + 3 + 2
    assert [entry.experience for entry in after.warband.models[:4]] == [20 + 2 + 2, 14, 14, 8 + 2 + 2]


def test_the_gate_rewards_each_that_broke_through_and_a_group_once():
    through = (Fate(name, broke_through=True) for name in ("Priest", "Soldier 1", "Soldier 3"))
    after = After(*through, battle=GATE, experience=True).step()
    assert [entry.experience for entry in after.warband.models] == [22, 14, 15, 10, 3, 2, 2]


def test_purchases_reach_the_next_battle_and_are_paid_for():
    after = After().step().step(6, 6, 1, 1)
    draft = after.sequence.draft()
    purse = draft.crowns_left
    draft.sell(1)
    draft.sell(2)
    assert draft.crowns_left == purse + 45 + 15 + 15
    draft.buy(5, "helmet")
    draft.buy(2, "heavy_armour")
    draft.hire(Entry("Adjutant"))
    assert draft.crowns_left == purse + 75 - 2 * 5 - 30 - 15
    after.sequence.now = replace(after.sequence.now, warband=draft.warband)
    force = after.next_force()
    assert force["Priest"].equipment == ("shield", "heavy_armour", "mace", "dagger")
    assert "helmet" in force["Crossbowman 2"].equipment
    assert "Adjutant" in force


def test_leaving_a_trade_and_coming_back_does_not_bring_the_first_price_back():
    after = After().step().step(6, 6, 1, 1)
    draft = after.sequence.draft()
    draft.sell(1)
    after.sequence.now = replace(after.sequence.now, warband=draft.warband)
    assert after.sequence.draft().price_of(1) == 15


def test_a_trade_refuses_what_it_cannot_pay_for_or_may_not_have():
    draft = After(experience=True).skip_to("trade").sequence.draft()
    before = draft.warband
    for change, cause in (
        (lambda: draft.buy(4, "heavy_armour"), "That costs 120 crowns"),
        (lambda: draft.hire(Entry("Wizard")), "At most 1 of Wizard"),
        (lambda: draft.dismiss(0), "exactly one leader"),
        (lambda: draft.resize(5, 3), "takes no new members"),
        (lambda: draft.sell(99), "of loot to sell"),
    ):
        with pytest.raises(BadInput, match=cause):
            change()
    assert draft.warband == before
    draft.dismiss(6)
    assert draft.crowns_left == before.crowns


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_any_losses_and_dice_leave_a_legal_warband_and_a_story_in_words(seed):
    rng = Random(seed)
    after = After(
        winner="blue", heroes_down=rng.randint(0, 4), henchmen_down=rng.randint(0, 8), experience=True
    )
    after.sequence.dice = SeededDice(seed)
    bot_spending.finish(after.sequence)
    assert after.tournament.force_of(after.warband).fighters
    assert after.warband.crowns >= after.warband.loot == 0
    assert all(
        happening_text(event, after.sequence.charts).endswith(".") for event in after.sequence.now.story
    )
