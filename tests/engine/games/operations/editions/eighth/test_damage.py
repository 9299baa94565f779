import pytest

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.defences import Save
from engine.games.operations.actions import Fire
from engine.games.operations.events import ModelRemoved
from tests.battlefields import Battlefield, gun, piece, squad


def shot(weapon, dice, terrain=(), **target):
    b = Battlefield(
        red=[squad(10, 10, weapon)], blue=[squad(10, 20, **target), squad(46, 46)], terrain=terrain
    )
    return b.play("shoot").do(Fire("red-1", "blue-1"), dice=dice)


@pytest.mark.parametrize(
    ("strength", "toughness", "need"),
    [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (3, 4, 5), (2, 4, 6), (4, 7, 5), (3, 7, 6), (20, 1, 2)],
)
def test_the_roll_to_wound(strength, toughness, need):
    assert shot(gun(strength=strength), [3, need - 1], T=toughness)["blue-1"].on_table
    assert shot(gun(strength=strength), [3, need], T=toughness)["blue-1"].where == "destroyed"


@pytest.mark.parametrize(
    ("save", "ap", "cover", "invulnerable", "need"),
    [
        (3, 0, False, None, 3),
        (3, -2, False, None, 5),
        (3, -2, True, None, 4),
        (2, 0, True, None, 2),
        (3, -3, False, 5, 5),
        (3, -1, False, 5, 4),
        (6, -3, True, 5, 5),
    ],
)
def test_the_save(save, ap, cover, invulnerable, need):
    field = (Ability("Halo", (Save(invulnerable),)),) if invulnerable else ()
    for die, left in ((need, 1), (need - 1, 0)):
        b = shot(gun(ap=ap), [3, 4, die], [piece("ruin", 10, 20, 2, 2)] * cover, Sv=save, abilities=field)
        assert len(b["blue-1"].models) == left


def test_a_save_worse_than_6_is_not_rolled():
    assert shot(gun(ap=-1), [3, 4], Sv=6).events(ModelRemoved) == [
        ModelRemoved("blue-1.1", "shooting", "red-1.1")
    ]


def test_excess_damage_is_lost():
    b = shot(gun(shots=3, damage=2), [3] * 3 + [4] * 3, count=3, W=3)
    assert sorted(model.wounds for model in b.state.members(b["blue-1"])) == [1, 3]


def test_random_shots_strength_and_damage():
    shokk = gun("heavy", shots="D6", strength="2D6", damage="D6")
    b = shot(shokk, [2, 3, 3, 4, 4, 2, 2, 5, 3], W=12)
    assert b.needs("wound") == [2] and b["blue-1.1"].wounds == 4


def test_models_with_different_saves_roll_one_at_a_time():
    b = shot(gun(shots=2), [3, 3, 4, 4, 4, 2], count=2, Sv=5, leader={"Sv": 2, "W": 2})
    assert b.needs("save") == [5, 2] and b["blue-1"].models == ("blue-1.2",)
