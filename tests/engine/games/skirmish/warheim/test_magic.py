"""Power and dispel dice, and every kind of spell."""

import pytest

from engine import Cast, Charge, Dispel, EnterPortal, Shoot
from engine.games.skirmish.casting import casting_chance
from engine.games.skirmish.events import AttackMade, HidingChanged, ModelFlagged
from engine.games.skirmish.lores import level_of
from engine.games.skirmish.phases.combat import strike_rank
from engine.games.skirmish.psychology import is_terrified
from tests.tables import GATE, HAIR, across, carrying, piece
from tests.warheim import Table, charts, man, wizard

MORE = ("sting", "blur", "dusk_folk", "fix", "headbutt", "whetting")
SURE, FAIL = [6, 6], [1, 2]


def magic(spell, *blue, red=(), terrain=(), **more):
    caster = wizard(10, 10, *dict.fromkeys((spell, *MORE[:3])))
    return Table([caster, *red], blue or [man(10, 16, W=3)], terrain, **more).play("magic")


def cast(spell, *blue, on="blue-1", dice=(), points=(), **more):
    """Irresistibly."""
    return magic(spell, *blue, **more).do(Cast("red-1", on, spell, 3, points), dice=[*SURE, 5, *dice])


def pray(prayer, *blue, on="red-1", red=(), dice=()):
    t = Table(
        [man(10, 10, "mace", rules="priest warrior_priest", spells=(prayer,)), *red],
        blue or [man(10, 16, W=3)],
    )
    return t.play("magic").do(Cast("red-1", on, prayer)).done(dice=dice)


@pytest.mark.parametrize(("known", "level"), [(1, 1), (2, 2), (3, 2), (4, 3), (6, 3), (7, 4)])
def test_levels(known, level):
    t = Table([wizard(10, 10, *("fireball", *MORE)[:known])], [man(10, 16)]).play("magic")
    assert level_of(t.state, t["red-1"]) == level and t.state.winds.power == 2 + level
    assert t.allows(Cast("red-1", "blue-1", "fireball", level + 1)) and not t.allows(
        Cast("red-1", "blue-1", "fireball", level + 2)
    )


@pytest.mark.parametrize(
    ("rules", "status", "dice"),
    [
        ("", "standing", 2),
        ("wizard", "standing", 3),
        ("wizard", "stunned", 2),
        ("warrior_priest", "standing", 4),
        ("runesmith", "standing", 3),
    ],
)
def test_dispel_dice(rules, status, dice):
    assert magic("sting", man(10, 16, rules=rules, status=status)).state.winds.dispel == dice


def sting(dice, *blue):
    return magic("sting", *blue).do(Cast("red-1", "blue-1", "sting", 2), dice=dice)


def test_the_dice_must_total_the_value_and_a_dispel_the_total():
    assert sting([2, 2]).asks != "dispel" and sting([2, 3]).asks == "dispel"
    assert not sting([3, 4]).do(Dispel(2), dice=[3, 4]).events(AttackMade)
    t = sting([3, 4]).do(Dispel(2), dice=[3, 3, *FAIL])
    assert t.events(AttackMade) and (t.state.winds.power, t.state.winds.dispel) == (2, 0)


def test_two_sixes_cannot_be_dispelled_and_two_ones_miscast():
    assert sting([*SURE, *FAIL]).events(AttackMade)
    assert sting([1, 1, 2, *FAIL]).events(AttackMade)[0].target == "red-1"
    assert sting([1, 1, 3]).asks == "paused"
    assert not magic("sting").do(Cast("red-1", "blue-1", "sting", 3), dice=[1, 1, 6, 3]).events(AttackMade)


def test_resistance_adds_dispel_dice():
    t = sting([5, 6], man(10, 16, rules="dwarf"))
    assert not t.do(Dispel(0), dice=[5, 6]).events(AttackMade) and t.state.winds.dispel == 2


def test_a_cast_with_no_dice_takes_sensible_ones():
    t = magic("sting")
    assert casting_chance(t.state, t["red-1"], "sting") == pytest.approx(30 / 36)
    assert t.do(Cast("red-1", "blue-1", "sting"), dice=[1, 2]).state.winds.power == 2


def test_who_cannot_cast():
    armoured = wizard(10, 10, "sting")
    armoured = armoured._replace(sheet=armoured.sheet | {"equipment": ("stick", "light_armour")})
    assert Table([armoured], [man(10, 16)]).play("magic").asks == "paused"
    assert Table([wizard(10, 10, "sting")], [man(10, 11)]).play("magic").asks == "paused"


def test_a_priest_says_two_different_prayers_at_power_5_in_armour():
    priest = man(
        10, 10, "heavy_armour", rules="priest warrior_priest", spells=("witch_hammer", "pyre", "holy_wrath")
    )
    t = Table([priest], [man(10, 16)]).play("magic").do(Cast("red-1", "red-1", "witch_hammer"))
    assert t.game.decision.power == 5 and not t.done().allows(Cast("red-1", "red-1", "witch_hammer"))
    assert t.do(Cast("red-1", "blue-1", "pyre")).done().asks == "paused"


@pytest.mark.parametrize(
    ("spell", "value", "reach", "wound", "fire"),
    [
        ("sting", 5, 12, 7, False),
        ("fire_bolt", 7, 24, 6, True),
        ("fireball", 11, 24, 6, True),
        ("green_glare", 7, 18, 6, False),
        ("headbutt", 11, 18, 6, False),
        ("ghost_spark", 7, 18, 6, False),
        ("thorn_birds", 11, 24, 6, False),
    ],
)
def test_missiles(spell, value, reach, wound, fire):
    assert not magic(spell, man(10, 11 + reach + HAIR)).allows(Cast("red-1", "blue-1", spell))
    t = cast(spell, man(10, 11 + reach, "gromril_armour", W=3), dice=[3, 4, *[1] * fire])
    assert (t.needs("cast"), t.needs("wound"), t["blue-1"].wounds) == ([value], [wound], 2)


def test_death_breath_rolls_its_strength():
    assert cast("death_breath", dice=[6, *FAIL]).needs("wound") == [4]


@pytest.mark.parametrize("spell", ["searing_breath", "breath_of_fire"])
def test_a_flame_hits_a_partly_covered_base_on_4(spell):
    t = cast(spell, man(10, 17), man(11.4, 17), man(10, 19.1), dice=[3, *FAIL])
    assert t.purposes == ["cast", "template", "wound"]


def test_a_spell_in_play_is_dispelled_with_power_dice_or_ends_with_its_caster():
    def armoured():
        return cast("aether_armour", wizard(10, 30, "sting"), on="red-1")

    t = armoured()
    assert t.strike("blue-1", "red-1").defence.ward == 4
    assert t.play("magic", "blue").do(Dispel(3, 1), dice=[5, 5, 6]).state.in_play
    assert not armoured().play("magic", "blue").do(Dispel(3, 1), dice=[5, 6, 6])["red-1"].charms


def test_one_curse_for_each_model():
    t = Table([wizard(10, 10, "ageing", "bad_moon", "sting", "fix")], [man(10, 16)]).play("magic")
    assert "bears a curse" in t.do(Cast("red-1", "blue-1", "ageing", 2), dice=SURE).why_not(
        Cast("red-1", "blue-1", "bad_moon")
    )


def test_flight_goes_16_inches_over_anything_and_may_charge():
    def flying(*blue):
        return cast(
            "witch_flight", *blue, on="red-1", terrain=[piece("rock", 18, 10, 4, 30)], red=[man(5, 5)]
        )

    t = flying(man(40, 10))
    assert t.allows(t.path("red-1", (26, 10))) and not t.allows(t.path("red-1", (26 + HAIR, 10)))
    assert not t.allows(t.path("red-1", (18, 10))) and not t.allows(t.path("red-2", (6, 5)))
    assert "charged" in flying(man(10, 27)).do(Charge("red-1", "blue-1")).done()["red-1"].flags


def test_no_flight_crosses_the_wall_and_no_carrier_flies():
    t = (
        Table([wizard(*across(10, 3), "witch_flight")], scenario=GATE)
        .play("magic")
        .do(Cast("red-1", "red-1", "witch_flight", 2), dice=SURE)
    )
    t = t.done() if t.asks == "charge" else t
    assert t.allows(t.path("red-1", across(10, 12))) and not t.allows(t.path("red-1", across(10, -3)))
    t = Table([wizard(10, 10, "witch_flight")]).given(*carrying("red-1")).play("magic")
    assert t.do(Cast("red-1", "red-1", "witch_flight", 2), dice=SURE).asks == "paused"


@pytest.mark.parametrize(
    ("spell", "movers"), [("ghost_march", 2), ("ghost_drift", 2), ("call_of_the_dead", 1)]
)
def test_an_aura_of_movement(spell, movers):
    t = cast(spell, on="red-1", red=[man(23, 10, rules="undead"), man(10, 23 + HAIR, rules="undead")]).done()
    assert t.asks == "move" and len(t.game.decision.models) == movers


def test_spells_that_change_blows():
    assert [each.injury for each in cast("hammer_hand", on="red-1").strike().blows] == [1, 1]
    for spell in ("blur", "dusk_folk"):
        assert cast(spell, on="red-1").strike("blue-1", "red-1").blows[0].hit == 9
    assert cast("at_them", on="red-1")["red-1"].has("must_charge")
    assert cast("hidden_path", on="red-1")["red-1"].has("ignores_terrain")
    assert cast("assassins_shield", on="red-1")["red-1"].has("hides_by_terrain")


def test_a_fixed_models_sixes_are_ones():
    t = cast("fix")
    assert t.roll(t.strike("blue-1", "red-1"), [6, 6]).purposes == ["hit"]


def test_the_bad_moon_and_age_kill_in_time():
    t = cast("bad_moon", man(10, 16), man(40, 40))
    assert t.play("magic", "blue", dice=[3])["blue-1"].status == "knocked_down"
    assert t.play("magic", dice=[4])["blue-1"].status == "out"
    t = cast("ageing", man(10, 16), man(40, 40))
    assert [t.play("magic", round=round_, dice=[3]).needs("ageing") for round_ in (2, 3)] == [[5], [4]]
    assert not magic("ageing", man(10, 16, rules="undead")).allows(Cast("red-1", "blue-1", "ageing"))


@pytest.mark.parametrize(("die", "status"), [(4, "standing"), (3, "out")])
def test_the_fallen_dead_are_raised(die, status):
    fallen = [man(17, 10, rules="undead", status="out"), man(16, 10, status="out")]
    assert cast("raise_the_fallen", on="red-2", red=fallen, dice=[die])["red-2"].status == status


def test_a_corpse_may_be_burst():
    t = cast("corpse_burst", on="red-2", red=[man(10, 15, rules="undead")])
    assert t.choose("yes", dice=[*FAIL, 3, 4])["red-2"].status == "out" and t["blue-1"].wounds == 2


def test_a_portal_serves_both_sides_and_crosses_no_wall():
    t = cast("portal", man(21, 20), points=((10, 12), (20, 20)), on="red-1")
    assert t.play("moves", "blue").do(EnterPortal("blue-1"))["blue-1"].position == (10, 12)
    t = Table([wizard(*across(10, 3), "portal")], scenario=GATE).play("magic")
    assert "wall" in t.why_not(Cast("red-1", "red-1", "portal", 2, (across(10, -3),)))


def test_the_marked_are_shot_unseen():
    t = cast("assassins_mark", red=[man(20, 16, "bow")], terrain=[piece("rock", 15, 16, 2, 4)]).given(
        HidingChanged("blue-1", True)
    )
    assert t.play("shooting").allows(Shoot("red-2", "blue-1", "bow"))


def test_a_thicket_slows_and_may_wound():
    t = cast("thicket").play("moves", "blue")
    assert (
        not t.allows(t.path("blue-1", (10, 17 + HAIR)))
        and t.move("blue-1", (10, 17), dice=[1])["blue-1"].wounds == 2
    )


def test_the_forests_fury_holds_an_area():
    t = cast("fury_of_the_forest", dice=FAIL)
    assert strike_rank(t.state, t["blue-1"])[0] == 2 and t.play("magic", "blue", dice=FAIL).needs(
        "wound"
    ) == [6]


def test_prayers():
    blow = pray("witch_hammer", man(10, 16, rules="undead")).strike().blows[0]
    assert blow.fire and blow.reroll_hit and blow.keeps == 1
    assert pray("holy_wrath")["red-1"].frenzied
    t = pray("dread", on="blue-1")
    assert is_terrified(t.state, t["blue-1"], t["red-1"])
    t = pray("armour_of_faith", man(10, 11), man(11, 10, rules="undead"), man(10, 8.9), dice=FAIL * 2)
    assert t.needs("wound") == [6, 4]


def test_a_pyre_lasts_a_round():
    t = pray("pyre", on="blue-1")
    assert t.play("start", "blue").strike().defence.saves_again == -1
    assert not t.play("magic", round=2)["blue-1"].has("flammable")


@pytest.mark.parametrize(("rules", "enters"), [("", True), ("undead", False), ("wizard", False)])
def test_a_circle_is_closed_to_the_unliving_and_wizards(rules, enters):
    t = pray("circle_of_faith", man(10, 16, rules=rules)).play("moves", "blue")
    assert t.allows(t.path("blue-1", (10, 13.1))) and t.allows(t.path("blue-1", (10, 12.5))) == enters


@pytest.mark.parametrize(("dice", "status"), [([3, 4], "standing"), ([4, 4], "stunned")])
def test_a_vampires_gaze(dice, status):
    t = Table([man(10, 10, "heavy_armour", rules="vampire")], [man(10, 23)]).play("magic")
    assert t.do(Cast("red-1", "blue-1", "gaze"), dice=dice)["blue-1"].status == status


def test_spells_before_the_battle():
    t = Table([wizard(10, 10, "summons")]).play("prepare", round=0, dice=[2])
    assert [model.fighter.type for model in t.state.on_table("red") if model.extra] == ["Zombie"] * 2
    t = Table([wizard(10, 10, "whetting"), man(5, 5)]).play("prepare", round=0, dice=[1])
    assert t["red-1"].has("whetted") and not t["red-2"].has("whetted")
    t = Table([wizard(10, 10, "burning_sword"), man(5, 5)]).play("prepare", round=0, dice=[1]).choose("red-2")
    assert t.strike("red-2").blows[0].fire
    t = Table([man(10, 10, rules="priest", spells=("courage",))]).play("prepare", round=0).choose("no")
    assert t["red-1"].has("unbreakable")


def test_a_rolled_spell_may_be_swapped_for_number_7():
    t = Table([wizard(10, 10, "sting", lore="orc")], options={"spells": "rolled"}).play(
        "prepare", round=0, dice=[9]
    )
    assert t["red-1"].spells == ("green_glare",) and t.choose("yes", dice=[1])["red-1"].spells == (
        "whetting",
    )


def test_every_lore_has_its_numbers():
    numbers = {}
    for spell in charts().spells.values():
        numbers.setdefault(spell.lore, []).extend(spell.numbers)
    full = [*range(7, 13)]
    assert numbers == {
        "common": [*range(1, 7)],
        "fire": [7, 9, 10, 11],
        "orc": full,
        "necromancy": full,
        "eshin": full,
        "elf": full,
        "sigmar": [*range(1, 10)],
        "": [],
    }


def test_an_extra_charge_is_declared_unmeasured():
    t = cast("ghost_march", on="red-1")
    assert t.asks == "charge" and not t.state.may_measure and t.done().state.may_measure


def test_a_failed_charge_is_remembered_after_an_extra_move():
    t = Table([wizard(10, 10, "ghost_march"), man(12, 10, "bow")], [man(10, 20)]).given(
        ModelFlagged("red-2", "failed_charge")
    )
    t.play("magic").do(Cast("red-1", "red-1", "ghost_march", 2), dice=SURE).done().done()
    assert t.play("shooting").asks == "paused"


def test_armour_bars_a_spell_before_the_battle_too():
    armoured = man(10, 10, "light_armour", rules="wizard", spells=("summons",))
    assert Table([armoured]).play("prepare", round=0).purposes == []
