import pytest

from engine.core.decisions import Done
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from tests.battlefields import HAIR, Battlefield, piece, squad


def arriving(turn, dice=(), effect=None):
    unit = squad(abilities=(Ability(effect, (Arrives(effect),)),) if effect else ())
    b = Battlefield(red=[unit, squad(2, 2), squad(team=2)], blue=[squad(24, 24)], turn=turn)
    return b.play("reserves", "move", dice=dice)


@pytest.mark.parametrize(
    ("turn", "dice", "comes"),
    [(1, [], False), (2, [2], False), (2, [3], True), (3, [2], False), (4, [], True)],
)
def test_the_acting_teams_reserves_come_from_turn_2_on_3_and_in_turn_4_for_certain(turn, dice, comes):
    assert (arriving(turn, dice).asked == "arrive") == comes


def test_they_come_from_their_own_edge_and_that_is_their_move():
    b = arriving(4)
    assert b.refusal(Done()) and "south edge" in b.refusal(b.row("red-1", 20, 6.5 + HAIR))
    assert "already had a move" in b.do(b.row("red-1", 20, 6.5)).refusal(b.shift("red-1", 0, 1))


def test_a_deep_strike_is_more_than_9_inches_from_every_enemy():
    b = arriving(4, effect="deep_strike")
    assert "more than 9″" in b.refusal(b.row("red-1", 24, 34)) and not b.refusal(
        b.row("red-1", 24, 34 + HAIR)
    )


@pytest.mark.parametrize(("die", "open_to_it"), [(1, [True, False]), (2, [False, True]), (3, [True, True])])
def test_outflankers_roll_for_their_edge(die, open_to_it):
    b = arriving(4, [die], "outflank")
    assert [not b.refusal(b.row("red-1", x, 30)) for x in (3, 45)] == open_to_it


def test_with_no_room_a_unit_stays_in_reserve():
    b = Battlefield(red=[squad()], blue=[squad(24, 24)], turn=4, terrain=[piece("building", 24, 4, 48, 8)])
    assert b.play("reserves").do(Done())["red-1"].where == "reserve"
