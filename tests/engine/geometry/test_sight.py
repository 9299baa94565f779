from itertools import product
from random import Random

import numpy
import pytest
import shapely

from engine.geometry.shapes import Shape, disc, gap, overlaps, posed, rectangle
from engine.geometry.sight import sight_line
from tests.shapes import any_base, any_rock, core

A, B = disc(0, 0, 0.5), disc(10, 0, 0.5)


def block(x, y, length, width):
    return Shape(posed(rectangle(length, width), x, y, 0))


def test_a_slit_lets_sight_through_and_a_seam_does_not():
    assert sight_line(A, B, [block(5, 2.31, 1, 4), block(5, -1.7, 1, 4)])
    assert not sight_line(A, B, [block(5, 2.3, 1, 4), block(5, -1.7, 1, 4)])


def test_two_blockers_hide_together_what_neither_hides_alone():
    upper, lower = block(5, 1.9, 0.2, 4), block(5.3, -1.9, 0.2, 4)
    assert sight_line(A, B, [upper]) and sight_line(A, B, [lower])
    assert not sight_line(A, B, [upper, lower])


def test_the_depth_of_screens_adds_up():
    woods = [block(3, 0, 1, 9), block(6, 0, 1, 9)]
    assert sight_line(A, B, [], woods, 2)
    assert not sight_line(A, B, [], woods, 1.999)


def rim(shape):
    ring = (core(shape).buffer(shape.radius) if shape.radius else core(shape)).exterior
    return [ring.interpolate(step / 20, normalized=True).coords[0] for step in range(20)]


def scenes(seed, count):
    rng = Random(seed)
    for _ in range(count):
        a, b = any_base(rng, 0, 1), any_base(rng, 6, 7)
        things = [rng.choice((any_base, any_rock))(rng, 2, 5) for _ in range(rng.randint(1, 3))]
        yield rng, a, b, things, shapely.linestrings([(p, q) for p in rim(a) for q in rim(b)])


@pytest.mark.slow
def test_sight_past_blockers_agrees_with_sampling_in_shapely():
    answers = set()
    for _, a, b, things, lines in scenes(3, 250):
        blockers = [thing for thing in things if not overlaps(thing, a) and not overlaps(thing, b)]
        line = sight_line(a, b, blockers)
        answers.add(line is None)
        if line:
            assert all(shapely.LineString(line).distance(core(thing)) > thing.radius for thing in blockers)
            ends = sorted(line)
            assert abs(a.distance(*ends[0])) < 1e-5 and abs(b.distance(*ends[1])) < 1e-5
        else:
            for thing in blockers:
                lines = lines[shapely.distance(lines, core(thing)) > thing.radius + 1e-5]
            assert len(lines) == 0
    assert answers == {True, False}


@pytest.mark.slow
def test_sight_through_a_wood_agrees_with_sampling_in_shapely():
    answers = set()
    for rng, a, b, _, lines in scenes(4, 120):
        x, y = rng.uniform(1, 6), rng.uniform(1, 6)
        wood = Shape(posed(rectangle(rng.uniform(1.7, 3), 8), x, y, rng.uniform(0, 90)))
        line = sight_line(a, b, [], [wood], 2)
        answers.add(line is None)
        if line:
            assert shapely.LineString(line).intersection(core(wood)).length <= 2 + 1e-5
        else:
            assert shapely.length(shapely.intersection(lines, core(wood))).min() > 2 - 0.01
    assert answers == {True, False}


@pytest.mark.slow
def test_sight_through_a_crowd_is_found_wherever_shapely_finds_a_free_line():
    rng, seen, hidden = Random(11), 0, 0
    for _ in range(250):
        a, b = disc(0, 0, 0.5), disc(rng.uniform(2, 9), rng.uniform(-2, 2), rng.choice((0.5, 0.8)))
        spots = ((rng.uniform(0, b.x), rng.uniform(-2, 2), rng.choice((0.2, 0.5, 0.5))) for _ in range(7))
        crowd = [base for base in (disc(*spot) for spot in spots) if gap(base, a) > 0 and gap(base, b) > 0]
        rims = (shapely.Point(end.centre).buffer(end.radius, quad_segs=6).exterior.coords for end in (a, b))
        lines = shapely.linestrings(list(product(*rims)))
        free = numpy.ones(len(lines), dtype=bool)
        for base in crowd:
            free &= shapely.distance(lines, shapely.Point(base.centre)) > base.radius + 1e-4
        if line := sight_line(a, b, crowd):
            assert all(shapely.LineString(line).distance(shapely.Point(c.centre)) >= c.radius for c in crowd)
        assert line or not free.any()
        seen, hidden = seen + bool(line), hidden + (not line)
    assert min(seen, hidden) > 30
