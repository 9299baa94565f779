"""Re-rolls come before modifiers."""

import pytest

from engine.games.operations.actions import Fire
from engine.games.operations.editions.eighth.shooting import volleys_at
from engine.games.operations.editions.odds import mean_wounds, odds
from tests.battlefields import Battlefield, gun, squad


def aiming(to_hit, shots=1):
    weapon = gun(shots=shots, to_hit=to_hit, rules=("reroll_hits",))
    return Battlefield(red=[squad(10, 10, weapon)], blue=[squad(10, 20)]).play("shoot")


@pytest.mark.parametrize(("to_hit", "hits"), [(-1, 2 / 3), (-2, 4 / 9), (0, 8 / 9), (1, 35 / 36)])
def test_the_odds_at_3_plus(to_hit, hits):
    b = aiming(to_hit)
    volleys = volleys_at(b.state, b["red-1"], b["blue-1"])
    assert odds(b.state, volleys, b["blue-1"]).wounds == pytest.approx(hits / 2)
    assert mean_wounds(b.state, volleys[0], b["blue-1"]) == pytest.approx(hits / 2)


def test_a_3_that_misses_by_a_modifier_stays():
    b = aiming(-1, shots=3).do(Fire("red-1", "blue-1"), dice=[1, 2, 3, 3, 3])
    assert [len(roll.dice) for roll in b.rolls("hit_reroll")] == [2]
