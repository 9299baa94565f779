"""The three armies' own rules in 8th edition, as the books have them."""

import pytest

from engine.core.decisions import Done
from engine.games.operations import events as e
from engine.games.operations.actions import Advance, DeclareCharge, Fire, UseAbility
from engine.games.operations.editions.defences import save_need
from engine.games.operations.files.armies import load_army
from engine.games.operations.talents import figure_of, leadership_of
from tests.battlefields import BOLTER, HAIR, Battlefield, gun, hero, shipped, squad, tank

SHOT = Fire("red-1", "blue-1")
FAR = squad(46, 46)


def has(*names):
    return {"abilities": shipped(8, *names)}


def shots(b):
    return [len(roll.dice) for roll in b.rolls("hit")]


# Orks


@pytest.mark.parametrize(
    ("dice", "again", "inches"),
    [([4, 4], [], 8), ([1, 6, 2], [1], 8), ([1, 2, 4, 4], [2], 8), ([1, 5, 2], [1], None)],
)
def test_ere_we_go_rolls_whichever_dice_give_the_best_chance_again(dice, again, inches):
    b = Battlefield(red=[squad(10, 10, **has("'Ere We Go!"))], blue=[squad(10, 20)]).play("charge")
    b.do(DeclareCharge("red-1", ("blue-1",)), dice=dice)
    assert [len(roll.dice) for roll in b.rolls("charge_reroll")] == again
    assert ("charged" in b["red-1"].flags) == bool(inches)


@pytest.mark.parametrize(("gap", "leadership"), [(6, 12), (6 + HAIR, 6)])
def test_mob_rule_lends_a_mobs_numbers_within_six_inches(gap, leadership):
    mob = has("Mob Rule") | {"Ld": 6}
    red = [squad(10, 10, count=3, **mob), squad(10, 11 + gap, count=12, **mob), squad(10, 8, count=20)]
    b = Battlefield(red=red, blue=[FAR]).play("halt")
    assert [leadership_of(b.state, b[unit]) for unit in ("red-1", "red-2")] == [leadership, 12]


def test_dakka_gives_another_shot_for_a_natural_six_and_that_gives_none():
    b = Battlefield(red=[squad(10, 10, gun(shots=3), BS=5, **has("Dakka Dakka Dakka"))], blue=[squad(10, 20)])
    b.play("shoot").do(SHOT, dice=[6, 5, 4, 6, 1, 1, 1])
    assert shots(b) == [3, 1] and len(b.rolls("wound")[0].dice) == 3


@pytest.mark.parametrize(("names", "can"), [(["Dakka Dakka Dakka"], True), ([], False)])
def test_dakka_hits_on_a_six_whatever_the_modifiers(names, can):
    b = Battlefield(red=[squad(10, 10, gun(to_hit=-2), BS=5, **has(*names))], blue=[squad(10, 20)]).play(
        "halt"
    )
    assert [v.hit for v in b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])] == [6] * can


@pytest.mark.parametrize(("count", "attacks"), [(20, 2), (19, 1)])
def test_green_tide_gives_an_attack_from_twenty_models(count, attacks):
    b = Battlefield(red=[squad(1, 10, count=count, **has("Green Tide"))], blue=[squad(10, 11.5)]).play("halt")
    (volley,) = b.state.edition.blows_at(b.state, [b["red-1.1"]], b["blue-1"])
    assert volley.mean_shots == attacks


@pytest.mark.parametrize(("die", "left"), [(6, 9), (5, 7)])
def test_a_trukk_cuts_damage_to_one_on_a_six(die, left):
    b = Battlefield(red=[squad(10, 10, gun(strength=8, damage=3))], blue=[tank(10, 20, **has("Ramshackle"))])
    assert b.play("shoot").do(SHOT, dice=[3, 3, die])["blue-1.1"].wounds == left


@pytest.mark.parametrize(
    ("names", "need"), [(["Mobile Fortress"], 3), (["Power of the Machine Spirit"], 3), ([], 4)]
)
def test_some_tanks_ignore_the_heavy_penalty(names, need):
    b = Battlefield(red=[tank(10, 10, gun("heavy"), **has(*names))], blue=[squad(10, 25)]).play(
        "move", "shoot"
    )
    assert b.do(b.shift("red-1", 0, 1), Done(), SHOT, dice=[1]).needs("hit") == [need]


def weirdboy(orks):
    mobs = [squad(5, 8 - 2 * row, count=min(10, orks - 10 * row), apart=1.1) for row in range(-(-orks // 10))]
    red = [
        hero(10, 10, keywords=("psyker",), **has("Waaagh! Energy", "Da Jump", "Warpath", "Da Krunch")),
        *mobs,
    ]
    return Battlefield(red=red, blue=[squad(10, 25, count=4), FAR]).play("psychic")


@pytest.mark.parametrize(("orks", "bonus"), [(9, 0), (10, 1), (29, 2), (40, 3)])
def test_a_weirdboy_adds_one_for_each_ten_orks_up_to_three(orks, bonus):
    b = weirdboy(orks).do("red-1", dice=[1, 2, *[1] * (bonus >= 2)])
    assert b.rolls("psychic")[0].total == 3 + bonus


@pytest.mark.parametrize(("dice", "wounds"), [([5, 6, 1, 1], 3), ([4, 6, 1], 4)])
def test_a_weirdboy_has_perils_from_twelve(dice, wounds):
    assert weirdboy(10).do("red-1", dice=dice)["red-1.1"].wounds == wounds


@pytest.mark.parametrize(("dice", "attacks"), [([3, 4], 2), ([3, 3], 1)])
def test_a_psyker_chooses_one_power_a_turn(dice, attacks):
    b = weirdboy(3).do(UseAbility("red-1.1", "Warpath", "red-2"), dice=dice)
    (volley,) = b.state.edition.blows_at(b.state, [b["red-2.1"]], b["blue-1"])
    assert (volley.mean_shots, b.asked) == (attacks, "halt")


def test_da_jump_sets_a_mob_down_more_than_nine_inches_from_the_enemy():
    b = weirdboy(3).do(UseAbility("red-1.1", "Da Jump", "red-2"), dice=[3, 4])
    assert "more than 9″" in b.refusal(b.row("red-2", 10, 35))
    assert b.do(b.row("red-2", 10, 35 + HAIR))["red-2.1"].moved


def test_da_krunch_rolls_for_each_model():
    b = weirdboy(3).do(UseAbility("red-1.1", "Da Krunch", "blue-1"), dice=[4, 4, 6, 5, 6, 1])
    assert [(event.cause, event.by) for event in b.events(e.ModelRemoved)] == [("psychic", "red-1.1")] * 2


@pytest.mark.parametrize(("dice", "left"), [([5, 6, 3, 1, 2], 8), ([5, 5, 3, 1], 10)])
def test_the_shokk_attack_gun_adds_mortal_wounds_from_eleven(dice, left):
    shokk = gun(strength="2D6", **has("Shokk"))
    b = Battlefield(red=[squad(10, 10, shokk)], blue=[tank(10, 20)]).play("shoot")
    assert b.do(SHOT, dice=dice)["blue-1.1"].wounds == left


@pytest.mark.parametrize("army", ["orks", "orks-7th"])
def test_a_bomb_squig_that_is_fired_is_removed_and_frightens_nobody(army):
    bomb = load_army(army).weapons["squig_bomb"]
    red = [squad(10, 10, bomb, count=2), squad(2, 2)]
    b = Battlefield(red=red, blue=[tank(10, 20)], options={"edition": 7 if "7" in army else 8}).play("shoot")
    b.do(SHOT, dice=[1, 1])
    assert (b["red-1"].where, b["red-1"].lost, len(b.events(e.ModelRemoved))) == ("destroyed", 0, 2)


@pytest.mark.parametrize("edition", [7, 8])
def test_an_embarked_force_field_covers_its_transport_and_nothing_else(edition):
    mek = hero(inside="blue-1", abilities=shipped(edition, "Force field"))
    blue = [tank(10, 20, capacity=5), mek, squad(13, 20)]
    b = Battlefield(red=[squad(10, 10, gun())], blue=blue, options={"edition": edition}).play("halt")
    (volley,) = b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])
    assert [save_need(b.state, b[model], volley) for model in ("blue-1.1", "blue-3.1")] == [5, 7]


@pytest.mark.parametrize(("gap", "dice", "left"), [(3, [6, 2], 2), (3 + HAIR, [6], 4), (3, [5], 4)])
def test_a_dreadnought_explodes_within_its_own_three_inches(gap, dice, left):
    own = load_army("space-marines-2000").types["dreadnought"].abilities
    blue = [tank(10, 20, W=1, abilities=own), hero(11.5 + gap, 20)]
    b = Battlefield(red=[squad(10, 10, gun(strength=8))], blue=blue).play("shoot")
    assert b.do(SHOT, dice=[3, 3, *dice])["blue-2.1"].wounds == left


# Space Marines


@pytest.mark.parametrize(("dice", "left"), [([5], 3), ([6, 5], 3), ([6, 6], 2)])
def test_marines_reroll_a_failed_morale_test(dice, left):
    lost = [e.ModelRemoved(f"red-1.{n}", "shooting") for n in (1, 2)]
    b = Battlefield(red=[squad(10, 10, count=5, Ld=7, **has("And They Shall Know No Fear"))], blue=[FAR])
    assert len(b.play("morale", after=lost, dice=dice)["red-1"].models) == left


@pytest.mark.parametrize(
    ("event", "attacks"),
    [
        (e.UnitMoved("red-1", "charge", ("blue-1",)), 2),
        (e.UnitMoved("blue-1", "charge", ("red-1",)), 2),
        (e.UnitMoved("red-1", "intervene"), 2),
        (e.UnitMoved("red-1", "pile_in"), 1),
    ],
)
def test_shock_assault_gives_an_attack_in_a_turn_of_charging_or_being_charged(event, attacks):
    b = Battlefield(red=[squad(10, 10, **has("Shock Assault"))], blue=[squad(10, 11.5)]).play(
        "halt", after=[event]
    )
    assert b.state.edition.blows_at(b.state, [b["red-1.1"]], b["blue-1"])[0].mean_shots == attacks


@pytest.mark.parametrize(
    ("weapon", "keywords", "moves", "count"),
    [
        (BOLTER, (), False, 2),
        (BOLTER, (), True, 1),
        (BOLTER, ("terminator",), True, 2),
        (gun("rapid_fire", name="Plasma gun"), (), False, 1),
    ],
)
def test_bolter_discipline_doubles_bolt_weapons_at_full_range(weapon, keywords, moves, count):
    marine = squad(10, 10, weapon, keywords=("infantry", *keywords), **has("Bolter Discipline"))
    b = Battlefield(red=[marine], blue=[squad(10, 30)]).play("move", "shoot")
    b.do(*[b.shift("red-1", 1, 0)] * moves, Done(), SHOT, dice=[1] * count)
    assert shots(b) == [count]


def casting(power, target="red-2", **more):
    red = [hero(10, 10, keywords=("psyker",), **has(power)), squad(12, 10, count=3, Sv=4, Ld=2, **more)]
    b = Battlefield(red=red, blue=[squad(10, 20, gun(), Ld=8)]).play("psychic")
    return b.do(UseAbility("red-1.1", power, target), dice=[4, 4])


def test_might_of_heroes_is_for_one_model():
    b = casting("Might of Heroes")
    assert [figure_of(b.state, b[f"red-2.{n}"], "T") for n in (1, 2)] == [5, 4]


@pytest.mark.parametrize(("power", "hit", "save"), [("Psychic Barrier", 3, 3), ("Nightshroud", 4, 4)])
def test_the_guards_powers_shield_a_unit(power, hit, save):
    b = casting(power)
    (volley,) = b.state.edition.volleys_at(b.state, b["blue-1"], b["red-2"])
    assert (volley.hit, save_need(b.state, b["red-2.1"], volley)) == (hit, save)


def test_terrifying_visions_take_two_from_leadership():
    b = casting("Terrifying Visions", "blue-1")
    assert leadership_of(b.state, b["blue-1"]) == 6


def test_psychic_fortress_spares_a_unit_its_morale_test():
    red = [hero(10, 10, keywords=("psyker",), **has("Psychic Fortress")), squad(12, 10, count=3, Ld=1)]
    b = Battlefield(red=red, blue=[FAR]).play("psychic", "morale", after=[e.ModelRemoved("red-2.1", "melee")])
    assert len(b.do(UseAbility("red-1.1", "Psychic Fortress", "red-2"), dice=[2, 3])["red-2"].models) == 2


def test_the_veil_of_time_lets_a_unit_fight_among_the_chargers():
    red = [hero(10, 5, keywords=("psyker",), **has("Veil of Time")), squad(10, 10, A=0)]
    charged = [e.UnitMoved("blue-1", "charge", ("red-2",))]
    b = Battlefield(red=red, blue=[squad(10, 11.5, A=0)]).play("psychic", "fights", after=charged)
    assert b.do(UseAbility("red-1.1", "Veil of Time", "red-2"), dice=[3, 3]).fought == ["red-2", "blue-1"]


def test_a_blessing_lasts_until_its_giver_next_acts():
    red = [hero(10, 10, keywords=("psyker",), **has("Warpath")), squad(12, 10, team=2)]
    b = Battlefield(red=red, blue=[FAR]).begin_turn().until("psychic")
    b.do(UseAbility("red-1.1", "Warpath", "red-2"), dice=[4, 4])
    while (b.state.round, b.asked) != (2, "card"):
        b.do(Done() if Done() in b.decision.choices else b.decision.choices[0])
    assert b.do("red-team-2")["red-2"].blessings
    assert not b.until("psychic")["red-2"].blessings


# The Guard

LASGUN = gun("rapid_fire", name="Lasgun")


def ordering(gap=6, edition=8):
    red = [squad(10, 10, LASGUN), hero(10, 9 - gap, abilities=shipped(edition, "Voice of Command"))]
    return Battlefield(red=red, blue=[squad(10, 30)], options={"edition": edition}).play("shoot")


@pytest.mark.parametrize("edition", [7, 8])
@pytest.mark.parametrize(
    ("order", "dice", "purposes"),
    [
        ("Take Aim!", [1, 1], ["hit", "hit_reroll"]),
        ("Bring it Down!", [6, 1, 1], ["hit", "wound", "wound_reroll"]),
        ("First Rank, Fire!", [1, 2], ["hit"]),
    ],
)
def test_an_officer_gives_one_of_three_orders(order, dice, purposes, edition):
    b = ordering(edition=edition).do(UseAbility("red-2.1", order, "red-1"))
    assert not b.decision.uses
    assert [
        roll.purpose for roll in b.do(SHOT, dice=dice).events(e.Event) if hasattr(roll, "dice")
    ] == purposes


@pytest.mark.parametrize(("gap", "refusal"), [(6, ""), (6 + HAIR, "“Take Aim!” cannot be used now")])
def test_an_order_carries_six_inches(gap, refusal):
    assert ordering(gap).refusal(UseAbility("red-2.1", "Take Aim!", "red-1"))[:30] == refusal


@pytest.mark.parametrize(("far", "count"), [(6 - HAIR, 2), (6, 1)])
def test_a_turret_fires_twice_under_half_speed(far, count):
    russ = tank(10, 10, gun("heavy", name="Battle cannon"), gun("heavy"), **has("Grinding Advance"))
    b = Battlefield(red=[russ], blue=[squad(10, 30)]).play("move", "shoot")
    b.do(b.shift("red-1", 0, far), Done(), SHOT, dice=[1] * (count + 1))
    assert (shots(b), b.needs("hit")) == ([count, 1], [3, 4])


def test_a_warboss_lets_only_infantry_charge_after_advancing():
    red = [squad(10, 10), tank(14, 10), hero(12, 7, **has("Waaagh!"))]
    b = Battlefield(red=red, blue=[squad(12, 20)]).play("move", "charge")
    b.do(Advance("red-1"), Advance("red-2"), Done(), dice=[1, 1])
    assert [bool(b.refusal(DeclareCharge(unit, ("blue-1",)))) for unit in ("red-1", "red-2")] == [False, True]
