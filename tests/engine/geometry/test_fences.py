"""The quick ways of ruling out a line of sight never rule out one that is there."""

from random import Random

import pytest

from engine.geometry import sight
from engine.geometry.fences import Fences
from engine.geometry.shapes import Shape, disc, overlaps, posed, rectangle


def block(rng, most):
    size = rectangle(rng.uniform(1, most), rng.uniform(1, most / 2))
    return Shape(posed(size, rng.uniform(8, 16), rng.uniform(8, 16), rng.uniform(0, 180)))


def bases(rng, clear_of=()):
    laid = (disc(rng.uniform(0, 24), rng.uniform(0, 24), rng.choice((0.5, 0.8))) for _ in range(12))
    return [base for base in laid if not any(overlaps(base, shape) for shape in clear_of)]


def test_no_pair_that_a_fence_cuts_has_a_line_of_sight():
    rng, cut = Random(1), 0
    for _ in range(30):
        blockers = [block(rng, 10) for _ in range(3)]
        ones, others = bases(rng, blockers), bases(rng, blockers)
        fences = Fences(blockers)
        for one in ones:
            for other in others:
                if fences.cut(one, other):
                    cut += 1
                    assert not sight.sight_line(one, other, blockers)
    assert cut > 500


@pytest.mark.parametrize(("aside", "is_open"), [(0.49, True), (0.51, False)])
def test_a_wall_cuts_a_pair_only_if_it_stands_out_past_their_bases(aside, is_open):
    wall = Shape(((-aside, 0.0), (9.0, 0.0)))
    assert Fences([wall]).cut(disc(0, -5, 0.5), disc(0, 5, 0.5)) != is_open


def test_with_no_blockers_every_pair_is_open():
    assert not Fences([]).cut(disc(0, 0, 0.5), disc(5, 0, 0.5))


def test_the_full_search_finds_no_line_through_a_screen_that_is_plainly_too_deep(monkeypatch):
    rng, is_too_deep, found = Random(2), sight._screened_off, 0
    monkeypatch.setattr(sight, "_screened_off", lambda *_: False)
    for _ in range(40):
        wood = [block(rng, 12)]
        for one, other in zip(bases(rng), bases(rng), strict=True):
            if is_too_deep(one, other, wood, 2.0):
                found += 1
                assert not sight.sight_line(one, other, [], wood, 2.0)
    assert found > 30
