"""Exploration, the country table, the sale and the trade, by the Warheim tables."""

from collections import Counter
from contextlib import nullcontext
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.core.errors import BadInput
from engine.games.skirmish.campaign import bot_choices, bot_spending, enrolling
from engine.games.skirmish.campaign.chores import Choice, Market
from engine.games.skirmish.campaign.enrolling import Applicant, load_campaign
from engine.games.skirmish.campaign.result_form import Account, Fate
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.campaign.wording import story_of
from engine.games.skirmish.events import RollOffWon
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.recruiting import Entry, wares
from tests.campaigns import enter, people
from tests.warheim_campaign import Steps, down, edited

RULES = load_campaign()
NEUTRAL, LAWFUL, EVIL, CHAOTIC = "reikland", "undead", "orcs", "ratmen"


def found(roll, warband=NEUTRAL, *dice, **more):
    steps = Steps(warband=warband, came=lambda w: replace(w, crowns=0, **more))
    return steps.explore(*map(int, str(roll)), then=dice)


def test_loot_goes_by_the_total():
    totals = 1, 5, 6, 11, 12, 17, 18, 24, 25, 30, 31, 35, 36, 50
    assert [RULES.exploration.loot(total) for total in totals] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]


def test_heroes_who_rolled_no_injury_explore_and_six_dice_are_the_most():
    Steps(down("Priest"), Fate("Wizard", "boundary")).step(4, 4).step().step(1, 2, 3)
    Steps(winner="red").step().step(1, 2, 3, 4, 5)
    six = Steps(winner="red").step()
    six.sequence.share = replace(six.sequence.share, standing=(0,) * 6)
    assert six.step(1, 2, 3, 4, 5, 6).warband.loot == 4


def test_the_longest_then_highest_repeat_is_the_find():
    assert found(116625, NEUTRAL, *[1, 1] * 4).sequence.now.market.better == 1
    assert found(11166).sequence.now.market.half_price
    assert len(RULES.finds.rolls) == 30


@pytest.mark.parametrize(
    ("roll", "warband", "dice", "crowns", "loot", "rows", "stash"),
    [
        (11, NEUTRAL, [4], 4, 0, 0, {}),
        (55, EVIL, [6], 6, 0, 0, {}),
        (22, NEUTRAL, [3], 0, 0, 0, {}),
        (33, NEUTRAL, [2, 5], 7, 0, 0, {}),
        (44, NEUTRAL, [3, 2, 2], 4, 0, 0, {}),
        (44, NEUTRAL, [4, 2, 2], 4, 0, 0, {}),
        (44, NEUTRAL, [5], 0, 0, 0, {}),
        (222, NEUTRAL, [], 0, 0, 1, {}),
        (222, LAWFUL, [1, 2], 3, 0, 1, {}),
        (333, CHAOTIC, [5], 5, 0, 0, {}),
        (444, CHAOTIC, [2, 3], 5, 0, 0, {}),
        (444, EVIL, [2, 3], 15, 0, 0, {}),
        (1111, NEUTRAL, [4], 40, 0, 0, {}),
        (2222, EVIL, [3], 0, 3, 0, {}),
        (2222, CHAOTIC, [], 0, 0, 0, {}),
        (11111, NEUTRAL, [1, 1], 0, 0, 2, {}),
        (22222, NEUTRAL, [], 0, 0, 2, {}),
        (44444, EVIL, [6, 6], 12, 0, 0, {}),
        (
            66666,
            NEUTRAL,
            [1, 2, 3, 2, 4, 5],
            3,
            1,
            0,
            {"sword": 3, "spear": 2, "shield": 4, "medium_armour": 1},
        ),
        (
            66666,
            NEUTRAL,
            [1, 2, 1, 1, 1, 4],
            3,
            0,
            0,
            {"sword": 1, "spear": 1, "shield": 1, "medium_armour": 1},
        ),
        (111111, NEUTRAL, [], 0, 0, 0, {}),
        (222222, EVIL, [3, 4], 70, 0, 0, {}),
        (333333, NEUTRAL, [1, 2, 3, 4, 5, 2, 3], 95, 3, 0, {}),
        (555555, NEUTRAL, [4, 2], 0, 0, 0, {"longbow": 2}),
        (555555, NEUTRAL, [5], 0, 0, 0, {}),
        (666666, NEUTRAL, [4], 0, 4, 0, {"gromril_armour": 1, "shield": 1}),
    ],
)
def test_a_find_pays(roll, warband, dice, crowns, loot, rows, stash):
    steps = found(roll, warband, *dice)
    more = steps.warband.loot - RULES.exploration.loot(sum(map(int, str(roll))))
    assert (steps.warband.crowns, more, steps.sequence.now.market.better) == (crowns, loot, rows)
    assert (Counter(steps.warband.stash), steps.next) == (stash, "trade")


def test_the_bad_choose_crowns_or_experience():
    assert found(22, EVIL).choose("way", dice=(3, 4)).warband.crowns == 7
    assert found(22, CHAOTIC).choose("way", number=1).living["Nightstalker"].experience == 21
    assert found(33, EVIL).choose("way", dice=(4,)).warband.crowns == 20
    shared = (
        found(5555)
        .choose("way", number=1, dice=(3, 2))
        .choose("hero", "Priest", 2)
        .choose("hero", "Priest", 2)
    )
    assert (shared.warband.crowns, shared.living["Priest"].experience, shared.next) == (3, 14, "advance")


def test_the_undead_raise_zombies_as_far_as_they_have_room():
    assert len(found(22, LAWFUL).living) == 13
    assert len(found(33, LAWFUL, 3).living) == 15
    assert len(found(33, LAWFUL, 3, models=(Entry("Vampire"), Entry("Zombie", count=6))).living) == 8


def test_a_free_henchman_a_rope_and_a_crushing_weapon_are_chosen():
    assert len(found(666).choose("way").choose("recruit", "Swordsman").living) == 13
    assert "rope" in found(44, NEUTRAL, 2).choose("hero", "Wizard", 1).living["Wizard"].traits
    priest = found(222222, NEUTRAL, 1).choose("hero", "Priest", 2).choose("hero", "Priest", 2)
    assert (priest.warband.crowns, "crushing_weapon" in priest.living["Priest"].traits) == (0, True)


def test_scouts_are_lent_for_one_battle():
    steps = (
        found(22, NEUTRAL, 4)
        .choose("hero", "Captain", 0)
        .choose("hero", "Wizard", 1)
        .choose("hero", "Priest", 2)
    )
    setup, side = steps.next_setup()
    assert [f.name for f in setup.forces[side].fighters if "scout" in f.traits] == [
        "Captain",
        "Wizard",
        "Priest",
    ]
    assert "scout" not in Steps(came=lambda _: steps.warband).living["Captain"].traits


def test_contests_are_rolled_for_each_hero():
    shots = found(66, NEUTRAL, 4, 4, 4, 4, 4, 5, 1, 1).living  # BS 4 needs 8, and BS 3 needs 9
    tests = found(4444, NEUTRAL, 3, 4, 3, 6).living
    for living in (shots, tests):
        assert [fighter.experience for fighter in living.values()][:4] == [21, 12, 13, 8]


def test_a_costly_find_hurts_on_its_roll():
    steps = found(555, LAWFUL, 2, 1).choose("hero", "Dreg 1", 2, dice=(1, 2, 3, *[4] * 11, 5))
    assert Counter(steps.warband.stash) == {"halberd": 1, "sword": 2, "pistol": 3}
    assert (len(steps.step(1).living), steps.next) == (11, "trade")
    assert found(555, NEUTRAL, 2, 3).sequence.now.market.discount == 5


def test_favours_reach_the_next_battle():
    assert found(333).warband.favours == ("edge",)
    assert found(55555).warband.favours == ("injuries",)
    assert found(6666, "dwarfs").warband.favours == ()
    for die, is_ours in ((2, True), (1, False)):
        setup, side = found(6666, NEUTRAL, die).next_setup()
        game, picker = SkirmishGame(setup), None
        while not (
            first := [e for e in game.events if isinstance(e, RollOffWon) and e.purpose == "first_turn"]
        ):
            picker = game.decision.side if game.decision.kind == "zone" else picker
            game.apply(game.decision.choices[0])
        assert (picker == side, first[0].side == side) == (is_ours, is_ours)


def test_one_die_may_be_rolled_again_for_good():
    steps = Steps(came=lambda w: replace(w, favours=found(444444).warband.favours)).explore(1, 4)
    assert steps.choose("die", "1", 0, dice=(2,)).warband.loot == 2
    assert steps.warband.favours == ("exploration",)


@pytest.mark.parametrize(("die", "left"), [(4, 40), (5, 0)])
def test_thieves_come_after_the_trade_at_half_price(die, left):
    steps = found(111)
    steps.sequence.change(crowns=43)
    (draft := steps.sequence.draft()).buy(3, "helmet")
    steps.sequence.dice.rolls.append(die)
    steps.sequence.trade(draft.warband)
    assert (steps.warband.crowns, steps.warband.loot) == (left, bool(left))


@pytest.mark.parametrize(
    ("pieces", "others", "models", "better", "crowns"),
    [
        *((4, 6, 3, 0, 95), (4, 6, 4, 0, 90), (4, 6, 9, 0, 85), (4, 6, 10, 0, 75), (4, 6, 15, 0, 65)),
        *((4, 6, 16, 0, 55), (4, 5, 12, 0, 85), (4, 7, 12, 0, 65), (4, 6, 12, 2, 90), (4, 6, 12, -1, 65)),
        *((1, 0, 16, 0, 50), (12, 9, 3, 0, 85), (10, 0, 6, 0, 140), (0, 3, 6, 0, 0)),
    ],
)
def test_the_sale_moves_with_the_supply(pieces, others, models, better, crowns):
    assert RULES.trade.sale(pieces, others, models, better) == crowns


def test_the_colours_count_twice():
    for came, crowns in ((None, 100), (edited(4, standard=False, musician=False), 120)):
        assert Steps(came=came).sale(10).choose("sell", number=10).warband.crowns == crowns


@pytest.mark.parametrize(("loot", "sold"), [(5, 5), (6, 6), (7, 6), (10, 6)])
def test_a_bot_sells_no_more_than_pays(loot, sold):
    # With 14 models, 5 to 10 pieces bring 110, 120, 120, 120, 115 and 100 crowns.
    assert bot_choices.best(Steps().sale(loot).sequence, others=0) == Choice("sell", number=sold)


@pytest.mark.parametrize("rival", [None, 0, 7])
def test_a_bot_does_not_see_what_the_other_side_sells(rival):
    sequence = Steps().sale(7).sequence
    sequence.rival = lambda: rival
    assert bot_choices.best(sequence).number == 7  # beside 7 more, 5 to 7 pieces bring 60, 65 and 70


@pytest.mark.parametrize(("promoted", "has_room"), [(1, True), (2, False)])
def test_no_seventh_hero_is_hired(promoted, has_room):
    steps = Steps(points=dict.fromkeys((4, 5)[:promoted], 2)).step()
    for _ in range(promoted):
        steps.step(6, 6)
    steps.sequence.change(crowns=500)
    draft = steps.sequence.draft()
    assert sum(fighter.is_hero for fighter in draft.fighters) == 4 + promoted
    assert draft.may_hire(next(each for each in draft.band.recruits if each.type == "Adjutant")) is has_room
    with nullcontext() if has_room else pytest.raises(BadInput, match="no room for another hero"):
        draft.hire(Entry("Adjutant"))


def test_a_spendthrift_sells_all_unless_its_leader_passes_and_one_row_worse():
    def ratmen(*dice):
        models = Entry("Nightstalker"), Entry("Night Runner", count=2)
        return Steps(warband=CHAOTIC, came=lambda w: replace(w, models=models)).sale(10, *dice)

    assert len(ratmen(3, 4).keys) == 11
    assert ratmen(4, 4).sequence.choices() == [Choice("sell", number=10)]
    assert ratmen(4, 4).choose("sell", number=10).warband.crowns == 140


def test_the_levy_goes_by_the_price():
    assert [RULES.trade.levy(cost) for cost in (20, 21, 50, 51)] == ["D6", "2D6", "2D6", "3D6"]
    steps = Steps(warband=EVIL)
    dice = sum(1 + (steps.sequence.charts.cost(item) > 20) for item in wares(steps.sequence.charts))
    draft = steps.sale(0, *[3] * dice).sequence.draft()
    assert [draft.item_price(item) for item in ("helmet", "crossbow")] == [8, 31]
    assert Steps().sale(0).sequence.draft().item_price("helmet") == 5


def trading(market=None, **changes):
    sequence = Steps().sequence
    return Draft(
        replace(sequence.warband, crowns=100, **changes), sequence.band, sequence.charts, market=market
    )


def test_the_stash_is_used_first_and_takes_what_is_given_up():
    draft = trading(stash=("helmet", "gromril_armour", "musket"))
    draft.buy(6, "helmet")
    draft.buy(0, "gromril_armour")
    assert (draft.crowns_left, sorted(draft.warband.stash)) == (95, ["medium_armour", "musket"])
    assert (draft.stashed_for(1), draft.stashed_for(3)) == ([], ["musket", "medium_armour"])
    for entry, item in ((0, "choppa"), (4, "musket")):
        with pytest.raises(BadInput, match="may not buy"):
            draft.buy(entry, item)


def test_discounts_leave_a_crown_to_pay():
    draft = trading(Market(discount=7, animal_discount=4))
    soldier = draft.recruit(4)
    assert [draft.item_price("sword"), draft.item_price("helmet")] == [3, 1]
    assert [draft.hire_price(soldier), draft.hire_price(replace(soldier, rules=("animal",)))] == [20, 16]


def test_a_sale_waits_for_the_other_side_and_a_bot_for_the_person():
    enter(tournament := people(), winner="red")
    bot_spending.finish(red := tournament.sequence(0, "red"))
    tournament.keep(0, "red", red)
    assert red.is_waiting and list(tournament.unfinished()) == [(0, "blue"), (0, "red")]
    tournament.hurry(0, "blue")
    assert not red.is_waiting
    assert tournament.sequence(0, "blue").now.chore.kind == "trade"
    assert set(tournament.unfinished()) == {(0, "blue"), (0, "red")}
    (tournament := people()).record.entrants[1].seat = "random"
    enter(tournament, winner="red")
    blue = tournament.tables[0].sides["blue"]
    assert blue.after.chore.kind == "sale" and list(tournament.unfinished()) == [(0, "red")]
    bot_spending.finish(red := tournament.sequence(0, "red"))
    tournament.keep(0, "red", red)
    assert not blue.after.chores
    assert [e.amount for e in red.now.story if e.kind == "supply"] == [blue.after.market.offered]


@pytest.mark.slow
@pytest.mark.parametrize("warband", ["undead", "orcs-with-troll", "ratmen"])
def test_any_choices_leave_a_tournament_that_is_stored_and_goes_on(warband, tmp_path):
    rng = Random(warband)
    tournament = enrolling.found("Cup", [Applicant("A", warband), Applicant("B", warband, "random")], 3)
    for _ in range(3):
        enter(tournament, red=Account(heroes_down=1, henchmen_down=2), blue=Account(heroes_down=1))
        for _ in range(3):
            sequence = tournament.sequence(0, "red")
            sequence.dice, stored = SeededDice(rng.randrange(10**6)), None
            while sequence.now.chore.kind != "trade":
                stored = sequence.now if rng.random() < 0.3 or not stored else stored
                sequence.choose(rng.choice(sequence.choices())) if sequence.choices() else sequence.step()
            bot_spending.finish(sequence)
            assert tournament.force_of(sequence.warband)
        tournament.tables[0].sides["red"].after = stored
        Binder(tournament, path := tmp_path / f"{tournament.round}.tournament").save()
        assert Binder.opened(path).tournament.record == tournament.record
        tournament.keep(0, "red", sequence)
        tournament.pair_round()
        if tournament.tables[0].sides["red"].entrant:
            tournament.tables[0].places.reverse()
    assert all(line.text for line in story_of(tournament, 0))


def test_a_marksman_swaps_the_gun_that_it_comes_with_for_nothing():
    sequence = Steps(warband="dwarfs").sequence
    warband = replace(sequence.warband, crowns=45, models=(Entry("Thane"),))
    draft = Draft(warband, sequence.band, sequence.charts)
    draft.take_one_of(draft.hire(Entry("Marksman")), "musket")
    assert (draft.group(1)[0].equipment, draft.crowns_left, draft.warband.stash) == (
        ("musket", "dagger"),
        0,
        (),
    )
