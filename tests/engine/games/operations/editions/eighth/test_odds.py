import icepool
import pytest
from icepool import d3, d6

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.editions.eighth.shooting import volleys_at
from engine.games.operations.editions.odds import mean_wounds, odds
from tests.battlefields import Battlefield, gun, squad


def aimed(shooter, target):
    b = Battlefield(red=[shooter], blue=[target]).play("shoot")
    return b.state, volleys_at(b.state, b["red-1"], b["blue-1"]), b["blue-1"]


def test_random_shots_and_damage_with_rerolls_agree_with_icepool():
    shooter = squad(
        10,
        10,
        gun(shots="D6", strength=5, ap=-1, damage="D3"),
        abilities=(Ability("R", (Reroll("hit", "ones"),)),),
    )
    found = odds(*aimed(shooter, squad(10, 20, count=3, W=2, Sv=4)))
    harms = (d6.reroll([1], depth=1) >= 3) & (d6 >= 3) & (d6 < 5)

    def after(lost, harmed, damage):
        """Each model has two wounds, and what is over is lost."""
        return min(lost + harmed * min(damage, 2 - lost % 2), 6)

    by_shots = [icepool.Die([0])]
    for _ in range(6):
        by_shots.append(icepool.map(after, by_shots[-1], harms, d3))
    lost = d6.map(lambda shots: by_shots[shots])
    assert found.wounds == pytest.approx(float(lost.mean()))
    assert found.dead == pytest.approx([float((lost // 2).probability(dead)) for dead in range(4)])


def test_the_mean_against_a_unit_too_large_to_wipe_out():
    state, volleys, target = aimed(
        squad(10, 10, gun(shots=4, strength=8, damage=3)), squad(10, 20, count=5, W=2, Sv=5)
    )
    expected = 4 * (4 / 6) * (5 / 6) * (4 / 6) * 2
    assert mean_wounds(state, volleys[0], target) == pytest.approx(expected)
    assert odds(state, volleys, target).wounds == pytest.approx(expected)
