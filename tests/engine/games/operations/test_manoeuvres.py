from math import nan

import pytest

from engine.games.operations.actions import MoveUnit, Stride
from tests.battlefields import HAIR, Battlefield, piece, squad, tank


def moving(*red, blue=None, terrain=()):
    return Battlefield(red=red, blue=blue or [squad(46, 46)], terrain=terrain).play("move")


def test_a_model_goes_as_far_as_its_move():
    b = moving(squad(10, 10))
    assert not b.refusal(b.shift("red-1", 0, 6)) and b.refusal(b.shift("red-1", 0, 6 + HAIR))
    assert b.refusal(b.shift("red-1", 0, 7.5)) == "A Trooper would go 7.5″, 1.5″ more than its 6″."
    assert "already had a move" in b.do(b.shift("red-1", 0, 1)).refusal(b.shift("red-1", 0, 1))


@pytest.mark.parametrize(
    ("x", "why"), [(13, ""), (13 + HAIR, "from its unit"), (11, ""), (11 - HAIR, "overlap")]
)
def test_squadmates_stay_within_2_inches_and_do_not_overlap(x, why):
    b = moving(squad(10, 10, count=2))
    found = b.refusal(MoveUnit("red-1", (Stride("red-1.2", ((11.5, 10), (x, 10))),)))
    assert why in found and bool(found) == bool(why)


def test_a_move_neither_ends_nor_passes_within_1_inch_of_an_enemy():
    b = moving(squad(10, 10), blue=[squad(10, 15)])
    assert not b.refusal(b.shift("red-1", 0, 3 - HAIR)) and "more than 1″" in b.refusal(
        b.shift("red-1", 0, 3)
    )
    for x, refused in ((12 + HAIR, False), (12 - HAIR, True)):
        b = moving(squad(10, 10), blue=[squad(x, 13)])
        assert bool(b.refusal(b.shift("red-1", 0, 6))) == refused


@pytest.mark.parametrize(
    ("mover", "other", "passes"), [(squad, squad, True), (squad, tank, False), (tank, squad, False)]
)
def test_only_friendly_infantry_make_way_for_one_another(mover, other, passes):
    b = moving(mover(10, 10, M=12), other(10, 15))
    assert bool(b.refusal(b.shift("red-1", 0, 11))) != passes
    assert b.refusal(b.shift("red-1", 0, 5))


@pytest.mark.parametrize(("kind", "farthest"), [("ruin", 6), ("wood", 4), ("low_wall", 5), ("building", 1)])
def test_what_terrain_costs(kind, farthest):
    """The base is over the piece for 2″ of its way."""
    b = moving(squad(10, 10), terrain=[piece(kind, 10, 12, 8, 1)])
    assert not b.refusal(b.shift("red-1", 0, farthest - HAIR)) and b.refusal(
        b.shift("red-1", 0, farthest + HAIR)
    )


def test_only_infantry_enter_a_ruin_and_what_flies_goes_over_everything():
    b = moving(tank(10, 10), tank(16, 10, keywords=("fly",)), terrain=[piece("ruin", 13, 15, 12, 2)])
    assert "ruin" in b.refusal(b.shift("red-1", 0, 10)) and not b.refusal(b.shift("red-2", 0, 10))
    assert "only infantry" in b.refusal(b.shift("red-2", 0, 5))


def test_a_hull_turns_for_nothing_but_must_fit():
    b = moving(tank(10, 10), squad(12.4, 22))
    assert not b.refusal(b.shift("red-1", 0, 12)) and "overlaps" in b.refusal(
        b.shift("red-1", 0, 12, facing=0)
    )
    assert b.do(b.shift("red-1", 12, 0, facing=0))["red-1.1"].shape.bounds == pytest.approx((20, 9, 24, 11))


def test_a_base_stays_on_the_table():
    b = moving(squad(3, 10))
    assert not b.refusal(b.shift("red-1", -2.5, 0)) and "edge" in b.refusal(b.shift("red-1", -2.5 - HAIR, 0))


@pytest.mark.parametrize(
    "strides",
    [
        [Stride("red-1.1", ((10, 10),))],
        [Stride("red-1.1", ((10, 10), (nan, 10)))],
        [Stride("red-1.1", ((10, 10), (11, 10)), nan)],
        [Stride("red-1.1", ((20, 10), (21, 10)))],
        [Stride("blue-1.1", ((46, 46), (45, 46)))],
        [Stride("red-1.1", ((10, 10), (11, 10)))] * 2,
    ],
)
def test_a_malformed_move_is_refused(strides):
    assert moving(squad(10, 10)).game.check(MoveUnit("red-1", tuple(strides))).rule == "turn"
