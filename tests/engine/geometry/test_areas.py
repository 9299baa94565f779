from random import Random

import pytest

from engine.geometry.areas import Area, outline_fault
from engine.geometry.packing import pack
from engine.geometry.shapes import disc
from tests.shapes import any_base, core

ELL = [(0, 0), (8, 0), (8, 3), (3, 3), (3, 8), (0, 8)]


@pytest.mark.parametrize(
    "outline", [ELL, ELL[::-1], [*ELL, ELL[0]], [(0, 0), (0, 7), (4, 7), (8, 7), (8, 0)]]
)
def test_holding_and_overlapping_agree_with_shapely(outline):
    area, rng = Area(outline), Random(1)
    for _ in range(300):
        base = any_base(rng, -1, 9)
        ground = core(base)
        inside = area.polygon.covers(ground) and area.polygon.exterior.distance(ground) >= base.radius
        assert area.holds(base) == inside
        assert area.overlaps(base) == (area.polygon.distance(ground) <= base.radius)


def test_a_repeated_corner_does_not_hide_a_dent():
    assert not Area([*ELL[:4], ELL[3], *ELL[4:]]).holds(disc(4, 4, 0.5))


def test_a_base_that_touches_the_outline_is_inside():
    assert Area(ELL).holds(disc(6, 2.5, 0.5))
    assert not Area(ELL).holds(disc(6, 2.5001, 0.5))


@pytest.mark.parametrize(
    ("outline", "words"),
    [
        ([(0, 0), (1, 1)], "3 points"),
        ([(0, 0), (2, 2), (2, 0), (0, 2)], "crosses itself"),
        ([(0, 0), (0.1, 0), (0, 0.1)], "no ground"),
    ],
)
def test_outlines_that_make_no_area(outline, words):
    assert words in outline_fault(outline)


def test_packing_stops_when_the_area_is_full():
    box, rock = Area([(0, 0), (3, 0), (3, 2), (0, 2)]), Area([(0, 0), (1, 0), (1, 1), (0, 1)])
    assert len(pack([disc(0, 0, 0.5)] * 9, [box], [rock])) == 5
