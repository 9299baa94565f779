"""The country events."""

from itertools import product

import pytest
from msgspec.structs import replace

from engine import Cast
from engine.games.skirmish.casting import reach_around
from engine.games.skirmish.events import RandomEventStruck, SpoilsEarned
from engine.games.skirmish.wording.log import line_for
from engine.rules.ledger import NoteShown
from tests.tables import GATE, HAIR, across, carrying, piece
from tests.warheim import Table, charts, man, wizard

FAIL = [1, 2]


def event(roll, *dice, red=(), blue=(), **more):
    t = Table(red or [man(10, 10, W=2)], blue or [man(30, 30)], events=True, **more)
    return t.play("start", dice=[1, *divmod(roll, 10), *dice])


def test_each_d66_roll_has_one_event():
    rolls = sorted(roll for each in charts().events.values() for roll in each.rolls)
    assert rolls == [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]


def test_an_event_brings_loot_and_ends_the_rolls():
    t = event(11)
    assert (
        t.events(NoteShown)
        and t.events(SpoilsEarned)[0].amount == 1
        and t.play("start", "blue").purposes == []
    )


def test_every_6_brings_new_weather():
    t = Table(scenario={"sky": {"weather": "on_event_roll"}}, events=True)
    assert [t.play("start", dice=[6, die, die, die]).state.weather.name for die in (1, 2)] == [
        "Storm",
        "Wind",
    ]


def test_a_stampede_ends_the_turn():
    assert event(13).to("start").state.side == "blue"


def test_weather_from_an_event_lasts_its_rounds():
    t = event(56, 2)
    assert [t.play("start", round=round_).state.weather.name for round_ in (2, 3)] == ["Storm", "Clear"]


@pytest.mark.parametrize(("roll", "rule"), [(15, "haunted"), (64, "lucky")])
def test_what_an_event_gives_ends_with_it(roll, rule):
    t = event(roll, 1)
    assert t["red-1"].has(rule) and not t.play("start", round=2)["red-1"].has(rule)


def test_heat_and_haunts_spare_some():
    band = [man(10, 10, "light_armour"), man(12, 10), man(14, 10, "light_armour", rules="undead")]
    assert [model.profile.strength for model in event(26, 1, red=band).state.on_table("red")] == [2, 3, 3]
    assert [model.profile.leadership for model in event(42, 1, red=band).state.on_table("red")] == [6, 6, 7]


@pytest.mark.parametrize(("roll", "dice"), [(16, [4]), (24, [4]), (35, [4]), (54, [4, 4])])
def test_a_pact_is_a_risk_that_any_hero_may_take(roll, dice):
    band = [man(10, 10), man(12, 10)]
    assert event(roll, red=band).choose("yes", dice=dice)["red-1"].status == "out"
    t = event(roll, red=band).choose("yes", dice=[1] * len(dice))
    assert t.state.awards[0].points == 1 and t.game.decision.side == "blue"


@pytest.mark.parametrize(
    ("roll", "dice", "status", "wounds"),
    [
        (21, [3], "standing", 2),
        (25, [3], "standing", 2),
        (25, [4], "standing", 1),
        (22, [1, 4, 4, 3, 3], "standing", 1),
        (22, [1, 3, 4], "standing", 2),
        (43, [6, 2, 2], "standing", 1),
        (44, [4], "stunned", 2),
        (65, [4], "stunned", 2),
        (65, [3], "standing", 2),
        (62, [1, 3, 3, 4, 1], "standing", 1),
    ],
)
def test_events_that_hurt(roll, dice, status, wounds):
    t = event(roll, *dice, terrain=[piece("wood", 30, 30, 4, 4)])
    assert (t["red-1"].status, t["red-1"].wounds) == (status, wounds)


@pytest.mark.parametrize(("roll", "dice"), [(21, [4]), (46, [4, 1, *FAIL])])
def test_a_pit_or_a_well_takes_a_model_unhurt(roll, dice):
    t = event(roll, 1, *dice, red=[man(10, 10), *(man(12 + 2 * n, 10) for n in range(4))])
    assert t["red-1"].status == "out" and "unhurt" in t["red-1"].conditions


def test_a_rope_saves_a_model_from_the_well():
    t = event(46, 4, 1, *FAIL, red=[man(10, 10, rules="rope")])
    assert t["red-1"].on_table and len(t.events(SpoilsEarned)) == 2


def test_glyphs():
    assert event(12, 3, 4).events(SpoilsEarned)[-1].amount == 20
    assert event(12, 4)["red-1"].has("hides_in_the_open")
    assert event(12, 5, terrain=[piece("wood", 20, 5, 4, 4)])["red-1"].position == (20, 5)


def test_a_raging_beast_attacks_a_friend():
    t = event(32, 1, *FAIL, red=[man(10, 10), man(14, 10, rules="large")])
    assert t.purposes[-1] == "hit" and "idle" in t["red-2"].flags


@pytest.mark.parametrize(
    ("dice", "status"), [([4, 6], "knocked_down"), ([4, 5], "standing"), ([3], "standing")]
)
def test_a_bog_drags_down_the_armoured(dice, status):
    assert (
        event(34, blue=[man(30, 30, "light_armour")]).choose("blue-1", dice=dice)["blue-1"].status == status
    )


def test_bloodweed_a_swarm_and_wisps():
    assert event(53).choose("blue-1", dice=[3, *FAIL]).needs("wound") == [7]
    blue = [man(30, 30), man(30, 34)]
    assert event(36, blue=blue).choose("blue-1", dice=[12, 2, 2, 4])["blue-2"].status == "knocked_down"
    assert event(33, blue=blue).choose("blue-1", dice=[12, 2, 2, 1, 4, 4, 1, 1])["blue-2"].fleeing


def test_heroes_change_places_but_not_across_the_wall():
    assert event(51, 1, 1)["red-1"].position == (30, 30)
    t = event(51, 1, red=[man(*across(10, 3))], blue=[man(*across(10, -3))], scenario=GATE)
    assert t["red-1"].position == across(10, 3)


def test_a_fever_may_grow():
    t = event(52, 3, 5, red=[man(10, 10, S=5)])
    assert (t["red-1"].profile.strength, t.play("start", round=2)["red-1"].profile.strength) == (4, 3)


def test_a_surge_gives_one_spell_free():
    t = event(45, red=[wizard(10, 10, "sting")], blue=[man(10, 16)]).play("magic")
    assert t.do(Cast("red-1", "blue-1", "sting"), dice=FAIL).purposes == ["wound"]


@pytest.mark.parametrize(
    ("dice", "field", "value"),
    [([2, 3], "harder", 3), ([3], "range_times", 0.5), ([4, 1], "harder", -1), ([6], "power", 6)],
)
def test_a_dark_pool_sways_each_magic_phase(dice, field, value):
    assert (
        getattr(event(55, 1, red=[wizard(10, 10, "sting")]).play("magic", dice=dice).state.winds, field)
        == value
    )


@pytest.mark.parametrize(("dice", "reach"), [([3], 6), ([5], 24), ([6], 12)])
@pytest.mark.parametrize(("beyond", "reached"), [(0, True), (HAIR, False)])
def test_a_dark_pool_sways_an_aura_as_it_does_a_range(dice, reach, beyond, reached):
    red = [wizard(10, 10, "dusk_folk"), man(11 + reach + beyond, 10)]
    t = event(55, 1, red=red).play("magic", dice=dice).do(Cast("red-1", "red-1", "dusk_folk", 2), dice=[6, 6])
    assert t.state.in_play[-1].models == ("red-1", "red-2")[: 1 + reached]


def test_a_dark_pool_sways_neither_a_ring_round_a_target_nor_what_reaches_all():
    t = event(55, 1, red=[wizard(10, 10, "fury_of_the_forest")]).play("magic", dice=[3])
    far = replace(charts().spells["dusk_folk"], on="friend", range=18)
    assert [reach_around(t.state, each) for each in (far, charts().spells["war_cry"])] == [12, 144]


def test_graves_are_feared_and_mend_the_undead():
    t = event(61, red=[man(10, 10, rules="undead")], blue=[man(10, 16)])
    assert t.strike("blue-1", "red-1").defence.regenerates
    assert t.play("moves", "blue").move("blue-1", (10, 12), dice=[4, 4])["blue-1"].position[
        1
    ] == pytest.approx(13, abs=0.01)


def test_a_deserter_leaves_for_good():
    model = event(63, red=[man(10, 10), man(12, 10)])["red-2"]
    assert model.away == "left" and "deserted" in model.conditions


def test_a_deserter_leaves_its_token_behind():
    t = Table([man(10, 10), man(12, 10)], events=True).given(*carrying("red-2")).play("start", dice=[1, 6, 3])
    assert t.state.tokens["token-1"].at == (12, 10)


def test_after_an_event_no_weather_is_rolled_for():
    assert event(11, scenario={"sky": {"weather": "on_event_roll"}}).play("start", "blue").purposes == []


def test_no_event_knocks_the_undead_down():
    assert (
        event(34, blue=[man(30, 30, "light_armour", rules="undead")])
        .choose("blue-1", dice=[4, 6])["blue-1"]
        .status
        == "stunned"
    )


@pytest.mark.parametrize(("roll", "dice", "is_told"), [(11, (), False), (25, (1,), True)])
def test_an_event_that_picks_nobody_out_names_no_victims(roll, dice, is_told):
    t = event(roll, *dice)
    (struck,) = (each for each in t.game.events if isinstance(each, RandomEventStruck))
    assert bool(line_for(t.state, struck)) is is_told
