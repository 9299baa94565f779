from random import Random

import pytest
import shapely

from engine.geometry.base_index import BaseIndex
from tests.shapes import any_base, core


@pytest.mark.slow
def test_the_index_misses_nothing_that_shapely_finds_near_as_bases_move_come_and_go():
    rng = Random(3)
    bases = {str(number): any_base(rng, 0, 30) for number in range(40)}
    places, names = BaseIndex.of(bases, dict.fromkeys(bases, "red")), {name: name for name in bases}
    for _ in range(300):
        name, low = rng.choice(list(bases)), rng.choice((-5, 0, 0, 150))
        bases[name] = rng.choice((any_base(rng, low, low + 30), any_base(rng, 0, 30), None))
        before, places = places, places.moved(name, bases[name])
        assert places.moved_since(before) == (name,)
        point, reach = (rng.uniform(low, low + 30), rng.uniform(low, low + 30)), rng.choice((0, 3, 12, 500))
        gaps = {n: core(b).distance(shapely.Point(point)) - b.radius for n, b in bases.items() if b}
        found = places.near(point, reach, names)
        assert [name for name in found if gaps[name] <= reach] == [n for n in gaps if gaps[n] <= reach]


def test_none_of_a_group_is_missed_that_shapely_finds_near_an_outsider():
    rng = Random(4)
    for _ in range(30):
        bases = {str(number): any_base(rng, 0, 48) for number in range(12)}
        group, far = list(bases)[:5], rng.uniform(0, 10)
        places = BaseIndex.of(bases, {name: "red" if name in group else "blue" for name in bases})
        near = {
            name
            for name in group
            for other in bases.keys() - group
            if core(bases[name]).distance(core(bases[other])) - bases[name].radius - bases[other].radius
            <= far
        }
        assert near <= places.beside("red", far) <= set(group)
