"""Each attack's rolls are written again in icepool, and held against our odds and our seeded rolls."""

from collections import Counter
from math import cos, dist, radians, sin, sqrt

import icepool
import pytest
from icepool import Die, d3, d6
from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.blows import ChangeWeapon, OnHit, OnWound
from engine.games.operations.abilities.defences import IgnoreWounds, LessDamage, Save
from engine.games.operations.abilities.rolls import Bonus, Reroll
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.odds import odds
from engine.games.operations.second_tries import chance_of
from tests.battlefields import BOLTER, Battlefield, gun, own, piece, shipped, squad, tank
from tests.seventh import FLAMER, LARGE_BLAST, troops, vehicle

pytestmark = pytest.mark.slow

ROLLED = 300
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


def hits_of(shots, one, damage, models=5, wounds=1):
    """`one` is the number of hits that a shot makes."""
    return lost(shots @ one, damage, models, wounds)


def with_mortal(shots, one, models, wounds):
    """`one` gives a shot's damage and its mortal wounds, which are taken after all the damage."""
    so_far = Die([(0, 0)])
    for _ in range(shots):
        so_far = icepool.map(
            lambda had, new: (
                min(had[0] + min(new[0], wounds - had[0] % wounds), models * wounds),
                had[1] + new[1],
            ),
            so_far,
            one,
            star=False,
        )
    return so_far.map(lambda damage, mortal: min(damage + mortal, models * wounds), star=True)


def shielded(shots, wounding, need):
    """A hero of 2 wounds stands nearest, with two comrades. The wounds lost, and the models."""

    def step(left):
        hero, guards = left
        taken = Die([(hero - 1, guards)]) if hero else Die([(0, max(0, guards - 1))])
        return wounding.if_else(
            (d6 >= need).if_else(Die([(hero, guards - 1)]), taken) if hero and guards else taken, Die([left])
        )

    left = Die([(2, 2)])
    for _ in range(shots):
        left = left.map(step, star=False)
    return left.map(lambda h, g: 4 - h - g, star=True), left.map(lambda h, g: (h == 0) + 2 - g, star=True)


def gun_with(edition, *names, **more):
    return gun(abilities=shipped(edition, *names), **more)


def shooter(*traits, **more):
    return squad(10, 10, gun(**more), abilities=own(*traits))


WOUNDS = when(d6 >= 4)
RENDING = d6.map(lambda die: 1 if die == 6 else when(d6 < 3) if die >= 4 else 0)
CASES |= {
    "8: dakka with re-rolled ones": case(
        8,
        squad(
            10, 10, gun(shots=4), BS=5, abilities=shipped(8, "Dakka Dakka Dakka") + own(Reroll("hit", "ones"))
        ),
        squad(10, 20, count=5),
        lambda: (
            lambda die: hits_of(
                4, die.map(lambda face: 1 + when(die >= 5) if face == 6 else int(face == 5)), WOUNDS
            )
        )(d6.reroll([1], depth=1)),
    ),
    "8: a re-roll comes before the modifier": case(
        8, shooter(Reroll(), to_hit=-1), squad(10, 20), lambda: lost(1, when((d3 > 1) & (d6 >= 4)), 1, 1)
    ),
    "8: rokkits at a trukk": case(
        8,
        shooter(shots=4, strength=8, damage=3),
        tank(10, 20, abilities=shipped(8, "Ramshackle")),
        lambda: lost(4, when((d6 >= 3) & (d6 >= 3), (d6 == 6).if_else(1, 3)), 1, 10),
    ),
    "8: melta, less Damage and ignored wounds": case(
        8,
        shooter(ChangeWeapon(best_damage=True), shots=3, damage="D6"),
        squad(10, 20, count=2, W=3, abilities=own(LessDamage(), IgnoreWounds(5))),
        lambda: lost(3, when((d6 >= 3) & (d6 >= 4), (d6.highest(2) - 1).clip(1) @ when(d6 < 5)), 2, 3),
    ),
    "8: snipers with +1 to wound": case(
        8,
        shooter(OnWound(mortal="1"), Bonus("wound"), shots=4, damage=2),
        squad(10, 20, count=3, W=3, Sv=4),
        lambda: with_mortal(
            4,
            icepool.map(
                lambda hit, die, saved: (2 * (hit and die >= 3 and not saved), int(hit and die >= 5)),
                d6 >= 3,
                d6,
                d6 >= 4,
            ),
            3,
            3,
        ),
    ),
    "8: tesla, and saves of 1 re-rolled": case(
        8,
        shooter(OnHit(hits=2), shots=3),
        squad(10, 20, count=5, Sv=4, abilities=own(Reroll("save", "ones"))),
        lambda: hits_of(
            3, d6.map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 3}), when((d6 >= 4) & (d6.reroll([1], depth=1) < 4))
        ),
    ),
    "8: the Shokk Attack Gun": case(
        8,
        squad(10, 10, gun_with(8, "Shokk", shots=2, strength="2D6", damage=2)),
        tank(10, 20),
        lambda: (2 @ d6).map(
            lambda s: with_mortal(
                2,
                icepool.map(
                    lambda hit, die, more: (
                        2 * (hit and die >= {2: 6, 3: 6, 7: 4}.get(s, 5 if s < 7 else 3)),
                        more * (hit and s > 10),
                    ),
                    d6 >= 3,
                    d6,
                    d3,
                ),
                1,
                10,
            )
        ),
    ),
    "7: Ballistic Skill 6": case(
        7,
        troops(10, 10, gun(), BS=6),
        troops(10, 20),
        lambda: lost(1, when((icepool.d(36) <= 31) & (d6 >= 4)), 1, 1),
    ),
    "7: master-crafted and rending": case(
        7,
        troops(10, 10, gun_with(7, "Master-crafted", "Rending", shots=3)),
        troops(10, 20, count=5, Sv=3),
        lambda: lost((3 @ when(d6 >= 3)).map(lambda n: n if n == 3 else n + when(d6 >= 3)), RENDING, 5, 1),
    ),
    "7: poison at Feel No Pain in Stealth": case(
        7,
        troops(10, 10, gun_with(7, "Poisoned", "Shred", shots=5, strength=1)),
        troops(10, 20, count=2, W=2, T=8, abilities=shipped(7, "Feel No Pain", "Stealth")),
        lambda: lost(5, when((d6 >= 3) & twice(4) & (d6 < 6) & (d6 < 5)), 2, 2),
    ),
    "7: graviton at an eternal warrior": case(
        7,
        troops(10, 10, gun_with(7, "Graviton", "Instant Death", shots=4, ap=2)),
        troops(10, 20, W=4, Sv=2, abilities=shipped(7, "Eternal Warrior", "Daemon")),
        lambda: lost(4, when((d6 >= 3) & (d6 >= 2) & (d6 < 5)), 1, 4),
    ),
    "7: tank hunters' melta at a trukk": case(
        7,
        troops(10, 10, gun_with(7, "Melta", "Tank Hunters", shots=2, strength=5, ap=1)),
        vehicle(10, 20, abilities=shipped(7, "Ramshackle")),
        lambda: lost(
            2,
            when(
                d6 >= 3,
                (2 @ d6)
                .reroll(range(2, 7), depth=1)
                .map(
                    lambda roll: 0 if roll < 7 else 1 if roll == 7 else ((d6 < 6) & (d6 >= 5)).if_else(3, 1)
                ),
            ),
            1,
            3,
        ),
    ),
    "7: a rending lance": case(
        7,
        troops(10, 10, gun_with(7, "Rending", "Lance", shots=4)),
        vehicle(10, 20, armour=(14, 14, 14)),
        lambda: lost(4, when(d6 >= 3, armour(d6.map({6: 6 + d3}), 8, 7)), 1, 3),
    ),
    "7: haywire": case(
        7,
        troops(10, 10, gun_with(7, "Haywire", shots=3, strength=1, ap=2)),
        vehicle(10, 20),
        lambda: lost(
            3, when(d6 >= 3, d6.map({1: 0, 2: 1, 3: 1, 4: 1, 5: 1, 6: (d6 == 6).if_else(3, 1)})), 1, 3
        ),
    ),
    "7: a blast that gets hot": case(
        7,
        troops(13, 2, gun_with(7, "Gets Hot", rules=("blast",)), BS=3),
        troops(13, 20, count=3),
        lambda: lost(when(d6 > 1, scattered(3, 1.5, 3)), WOUNDS, 3, 1),
    ),
    "7: a hammer of wrath, and blows at a preferred enemy": case(
        7,
        troops(10, 10, A=2, abilities=shipped(7, "Hammer of Wrath", "Preferred Enemy")),
        troops(10, 20, count=4),
        lambda: WOUNDS + lost(3, when((d6.reroll([1], depth=1) >= 4) & (d6.reroll([1], depth=1) >= 4)), 3, 1),
    ),
    "7: a furious charge in rage and hatred": case(
        7,
        troops(10, 10, abilities=shipped(7, "Furious Charge", "Rage", "Hatred")),
        troops(10, 20, count=4),
        lambda: lost(3, when(twice(4) & (d6 >= 3)), 4, 1),
    ),
    "7: twin-linked fleshbane at the shrouded": case(
        7,
        troops(10, 10, gun_with(7, "Twin-linked", "Fleshbane", shots=3, strength=1)),
        troops(10, 20, count=3, T=9, abilities=shipped(7, "Shrouded")),
        lambda: lost(3, when(twice(3) & (d6 >= 2) & (d6 < 5)), 3, 1),
    ),
    "7: armourbane": case(
        7,
        troops(10, 10, gun_with(7, "Armourbane", shots=3)),
        vehicle(10, 20),
        lambda: lost(3, when(d6 >= 3, armour(2 @ d6, 8, 7)), 1, 3),
    ),
    "7: a sniper": case(
        7,
        troops(10, 10, gun_with(7, "Sniper", shots=4, strength=1)),
        troops(10, 20, W=4, T=7, Sv=3),
        lambda: lost(4, when(d6 >= 3, RENDING), 1, 4),
    ),
    "7: smashing blows": case(
        7,
        troops(10, 19, A=3, abilities=shipped(7, "Smash")),
        troops(10, 20, count=3, Sv=2),
        lambda: lost(3, when((d6 >= 4) & (d6 >= 4)), 3, 1),
    ),
    "8: bolter discipline at long range": case(
        8,
        squad(10, 2, BOLTER, count=2, abilities=shipped(8, "Bolter Discipline")),
        squad(10, 22, count=5),
        lambda: lost(4, when((d6 >= 3) & (d6 >= 4)), 5, 1),
    ),
    "8: a turret that stands still": case(
        8,
        tank(10, 5, gun("heavy", shots="D3", name="Battle cannon"), abilities=shipped(8, "Grinding Advance")),
        squad(10, 20, count=6),
        lambda: lost(2 @ d3, when((d6 >= 3) & (d6 >= 4)), 6, 1),
    ),
    "8: a shock assault": case(
        8,
        squad(10, 10, count=2, abilities=shipped(8, "Shock Assault")),
        squad(10, 20, count=5),
        lambda: lost(4, when((d6 >= 3) & (d6 >= 4)), 5, 1),
    ),
    "8: a green tide": case(
        8,
        squad(10, 10, count=20, abilities=shipped(8, "Green Tide")),
        tank(10, 20, T=8),
        lambda: lost(40, when((d6 >= 3) & (d6 >= 6)), 1, 10),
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
    assert_rolls_agree(b, volleys, expected)


def test_look_out_sir_is_in_the_odds():
    section = troops(8, 20, count=3, apart=1, base="20", leader={"W": 2})
    section.types[-1] = replace(section.types[-1], keywords=("infantry", "character"))
    b = Battlefield(red=[troops(12, 10, gun(shots=6))], blue=[section], options={"edition": 7}).play("halt")
    volleys = b.state.edition.volleys_at(b.state, b["red-1"], b["blue-1"])
    found, (wounds, dead) = odds(b.state, volleys, b["blue-1"]), shielded(6, (d6 >= 3) & (d6 >= 4), 4)
    assert found.wounds == pytest.approx(float(wounds.mean()))
    assert found.dead == pytest.approx([float(dead.probability(n)) for n in range(4)])
    assert_rolls_agree(b, volleys, wounds)


@pytest.mark.parametrize("need", [5, 9, 12])
def test_the_chance_of_a_charge_counts_its_reroll(need):
    def best(*ways):
        return lambda a, b: 1 if a + b >= need else max(((way(a, b) >= need) for way in ways), key=Die.mean)

    one, both = (lambda a, b: max(a, b) + d6), (lambda a, b: 2 @ d6)
    for which, ways in {"one": [one], "failed": [both], "any": [one, both]}.items():
        assert chance_of("2D6", need, which) == pytest.approx(float(icepool.map(best(*ways), d6, d6).mean()))


def assert_rolls_agree(b, volleys, expected):
    seen = Counter(rolled(b, volleys, seed) for seed in range(ROLLED))
    for wounds in {*seen, *expected.outcomes()}:
        share = float(expected.probability(wounds))
        assert abs(seen[wounds] - ROLLED * share) <= 4 * sqrt(ROLLED * share * (1 - share)) + (share > 0)
