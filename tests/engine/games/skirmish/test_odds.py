from collections import Counter
from types import MethodType, SimpleNamespace

import icepool
import pytest
from icepool import d6
from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.core.game import Game
from engine.core.state import Amendment
from engine.games.skirmish.attacks import strike, unaimed_hits
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.events import ModelCharmed, WeatherCame
from engine.games.skirmish.odds import odds
from engine.games.skirmish.shots import shot
from engine.games.skirmish.wounds import resolve
from tests.tables import Table, man, shipped_charts


def bow_shot(**table):
    t = Table([man(10, 10, "bow")], [man(15, 10)], **table)
    return odds(t.state.charts, shot(t.state, t["red-1"], t["blue-1"], "bow"))


def test_the_bow_example():
    assert bow_shot(options={"criticals": False}) == pytest.approx((1 / 2, 1 / 4, 1 / 12, 1 / 12, 1 / 12))


def test_the_meteor_example():
    t = Table([man(10, 10, "medium_armour")])
    meteor = unaimed_hits(t.state, t["red-1"], "meteor", 1, 3, piercing=True)
    assert odds(t.state.charts, meteor).wound == pytest.approx(5 / 12)


def test_a_shot_with_criticals_agrees_with_icepool():
    critical = d6.map(lambda effect: d6.highest(2) + (2 if effect >= 5 else 0))
    wound = d6.map(lambda roll: critical if roll == 6 else d6 if roll >= 4 else 0)
    injury = (d6 >= 4).if_else(wound, 0)
    expected = [
        injury.map(lambda roll, band=band: roll in band).probability(True) for band in ((1, 2), (3, 4))
    ]
    assert bow_shot()[2:] == pytest.approx([*expected, injury.probability(">=", 5)])


def test_a_parry_against_three_attacks_agrees_with_icepool():
    def lands(a, b, c, parry):
        hits = [roll for roll in (a, b, c) if roll >= 4]
        return len(hits) - (bool(hits) and parry > max(hits))

    hits = icepool.map(lands, d6, d6, d6, d6)
    wounds = hits @ (d6 >= 4).if_else(1, 0)
    t = Table([man(10, 10, A=3)], [man(11, 10, "sword")])
    found = odds(t.state.charts, strike(t.state, t["red-1"], t["blue-1"]))
    assert found[:2] == pytest.approx((hits.probability(">", 0), wounds.probability(">", 0)))


def test_a_chart_names_its_own_dice():
    charts = shipped_charts()
    charts = replace(charts, shooting=replace(charts.shooting, dice="2D6", base=11))
    assert bow_shot(charts=charts).hit == pytest.approx(15 / 36)


def rolling(t, dice):
    """As much of a game as an attack needs, on a copy of the state."""
    game = SimpleNamespace(state=t.state.view(None), dice=dice, events=[])
    game._amended = lambda *roll: (game.cast(*roll), Amendment(""))
    game.emit, game.cast, game.roll = (
        MethodType(method, game) for method in (Game.emit, Game.cast, Game.roll)
    )
    return game


def every_roll(t, attack):
    """Resolve the attack with every fall of the dice, and add up what happens to the target."""
    before, found, scripts = t[attack.target], Counter(), [()]
    while scripts:
        script = scripts.pop()
        dice = SimpleNamespace(die=lambda index, faces, script=script: script[index])
        game = rolling(t, dice)
        try:
            resolve(game, attack)
        except IndexError:
            scripts += [(*script, face) for face in range(1, 7)]
            continue
        after = game.state.models[attack.target]
        found["wound"] += 6 ** -len(script) * (after.wounds < before.wounds)
        found[after.status] += 6 ** -len(script) * (after.status != before.status)
    return [found[key] for key in ("wound", "stunned", "knocked_down", "out")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        (man(10, 10, "mace"), man(11, 10, "sword", "medium_armour", "helmet")),
        (man(10, 10, "halberd"), man(11, 10, "heavy_armour", W=2, traits=("regeneration", "hard_to_kill"))),
        (man(10, 10, "axe", A=2), man(11, 10, W=3)),
        (man(10, 10, "club", "dagger"), man(11, 10, "sword", T=4, W=2)),
        (man(10, 10, "sword", A=2), man(11, 10, "light_armour", status="stunned", W=2)),
        (man(10, 10), man(11, 10, status="knocked_down")),
        (man(10, 10, S=1), man(11, 10, T=5)),
        (man(10, 10, "bow"), man(15, 10, "helmet", status="stunned")),
        (man(10, 10, "bow"), man(15, 10, "helmet", status="knocked_down")),
    ],
)
def test_the_odds_are_those_of_rolling_every_die(attacker, defender):
    t = Table([attacker], [defender])
    red, blue = t["red-1"], t["blue-1"]
    attack = shot(t.state, red, blue, "bow") if red.kit.missiles else strike(t.state, red, blue)
    assert odds(t.state.charts, attack)[1:] == pytest.approx(every_roll(t, attack))


def test_a_ward_and_regeneration_against_a_critical_agree_with_icepool():
    kept = ((d6 < 5) & (d6 < 4)).if_else(1, 0)
    wounds = (d6 >= 4).if_else(d6.map(lambda roll: 2 @ kept if roll == 6 else kept if roll >= 4 else 0), 0)
    t = Table([man(10, 10, "bow")], [man(15, 10, traits=("regeneration",))])
    t.given(ModelCharmed("blue-1", Charm("Ward", "blue", ward=5)))
    attack = shot(t.state, t["red-1"], t["blue-1"], "bow")
    found = odds(t.state.charts, attack)
    critical = d6.map(lambda effect: (2 @ kept) @ (d6 >= (3 if effect >= 5 else 5)).if_else(1, 0))
    plain = kept @ (d6 >= 5).if_else(1, 0)
    out = (d6 >= 4).if_else(d6.map(lambda roll: critical if roll == 6 else plain if roll >= 4 else 0), 0)
    assert (found.wound, found.out) == pytest.approx((wounds.probability(">", 0), out.probability(">", 0)))
    bite = unaimed_hits(t.state, t["blue-1"], "event", 1, 3)
    assert odds(t.state.charts, bite)[1:] == pytest.approx(every_roll(t, bite))


def test_wet_powder_agrees_with_icepool():
    hit = (d6 >= 4) & (d6 >= 5)
    out = hit & (d6 >= 3) & (d6 >= 5)
    t = Table([man(10, 10, "musket")], [man(15, 10)], options={"criticals": False}).given(WeatherCame(1))
    attack = shot(t.state, t["red-1"], t["blue-1"], "musket")
    found = odds(t.state.charts, attack)
    assert (found.hit, found.out) == pytest.approx((hit.probability(True), out.probability(True)))
    assert found[1:] == pytest.approx(every_roll(t, attack))


@pytest.mark.parametrize(
    ("weapon", "defender", "hit", "wound", "save"),
    [
        ("bow", man(15, 10, "heavy_armour", T=4), 4, 5, 4),
        ("halberd", man(11, 10, "medium_armour"), 4, 3, 6),
        ("axe", man(11, 10, "light_armour", WS=7), 5, 4, 7),
    ],
)
def test_seeded_rolls_agree_with_our_odds_and_icepools(weapon, defender, hit, wound, save):
    t, count = Table([man(10, 10, weapon)], [defender], options={"criticals": False}), 1500
    red, blue = t["red-1"], t["blue-1"]
    attack = shot(t.state, red, blue, "bow") if weapon == "bow" else strike(t.state, red, blue)
    out = float(((d6 >= hit) & (d6 >= wound) & (d6 < save) & (d6 >= 5)).probability(True))
    assert odds(t.state.charts, attack).out == pytest.approx(out)
    seen = 0
    for seed in range(count):
        game = rolling(t, SeededDice(seed))
        resolve(game, attack)
        seen += game.state.models["blue-1"].status == "out"
    assert abs(seen - count * out) <= 4 * (count * out * (1 - out)) ** 0.5
