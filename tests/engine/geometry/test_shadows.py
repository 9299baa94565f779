from random import Random

import shapely

from engine.geometry.areas import Area
from engine.geometry.shadows import Shadow
from engine.geometry.shapes import disc

WALL = Area(((10, 20), (30, 20), (30, 21), (10, 21)))
ELL = Area(((15, 15), (25, 15), (25, 17), (17, 17), (17, 25), (15, 25)))


def test_a_shadow_begins_where_a_base_is_clear_of_the_piece_and_ends_at_its_corners():
    shadow = Shadow((20, 10), WALL.hull, WALL.hull)
    assert shadow.holds(disc(20, 21.51, 0.5))
    assert not shadow.holds(disc(20, 21.5, 0.5))
    assert shadow.holds(disc(39.9, 30, 0.5))
    assert not shadow.holds(disc(40.1, 30, 0.5))
    assert not shadow.holds(disc(20, 0, 0.5))


def test_whatever_a_shadow_holds_is_behind_the_piece_and_off_it_by_shapely():
    rng, held = Random(5), 0
    for _ in range(300):
        area, eye = rng.choice((WALL, ELL)), (rng.uniform(5, 35), rng.uniform(5, 35))
        if (part := rng.choice(area.parts)).distance(*eye) <= 0:
            continue
        shadow = Shadow(eye, part, area.hull)
        for base in (disc(rng.uniform(0, 40), rng.uniform(0, 40), 0.5) for _ in range(20)):
            if shadow.holds(base):
                held += 1
                assert shapely.LineString((eye, base.centre)).crosses(shapely.Polygon(part.core))
                assert area.polygon.distance(shapely.Point(base.centre)) > base.radius
    assert held > 300
