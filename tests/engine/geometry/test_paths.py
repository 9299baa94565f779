from itertools import pairwise
from math import acos, pi, sqrt
from random import Random

import pytest
import shapely

from engine.geometry.areas import Area
from engine.geometry.course import Course
from engine.geometry.path_search import to_contact, to_point
from engine.geometry.paths import Router
from engine.geometry.physics import Slider
from engine.geometry.shapes import disc, gap, posed, rectangle
from engine.geometry.sweep import length
from engine.geometry.waypoints import rim
from tests.shapes import any_base, any_rock, clear, core, swept

TABLE = (20, 20)


def strip(x, y, length, width):
    return Area(posed(rectangle(length, width), x, y, 0))


def test_the_way_round_a_base_is_within_a_few_percent_of_the_arc():
    route = Router(Course(disc(8, 10, 0.5), TABLE, [disc(10, 10, 0.5)])).to((12, 10))
    best = 2 * sqrt(3) + pi - 2 * acos(1 / 2)
    assert best <= route.cost <= best * 1.023


@pytest.mark.parametrize(("opening", "passes"), [(1, True), (1.01, True), (0.999, False)])
def test_a_base_squeezes_between_two_others_if_it_fits(opening, passes):
    row = [disc(10, 10 + way * (0.5 + opening / 2 + step), 0.5) for way in (1, -1) for step in range(10)]
    assert bool(Router(Course(disc(7, 12, 0.5), TABLE, row)).to((13, 13))) == passes


def test_slow_ground_and_hurdles_are_crossed_or_skirted_whichever_is_cheaper():
    def cost(**ground):
        return (
            Router(Course(disc(5, 10, 0.5), TABLE, [], slow_extra=1, hurdle_cost=1, **ground))
            .to((15, 10))
            .cost
        )

    assert cost(slow=[strip(10, 10, 2, 20)]) == pytest.approx(13, abs=1e-4)
    assert cost(hurdles=[strip(10, 10, 0.5, 20)]) == pytest.approx(11)
    assert 10 < cost(slow=[strip(10, 10, 2, 1)]) < 10.3
    assert 10 < cost(hurdles=[strip(10, 10, 0.5, 1)]) < 10.3


def test_a_stride_ends_with_its_budget_a_solid_or_the_table():
    course = Course(disc(5, 10, 0.5), TABLE, [disc(5, 13, 0.5)], slow=[strip(9.5, 10, 4, 1)], slow_extra=1)
    strides = [course.stride((5, 10), way, 6) for way in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    assert strides == pytest.approx([4, 2, 4.5, 6], abs=1e-5)


def clutter(seed, count):
    rng = Random(seed)
    for _ in range(count):
        mover = any_base(rng, 5, 8)
        things = [rng.choice((any_base, any_rock))(rng, 5, 15) for _ in range(9)]
        yield rng, mover, [thing for thing in things if gap(thing, mover) > 0]


@pytest.mark.slow
def test_paths_are_clear_in_shapely_and_found_wherever_there_is_room():
    bent = 0
    for rng, mover, solids in clutter(5, 40):
        router = Router(Course(mover, TABLE, solids))
        roomy = shapely.box(2, 2, 18, 18).difference(
            shapely.union_all([core(solid).buffer(solid.radius + mover.reach * 1.05) for solid in solids])
        )
        for _ in range(6):
            goal = rng.uniform(5, 15), rng.uniform(5, 15)
            if route := router.to(goal):
                bent += len(route.path) > 2
                assert route.cost == pytest.approx(length(route.path))
                assert all(
                    clear(swept(mover, *leg), solid) for leg in pairwise(route.path) for solid in solids
                )
            else:
                ends = shapely.MultiPoint([mover.centre, goal])
                assert not any(part.covers(ends) for part in shapely.get_parts(roomy))
    assert bent > 30


@pytest.mark.slow
def test_a_way_to_contact_ends_touching_and_is_no_longer_than_any_other():
    for rng, mover, solids in clutter(6, 25):
        router, target = Router(Course(mover, TABLE, solids, horizon=14)), solids[0]
        route = to_contact(router.course, target, lambda point: True)
        if route:
            assert gap(mover.at(route.path[-1]), target) == pytest.approx(0, abs=1e-6)
        for _ in range(100):
            near = target.x + rng.uniform(-2, 2), target.y + rng.uniform(-2, 2)
            if 0 < gap(mover.at(near), target) < 0.05 and (other := router.to(near)):
                assert route.cost < other.cost + 0.25


def crowds(seed, count):
    """A scrum of round bases, with a rock, slow ground and a hurdle."""
    rng = Random(seed)
    for _ in range(count):
        mover, solids = disc(6, 10, 0.5), [any_rock(rng, 9, 14)]
        for _ in range(30):
            base = disc(rng.uniform(5, 14), rng.uniform(6, 14), rng.choice((0.5, 0.5, 0.8)))
            solids += [base] * all(gap(base, other) >= 0 for other in (mover, *solids))
        slow, hurdle = (Area(any_rock(rng, 6, 13).core) for _ in range(2))
        ground = {"slow": [slow], "slow_extra": 1, "hurdles": [hurdle], "hurdle_cost": 1}
        yield rng, Course(mover, TABLE, solids, horizon=9, **ground)


@pytest.mark.slow
def test_the_search_for_one_goal_finds_what_the_whole_graph_does():
    bent = 0
    for rng, course in crowds(8, 40):
        router = Router(course)
        for _ in range(15):
            goal = rng.uniform(7, 14), rng.uniform(6, 14)
            whole, sought = router.to(goal), to_point(course, goal)
            assert (sought.cost if sought else 9) == pytest.approx(whole.cost if whole else 9, rel=0.023)
            legs = list(pairwise(sought.path if sought else ()))
            assert all(clear(swept(course.mover, *leg), solid) for leg in legs for solid in course.solids)
            bent += len(legs) > 1
    assert bent > 50


@pytest.mark.slow
def test_no_way_on_the_whole_graph_comes_into_contact_much_sooner():
    for _, course in crowds(9, 10):
        router = Router(course)
        for target in course.solids[1:]:
            ways = filter(None, map(router.to, rim(target, 0.5, 0.2)))
            best, found = min((way.cost for way in ways), default=9), to_contact(course, target, bool)
            assert (found.cost if found else 9) <= best * 1.023
            if found:
                assert sum(course.cost(*leg) for leg in pairwise(found.path)) == pytest.approx(found.cost)


def test_a_dragged_base_slides_clear_or_stays_put():
    slid = 0
    for rng, mover, solids in clutter(7, 30):
        point = rng.choice(solids).centre
        spot = Slider(mover, TABLE, solids).settle(point, 3)
        slid += spot != point
        assert spot == point or all(clear(mover.at(spot), solid) for solid in solids)
    assert slid > 10
