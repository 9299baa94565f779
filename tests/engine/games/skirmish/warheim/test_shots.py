"""Shooting, sight and the weather."""

import pytest
from msgspec.structs import replace

from engine import Hide, Shoot, Turn
from engine.core.dice import totals
from engine.games.skirmish.abilities import Ability, Aura
from engine.games.skirmish.events import HidingChanged, ModelFlagged, ModelsTurned
from engine.games.skirmish.shots import range_of
from engine.games.skirmish.sight import sees
from tests import tables
from tests.tables import HAIR, piece
from tests.warheim import Table, charts, man

HEDGE, WALL = (piece(kind, 10, 14, 4, 0.5) for kind in ("hedge", "low_wall"))


def butts(weapon, away=5, terrain=(), other="", **sheet):
    return Table([man(10, 10, weapon, **sheet)], [man(10, 11 + away, rules=other, W=3)], terrain)


@pytest.mark.parametrize(
    ("how", "need"),
    [
        ({}, 8),
        ({"BS": 2}, 9),
        ({"BS": 10}, 3),
        ({"away": 9}, 8),
        ({"away": 9 + HAIR}, 9),
        ({"away": 10, "rules": "sure_shot"}, 8),
        ({"terrain": [HEDGE]}, 9),
        ({"terrain": [WALL]}, 10),
        ({"terrain": [WALL], "rules": "true_shot"}, 9),
        ({"other": "large"}, 7),
        ({"other": "nimble"}, 9),
    ],
)
def test_the_need_to_hit(how, need):
    assert butts("bow", **how).shot("bow").blows[0].hit == need


@pytest.mark.parametrize(
    ("weapon", "rules", "need"),
    [("bow", "", 9), ("throwing_stars", "", 8), ("elf_bow", "elf", 8), ("longbow", "elf", 9)],
)
def test_moving(weapon, rules, need):
    assert butts(weapon, rules=rules).given(ModelFlagged("red-1", "moved")).shot(weapon).blows[0].hit == need


@pytest.mark.parametrize(
    ("weapon", "away", "need"),
    [("longbow", 12, 6), ("longbow", 12 + HAIR, 7), ("musket", 12, 5), ("musket", 13, 6)],
)
def test_strength_at_short_range(weapon, away, need):
    assert butts(weapon, away).shot(weapon).blows[0].wound == need


@pytest.mark.parametrize(
    ("weapon", "how", "needs"),
    [
        ("sling", {"away": 6}, [9, 9]),
        ("sling", {"away": 6 + HAIR}, [9]),
        ("bow", {"rules": "quick_reload"}, [9, 9]),
        ("bow", {"rules": "quick_reload", "BS": 0}, [11]),
        ("crossbow", {"rules": "quick_reload"}, [8]),
        ("musket", {"rules": "dwarf"}, [7]),
    ],
)
def test_several_shots(weapon, how, needs):
    assert [blow.hit for blow in butts(weapon, **how).shot(weapon).blows] == needs


def test_shooting_skills():
    ranges = [
        range_of((t := butts(arm, rules="keen_eye")).state, t["red-1"], arm) for arm in ("bow", "pistol")
    ]
    assert ranges == [24, 8]
    t = Table(
        [man(10, 10, "bow", rules="piercing_shot")], [man(10, 15, "heavy_armour", rules="sidestep dodge")]
    )
    assert (t.shot("bow").blows[0].save, t.shot("bow").blows[0].dodge) == (5, 5)
    assert not butts("bow", other="dodge").shot("bow").blows[0].dodge
    for rules, asks in (("quick_reload", "shoot"), ("", "paused")):
        assert (
            butts("crossbow", rules=rules).given(ModelFlagged("red-1", "moved")).play("shooting").asks == asks
        )


@pytest.mark.parametrize(("away", "expected"), [(6, 24), (6 + HAIR, 18)])
def test_an_aura_adds_to_the_range_of_a_model_that_has_no_rule_of_its_own(away, expected):
    abilities = charts().abilities | {"engineer": Ability(name="Spotter", aura=Aura(reach=6, range=6))}
    red = [man(9 - away, 10, rules="engineer"), man(10, 10, "bow")]
    t = tables.Table(red, charts=replace(charts(), abilities=abilities))
    assert range_of(t.state, t["red-2"], "bow") == expected


def test_a_weapons_own_rule_adds_to_its_range():
    abilities = charts().abilities | {"engineer": Ability(name="Long", range=6)}
    weapons = charts().weapons | {"bow": replace(charts().weapons["bow"], rules=("engineer",))}
    t = tables.Table([man(10, 10, "bow")], charts=replace(charts(), abilities=abilities, weapons=weapons))
    assert range_of(t.state, t["red-1"], "bow") == 24


def test_an_engineer_lends_his_aim():
    t = Table([man(8, 10, rules="engineer", BS=5), man(10, 10, "bow")], [man(10, 15)])
    assert t.shot("bow", "red-2").blows[0].hit == 6


@pytest.mark.parametrize(
    ("rules", "terrain", "allowed"), [("", [], False), ("large", [], True), ("large", [HEDGE], False)]
)
def test_the_target_is_the_nearest_or_large_and_out_of_cover(rules, terrain, allowed):
    t = Table([man(10, 10, "bow")], [man(10, 16, rules=rules), man(14, 10)], terrain).play("shooting")
    assert t.allows(Shoot("red-1", "blue-1", "bow")) == allowed


def fired(dice, weapon="musket", **how):
    return butts(weapon, **how).play("shooting").do(Shoot("red-1", "blue-1", weapon), dice=dice)


def test_a_gun_takes_a_quiet_turn_to_reload():
    t = fired([1, 2]).play("start")
    assert not t.given(ModelFlagged("red-1", "ran")).play("shooting")["red-1"].is_loaded("musket")
    assert t.play("start").play("shooting").asks == "paused" and t["red-1"].is_loaded("musket")
    assert fired([1, 2], rules="gunner")["red-1"].is_loaded("musket")
    assert not fired([1, 2], "pistol", rules="gunner")["red-1"].is_loaded("pistol")


@pytest.mark.parametrize(
    ("dice", "loaded", "purposes"),
    [
        ([4, 4, 1, 2], False, ["hit", "wound"]),
        ([3, 3, 2], False, ["hit", "misfire"]),
        ([3, 3, 4], True, ["hit", "misfire"]),
        ([3, 3, 5, 4, 5, 1, 2], False, ["hit", "misfire", "hit", "wound"]),
    ],
)
def test_a_double_that_would_miss_is_a_misfire(dice, loaded, purposes):
    t = fired(dice)
    assert (t["red-1"].is_loaded("musket"), t.purposes) == (loaded, purposes)


def test_a_weak_shot_has_half_its_range_and_strength():
    assert fired([3, 3, 6, 4, 5, 1, 2]).needs("wound") == [7]
    assert fired([3, 3, 6], away=12 + HAIR).purposes == ["hit", "misfire"]


def test_a_gun_that_bursts_is_gone_and_hits_its_user():
    t = fired([1, 1, 1, 5, 3, 4], W=2)
    assert t.needs("wound") == [5] and t["red-1"].wounds == 1 and not t["red-1"].kit.missiles


def test_the_weather_is_clear_176_times_in_216():
    chart = charts().weather
    assert sum(
        p for total, p in totals("3D6") if chart.rows[chart.row(total)].name == "Clear"
    ) == pytest.approx(176 / 216)
    names = [chart.rows[chart.row(total)].name for total in (3, 4, 6, 7, 14, 15, 17, 18)]
    assert names == ["Storm", "Wind", "Wind", "Clear", "Clear", "Fog", "Fog", "Gale"]


@pytest.mark.parametrize(
    ("sky", "bow", "gun", "fires"), [("Storm", 10, 8, 6), ("Wind", 9, 8, 4), ("Fog", 9, 9, None)]
)
def test_weather_and_shots(sky, bow, gun, fires):
    arrow, ball = (butts(weapon).weather(sky).shot(weapon) for weapon in ("bow", "musket"))
    assert (arrow.blows[0].hit, ball.blows[0].hit, ball.fires_on, arrow.fires_on) == (bow, gun, fires, None)


@pytest.mark.parametrize(
    ("dice", "rules", "seen"), [([1, 2, 2], "", True), ([1, 1, 2], "", False), ([1, 1, 1], "undead", True)]
)
def test_in_fog_the_living_see_as_far_as_is_rolled(dice, rules, seen):
    t = butts("bow", rules=rules).weather("Fog").play("start", dice=dice)
    assert sees(t.state, t["red-1"], t["blue-1"]) == seen


@pytest.mark.parametrize(
    ("x", "options", "seen"), [(9.5, {}, True), (9.5 - HAIR, {}, False), (2, {"field_of_view": 360}, True)]
)
def test_a_model_sees_what_is_not_wholly_behind_it(x, options, seen):
    t = Table([man(10, 10)], [man(x, 20)], options=options).given(ModelsTurned({"red-1": 0}))
    assert sees(t.state, t["red-1"], t["blue-1"]) == seen


@pytest.mark.parametrize(("other", "heading"), [((10, 2), -90), ((18, 10.5), 90)])
def test_it_looks_away_from_an_unseen_nearest_enemy_only_for_one_in_sight_behind_it(other, heading):
    t = Table([man(10, 10)], [man(10, 16), man(*other)], [piece("building", 10, 13, 4, 2)]).play("moves")
    t.done()
    assert t["red-1"].heading == heading


def test_a_model_ends_facing_the_nearest_enemy_unless_it_is_turned():
    t = Table([man(10, 10), man(12, 10)], [man(10, 20), man(40, 10)]).play("moves")
    t.do(Turn("red-2", 270)).done()
    assert (t["red-1"].heading, t["red-2"].heading) == (90, 270)


@pytest.mark.parametrize(
    ("rules", "away", "hides"),
    [("", 3 + HAIR, True), ("", 3, False), ("elf", 6, False), ("elf", 6 + HAIR, True)],
)
def test_elves_spot_the_hidden_twice_as_far(rules, away, hides):
    t = Table([man(10, 10)], [man(10, 11 + away, rules=rules)], [piece("hedge", 10, 11, 4, 0.5)]).play(
        "moves"
    )
    assert t.allows(Hide("red-1")) == hides


@pytest.mark.parametrize(("rules", "hidden"), [("sniper", True), ("", False)])
def test_a_sniper_shoots_from_hiding(rules, hidden):
    t = butts("bow", rules=rules).given(HidingChanged("red-1", True)).play("shooting")
    assert t.do(Shoot("red-1", "blue-1", "bow"), dice=[1, 2])["red-1"].hidden == hidden
