import pytest

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from tests.battlefields import HAIR
from tests.seventh import far_off, seventh, troops

NORTH = 91


def dropped(y, dice):
    """Aimed at (10, y), south of an enemy at (10, 30)."""
    red = [troops(count=2, abilities=(Ability("Teleport", (Arrives(),)),)), far_off("red")]
    b = seventh(red=red, blue=[troops(10, 30)], turn=2).play("reserves", "charge", dice=[3])
    return b.do(b.row("red-1", 10, y), dice=dice)


def test_a_hit_lands_where_it_was_aimed_and_it_cannot_charge():
    b = dropped(27, [5])
    assert b["red-1.1"].position == (10, 27) and b.asked == "halt"


def test_the_unit_scatters_in_its_formation_and_too_near_an_enemy_is_a_mishap():
    b = dropped(21 - HAIR, [4, 3, 4, NORTH])
    assert [*b["red-1.1"].position, *b["red-1.2"].position] == pytest.approx([10, 28 - HAIR, 11.5, 28 - HAIR])
    assert dropped(21, [4, 3, 4, NORTH, 6]).rolls("mishap")


@pytest.mark.parametrize(
    ("die", "where", "asked"),
    [
        (1, "destroyed", "halt"),
        (2, "reserve", "misplace"),
        (3, "reserve", "misplace"),
        (4, "reserve", "halt"),
    ],
)
def test_the_mishaps(die, where, asked):
    b = dropped(44, [4, 3, 4, NORTH, die])
    assert (b["red-1"].where, b.asked) == (where, asked)
    if asked == "misplace":
        assert b.decision.side == "blue" and b.do(b.row("red-1", 30, 40))["red-1.1"].position == (30, 40)
