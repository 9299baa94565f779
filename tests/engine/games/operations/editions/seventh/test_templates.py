from math import cos, radians, sin

import msgspec
import pytest
import shapely

from engine.games.operations.actions import Aim, Fire
from engine.games.operations.editions.seventh.events import BlastLanded, FlameLaid
from engine.geometry.shapes import disc
from engine.geometry.templates import teardrop, touches
from tests.battlefields import HAIR, gun, piece
from tests.seventh import BLAST, FLAMER, LARGE_BLAST, far_off, seventh, troops

EAST, NORTH, SOUTH = 1, 91, 271
"""A scripted heading of n is n − 1 degrees."""


def aiming(weapon, *blue, friends=(), **more):
    b = seventh(red=[troops(10, 10, weapon), *friends], blue=[*blue, far_off()], **more)
    return b.play("shoot").do(Fire("red-1", "blue-1"))


@pytest.mark.parametrize(("weapon", "reach"), [(BLAST, 2), (LARGE_BLAST, 3)])
@pytest.mark.parametrize(("beyond", "hits"), [(0, 2), (HAIR, 1)])
def test_a_blast_hits_every_base_that_it_touches(weapon, reach, beyond, hits):
    b = aiming(weapon, troops(10, 20, count=2, apart=reach + beyond)).do(Aim(10, 20), dice=[5, *[1] * hits])
    assert len(b.events(BlastLanded)[0].models) == hits


@pytest.mark.parametrize(
    ("dice", "at"), [([4, 2, 2, 1], (10, 20)), ([4, 3, 2, EAST, 1], (11, 20)), ([4, 6, 6, NORTH], (10, 28))]
)
def test_a_blast_scatters_two_dice_less_ballistic_skill(dice, at):
    assert aiming(BLAST, troops(10, 20)).do(Aim(10, 20), dice=dice).events(BlastLanded)[
        0
    ].at == pytest.approx(at)


def test_a_twin_linked_blast_rolls_a_miss_again():
    b = aiming(gun(rules=("blast", "reroll_hits")), troops(10, 20)).do(Aim(10, 20), dice=[4, 5, 4])
    assert b["blue-1"].where == "destroyed"


def test_a_blast_may_scatter_onto_friends_and_is_lost_off_the_table():
    b = aiming(BLAST, troops(10, 20), friends=[troops(10, 16)]).do(Aim(10, 20), dice=[1, 4, 4, SOUTH, 4])
    assert b["red-2"].where == "destroyed"
    b = aiming(BLAST, troops(0.5, 20)).do(Aim(0.5, 20), dice=[1, 3, 2, 181])
    assert b.events(BlastLanded)[0].models == ()


def test_a_blast_that_leaves_the_largest_table_can_be_saved():
    event = BlastLanded("red-1", (143.0, 20.0), (151.0, 20.0), 1.5, ())
    assert msgspec.json.decode(msgspec.json.encode(event), type=BlastLanded) == event


def test_where_a_blast_may_be_aimed():
    target = troops(10, 20, count=5)
    b = aiming(
        gun(reach=10, rules=("blast",)),
        target,
        friends=[troops(8, 18.5)],
        terrain=[piece("rock", 12.7, 18.8, 1.6, 0.4)],
    )
    assert not b.refusal(Aim(10.5, 20)) and "over a model" in b.refusal(Aim(10.5 + HAIR, 20))
    assert "your own" in b.refusal(Aim(9.6, 19.7))
    assert "cannot see" in b.refusal(Aim(13, 20)) and "beyond the range" in b.refusal(Aim(16, 20))
    assert "cannot be used" in b.refusal(Aim(float("nan"), 20))


@pytest.mark.parametrize(("y", "asked"), [(19.25, "shoot"), (19.25 + HAIR, "halt")])
def test_a_flame_reaches_its_length_from_the_base(y, asked):
    assert seventh(red=[troops(10, 10, FLAMER)], blue=[troops(10, y)]).play("shoot").asked == asked


@pytest.mark.parametrize(("beyond", "hit"), [(0, 2), (HAIR, 1)])
def test_a_flame_is_as_wide_as_its_head_and_ignores_cover(beyond, hit):
    head = 10.5 + 8.25 - 1.375
    target = troops(10, head, count=2, apart=1.375 + 0.5 + beyond, Sv=5)
    b = aiming(FLAMER, target, terrain=[piece("ruin", 11, head, 4, 1)]).do(Aim(10, 15), dice=[4] * hit)
    assert len(b.events(FlameLaid)[0].models) == hit == 2 - len(b["blue-1"].models)


def test_a_flame_must_touch_its_target_and_no_friend():
    b = aiming(FLAMER, troops(10, 15), friends=[troops(14, 14)])
    assert "must touch" in b.refusal(Aim(2, 12)) and "your own" in b.refusal(Aim(14, 14))
    assert not b.refusal(Aim(10, 15))


def test_the_teardrop_agrees_with_shapely():
    ux, uy = cos(radians(37)), sin(radians(37))
    head = shapely.Point(6.875 * ux, 6.875 * uy).buffer(1.375, 256)
    outline, ours = head.union(shapely.Point(0, 0)).convex_hull, teardrop((0, 0), (ux, uy), 8.25, 2.75)
    spots = [(x / 4, y / 4) for x in range(-8, 36) for y in range(-8, 32)]
    clear = [
        (x, y, away) for x, y in spots if abs((away := outline.distance(shapely.Point(x, y))) - 0.5) > 1e-3
    ]
    assert all(touches(ours, disc(x, y, 0.5)) == (away < 0.5) for x, y, away in clear)


def test_both_templates_are_laid_before_a_model_is_removed_and_the_tactician_covers_most():
    b = seventh(red=[troops(10, 10, BLAST, count=2)], blue=[troops(10, 20, count=3), far_off()]).play("shoot")
    assert b.do(Fire("red-1", "blue-1")).bot() == Aim(11.5, 20)
    b.do(b.bot(), b.bot(), dice=[5, 5, 4, 1, 1, 1, 1, 1])
    assert [len(blast.models) for blast in b.events(BlastLanded)] == [3, 3] and len(b["blue-1"].models) == 2
