import pytest

from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.events import CriticalHit
from tests.tables import Table, man


def struck(dice, weapon="axe", worn=(), attacks=1, options=None, **defender):
    """Red strikes a model that has no attacks of its own."""
    blue = [man(11, 10, *worn, A=0, I=1, **defender), man(40, 40)]
    return Table([man(10, 10, weapon, A=attacks)], blue, options=options).play("combat", dice=dice)


def statuses(*args, **kwargs):
    return [struck([4, 4, die], *args, **kwargs)["blue-1"].status for die in range(1, 7)]


def test_the_injury_chart():
    assert statuses() == ["stunned"] * 2 + ["knocked_down"] * 2 + ["out"] * 2


@pytest.mark.parametrize("weapon", ["club", "mace"])
def test_a_stunning_weapon_knocks_down_on_two(weapon):
    assert statuses(weapon) == ["stunned"] + ["knocked_down"] * 3 + ["out"] * 2


def test_hard_to_kill_is_out_only_on_six():
    assert statuses(traits=("hard_to_kill",)) == ["stunned"] * 2 + ["knocked_down"] * 3 + ["out"]


@pytest.mark.parametrize(("die", "status"), [(3, "knocked_down"), (4, "stunned")])
def test_a_helmet_is_rolled_once_on_the_worst_result(die, status):
    assert struck([4, 4, 4, 3, 4, 4, die], worn=["helmet"], attacks=2)["blue-1"].status == status


def test_only_the_last_wound_injures():
    model = struck([4, 4], W=2)["blue-1"]
    assert (model.wounds, model.status) == (1, "standing")


@pytest.mark.parametrize(("dice", "status"), [([4, 4, 5], "standing"), ([4, 4, 4, 1], "stunned")])
def test_an_armour_save(dice, status):
    assert struck(dice, "club", ["medium_armour"])["blue-1"].status == status


@pytest.mark.parametrize(
    ("dice", "status"),
    [
        ([2, 5], "standing"),  # one save stops both wounds
        ([2, 4, 1, 3], "knocked_down"),
        ([3, 1, 2], "stunned"),
        ([4, 2, 2], "stunned"),
        ([5, 1, 2], "knocked_down"),
        ([6, 1, 3], "out"),
    ],
)
def test_a_critical_deals_two_wounds_then_no_save_then_worse_injuries(dice, status):
    assert struck([4, 6, *dice], worn=["heavy_armour"])["blue-1"].status == status


def test_a_critical_on_two_wounds_injures_once():
    assert struck([4, 6, 1, 1], W=2).purposes == ["hit", "wound", "critical", "injury"]


def test_a_model_scores_one_critical_a_phase():
    t = struck([4, 4, 6, 1, 6], attacks=2, W=5)
    assert (len(t.events(CriticalHit)), t["blue-1"].wounds) == (1, 2)
    assert t.play("combat", dice=[4, 1, 6, 1, 1]).events(CriticalHit)


@pytest.mark.parametrize("why", [{"weapon": "dagger"}, {"T": 5}, {"options": {"criticals": False}}])
def test_sixes_that_are_not_critical(why):
    assert struck([4, 6, 1], **why).purposes == ["hit", "wound", "injury"]


def test_regeneration_is_rolled_for_each_wound():
    assert struck([4, 6, 3, 4, 3], W=3, traits=("regeneration",))["blue-1"].wounds == 2


@pytest.mark.parametrize(
    ("dice", "purposes"),
    [
        ([4, 5, 6, 1], ["parry", "wound"]),
        ([4, 5, 5, 1, 1], ["parry", "wound", "wound"]),
        ([4, 6, 1, 1], ["wound", "wound"]),
    ],
)
def test_a_parry_must_beat_the_best_hit(dice, purposes):
    assert struck(dice, worn=["sword"], attacks=2).purposes[2:] == purposes


def test_a_lighter_injury_does_not_improve_a_downed_model():
    t = Table([man(10, 10, "bow")], [man(15, 10, status="knocked_down")]).play("shooting")
    assert t.do(Shoot("red-1", "blue-1", "bow"), dice=[4, 4, 1])["blue-1"].status == "knocked_down"
