from random import Random

import pytest

from engine.geometry.shapes import Shape, disc, posed, rectangle
from engine.geometry.sweep import closest_pass, crosses, crossings, cut, length
from tests.shapes import any_base, any_rock, apart, clear, swept

BEND = ((0, 0), (3, 0), (3, 4))


def test_length_and_cutting():
    assert length(BEND) == 7
    assert cut(BEND, 5) == ((0, 0), (3, 0), (3, 2))
    assert cut(BEND, 9) == BEND


def test_a_crossing_runs_on_round_a_bend():
    assert crossings(disc(0, 0, 0.5), BEND, [Shape(posed(rectangle(2, 2), 3, 0, 0))]) == [
        pytest.approx((1.5, 4.5), abs=1e-5)
    ]


@pytest.mark.slow
def test_sweeps_agree_with_shapely():
    rng = Random(2)
    for _ in range(1000):
        mover, other = any_base(rng), rng.choice((any_base, any_rock))(rng)
        path = mover.centre, (rng.uniform(0, 6), rng.uniform(0, 6))
        ground = swept(mover, *path)
        assert (not crossings(mover, path, [other])) == clear(ground, other)
        assert crosses(mover, path, [other]) != clear(ground, other)
        if clear(ground, other):
            assert closest_pass(mover, path, other)[0] == pytest.approx(apart(ground, other), abs=1e-7)
