"""The special rules of 7th edition and its armies' own, as the books have them."""

import pytest
from msgspec.structs import replace

from engine.core.decisions import Done
from engine.games.operations import events as e
from engine.games.operations.actions import Advance, Aim, DeclareCharge, Embark, Fire, Manifest, UseAbility
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.defences import save_need
from engine.games.operations.editions.seventh import events as e7
from engine.games.operations.objectives import contested, holder
from engine.games.operations.talents import figure_of, leadership_of
from tests.battlefields import HAIR, RED, gun, hero, piece, shipped
from tests.seventh import BLAST, far_off, flyer, psyker, seventh, troops, vehicle

SHOT = Fire("red-1", "blue-1")
CHARGE = DeclareCharge("red-1", ("blue-1",))
CHARGED, WAS_CHARGED = (
    e.UnitMoved("red-1", "charge", ("blue-1",)),
    e.UnitMoved("blue-1", "charge", ("red-1",)),
)


def has(*names):
    return {"abilities": shipped(7, *names)}


def range_(shooter, target, *steps, **more):
    return seventh(red=[shooter, far_off("red")], blue=[target, far_off()], **more).play(*steps or ["shoot"])


def armed(*names, **more):
    return troops(10, 10, gun(**more, **has(*names)))


def at_grips(red, blue, *after, dice=(), **more):
    b = seventh(red=[red, far_off("red")], blue=[blue, far_off()], **more)
    return b.play("fights", after=after, dice=dice)


def blows(red, *after, blue=None):
    b = seventh(red=[red], blue=[blue or troops(10, 11.5)]).play("halt", after=after)
    return b.state.edition.blows_at(b.state, [b["red-1.1"]], b["blue-1"])


# Shooting


@pytest.mark.parametrize(("skill", "second"), [(5, []), (6, [6]), (7, [5]), (10, [2])])
def test_great_skill_rerolls_a_miss(skill, second):
    b = range_(troops(10, 10, gun(), BS=skill), troops(10, 20)).do(SHOT, dice=[1] * (1 + len(second)))
    assert (b.needs("hit"), b.needs("hit_reroll")) == ([2], second)


@pytest.mark.parametrize(
    ("target", "need"),
    [(flyer(10, 20), 3), (vehicle(10, 20, keywords=("skimmer",)), 3), (vehicle(10, 20), 6)],
)
def test_skyfire_makes_snap_shots_at_all_but_flyers_and_skimmers(target, need):
    assert range_(troops(10, 10, gun(rules=("skyfire",))), target).do(SHOT, dice=[1]).needs("hit") == [need]


@pytest.mark.parametrize(("name", "dice"), [("Twin-linked", [1, 2, 1, 1]), ("Master-crafted", [1, 2, 1])])
def test_twin_linked_rerolls_every_miss_and_master_crafted_one(name, dice):
    b = range_(armed(name, shots=2), troops(10, 20)).do(SHOT, dice=dice)
    assert len(b.rolls("hit_reroll")[0].dice) == len(dice) - 2


@pytest.mark.parametrize(
    ("name", "toughness", "need"),
    [
        ("Fleshbane", 9, 2),
        ("Poisoned", 9, 4),
        ("Poisoned", 2, 2),
        ("Sniper", 2, 4),
        ("Rending", 9, 6),
        ("Graviton", 9, 3),
    ],
)
def test_some_weapons_wound_whatever_the_toughness(name, toughness, need):
    b = range_(armed(name), troops(10, 20, T=toughness, Sv=3)).do(SHOT, dice=[3, 1])
    assert b.needs("wound") == [need]


@pytest.mark.parametrize(("toughness", "again"), [(3, 1), (4, 0)])
def test_poison_rerolls_in_close_combat_against_the_weaker(toughness, again):
    red, blue = troops(10, 10, Weapon("Blade", **has("Poisoned"))), troops(10, 11.5, T=toughness, A=0)
    assert len(at_grips(red, blue, dice=[4, 1, *[1] * again]).rolls("wound_reroll")) == again


@pytest.mark.parametrize("name", ["Rending", "Sniper"])
@pytest.mark.parametrize(("dice", "saves"), [([3, 6], []), ([3, 5, 2], [2])])
def test_a_six_to_wound_can_cancel_any_armour(name, dice, saves):
    assert range_(armed(name), troops(10, 20, Sv=2)).do(SHOT, dice=dice).needs("save") == saves


@pytest.mark.parametrize(("die", "dead"), [(6, "blue-1.3"), (5, "blue-1.1")])
def test_a_snipers_six_to_hit_picks_the_dearest_model(die, dead):
    target = troops(10, 20, count=3)
    target.types[-1] = replace(target.types[-1], points=50)
    b = range_(armed("Sniper"), target).do(SHOT, dice=[die, 4])
    assert [event.model for event in b.events(e.ModelRemoved)] == [dead]


@pytest.mark.parametrize(("name", "dice"), [("Shred", [3, 3, 1]), ("Preferred Enemy", [1, 3, 1, 1])])
def test_shred_and_preferred_enemy_reroll_wounds(name, dice):
    assert (
        len(
            range_(troops(10, 10, gun(), **has(name)), troops(10, 20))
            .do(SHOT, dice=dice)
            .rolls("wound_reroll")
        )
        == 1
    )


@pytest.mark.parametrize(("dice", "left"), [([1, 3], 1), ([1, 2], 0), ([2], 1)])
def test_gets_hot_wounds_the_firer_on_a_one(dice, left):
    b = range_(troops(10, 10, gun(**has("Gets Hot")), Sv=3), troops(10, 20)).do(SHOT, dice=dice)
    assert b["red-1.1"].wounds == left


def test_a_blast_that_gets_hot_is_not_fired():
    b = range_(armed("Gets Hot", rules=("blast",)), troops(10, 20)).do(SHOT, dice=[1])
    assert (b["red-1"].where, b.events(e7.BlastLanded)) == ("destroyed", [])


@pytest.mark.parametrize(
    ("name", "y", "dice", "left"),
    [
        ("Melta", 24.5, [3, 2, 2], 2),
        ("Melta", 24.5 + HAIR, [3, 3], 3),
        ("Armourbane", 30, [3, 2, 2], 2),
        ("Armourbane", 30, [3, 1, 2], 3),
        ("Tank Hunters", 30, [3, 3, 4], 2),
        ("Haywire", 30, [3, 2], 2),
        ("Haywire", 30, [3, 1], 3),
        ("Graviton", 30, [3, 5], 3),
    ],
)
def test_ways_through_front_armour_12_at_strength_8(name, y, dice, left):
    assert range_(armed(name, strength=8), vehicle(10, y)).do(SHOT, dice=dice)["blue-1.1"].wounds == left


@pytest.mark.parametrize(("name", "dice"), [("Lance", [3, 6]), ("Rending", [3, 6, 2])])
def test_ways_through_armour_14_at_strength_6(name, dice):
    b = range_(armed(name, strength=6), vehicle(10, 20, armour=(14, 14, 14))).do(SHOT, dice=dice)
    assert (b["blue-1.1"].wounds, b.rolls("vehicle_damage")) == (2, [])


def test_graviton_immobilises_on_a_six():
    hull = range_(armed("Graviton"), vehicle(10, 20)).do(SHOT, dice=[3, 6])["blue-1.1"]
    assert (hull.wounds, hull.damage) == (2, {"immobilised"})


@pytest.mark.parametrize(("dice", "damage"), [([6], set()), ([5, 1], {"shaken"})])
def test_a_trukk_turns_a_penetration_into_a_glance_on_a_six(dice, damage):
    b = range_(armed(strength=8), vehicle(10, 20, **has("Ramshackle"))).do(SHOT, dice=[3, 5, *dice])
    assert (b["blue-1.1"].wounds, b["blue-1.1"].damage) == (2, damage)


@pytest.mark.parametrize(
    ("weapon", "names", "dice", "left"),
    [
        (armed("Instant Death"), (), [3, 4], 0),
        (armed(strength=8), ("Eternal Warrior",), [3, 4], 2),
        (armed(strength=7), ("Feel No Pain",), [3, 4, 5], 3),
        (armed(strength=7), ("Feel No Pain",), [3, 4, 4], 2),
        (armed(strength=8), ("Feel No Pain",), [3, 4], 0),
    ],
)
def test_instant_death_eternal_warrior_and_feel_no_pain(weapon, names, dice, left):
    assert range_(weapon, troops(10, 20, W=3, **has(*names))).do(SHOT, dice=dice)["blue-1.1"].wounds == left


@pytest.mark.parametrize(
    ("names", "terrain", "save"),
    [
        (["Stealth"], [], 6),
        (["Shrouded"], [], 5),
        (["Stealth", "Shrouded"], [], 4),
        (["Stealth"], [piece("ruin", 10, 20, 4, 1.5)], 3),
        (["Daemon"], [], 5),
        ([], [], 7),
    ],
)
def test_saves_beside_armour(names, terrain, save):
    b = range_(armed(), troops(10, 20, **has(*names)), "halt", terrain=terrain)
    assert (
        save_need(b.state, b["blue-1.1"], b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])[0])
        == save
    )


@pytest.mark.parametrize(("names", "need", "charges"), [(["Relentless"], 3, True), ([], 6, False)])
def test_relentless_fires_heavy_weapons_on_the_move_and_charges(names, need, charges):
    b = range_(troops(10, 10, gun("heavy"), **has(*names)), troops(10, 20), "move", "shoot", "charge")
    b.do(b.shift("red-1", 0, 1), Done(), SHOT, dice=[1])
    assert (b.needs("hit"), b.asked == "charge") == ([need], charges)


@pytest.mark.parametrize(("moves", "y", "shots"), [(False, 35, 4), (True, 23, 2), (True, 23.5, 0)])
def test_a_salvo_is_halved_by_moving(moves, y, shots):
    b = range_(troops(10, 10, gun("salvo", shots=4, moving_shots=2)), troops(10, y), "move")
    b.do(*[b.shift("red-1", HAIR / 1000, 0)] * moves)
    assert sum(v.mean_shots for v in b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])) == shots


def test_a_barrage_needs_no_sight_scatters_in_full_and_hits_the_side():
    mortar = gun(strength=5, rules=("blast",), **has("Barrage"))
    b = range_(troops(10, 10, mortar), vehicle(10, 24), terrain=[piece("building", 10, 16, 12, 2)])
    b.do(SHOT, Aim(10, 24), dice=[1, 1, 1, 91, 6])
    assert b.rolls("scatter_distance")[0].total == 2 and (b["blue-1.1"].wounds, b.rolls("save")) == (2, [])


@pytest.mark.parametrize(("dice", "pinned"), [([4, 4], True), ([3, 4], False)])
def test_pinning_sends_a_unit_to_ground(dice, pinned):
    b = range_(armed("Pinning"), troops(10, 20, count=9, Ld=7)).do(SHOT, dice=[3, 4, *dice])
    assert [blessing.name for blessing in b["blue-1"].blessings] == ["Gone to ground"] * pinned


@pytest.mark.parametrize(("names", "second"), [(["Split Fire"], [1]), ([], [])])
def test_split_fire_lets_one_model_take_a_second_target(names, second):
    mixed = troops(10, 10, gun(), count=4, **has(*names))
    b = seventh(red=[mixed], blue=[troops(10, 20), troops(14, 20)]).play(
        "shoot", after=[e.AttackMade("red-1", "blue-1", "shooting", "assault", ("red-1.1", "red-1.2"))]
    )
    if second:
        b.do(Fire("red-1", "blue-2", "assault"), dice=[1])
    assert [len(roll.dice) for roll in b.rolls("hit")] == second
    assert "one target" in b.refusal(Fire("red-1", "blue-2", "assault"))


@pytest.mark.parametrize(("names", "needs"), [(["Power of the Machine Spirit"], [3, 3]), ([], [3, 6])])
def test_the_machine_spirit_fires_one_more_gun_at_full_skill(names, needs):
    tank = vehicle(10, 10, gun(name="big", strength=9), gun(name="small"), **has(*names))
    b = range_(tank, troops(10, 25), "move", "shoot")
    assert b.do(b.shift("red-1", 0, 6), Done(), SHOT, dice=[1, 1]).needs("hit") == needs


SHOKK = gun(reach=60, strength="2D6", ap=2, rules=("large_blast",), **has("Shokk"))


def shokked(*dice, aimed=True):
    red, blue = (
        [hero(10, 5, SHOKK, BS=2), troops(30, 25)],
        [troops(10, 25, count=3, apart=2.5, W=9, T=9), troops(10, 32)],
    )
    return seventh(red=red, blue=blue).play("shoot").do(SHOT, *[Aim(12.5, 25)] * aimed, dice=dice)


def test_the_shokk_attack_guns_doubles():
    assert shokked(1, 1, aimed=False)["red-1"].where == "destroyed"
    assert shokked(2, 2, 5, 6, aimed=False)["red-2"].where == "destroyed"
    assert shokked(3, 3, 5, 2, aimed=False)["blue-2"].where == "destroyed"
    assert [blast.radius for blast in shokked(4, 4, 5, 1).events(e7.BlastLanded)] == [1.5]
    assert shokked(5, 5, aimed=False).decision.landing.within == 3
    assert shokked(6, 6, 5, 2, 2, 1)["blue-1"].lost == 2
    assert shokked(5, 6, 5, 2, 2, 1)["blue-1"].lost == 0


# Close combat

KLAW = Weapon("Klaw", strength="x2", rules=("unwieldy", "specialist"))


@pytest.mark.parametrize(
    ("other", "attacks"), [(gun("pistol"), 1), (Weapon("Fist", rules=("specialist",)), 2)]
)
def test_a_specialist_weapon_needs_another_for_its_extra_attack(other, attacks):
    assert blows(troops(10, 10, KLAW, other))[0].mean_shots == attacks


@pytest.mark.parametrize(
    ("name", "after", "attacks"),
    [
        ("Rage", [CHARGED], 3),
        ("Rage", [], 1),
        ("Counter-attack", [WAS_CHARGED], 2),
        ("Counter-attack", [], 1),
    ],
)
def test_rage_and_counter_attack(name, after, attacks):
    assert blows(troops(10, 10, **has(name)), *after)[0].mean_shots == attacks


@pytest.mark.parametrize(
    ("weapons", "own", "after", "strength"),
    [((), 4, [CHARGED], "5"), ((), 4, [], "4"), ((KLAW,), 4, [CHARGED], "9"), ((KLAW,), 5, [CHARGED], "10")],
)
def test_furious_charge_adds_after_doubling_up_to_ten(weapons, own, after, strength):
    assert blows(troops(10, 10, *weapons, S=own, **has("Furious Charge")), *after)[0].strength == strength


@pytest.mark.parametrize(("after", "again"), [([WAS_CHARGED], 1), ([], 0)])
def test_hatred_rerolls_in_the_first_round(after, again):
    b = at_grips(troops(10, 10, **has("Hatred")), troops(10, 11.5, WS=0), *after, dice=[1] * (1 + again))
    assert len(b.rolls("hit_reroll")) == again


def test_hammer_of_wrath_hits_before_anybody_strikes():
    b = at_grips(troops(10, 10, I=1, **has("Hammer of Wrath")), troops(10, 11.5, I=9), CHARGED, dice=[4])
    assert ([step.initiative for step in b.events(e7.InitiativeReached)], b["blue-1"].where) == (
        [10],
        "destroyed",
    )
    assert len(blows(troops(10, 10, **has("Hammer of Wrath")))) == 1


def test_smash_has_ap_2_and_takes_one_double_blow_at_armour():
    brute = troops(10, 10, S=5, A=2, **has("Smash"))
    (usual,), (heavy,) = blows(brute), blows(brute, blue=vehicle(10, 13, armour=(14, 14, 14)))
    assert (usual.weapon.ap, usual.mean_shots, usual.strength) == (2, 2, "5")
    assert (heavy.mean_shots, heavy.strength, heavy.reroll_armour) == (1, "10", "failed")


@pytest.mark.parametrize(("die", "steps"), [(4, [5, 1]), (3, [5, 4])])
def test_concussive_slows_the_wounded_to_initiative_one(die, steps):
    red, blue = troops(10, 10, Weapon("Maul", **has("Concussive")), I=5, W=2), troops(10, 11.5, W=2)
    b = at_grips(red, blue, dice=[4, die, 4, 4 if die == 4 else 1])
    assert [step.initiative for step in b.events(e7.InitiativeReached)] == steps


@pytest.mark.parametrize(
    ("names", "dice", "needs"),
    [
        ([], [4, 4], [3, 5]),
        ([], [3, 4], [4, 4]),
        (["Fearless"], [], [4, 4]),
        (["And They Shall Know No Fear"], [], [4, 4]),
    ],
)
def test_fear_leaves_weapon_skill_one(names, dice, needs):
    b = at_grips(troops(10, 10, **has("Fear")), troops(10, 11.5, Ld=7, **has(*names)), dice=[*dice, 1, 1])
    assert b.needs("hit") == needs


def beaten(*names, dice, count=3, victor=(), **more):
    """Blue loses one model, and the combat by 1."""
    blue = troops(10, 11.5, count=count, apart=1.1, A=0, Ld=7, **has(*names), **more)
    return at_grips(troops(10, 10, **has(*victor)), blue, dice=[4, 4, *dice])


def test_fearless_never_tests_and_stubborn_ignores_the_margin():
    assert not beaten("Fearless", dice=[]).rolls("morale")
    assert [beaten(*names, dice=[1, 1]).needs("morale") for names in (["Stubborn"], [])] == [[7], [6]]


@pytest.mark.parametrize(("names", "where"), [(["And They Shall Know No Fear"], "table"), ([], "destroyed")])
def test_marines_are_never_swept_away(names, where):
    b = beaten(*names, dice=[6, 6, 1, 6])
    assert (b["blue-1"].where, b["blue-1"].broken) == (where, False)


def test_marines_regroup_with_no_test_and_may_charge():
    b = seventh(red=[troops(10, 10, **has("And They Shall Know No Fear"))], blue=[troops(10, 15)])
    assert b.play("regroup", "charge", after=[e7.UnitBroke("red-1")]).refusal(CHARGE) == ""


def test_mega_armour_is_too_slow_to_sweep_run_or_fire_overwatch():
    assert not beaten(victor=["Slow and Purposeful"], dice=[6, 6, 3, 3]).rolls("sweep")
    slow = has("Slow and Purposeful")
    b = seventh(red=[troops(10, 10, **slow)], blue=[troops(10, 20, gun(), **slow)]).play("move", "charge")
    assert "Slow and Purposeful" in b.refusal(Advance("red-1"))
    assert not b.do(Done(), CHARGE, dice=[1, 1]).rolls("hit")


@pytest.mark.parametrize(
    ("count", "keywords", "dice", "left"),
    [
        (3, ("infantry",), [1], 2),
        (3, ("infantry", "character"), [3, 1, 1], 2),
        (3, ("infantry",), [3, 1, 6], 0),
        (11, ("infantry",), [4, 2, 4, 3], 9),
        (10, ("infantry",), [6, 1, 6], 0),
    ],
)
def test_the_mob_rule_table(count, keywords, dice, left):
    b = beaten("Mob Rule", count=count, keywords=keywords, dice=[6, 6, *dice])
    assert (len(b["blue-1"].models), b["blue-1"].broken) == (left, False)


def test_a_one_on_the_mob_rule_table_is_no_help_out_of_combat():
    b = range_(armed(), troops(10, 20, count=4, **has("Mob Rule")), "shoot", "nerve")
    assert b.do(SHOT, dice=[3, 4, 6, 6, 1, 1, 1])["blue-1"].broken


def test_summary_execution_takes_a_model_and_passes_the_test():
    b = beaten("Summary Execution", dice=[6, 6])
    assert (len(b["blue-1"].models), b["blue-1"].broken) == (1, False)


@pytest.mark.parametrize(("dice", "asked"), [([4, 2, 2, 2], "flee"), ([5], "halt")])
def test_hit_and_run_may_leave_after_an_initiative_test(dice, asked):
    b = at_grips(troops(10, 10, A=0, **has("Hit and Run")), troops(10, 11.5, A=0), dice=dice)
    assert b.asked == asked
    if asked == "flee":
        assert "more than its 6″" in b.refusal(b.shift("red-1", 0, -6 - HAIR))
        assert not b.do(b.shift("red-1", 0, -6))["red-1"].broken


# Moving and arriving


@pytest.mark.parametrize(("name", "dice"), [("'Ere We Go!", [2, 2, 6]), ("Fleet", [2, 2, 4, 4])])
def test_ere_we_go_rerolls_one_charge_die_and_fleet_any(name, dice):
    assert (
        "charged"
        in range_(troops(10, 10, **has(name)), troops(10, 20), "charge").do(CHARGE, dice=dice)["red-1"].flags
    )


@pytest.mark.parametrize(("dice", "inches"), [([3, 2], 2), ([4], 4)])
def test_fleet_rerolls_a_short_run(dice, inches):
    b = range_(troops(10, 10, **has("Fleet")), troops(10, 30), "move").do(Advance("red-1"), dice=dice)
    assert b["red-1"].advance == inches


def test_the_waaagh_comes_once_a_game_from_turn_two():
    waaagh, red = UseAbility("red-2.1", "Waaagh!", "red-2"), [troops(10, 10), hero(40, 5, **has("Waaagh!"))]
    assert seventh(red=red, blue=[troops(10, 20)]).play("move").refusal(waaagh)
    b = seventh(red=red, blue=[troops(10, 20)], turn=2).play("move", "charge").do(waaagh)
    assert b.refusal(waaagh) and not b.do(Advance("red-1"), Done(), dice=[1]).refusal(CHARGE)


@pytest.mark.parametrize(("names", "refused"), [(["Move Through Cover"], False), ([], True)])
def test_ruins_are_difficult_but_not_to_those_who_move_through_cover(names, refused):
    b = range_(troops(10, 10, **has(*names)), troops(10, 30), "move", terrain=[piece("ruin", 10, 13, 6, 2)])
    assert bool(b.refusal(b.shift("red-1", 0, 6))) == refused


@pytest.mark.parametrize(("name", "seats"), [("Bulky", 2), ("Very Bulky", 3), ("Extremely Bulky", 5)])
def test_the_bulky_take_more_seats(name, seats):
    b = seventh(red=[troops(12, 10, **has(name)), vehicle(10, 10, capacity=1)], blue=[far_off()]).play("move")
    assert f"need {seats} seats" in b.refusal(Embark("red-1", "red-2"))


@pytest.mark.parametrize(("names", "charges"), [(["Assault Vehicle"], True), ([], False)])
def test_passengers_charge_out_of_an_assault_vehicle(names, charges):
    red = [troops(inside="red-2"), vehicle(10, 10, capacity=5, **has(*names))]
    b = seventh(red=red, blue=[troops(13, 18)]).play("move", "charge")
    assert (b.do(b.row("red-1", 13, 10), Done()).asked == "charge") == charges


@pytest.mark.parametrize(
    ("name", "way"), [("Deep Strike", "deep_strike"), ("Outflank", "flank"), ("Scout", "flank")]
)
def test_ways_in_from_reserve(name, way):
    b = seventh(red=[troops(**has(name))], blue=[far_off()], turn=4).play(
        "reserves", dice=[1] * (way == "flank")
    )
    assert b.decision.landing.kind == way


def deploying(name):
    b = seventh(
        red=[troops(**has(name))], blue=[troops()], rules='[[endings]]\nname = "End"\nwhen = "last_round"'
    )
    b.set_up(dice=[1, 2])
    return b.do(b.row("blue-1", 10, 40), Done())


def test_infiltrators_deploy_far_from_the_enemy_and_do_not_charge_at_once():
    b = deploying("Infiltrate")
    assert "more than 18″" in b.refusal(b.row("red-1", 10, 21)) and "zone" in b.refusal(
        b.row("red-1", 40, 35.6)
    )
    assert [blessing.name for blessing in b.do(b.row("red-1", 10, 21 - HAIR), Done())["red-1"].blessings] == [
        "Infiltrate"
    ]


def test_scouts_move_six_inches_before_the_battle():
    b = deploying("Scout")
    b.do(b.row("red-1", 10, 10), Done())
    assert b.asked == "scout" and b.refusal(b.shift("red-1", 0, 6 + HAIR))
    assert b.do(b.shift("red-1", 0, 6))["red-1.1"].position == (10, 16) and b["red-1"].blessings


@pytest.mark.parametrize(("wounds", "dice", "left"), [(1, [5], 2), (1, [4], 1), (3, [], 3)])
def test_it_will_not_die_heals_at_the_turns_end(wounds, dice, left):
    b = seventh(red=[troops(10, 10, W=3, **has("It Will Not Die"))], blue=[far_off()])
    assert (
        b.play("objectives", after=[e.WoundsLost("red-1.1", 3 - wounds, wounds)], dice=dice)["red-1.1"].wounds
        == left
    )


@pytest.mark.parametrize(("theirs", "side"), [([], "red"), (["Objective Secured"], "blue")])
def test_objective_secured_outweighs_numbers(theirs, side):
    red, blue = troops(22, 22, **has("Objective Secured")), troops(22, 26, count=3, **has(*theirs))
    b = seventh(red=[red], blue=[blue], objectives=[(23, 24)]).play("objectives")
    assert holder(b.state, contested(b.state)[0]) == side and b.state.score[side]["objectives"] == 1


# Powers


def cast(power, target, dice=2, step="blessings"):
    red = [psyker(10, 10, **has(power)), troops(12, 10, gun(), W=3)]
    b = seventh(red=red, blue=[troops(10, 20, gun(), T=5, Ld=8, Sv=2), far_off()])
    b.play(step, teams=(RED,), after=[e7.WarpGathered("red", 3, 0)])
    return b, Manifest("red-1", target, dice, power)


@pytest.mark.parametrize(
    ("power", "target", "model", "stat", "value"),
    [
        ("Iron Arm", "red-1", "red-1.1", "T", 7),
        ("Enfeeble", "blue-1", "blue-1.1", "T", 4),
        ("Terrify", "blue-1", "blue-1.1", "Ld", 7),
    ],
)
def test_powers_that_change_a_profile(power, target, model, stat, value):
    b, attempt = cast(power, target)
    assert figure_of(b.do(attempt, dice=[4, 1]).state, b[model], stat) == value


def test_a_power_needs_its_own_charge():
    b, attempt = cast("Endurance", "red-2")
    assert "2 to 3 dice" in b.refusal(Manifest("red-1", "red-2", 1, "Endurance"))
    assert not b.do(attempt, dice=[4, 3])["red-2"].blessings
    b, attempt = cast("Endurance", "red-2")
    assert [blessing.name for blessing in b.do(attempt, dice=[4, 4])["red-2"].blessings] == ["Endurance"]


def test_forewarning_perfect_timing_warpath_and_da_jump():
    b, attempt = cast("Forewarning", "red-2")
    (volley,) = b.do(attempt, dice=[4, 1]).state.edition.volleys_at(b.state, b["blue-1"], b["red-2"])
    assert save_need(b.state, b["red-2.1"], volley) == 4
    for power in ("Perfect Timing", "Warpath"):
        b, attempt = cast(power, "red-1")
        assert [blessing.name for blessing in b.do(attempt, dice=[4, 1])["red-1"].blessings] == [power]
    b, attempt = cast("Da Jump", "red-1")
    assert b.do(attempt, dice=[4, 1]).decision.landing.kind == "deep_strike"


def test_killbolt_is_a_witchfire_that_needs_no_roll_to_hit():
    b, attempt = cast("Killbolt", "blue-1", step="witchfire")
    assert b.do(attempt, dice=[4, 4, 2])["blue-1"].where == "destroyed"


def test_a_commissar_lends_his_leadership():
    b = seventh(red=[troops(10, 10, Ld=7), hero(12, 10, Ld=9, **has("Discipline"))], blue=[far_off()]).play(
        "halt"
    )
    assert leadership_of(b.state, b["red-1"]) == 9


def test_an_ordinary_blast_cannot_be_fired_at_what_is_unseen():
    b = range_(troops(10, 10, BLAST), vehicle(10, 24), "shoot", terrain=[piece("building", 10, 16, 12, 2)])
    assert b.asked == "halt"
