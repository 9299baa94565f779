import pytest

from engine.games.skirmish.attacks import strike
from engine.games.skirmish.shots import shot
from tests.tables import Table, man


def blows(attacker, defender):
    t = Table([attacker], [defender])
    return strike(t.state, t["red-1"], t["blue-1"]).blows


@pytest.mark.parametrize(
    ("own", "other", "need"), [(4, 3, 3), (3, 3, 4), (3, 4, 4), (2, 4, 4), (2, 5, 5), (1, 3, 5), (10, 1, 3)]
)
def test_to_hit_by_weapon_skill(own, other, need):
    assert blows(man(10, 10, WS=own), man(11, 10, WS=other))[0].hit == need


@pytest.mark.parametrize(
    ("strength", "need"), [(9, 2), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6), (2, 6), (1, None)]
)
def test_to_wound_against_toughness_five(strength, need):
    assert blows(man(10, 10, S=strength), man(11, 10, T=5))[0].wound == need


def test_a_second_hand_weapon_adds_one_weaker_attack():
    found = blows(man(10, 10, "sword", "dagger", A=2), man(11, 10))
    assert [(b.weapon, b.hit, b.wound) for b in found] == [("sword", 4, 4), ("sword", 4, 4), ("dagger", 5, 5)]


@pytest.mark.parametrize("weapon", ["spear", "halberd", "great_weapon"])
def test_other_weapons_take_no_second(weapon):
    assert len(blows(man(10, 10, weapon, "dagger"), man(11, 10))) == 1


@pytest.mark.parametrize(
    ("weapon", "worn", "wound", "save"),
    [
        ("club", [], 4, None),
        ("club", ["light_armour"], 4, 6),
        ("club", ["medium_armour"], 4, 5),
        ("club", ["heavy_armour"], 4, 4),
        ("club", ["shield", "spear"], 4, 6),
        ("club", ["shield", "sword"], 4, 5),
        ("club", ["shield", "halberd"], 4, None),
        ("club", ["heavy_armour", "shield", "sword"], 4, 2),
        ("axe", ["medium_armour"], 4, 6),
        ("axe", ["light_armour"], 4, None),
        ("halberd", ["heavy_armour"], 3, 5),
        ("great_weapon", ["heavy_armour"], 2, 6),
    ],
)
def test_weapons_against_armour_in_close_combat(weapon, worn, wound, save):
    blow = blows(man(10, 10, weapon), man(11, 10, *worn))[0]
    assert (blow.wound, blow.save) == (wound, save)


@pytest.mark.parametrize(
    ("weapon", "wound", "save"),
    [
        ("bow", 4, 3),
        ("longbow", 4, 3),
        ("crossbow", 3, 5),
        ("musket", 3, 5),
        ("pistol", 3, 5),
        ("throwing_knives", 2, 5),
    ],
)
def test_missiles_from_a_strong_arm_against_heavy_armour_and_a_shield(weapon, wound, save):
    t = Table([man(10, 10, weapon, S=5)], [man(14, 10, "heavy_armour", "shield", "sword")])
    (blow,) = shot(t.state, t["red-1"], t["blue-1"], weapon).blows
    assert (blow.wound, blow.save) == (wound, save)
