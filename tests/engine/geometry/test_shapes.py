import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.geometry.shapes import at_least, at_most, disc, gap, hull, more_than, overlaps, under, within
from tests.shapes import BASES, apart, clear, core

pytestmark = pytest.mark.slow

quick = settings(derandomize=True, database=None, deadline=None, max_examples=300)
# Quarter inches and eighths of a turn bring up touching and parallel cases.
place = st.integers(0, 16).map(lambda n: n / 4) | st.floats(0, 4)
facing = st.integers(0, 7).map(lambda n: n * 45) | st.floats(0, 360)
bases = st.builds(lambda base, *pose: base.at(*pose), st.sampled_from(BASES), place, place, facing)


def test_more_than_and_at_least_differ_on_the_boundary():
    for value in (12 - 5e-7, 12, 12 + 5e-7):
        assert at_least(value, 12) and at_most(value, 12) and not more_than(value, 12)
    assert more_than(12.00001, 12)
    assert not at_least(11.99999, 12)


@quick
@given(bases, bases)
def test_gap_and_overlap_agree_with_shapely(a, b):
    assert gap(a, b) == pytest.approx(gap(b, a), abs=1e-7)
    if core(a).intersects(core(b)):
        assert gap(a, b) <= 1e-7 - a.radius - b.radius
    else:
        assert gap(a, b) == pytest.approx(apart(a, b), abs=1e-7)
    assert overlaps(a, b) != clear(a, b, 1e-6)
    assert within(a, b, 1) == (apart(a, b) <= 1 + 1e-6)


@quick
@given(bases, place, place)
def test_templates_agree_with_shapely(base, x, y):
    farthest = shapely.hausdorff_distance(shapely.Point(x, y), core(base)) + base.radius
    nearest = shapely.Point(x, y).distance(core(base)) - base.radius
    expected = "wholly" if farthest <= 2.5 + 1e-6 else "partly" if nearest < 2.5 - 1e-6 else "not"
    assert under(disc(x, y, 2.5), base) == expected


@pytest.mark.parametrize(("x", "covered"), [(2, "wholly"), (2.001, "partly"), (2.999, "partly"), (3, "not")])
def test_a_templates_rim(x, covered):
    assert under(disc(0, 0, 2.5), disc(x, 0, 0.5)) == covered


@quick
@given(st.lists(st.tuples(place, place), min_size=1, max_size=10))
def test_the_hull_agrees_with_shapely(points):
    ours, theirs = shapely.MultiPoint(hull(points)).convex_hull, shapely.MultiPoint(points).convex_hull
    assert ours.hausdorff_distance(theirs) < 1e-4
