import pytest

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.defences import Save
from engine.games.operations.abilities.rolls import Bonus
from engine.games.operations.actions import Advance, DeclareCharge, Fire
from tests.battlefields import BLUE, BOLTER, HAIR, RED, gun, piece
from tests.seventh import BLAST, FLAMER, far_off, flyer, seventh, troops, vehicle

SHOT = Fire("red-1", "blue-1")


def range_(shooter, target, *steps, **more):
    return seventh(red=[shooter], blue=[target, far_off()], **more).play(*steps or ["shoot"])


@pytest.mark.parametrize(("skill", "need"), [(1, 6), (2, 5), (4, 3), (5, 2)])
def test_a_shot_needs_seven_less_ballistic_skill(skill, need):
    assert range_(troops(10, 10, gun(), BS=skill), troops(10, 20)).do(SHOT, dice=[1]).needs("hit") == [need]


@pytest.mark.parametrize(
    ("strength", "needs"), [(9, [2]), (7, [2]), (6, [3]), (5, [4]), (4, [5]), (3, [6]), (2, [6]), (1, [])]
)
def test_the_wound_chart(strength, needs):
    b = range_(troops(10, 10, gun(strength=strength)), troops(10, 20, T=5))
    assert b.do(SHOT, dice=[3, *[1] * len(needs)]).needs("wound") == needs


@pytest.mark.parametrize(
    ("ap", "terrain", "ward", "needs"),
    [
        (0, None, 0, [3]),
        (4, None, 0, [3]),
        (3, None, 0, []),
        (3, "wood", 0, [5]),
        (3, "ruin", 0, [4]),
        (4, "ruin", 0, [3]),
        (3, "wood", 4, [4]),
        (3, "ruin", 5, [4]),
    ],
)
def test_the_best_one_save_is_used(ap, terrain, ward, needs):
    target = troops(10, 20, Sv=3, abilities=(Ability("Ward", (Save(ward),)),) * bool(ward))
    b = range_(troops(10, 10, gun(ap=ap)), target, terrain=[piece(terrain, 10, 20, 2, 2)] if terrain else [])
    assert b.do(SHOT, dice=[3, 4, *[1] * len(needs)]).needs("save") == needs


def test_the_nearest_model_dies_first():
    b = range_(troops(16, 10, gun(shots=2)), troops(10, 20, count=5)).do(SHOT, dice=[3, 3, 4, 4])
    assert b["blue-1"].models == ("blue-1.1", "blue-1.2", "blue-1.3")


@pytest.mark.parametrize(("strength", "left"), [(7, 2), (8, 0)])
def test_double_toughness_kills_outright(strength, left):
    b = range_(troops(10, 10, gun(strength=strength)), troops(10, 20, W=3)).do(SHOT, dice=[3, 2])
    assert b["blue-1.1"].wounds == left


def test_after_moving_a_heavy_weapon_snaps_and_ordnance_is_silent_unless_on_a_bike():
    def volleys(kind, **more):
        b = range_(troops(10, 10, gun(kind), **more), troops(10, 20), "move", "shoot")
        b.do(b.shift("red-1", 1, 0))
        return [volley.hit for volley in b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])]

    assert [volleys(kind) for kind in ("assault", "heavy", "ordnance")] == [[3], [6], []]
    assert volleys("heavy", keywords=("bike",)) == [3]


def test_a_run_is_instead_of_shooting_and_charging():
    b = range_(troops(10, 10, gun()), troops(10, 24), "move", "shoot", "charge").do(
        Advance("red-1"), dice=[3]
    )
    assert "more than its 9″" in b.refusal(b.shift("red-1", 0, 9 + HAIR))
    assert b.do(b.shift("red-1", 0, 9)).until("halt", "shoot", "charge").asked == "halt"


@pytest.mark.parametrize(("kind", "asked"), [("assault", "charge"), ("pistol", "charge"), ("heavy", "halt")])
def test_only_some_weapons_leave_a_unit_free_to_charge(kind, asked):
    assert (
        range_(troops(10, 10, gun(kind)), troops(10, 15), "shoot", "charge").do(SHOT, dice=[1]).asked == asked
    )


def test_a_unit_has_one_target_and_a_trooper_one_weapon():
    guns = gun(name="a"), gun(name="b")
    b = seventh(red=[vehicle(10, 10, *guns), troops(20, 10, *guns)], blue=[troops(10, 20), troops(20, 20)])
    b.play("shoot").do(Fire("red-1", "blue-1", "a"), dice=[1])
    assert "one target" in b.refusal(Fire("red-1", "blue-2", "b")) and not b.refusal(SHOT)
    assert len(b.do(Fire("red-2", "blue-2"), dice=[1]).rolls("hit")) == 2


@pytest.mark.parametrize(("rules", "need"), [((), 6), (("skyfire",), 3)])
def test_a_flyer_takes_only_snap_shots_without_skyfire(rules, need):
    assert range_(troops(10, 10, gun(rules=rules)), flyer(10, 20)).do(SHOT, dice=[1]).needs("hit") == [need]


def test_no_template_is_fired_at_a_flyer():
    assert range_(troops(10, 10, BLAST, FLAMER), flyer(10, 15)).asked == "halt"


@pytest.mark.parametrize(("active", "need"), [((RED,), 3), ((RED, BLUE), 6)])
def test_overwatch_is_at_full_skill_only_while_inactive(active, need):
    b = seventh(red=[troops(10, 10)], blue=[troops(10, 20, BOLTER)]).play("charge", teams=active)
    assert b.do(DeclareCharge("red-1", ("blue-1",)), dice=[1, 1, 1, 1]).needs("hit") == [need]


def test_in_overwatch_a_flame_scores_d3_hits_and_a_blast_is_silent():
    b = seventh(red=[troops(10, 10, count=4)], blue=[troops(10, 21, FLAMER), troops(14, 21, BLAST)])
    b.play("charge").do(DeclareCharge("red-1", ("blue-1", "blue-2")), dice=[3, 4, 4, 1, 1, 1])
    assert len(b["red-1"].models) == 2 and not b.rolls("hit") and not b.rolls("scatter")


@pytest.mark.parametrize(("target", "need"), [(troops, 4), (flyer, 6)])
def test_a_modifier_counts_except_on_a_snap_shot(target, need):
    b = range_(troops(10, 10, gun()), target(10, 20, abilities=(Ability("Haze", (Bonus("to_be_hit", -1),)),)))
    assert b.do(SHOT, dice=[1]).needs("hit") == [need]


@pytest.mark.parametrize(("keywords", "legal"), [(("infantry",), False), (("infantry", "jump"), True)])
def test_jump_troops_pass_over_terrain(keywords, legal):
    b = range_(
        troops(10, 10, M=12, keywords=keywords), troops(30, 30), "move", terrain=[piece("rock", 10, 15, 4, 2)]
    )
    assert bool(b.refusal(b.shift("red-1", 0, 12))) != legal
