import pytest

from engine.core.decisions import Done
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.command import Leads
from engine.games.operations.actions import DeclareCharge
from engine.games.operations.armies import Bracket, Weapon
from engine.games.operations.events import AttackMade, ModelRemoved, WoundsLost
from tests.battlefields import (
    BLUE_B,
    FORCE_FIELD,
    HAIR,
    Battlefield,
    flagged,
    hero,
    piece,
    squad,
    tank,
)

KLAW = Weapon("Klaw", strength="x2", ap=-3, damage="D3", to_hit=-1)
CHOPPA = Weapon("Choppa", extra_attacks=1)


def test_chargers_fight_first_and_the_sides_alternate_from_the_first_card():
    red, blue = ([squad(x, y, W=9) for x in (5, 15, 25)] for y in (10, 11.5))
    chargers = flagged("blue-1", "charged") + flagged("blue-2", "charged") + flagged("red-3", "charged")
    b = Battlefield(red=red, blue=blue, seed=1).play("fights", after=chargers).until("halt")
    assert b.fought == ["red-3", "blue-1", "blue-2", "red-1", "blue-3", "red-2"]


def test_the_dead_do_not_strike_back():
    b = Battlefield(red=[squad(10, 10), squad(40, 2)], blue=[squad(10, 11.5)])
    b.play("fights", after=flagged("blue-1", "charged"), dice=[3, 4])
    assert b.fought == ["blue-1"] and b.events(ModelRemoved) == [ModelRemoved("red-1.1", "melee", "blue-1.1")]


@pytest.mark.parametrize(("fights", "times"), [("turn_end", 1), ("on_activation", 2)])
def test_a_charger_that_is_charged_fights_twice_only_in_the_earlier_draft(fights, times):
    blue = [squad(10, 14, W=20), squad(12.9, 13, W=20, team=2)]
    b = Battlefield(red=[squad(10, 10, W=20)], blue=blue, options={"fights": fights}, seed=3).begin_turn()
    b.do(Done(), DeclareCharge("red-1", ("blue-1",)))
    assert b.fought == ([] if fights == "turn_end" else ["red-1", "blue-1"])
    b.do(BLUE_B, Done(), DeclareCharge("blue-2", ("red-1",)))
    assert "charged" in b["blue-2"].flags
    while b.state.round == 1:
        b.do(Done() if Done() in b.decision.choices else b.decision.choices[0])
    assert sorted(b.fought) == ["blue-1", "blue-2", *["red-1"] * times]


@pytest.mark.parametrize(("apart", "attacks"), [(2, 2), (2 + HAIR, 1)])
def test_models_fight_within_1_inch_of_the_enemy_or_of_a_squadmate_who_is(apart, attacks):
    b = Battlefield(red=[squad(10, 10, count=3, apart=apart)], blue=[squad(8, 10, A=0)])
    assert len(b.play("fights", dice=[1] * attacks).events(AttackMade)[0].models) == attacks


def test_the_best_weapon_is_used_and_a_choppa_adds_its_attack():
    b = Battlefield(red=[squad(10, 10, CHOPPA, KLAW, A=2)], blue=[squad(10, 11.5, T=7, W=9, Sv=4, A=0)])
    b.play("fights", dice=[4, 3, 3, 2, 1])
    assert [attack.weapon for attack in b.events(AttackMade)][:2] == ["Klaw", "Choppa"]
    assert (b.needs("hit"), b.needs("wound"), b["blue-1.1"].wounds) == ([4, 3], [3], 7)


def test_a_damage_table_weakens_the_blows():
    trukk = tank(10, 10, S=6, A=3, damage=(Bracket(5, strength=4, attacks="D3"),))
    b = Battlefield(red=[trukk], blue=[squad(12, 10, A=0)])
    b.play("fights", after=[WoundsLost("red-1.1", 5, 5)], dice=[2, 3, 1, 3])
    assert len(b.rolls("hit")[0].dice) == 2 and b.needs("wound") == [4]


def test_cover_and_a_field_against_shooting_are_no_help():
    blue = squad(10, 11.5, Sv=6, A=0, abilities=(FORCE_FIELD,))
    b = Battlefield(red=[squad(10, 10)], blue=[blue], terrain=[piece("ruin", 10, 12, 2, 2)])
    assert b.play("fights", dice=[3, 4, 6]).needs("save") == [6]


def test_a_unit_chooses_whom_to_strike():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(8.5, 10), squad(11.5, 10)]).play("fights")
    assert b.do("blue-2", dice=[3, 4, 1])["blue-2"].where == "destroyed"


def test_piling_in_and_consolidating_go_3_inches_toward_the_enemy():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 11.8), squad(10, 20)], asking=True).play("fights")
    assert b.asked == "pile_in" and "farther" in b.refusal(b.shift("red-1", 0, -0.1))
    b.do(b.shift("red-1", 0, 0.8), dice=[3, 4])
    assert b.asked == "consolidate"
    assert not b.refusal(b.shift("red-1", 0, 3)) and b.refusal(b.shift("red-1", 0, 3 + HAIR))


def test_consolidating_starts_no_new_combat():
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 11), squad(10, 14)], asking=True)
    b.play("fights", dice=[3, 4])
    assert b.asked == "consolidate" and "more than 1″" in b.refusal(b.shift("red-1", 0, 2))


def after_losses(lost, dice, *friends, **more):
    b = Battlefield(red=[squad(10, 10, count=10, Ld=6, **more), *friends], blue=[squad(40, 40)])
    return b.play("morale", after=[ModelRemoved(f"red-1.{n + 1}", "melee") for n in range(lost)], dice=dice)


@pytest.mark.parametrize(("lost", "dice", "left"), [(0, [], 10), (3, [3], 7), (3, [4], 6), (3, [6], 4)])
def test_one_model_flees_for_each_point_above_leadership(lost, dice, left):
    assert len(after_losses(lost, dice)["red-1"].models) == left


def test_morale_goes_by_the_best_leadership_or_a_commissars():
    assert after_losses(1, [1], leader={"Ld": 7}).needs("morale") == [7]
    commissar = hero(15, 14, Ld=8, abilities=(Ability("Discipline", (Leads(),), range=6),))
    assert after_losses(1, [1], commissar).needs("morale") == [8]


def test_losses_count_only_in_their_turn():
    b = Battlefield(red=[squad(10, 10, count=3)], blue=[squad(40, 40)])
    b.begin_turn(ModelRemoved("red-1.1", "melee")).do(Done(), Done())
    assert b.state.round == 2 and not b.rolls("morale")
