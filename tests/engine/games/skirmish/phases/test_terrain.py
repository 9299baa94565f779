import pytest

from engine.games.skirmish.actions import PlaceTerrain
from engine.games.skirmish.events import TerrainPlaced
from tests.tables import GATE, HAIR, Table, man

ROCK = {"name": "Rock", "kind": "rock", "size": [2, 2]}
MARSH = {"name": "Marsh", "kind": "marsh", "size": [2, 2]}
TOWER = {"name": "Tower", "kind": "tower", "size": [4, 4], "at": [24, 24]}


def placing(dice=(4, 3)):
    terrain = {"loose": [ROCK, MARSH, MARSH], "fixed": [TOWER], "clear_of_towers": 3}
    return Table(scenario={"terrain": terrain}).play("table", dice=dice)


def test_the_roll_off_winner_starts_and_the_sides_alternate_until_the_box_is_empty():
    t, sides = placing([2, 2, 1, 5]), []
    for number in (2, 0, 1):
        sides.append(t.do(PlaceTerrain(number, 5 + 4 * number, 5)).events(TerrainPlaced)[0].side)
    assert sides == ["blue", "red", "blue"]
    assert t.asks == "paused"


def test_a_piece_lies_wholly_on_the_table():
    assert placing().allows(PlaceTerrain(0, 1, 1))
    assert "table's edge" in placing().why_not(PlaceTerrain(0, 1 - HAIR, 1))
    assert "table's edge" in placing().why_not(PlaceTerrain(0, 1, 1, 45))


def test_pieces_may_touch_but_not_overlap_and_are_placed_once():
    t = placing().do(PlaceTerrain(1, 5, 5))
    assert t.allows(PlaceTerrain(2, 7, 5))
    assert "overlaps" in t.why_not(PlaceTerrain(2, 7 - HAIR, 5))
    assert "not in the box" in t.why_not(PlaceTerrain(1, 15, 5))


def test_only_impassable_pieces_keep_clear_of_towers():
    assert placing().allows(PlaceTerrain(0, 30, 24))
    assert placing().why_not(PlaceTerrain(0, 29.5, 24)).startswith("2.5″ from the Tower")
    assert placing().allows(PlaceTerrain(1, 27, 24))


@pytest.mark.parametrize(("y", "legal"), [(30, True), (30 - HAIR, False)])
def test_impassable_pieces_keep_clear_of_a_wide_gates_mouth(y, legal):
    wall = {"start": [0, 24], "end": [48, 24], "gate_width": 12}
    t = Table(
        [man()], [man()], scenario=GATE | {"wall": wall, "terrain": {"loose": [ROCK], "clear_of_towers": 3}}
    )
    assert t.play("table", dice=[2, 1]).allows(PlaceTerrain(0, 24, y)) == legal


def test_a_piece_that_fits_nowhere_stays_in_the_box():
    t = Table(scenario={"terrain": {"loose": [MARSH | {"size": [60, 60]}]}})
    assert t.play("table", dice=[2, 1]).asks == "paused"
