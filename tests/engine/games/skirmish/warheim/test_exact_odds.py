"""The odds against icepool, with the needs worked out by hand; and rolled attacks against the odds."""

from collections import Counter
from functools import cache
from math import sqrt

import pytest
from icepool import Die, d6

from engine.games.skirmish.odds import odds
from engine.games.skirmish.wounds import resolve
from tests.warheim import Table, charts, man

TWO = d6.pool(2).expand()
BEST_TWO = d6.pool(3).highest(2).expand()
STATES = ("standing", "stunned", "knocked_down", "out")


def reference(
    attacks=1, hit=8, wound=7, save=7, parry=None, tries=1, last=(), wounds=1, stuns=3, out=5, **rules
):
    """One blow after another. A state is (wounds left, injury, may parry, may be critical, wounds dealt)."""

    @cache
    def injure(state, count, bonus):
        for _ in range(count):
            state = Die([state]).map(lambda left, hurt, *rest: one_wound(left, hurt, rest, bonus), star=True)
        return state

    def one_wound(left, hurt, rest, bonus):
        rest = (*rest[:2], rest[2] + 1)
        if left > 1:
            return (left - 1, hurt, *rest)
        total = d6 + bonus + rules.get("injury", 0)
        return total.map(lambda n: (0, max(hurt, 3 if n >= out else 2 if n >= stuns else 1), *rest))

    @cache
    def saved(state, count, armour, bonus=0, kills=False):
        each = Die([True])
        for need in last:
            each = each & (d6 < need)
        kept = (d6 < armour).if_else(count @ each, 0)
        return kept.map(lambda n: (0, 3, *state[2:]) if n and kills else injure(state, n, bonus))

    @cache
    def to_wound(state, dice):
        if sum(dice) < wound:
            return state
        if rules.get("killing") and dice[0] == dice[1]:
            return saved(state, 1, 7, kills=True)
        if sum(dice) == 12 and state[3] and rules.get("criticals", True):
            spent, armour = (*state[:3], False, state[4]), rules.get("critical_save", save)
            return d6.map(lambda n: saved(spent, 2, 7 if n >= 3 else armour, 2 * (n >= 5)))
        return saved(state, 1, save)

    @cache
    def to_hit(state, dice):
        if sum(dice) < hit:
            return state
        after = (*state[:2], False, *state[3:])
        if rules.get("poison") and dice[0] == dice[1]:
            lands = saved(after, 1, save)
        else:
            lands = (BEST_TWO if rules.get("crushing") else TWO).map(
                lambda each: to_wound(after, each), star=False
            )
        if parry is None or not state[2]:
            return lands
        return (tries @ (2 @ d6 >= max(3, sum(dice) + parry)) > 0).if_else(Die([after]), lands)

    rolls = TWO.reroll(lambda dice: sum(dice) < hit, star=False, depth=1) if rules.get("again") else TWO

    @cache
    def blow(state):
        return rolls.map(lambda dice: to_hit(state, dice), star=False)

    def blows(state, count):
        found = Die([state])
        for _ in range(count):
            found = found.map(blow, star=False)
        return found

    end = blows((wounds, 0, True, True, 0), attacks)
    if rules.get("follow_up"):
        end = end.map(lambda state: blows(state, state[4]), star=False)
    return [float(end.marginals[1].probability(n)) for n in (1, 2, 3)]


CASES = {
    "plain": ([], {}, [], {}, {}),
    "mace on armour": (["mace"], {"A": 2}, ["medium_armour"], {}, {"attacks": 2, "save": 5, "stuns": 2}),
    "axe on sword and shield": (
        ["axe"],
        {"WS": 4},
        ["sword", "light_armour", "shield"],
        {},
        {"hit": 7, "save": 5, "parry": 1},
    ),
    "two parrying items": (
        [],
        {"A": 2},
        ["sword", "buckler"],
        {"WS": 4},
        {"attacks": 2, "hit": 9, "parry": -1, "tries": 2},
    ),
    "rapier": (
        ["rapier"],
        {"A": 2},
        ["heavy_armour"],
        {"W": 2},
        {"attacks": 2, "save": 3, "critical_save": 4, "injury": 1, "wounds": 2},
    ),
    "great weapon on a dwarf": (
        ["great_weapon"],
        {},
        ["gromril_armour"],
        {"T": 4, "rules": "dwarf"},
        {"wound": 6, "save": 5, "out": 6},
    ),
    "poison": (
        [],
        {"A": 2, "rules": "poison"},
        ["sword"],
        {"T": 5},
        {"attacks": 2, "wound": 9, "poison": True, "parry": 0},
    ),
    "killing blow": (
        [],
        {"rules": "killing_blow"},
        ["heavy_armour"],
        {"W": 3, "rules": "dodge"},
        {"save": 4, "wounds": 3, "killing": True, "last": (5,)},
    ),
    "hatred on a troll": (
        [],
        {"A": 3, "rules": "hatred"},
        [],
        {"W": 3, "rules": "regeneration wardancer"},
        {"attacks": 3, "hit": 9, "again": True, "wounds": 3, "last": (6, 4)},
    ),
    "whirling dance": (
        [],
        {"A": 2, "rules": "whirling_dance"},
        ["sword"],
        {"W": 2},
        {"attacks": 2, "crushing": True, "follow_up": True, "wounds": 2, "parry": 0},
    ),
}


def table(case, **more):
    arms, own, kit, other, _ = CASES[case]
    return Table([man(10, 10, *arms, **own)], [man(10, 11, *kit, **other)], **more)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_odds_agree_with_icepool(case):
    assert odds(charts(), table(case).strike())[2:] == pytest.approx(reference(**CASES[case][-1]), abs=1e-12)


def misfiring():
    t = Table([man(10, 10, "musket", W=9)], [man(10, 15, "light_armour", "helmet")], seed=2)
    return t, t.shot("musket")


def burning():
    t = Table(
        [man(10, 10, A=2, rules="burning_blade jinxed")],
        [man(10, 11, "shield", W=3, rules="flammable doomed regeneration")],
        seed=2,
    )
    return t, t.strike()


@pytest.mark.slow
@pytest.mark.parametrize("case", ["rapier", "poison", "killing blow", "whirling dance", misfiring, burning])
def test_rolled_attacks_agree_with_the_odds(case):
    t, attack = case() if callable(case) else (t := table(case, seed=2), t.strike())
    state, models, ends, count = t.state, dict(t.state.models), Counter(), 2000
    for _ in range(count):
        state.models, state.spent = dict(models), frozenset()
        state.forget()
        resolve(t.game, attack)
        ends[state.models["blue-1"].status] += 1
    for status, share in zip(STATES[1:], odds(charts(), attack)[2:], strict=True):
        assert abs(ends[status] / count - share) <= 3.5 * sqrt(share * (1 - share) / count) + 1e-9
