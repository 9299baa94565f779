"""Each attack's rolls are written again in icepool, and held against our odds and our seeded rolls."""

from collections import Counter
from math import cos, dist, radians, sin, sqrt

import icepool
import pytest
from icepool import Die, d3, d6

from engine.core.dice import SeededDice
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.defences import Save
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.odds import odds
from tests.battlefields import BOLTER, Battlefield, gun, piece, squad, tank
from tests.seventh import FLAMER, LARGE_BLAST, troops, vehicle

pytestmark = pytest.mark.slow

ROLLED = 600
REROLL, WARD = (Ability("Aim", (Reroll(),)),), (Ability("Ward", (Save(4),)),)
RUIN = [piece("ruin", 13, 20, 10, 1.5)]


def lost(shots, damage, models, wounds):
    """The wounds that a unit loses. `damage` is that of one shot, and what is over a model's is lost."""
    shots, by_shots = Die([shots]), [Die([0])]
    for _ in range(shots.max_outcome()):
        by_shots.append(
            icepool.map(
                lambda so_far, dealt: min(so_far + min(dealt, wounds - so_far % wounds), models * wounds),
                by_shots[-1],
                damage,
            )
        )
    return shots.map(lambda count: by_shots[count])


def when(passes, damage=1):
    return passes.if_else(damage, 0)


def twice(need):
    return (d6 >= need) | (d6 >= need)


def armour(die, need, explodes_on, points=3):
    return die.map(
        lambda roll: 0 if roll < need else 1 if roll == need else (d6 >= explodes_on).if_else(points, 1)
    )


def scattered(count, radius, skill):
    """The hits of a blast on the middle of a row of bases, 1.5″ apart."""
    row = [(1.5 * (n - count // 2), 0) for n in range(count)]

    def hits(inches, heading):
        at = inches * cos(radians(heading)), inches * sin(radians(heading))
        return sum(dist(at, base) <= radius + 0.5 + 1e-9 for base in row)

    return icepool.map(hits, (d3 == 1).if_else(0, (2 @ d6 - skill).clip(0)), Die(range(360)))


def case(edition, shooter, target, expected, terrain=()):
    return edition, shooter, target, expected, terrain


CASES = {
    "8: bolters at a mob": case(
        8,
        squad(10, 10, BOLTER, count=3),
        squad(10, 20, count=5, Sv=6),
        lambda: lost(6, when((d6 >= 3) & (d6 >= 4) & (d6 < 6)), 5, 1),
    ),
    "8: a lascannon at a tank": case(
        8,
        squad(10, 10, gun("heavy", shots=3, strength=9, ap=-3, damage="D6")),
        tank(10, 20, Sv=3),
        lambda: lost(3, when((d6 >= 3) & (d6 >= 3) & (d6 < 6), d6), 1, 10),
    ),
    "8: a flamer into cover": case(
        8,
        squad(10, 14, gun(shots="D6", rules=("auto_hit",))),
        squad(10, 20, count=4, T=3, Sv=5),
        lambda: lost(d6, when((d6 >= 3) & (d6 < 4)), 4, 1),
        RUIN,
    ),
    "8: a random Strength, re-rolled, at a ward": case(
        8,
        squad(10, 10, gun(shots="D3", strength="2D6", ap=-5, damage=2), abilities=REROLL),
        squad(10, 20, count=2, W=3, Sv=2, abilities=WARD),
        lambda: (2 @ d6).map(
            lambda s: lost(
                d3,
                when(twice(3) & (d6 >= {2: 6, 3: 5, 4: 4, 5: 3, 6: 3, 7: 3}.get(s, 2)) & (d6 < 4), 2),
                2,
                3,
            )
        ),
    ),
    "8: blows": case(
        8,
        squad(10, 19, Weapon("Fist", strength="x2", ap=-3, damage="D3", to_hit=-1), A=4),
        squad(10, 20, count=3, W=2, Sv=2),
        lambda: lost(4, when((d6 >= 4) & (d6 >= 2) & (d6 < 5), d3), 3, 2),
    ),
    "7: bolters at armour": case(
        7,
        troops(10, 10, BOLTER, count=3),
        troops(10, 20, count=5, Sv=3),
        lambda: lost(6, when((d6 >= 3) & (d6 >= 4) & (d6 < 3)), 5, 1),
    ),
    "7: re-rolled rokkits kill outright in a ruin": case(
        7,
        troops(10, 10, gun(strength=8, ap=3), count=4, BS=2, abilities=REROLL),
        troops(10, 20, count=3, W=2, Sv=3),
        lambda: lost(4, when(twice(5) & (d6 >= 2) & (d6 < 4), 2), 3, 2),
        RUIN,
    ),
    "7: a lascannon at the front": case(
        7,
        troops(10, 10, gun("heavy", shots=3, strength=9, ap=2)),
        vehicle(10, 20),
        lambda: lost(3, when(d6 >= 3, armour(d6, 3, 6)), 1, 3),
    ),
    "7: ordnance at an open side": case(
        7,
        troops(22, 20, gun("ordnance", shots=2, strength=6, ap=1)),
        vehicle(10, 20, keywords=("open_topped",)),
        lambda: lost(2, when(d6 >= 3, armour(d6.highest(2), 5, 4)), 1, 3),
    ),
    "7: a flame along a row": case(
        7,
        troops(6, 20, FLAMER),
        troops(10, 20, count=6, T=3, Sv=4),
        lambda: lost(4, when((d6 >= 3) & (d6 < 4)), 6, 1),
    ),
    "7: a large blast": case(
        7,
        troops(13, 2, LARGE_BLAST, BS=3),
        troops(13, 20, count=5),
        lambda: lost(scattered(5, 2.5, 3), when(d6 >= 4), 5, 1),
    ),
    "7: a blast of random Strength": case(
        7,
        troops(13, 2, gun(strength="2D6", ap=2, rules=("blast",)), BS=2),
        troops(13, 20, count=3, W=2, Sv=2),
        lambda: (
            lambda hits: (2 @ d6).map(
                lambda s: lost(hits, when(d6 >= {2: 6, 3: 5, 4: 4, 5: 3}.get(s, 2), 2 if s >= 8 else 1), 3, 2)
            )
        )(scattered(3, 1.5, 2)),
    ),
    "7: blows at a better swordsman": case(
        7,
        troops(10, 19, A=5, WS=3, S=3),
        troops(10, 20, count=2, WS=7, Sv=6),
        lambda: lost(5, when((d6 >= 5) & (d6 >= 5) & (d6 < 6)), 2, 1),
    ),
}


def rolled(b, volleys, seed):
    """The wounds that the engine takes, with every proposal accepted."""
    game, start = b.game, b.game.state
    game.state, game.dice = start.view(None), SeededDice(seed)
    flow, action = start.edition.fire(game, "red-1", "blue-1", volleys), None
    try:
        while True:
            action = flow.send(action).choices[0]
    except StopIteration:
        after, game.state = game.state, start
    return sum(start.models[m].wounds - after.models[m].wounds for m in start.units["blue-1"].models)


@pytest.mark.parametrize("name", CASES)
def test_our_odds_are_icepools_and_the_rolls_agree(name):
    edition, shooter, target, expected, terrain = CASES[name]
    b = Battlefield(red=[shooter], blue=[target], terrain=terrain, options={"edition": edition}).play("halt")
    state, red, blue, expected = b.state, b["red-1"], b["blue-1"], expected()
    volleys = state.edition.volleys_at(state, red, blue) or state.edition.blows_at(
        state, state.members(red), blue
    )
    found, dead = odds(state, volleys, blue), expected // b["blue-1.1"].wounds
    assert found.wounds == pytest.approx(float(expected.mean()))
    assert found.dead == pytest.approx([float(dead.probability(n)) for n in range(blue.size + 1)])
    seen = Counter(rolled(b, volleys, seed) for seed in range(ROLLED))
    for wounds in {*seen, *expected.outcomes()}:
        share = float(expected.probability(wounds))
        assert abs(seen[wounds] - ROLLED * share) <= 4 * sqrt(ROLLED * share * (1 - share)) + (share > 0)
