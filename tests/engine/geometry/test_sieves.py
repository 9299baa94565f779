"""On a crowded table the sieves miss nothing, and the searches stop."""

from random import Random

from engine.geometry.areas import Area
from engine.geometry.course import Course
from engine.geometry.path_search import to_point
from engine.geometry.paths import Router
from engine.geometry.shapes import Shape, disc, gap, posed, rectangle
from engine.geometry.sieves import ManyShapes, with_sieve
from engine.geometry.sweep import in_the_way, leg_spans


def spot(rng):
    return rng.uniform(2, 46), rng.uniform(2, 46)


def star(x, y):
    return Area([posed([(3.0 if n % 2 else 1.5, 0)], x, y, n * 360 / 32)[0] for n in range(32)])


def test_a_sieve_changes_no_answer():
    rng = Random(1)
    shapes = [Shape(posed(rectangle(2, 0.3), *spot(rng), rng.uniform(0, 180))) for _ in range(300)]
    assert isinstance(many := with_sieve(shapes), ManyShapes)
    for _ in range(200):
        a, b, margin = spot(rng), spot(rng), rng.random()
        assert leg_spans(many, a, b, margin) == leg_spans(shapes, a, b, margin)
        assert in_the_way(many, a, b, margin) is in_the_way(shapes, a, b, margin)
        assert {shape for shape in shapes if shape.distance(*a) < margin} <= set(many.near(a, margin))


def test_the_gap_to_a_jagged_piece_is_that_to_its_nearest_part():
    rng, piece = Random(2), star(24, 24)
    for base in (disc(rng.uniform(18, 30), rng.uniform(18, 30), 0.5) for _ in range(200)):
        assert piece.gap(base) == min(gap(part, base) for part in piece.parts)


def test_a_search_through_much_rough_ground_tries_few_legs_and_still_finds_a_way(monkeypatch):
    rng, legs, going = Random(3), [], Course.going
    monkeypatch.setattr(Course, "going", lambda *leg: legs.append(leg) or going(*leg))
    woods = [star(*spot(rng)) for _ in range(40)]
    course = Course(disc(1, 1, 0.5), (48, 48), (), slow=woods, slow_extra=1, horizon=150)
    assert Router(course).to((47, 47)).cost <= going(course, (1, 1), (47, 47))
    to_point(course, (47, 47))
    assert len(legs) < 1000
