"""A way to win that an author has written comes before a fight."""

import pytest

from engine.games.operations.bots.tactician.goals import goal_of
from tests.battlefields import Battlefield, hero, squad

HILL = '[[places]]\nname = "the hill"\nkind = "circle"\nat = [10, 24]\nacross = 4\n'
ARRIVAL = '[[endings]]\nname = "Goal"\nif = { kind = "some", who = { side = "own", in = "the hill" } }'


@pytest.mark.parametrize(("ending", "why"), [("", "charge"), (ARRIVAL, "objective")])
def test_a_unit_that_wins_by_arriving_does_not_turn_aside_to_charge(ending, why):
    red, blue = [hero(10, 10, A=5, S=6)], [squad(17, 14, Sv=7), squad(40, 44)]
    b = Battlefield(red=red, blue=blue, rules=HILL + ending).play("move")
    assert goal_of(b.state.view("red"), b["red-1"]).why == why
