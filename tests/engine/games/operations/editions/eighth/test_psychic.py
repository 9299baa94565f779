import pytest

from engine.games.operations.events import PowerTried
from tests.battlefields import HAIR, Battlefield, hero, squad, tank


def psyker(x, y, **more):
    return hero(x, y, keywords=("psyker",), **more)


def smiting(*blue, friends=(), wounds=4):
    red = [psyker(10, 10, W=wounds), *friends, squad(46, 2)]
    return Battlefield(red=red, blue=blue or [squad(10, 20, W=9, Sv=2)]).play("psychic")


@pytest.mark.parametrize(
    ("dice", "target", "caster"),
    [
        ([1, 3], 9, 4),
        ([2, 3, 3], 6, 4),
        ([5, 5, 2], 7, 4),
        ([5, 6, 6], 3, 4),
        ([1, 1, 2], 9, 2),
        ([6, 6, 3, 5], 4, 1),
    ],
)
def test_smite_and_perils(dice, target, caster):
    b = smiting().do("red-1", dice=dice)
    assert (b["blue-1.1"].wounds, b["red-1.1"].wounds, b.asked) == (target, caster, "halt")


def test_smite_is_a_d3_below_11():
    with pytest.raises(ValueError, match="a D3 is rolled"):
        smiting().do("red-1", dice=[4, 6, 4])


def test_a_psyker_that_its_perils_kill_smites_nobody():
    assert smiting(wounds=2).do("red-1", dice=[6, 6, 2])["blue-1.1"].wounds == 9


@pytest.mark.parametrize(("y", "asked"), [(29, "psychic"), (29 + HAIR, "halt")])
def test_smite_reaches_18_inches(y, asked):
    assert smiting(squad(10, y)).asked == asked


def test_smite_strikes_the_nearest_enemy_that_can_be_seen():
    b = smiting(squad(10, 18), squad(25, 10), squad(22, 4), friends=[tank(10, 14)]).do("red-1", dice=[1, 2])
    assert b.events(PowerTried)[0].target == "blue-3"


@pytest.mark.parametrize(("x", "deny", "wounds"), [(35, [4, 4], 9), (35, [3, 4, 1], 8), (35 + HAIR, [1], 8)])
def test_a_psyker_within_24_inches_denies_with_a_higher_roll(x, deny, wounds):
    b = smiting(squad(10, 20, W=9), psyker(x, 10)).do("red-1", dice=[3, 4, *deny])
    assert b["blue-1.1"].wounds == wounds


def test_a_psyker_denies_once_a_turn():
    b = smiting(psyker(10, 20), friends=[psyker(13, 10)]).do("red-1", "red-2", dice=[3, 4, 6, 5, 3, 4, 1])
    assert len(b.rolls("deny")) == 1 and b["blue-1.1"].wounds == 3
