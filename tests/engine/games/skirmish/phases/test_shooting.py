import pytest

from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.events import ModelRemoved
from tests.tables import HAIR, Table, man, piece

BOW = Shoot("red-1", "blue-1", "bow")


def need(t, weapon="bow"):
    return t.play("shooting").do(Shoot("red-1", "blue-1", weapon), dice=[1]).needs("hit")[0]


def archery(x=16, *terrain, weapon="bow", **archer):
    return Table([man(10, 10, weapon, **archer)], [man(x, 10), man(47, 47)], terrain)


@pytest.mark.parametrize(("skill", "expected"), [(1, 6), (3, 4), (5, 2), (6, 2), (10, 2)])
def test_the_need_is_seven_less_skill_and_a_one_always_misses(skill, expected):
    assert need(archery(BS=skill)) == expected


def test_a_need_above_six_cannot_be_tried():
    assert not archery(25, BS=1).play("shooting").allows(BOW)


def test_a_hit_wounds_and_injures():
    t = archery().play("shooting").do(BOW, dice=[4, 4, 5])
    assert t.events(ModelRemoved) == [ModelRemoved("blue-1", "shooting", "red-1")]
    assert archery().play("shooting").do(BOW, dice=[3]).purposes == ["hit"]


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [("bow", 18), ("longbow", 24), ("crossbow", 24), ("musket", 24), ("pistol", 8), ("throwing_knives", 8)],
)
def test_range_and_half_range_are_measured_between_bases(weapon, reach):
    long = 4 if weapon == "throwing_knives" else 5
    needs = [need(archery(11 + far, weapon=weapon), weapon) for far in (reach / 2, reach / 2 + HAIR, reach)]
    assert needs == [4, long, long]
    assert archery(11 + reach + HAIR, weapon=weapon).play("shooting").asks == "paused"


@pytest.mark.parametrize(("weapon", "expected"), [("bow", 5), ("throwing_knives", 4)])
def test_moving_costs_one_except_with_knives(weapon, expected):
    assert need(archery(weapon=weapon).play("moves").move("red-1", (11, 10)), weapon) == expected


@pytest.mark.parametrize(("weapon", "run"), [("crossbow", False), ("musket", False), ("bow", True)])
def test_no_shot_after_a_run_or_after_moving_with_a_crossbow(weapon, run):
    t = archery(25, weapon=weapon, BS=5).play("moves").move("red-1", (11, 10), run=run)
    assert t.play("shooting").asks == "paused"


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("marsh", 4),
        ("stream", 4),
        ("wood", 5),
        ("crop_field", 5),
        ("hedge", 5),
        ("fence", 5),
        ("low_wall", 6),
        ("ruin", 6),
    ],
)
def test_cover_by_kind_of_terrain(kind, expected):
    assert need(archery(16, piece(kind, 14, 10, 1, 6))) == expected


@pytest.mark.parametrize(("x", "expected"), [(11, 4), (11 + HAIR, 6)])
def test_cover_that_the_shooter_touches_does_not_count(x, expected):
    assert need(archery(16, piece("low_wall", x, 10, 1, 6))) == expected


@pytest.mark.parametrize(("y", "expected"), [(11 - HAIR, 6), (11 + HAIR, 4)])
def test_a_corner_on_the_centre_line_is_heavy_cover(y, expected):
    assert need(archery(16, piece("building", 13, y, 2, 2))) == expected


@pytest.mark.parametrize(("depth", "seen"), [(2, True), (2 + HAIR, False)])
def test_a_wood_blocks_beyond_two_inches(depth, seen):
    assert archery(18, piece("wood", 14, 10, depth, 10)).play("shooting").allows(BOW) == seen


@pytest.mark.parametrize(("y", "seen"), [(10, False), (10.01, True)])
def test_a_third_base_blocks_only_if_no_line_passes_it(y, seen):
    assert Table([man(10, 10, "bow"), man(13, y)], [man(16, 10)]).play("shooting").allows(BOW) == seen


@pytest.mark.slow
def test_from_a_ruin_models_and_obstacles_are_not_in_the_way():
    terrain = [piece("ruin", 10, 10, 3, 3), piece("low_wall", 15, 10, 0.5, 4)]
    assert need(Table([man(10, 10, "bow"), man(13, 10)], [man(16, 10)], terrain)) == 4


def test_a_large_target_is_easier():
    assert need(Table([man(10, 10, "bow")], [man(16, 10, traits=("large",))])) == 3


def test_a_runner_is_harder_to_hit_until_its_next_turn():
    t = archery(22).play("moves", "blue").move("blue-1", (16, 10), run=True)
    assert need(t.play("start")) == 5
    assert need(t.play("start", "blue").play("start")) == 4


def test_the_target_is_the_nearest_or_easier_or_large():
    def may_shoot_past(y=15, terrain=(), **far):
        t = Table([man(10, 10, "bow")], [man(16, 10, **far), man(10, y)], terrain)
        return t.play("shooting").allows(BOW)

    assert may_shoot_past(16)
    assert not may_shoot_past(16 - HAIR)
    assert may_shoot_past(terrain=[piece("hedge", 10, 13, 3, 0.5)])
    assert may_shoot_past(terrain=[piece("building", 10, 13, 3, 1)])
    assert may_shoot_past(terrain=[piece("low_wall", 14, 10, 0.5, 3)], traits=("large",))


def test_nobody_shoots_into_or_out_of_a_combat():
    t = Table([man(10, 10, "bow"), man(16, 11, "bow")], [man(16, 10), man(10, 18)]).play("shooting")
    assert "engaged with your Red 2" in t.why_not(BOW)
    assert "engaged and cannot shoot" in t.why_not(Shoot("red-2", "blue-2", "bow"))
    assert t.allows(Shoot("red-1", "blue-2", "bow"))


def test_a_model_shoots_once_a_turn_whatever_it_carries():
    t = Table([man(10, 10, "bow", "pistol")], [man(16, 10)]).play("shooting")
    assert t.do(BOW, dice=[1]).asks == "paused"


@pytest.mark.parametrize(("weapon", "next_turn"), [("pistol", False), ("musket", False), ("crossbow", True)])
def test_powder_weapons_fire_every_other_turn(weapon, next_turn):
    t, action = archery(weapon=weapon), Shoot("red-1", "blue-1", weapon)
    t.play("shooting").do(action, dice=[1])
    assert t.play("start", round=2).play("shooting").allows(action) == next_turn
    assert t.play("start", round=3).play("shooting").allows(action)
