from random import Random

import pytest

from engine.games.operations.events import HoveringChanged
from engine.games.operations.measuring import _is_shut_out, in_cover, unit_sees
from engine.geometry.bases import Base
from engine.geometry.shapes import Shape, posed, rectangle
from engine.geometry.sight import sight_line
from tests.battlefields import HAIR, Battlefield, aircraft, piece, squad, tank


def facing(*others, terrain=(), target=None):
    b = Battlefield(red=[squad(10, 10), *others], blue=[target or squad(10, 30)], terrain=terrain)
    return b.play("move")


def sees(b):
    return unit_sees(b.state, b["red-1"], b["blue-1"])


@pytest.mark.parametrize(
    ("between", "seen"),
    [
        (piece("building", 10, 20, 1.1, 1), False),
        (piece("building", 10, 20, 0.9, 1), True),
        (piece("wood", 10, 20, 8, 2), True),
        (piece("wood", 10, 20, 8, 2 + HAIR), False),
        (piece("low_wall", 10, 20, 8, 3), True),
    ],
)
def test_terrain_and_sight(between, seen):
    assert sees(facing(terrain=[between])) == seen


def test_hulls_block_sight_and_infantry_do_not():
    assert not sees(facing(tank(10, 20))) and sees(facing(squad(10, 20, base="60")))


def test_an_aircraft_blocks_sight_from_the_moment_that_it_hovers():
    b = facing(aircraft(10, 20, hover=True))
    assert sees(b)
    b.game.emit(HoveringChanged("red-2", True))
    assert not sees(b)


@pytest.mark.parametrize(("count", "covered"), [(4, True), (5, False)])
def test_a_unit_has_cover_if_half_of_it_has(count, covered):
    b = facing(target=squad(10, 30, count=count, apart=2.5), terrain=[piece("ruin", 11, 30, 4, 1.5)])
    assert in_cover(b.state, b["blue-1"], b["red-1"]) == covered


@pytest.mark.parametrize(("y", "covered"), [(10.75, False), (10.75 + HAIR, True)])
def test_a_wall_that_the_shooter_touches_gives_no_cover(y, covered):
    b = facing(terrain=[piece("low_wall", 10, y, 6, 0.5)])
    assert in_cover(b.state, b["blue-1"], b["red-1"]) == covered


def test_the_quick_look_shuts_out_only_what_has_no_line():
    rng, shut = Random(1), 0
    bases = [Base.parse(text) for text in ("25", "60", "35x60 oval", "70x110")]
    for number in range(400):
        a, b = (rng.choice(bases).at(x, rng.uniform(-3, 3), rng.uniform(0, 180)) for x in (-8, 8))
        corners = rectangle(rng.uniform(1, 9), rng.uniform(1, 9))
        thing = Shape(posed(corners, rng.uniform(-7, 7), rng.uniform(-3, 3), rng.uniform(0, 180)))
        blockers, screens = ([thing], []) if number % 2 else ([], [thing])
        if _is_shut_out(a, b, blockers, screens, 2.0):
            shut += 1
            assert sight_line(a, b, blockers, screens, 2.0) is None
    assert shut > 50
