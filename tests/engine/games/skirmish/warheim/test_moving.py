"""Running, carrying, charges and their reactions, fleeing, pursuit and ambush."""

import pytest

from engine import Charge, Deploy, LieInWait, React, Reaction
from engine.games.skirmish.events import ChargeDeclared, FleeingChanged, ModelAway, StatusChanged
from engine.games.skirmish.routes import charge_allowance
from tests.tables import FIELD, HAIR, carrying, piece
from tests.warheim import Table, man

SCOUTING = {"zones": FIELD["zones"] | {"scouts": True}}
FLEE, SHOOT = Reaction("blue-1", "flee", "red-1"), Reaction("blue-1", "shoot", "red-1", "bow")
STEP_IN = Reaction("blue-2", "intercept", "red-1")


def runs(t):
    return t.play("moves").allows(t.path("red-1", (18, 10), run=True))


@pytest.mark.parametrize(
    ("rules", "options", "may"),
    [
        ("", {}, False),
        ("dwarf", {}, True),
        ("undead", {}, True),
        ("hop", {}, True),
        ("", {"tokens.carrier_runs": True}, True),
    ],
)
def test_a_carrier_does_not_run(rules, options, may):
    assert runs(Table([man(10, 10, rules=rules)], options=options).given(*carrying("red-1"))) == may


@pytest.mark.parametrize("rules", ["", "dogged"])
def test_the_dogged_run_despite_enemies_and_weather(rules):
    assert runs(Table([man(10, 10, rules=rules)], [man(10, 19)]).play("start")) == bool(rules)
    assert runs(Table([man(10, 10, rules=rules)]).weather("Gale")) == bool(rules)


@pytest.mark.parametrize("rules", ["", "ranger"])
def test_a_ranger_ignores_difficult_ground_and_runs_over_obstacles(rules):
    assert runs(Table([man(10, 10, rules=rules)], terrain=[piece("wood", 14, 10, 9, 4)])) == bool(rules)
    t = Table([man(10, 10, rules=rules)], terrain=[piece("hedge", 13, 10, 0.5, 4)]).play("moves")
    assert t.allows(t.path("red-1", (17, 10), run=True)) == bool(rules)


def test_a_sprinter_runs_and_charges_three_times_its_move():
    t = Table([man(10, 10, rules="sprint")]).play("moves")
    assert t.allows(t.path("red-1", (22, 10), run=True)) and not t.allows(
        t.path("red-1", (22 + HAIR, 10), run=True)
    )
    assert charge_allowance(t.state, t["red-1"]) == 12


@pytest.mark.parametrize(("x", "may"), [(23, True), (23 + HAIR, False)])
def test_the_mindless_run_only_near_their_masters(x, may):
    t = Table([man(10, 10, rules="undead mindless", rank="henchman"), man(x, 10, rank="leader")]).play(
        "moves"
    )
    assert t.allows(t.path("red-1", (10, 18), run=True)) == may
    assert t.play("start", dice=[] if may else [1, 1]).purposes == ["stupidity"] * (not may)


def test_climbing_is_on_the_higher_of_strength_and_initiative():
    t = Table([man(10, 10, S=5)], terrain=[piece("ruin", 13, 10, 4, 4)]).play("moves")
    assert t.move("red-1", (13, 10), dice=[5]).needs("climb_up") == [5]


def test_the_knocked_down_crawl_a_turn_and_then_rise_and_walk():
    t = Table([man(10, 10, status="knocked_down"), man(2, 2)]).play("start").play("moves")
    assert t.allows(t.path("red-1", (12, 10))) and not t.allows(t.path("red-1", (12 + HAIR, 10)))
    assert t.done().play("start")["red-1"].status == "stunned"
    assert t.play("moves").allows(t.path("red-1", (14, 10))) and not t.allows(
        t.path("red-1", (15, 10), run=True)
    )


def charged(target, *others, charger=None, dice=()):
    t = Table([charger or man(10, 10)], [target, *others]).given(ChargeDeclared("red-1", "blue-1"))
    return t.play("charge_moves", dice=dice)


def test_a_charge_is_declared_unmeasured():
    assert Table([man(10, 10)], [man(10, 40)]).play("charges").allows(Charge("red-1", "blue-1"))


def test_all_reactions_of_a_turn_are_one_question():
    t = Table([man(10, 10), man(30, 10)], [man(10, 17, "bow"), man(30, 17), man(12, 14)])
    t.given(ChargeDeclared("red-1", "blue-1"), ChargeDeclared("red-2", "blue-2")).play("charge_moves")
    assert {(each.model, each.how) for each in t.game.decision.options} == {
        ("blue-1", "shoot"),
        ("blue-1", "flee"),
        ("blue-2", "flee"),
        ("blue-3", "intercept"),
    }
    assert t.game.decision.choices[0] == React((SHOOT,)) and "one reaction" in t.why_not(React((SHOOT, FLEE)))
    assert t.done().asks == "paused" and "charged" in t["red-1"].flags & t["red-2"].flags


@pytest.mark.parametrize(
    ("y", "weapon", "may"), [(15, "bow", True), (15 - HAIR, "bow", False), (12, "pistol", True)]
)
def test_to_stand_and_shoot_takes_half_a_charge_of_room(y, weapon, may):
    assert charged(man(10, y, weapon)).allows(React((Reaction("blue-1", "shoot", "red-1", weapon),))) == may


def test_to_stand_and_shoot_takes_a_test_and_may_stop_the_charger():
    assert charged(man(10, 17, "bow")).do(React((SHOOT,)), dice=[4])["red-1"].position == pytest.approx(
        (10, 16)
    )
    t = charged(man(10, 17, "bow")).do(React((SHOOT,)), dice=[3, 4, 5, 3, 4, 1])
    assert (t["red-1"].status, t["red-1"].position) == ("stunned", (10, 10))
    quick = React((Reaction("blue-1", "shoot", "red-1", "pistol"),))
    assert charged(man(10, 17, "pistol")).do(quick, dice=[1, 2]).purposes == ["hit"]


def test_a_model_that_flees_gets_away_or_is_caught():
    t = charged(man(10, 16)).do(React((FLEE,)), dice=[2, 2])
    assert t["blue-1"].position == pytest.approx((10, 20)) and t["red-1"].position == pytest.approx((10, 14))
    t = charged(man(10, 16)).do(React((FLEE,)), dice=[1, 2, 1, 2])
    assert t.purposes == ["flee", "wound"] and t["red-1"].position == pytest.approx((10, 18))


@pytest.mark.parametrize(
    ("sheet", "dice", "far"),
    [
        ({"M": 6}, [5, 6], 11),
        ({"M": 7}, [4, 5, 6], 15),
        ({"rules": "dwarf"}, [4, 5, 6], 9),
        ({"rules": "leg_it"}, [4, 5, 6], 11),
    ],
)
def test_how_far_a_model_flees(sheet, dice, far):
    assert charged(man(10, 16, **sheet)).do(React((FLEE,)), dice=dice)["blue-1"].position[1] == pytest.approx(
        16 + far
    )


@pytest.mark.parametrize("rules", ["unbreakable", "frenzy", "mindless"])
def test_some_never_flee_a_charge(rules):
    assert charged(man(10, 16, rules=rules)).asks == "paused"


@pytest.mark.parametrize(("dice", "keeps"), [([3, 4], True), ([4, 4], False)])
def test_a_carrier_that_flees_tests_to_keep_its_token(dice, keeps):
    t = Table([man(10, 10)], [man(10, 16)]).given(*carrying("blue-1"), ChargeDeclared("red-1", "blue-1"))
    assert bool(t.play("charge_moves").do(React((FLEE,)), dice=[*dice, 6, 6])["blue-1"].tokens) == keeps


@pytest.mark.parametrize(("die", "y"), [(3, 14), (4, 16)])
def test_an_interception_takes_a_test(die, y):
    t = charged(man(10, 17), man(12, 14)).do(React((STEP_IN,)), dice=[die])
    assert t["red-1"].position[1] == pytest.approx(y, abs=0.05)


@pytest.mark.parametrize("is_walled_off", [False, True])
def test_only_a_model_with_a_way_to_the_charger_is_offered_an_interception(is_walled_off):
    wall = [piece("building", 11.2, 14, 0.4, 12)] * is_walled_off
    t = Table([man(10, 10)], [man(10, 17), man(12.5, 14)], wall).given(ChargeDeclared("red-1", "blue-1"))
    asked = t.play("charge_moves").game.decision
    assert t.allows(React((STEP_IN,))) != is_walled_off
    t.done()  # what is read only now is still about the table as it was
    assert list(asked.options) == [FLEE, *[STEP_IN] * (not is_walled_off)]
    assert list(asked.models) == ["blue-1", *["blue-2"] * (not is_walled_off)]
    assert (React((STEP_IN,)) in list(asked.choices)) != is_walled_off


@pytest.mark.parametrize("is_walled_off", [False, True])
def test_nobody_is_asked_to_react_if_the_only_answer_has_no_way(is_walled_off):
    wall = [piece("building", 11.2, 14, 0.4, 12)] * is_walled_off
    t = Table([man(10, 10)], [man(10, 17, rules="unbreakable"), man(12.5, 14)], wall)
    assert (t.given(ChargeDeclared("red-1", "blue-1")).play("charge_moves").asks == "react") != is_walled_off


def test_a_large_charger_may_run_an_interceptor_down():
    large = man(10, 10, rules="large", S=5)
    t = charged(man(10, 17), man(12, 14), charger=large).do(React((STEP_IN,)), dice=[3, 4, 1, 2, 3])
    assert (
        t.needs("wound") == [5]
        and t["blue-2"].position[1] > 16
        and t["red-1"].position[1] == pytest.approx(16)
    )
    assert (
        charged(man(10, 17), man(12, 14), charger=large)
        .do(React((STEP_IN,)), dice=[3, 3])["red-1"]
        .position[1]
        < 15
    )


def test_a_bodyguard_always_steps_in_for_the_leader():
    assert charged(man(10, 17), man(12, 14, rules="bodyguard")).done()["red-1"].position[1] < 15


@pytest.mark.parametrize(("y", "purposes"), [(15, ["hit", "hit"]), (15 + HAIR, ["wound", "hit", "hit"])])
def test_a_bull_charge_from_beyond_its_move(y, purposes):
    t = charged(man(10, y), charger=man(10, 10, rules="bull_charge")).done()
    assert t.play("combat", dice=[1, 2] * len(purposes)).purposes == purposes


@pytest.mark.parametrize(("rules", "moves"), [("", False), ("scout", True)])
def test_after_a_rally_only_a_scout_moves_or_shoots(rules, moves):
    t = Table([man(10, 10, "bow", rules=rules)], [man(10, 20)]).given(FleeingChanged("red-1", True))
    assert (t.play("charge_moves", dice=[3, 4]).play("shooting").asks == "shoot") == moves
    assert (t.play("moves").asks == "move") == moves


def cornered(rules=""):
    return Table([man(10, 10)], [man(10, 9, rules=rules)]).given(FleeingChanged("red-1", True))


@pytest.mark.parametrize(("dice", "purposes"), [([2, 3, 1, 2], ["pursuit", "wound"]), ([2, 2], ["pursuit"])])
def test_a_pursuer_that_reaches_its_quarry_hits_it(dice, purposes):
    t = cornered().play("charge_moves", dice=[6, 6, 2, 3])
    assert t.asks == "pursue" and t.choose("pursue", dice=dice).purposes == purposes


@pytest.mark.parametrize("rules", ["frenzy", "hatred"])
def test_frenzy_and_hatred_compel_pursuit(rules):
    assert cornered(rules).play("charge_moves", dice=[6, 6, 2, 3, 1, 1]).purposes[-1] == "pursuit"


def test_frenzy_is_lost_for_good_on_being_felled():
    t = Table([man(10, 10, rules="frenzy")]).given(
        StatusChanged("red-1", "stunned"), StatusChanged("red-1", "standing")
    )
    assert not t["red-1"].frenzied and not t["red-1"].has("unbreakable")


def test_who_may_lie_in_wait():
    band = [man(rules="ambush"), *[man(rules="ambush")] * 3, man()]
    t = Table(band, scenario=SCOUTING).play("deploy", round=0)
    assert [t.allows(LieInWait(f"red-{n}")) for n in (1, 2, 5)] == [False, True, False]
    assert not t.do(LieInWait("red-2")).do(LieInWait("red-3")).allows(LieInWait("red-4"))
    assert not Table(band).play("deploy", round=0).allows(LieInWait("red-2"))


def waiting(rules):
    return Table([man(10, 10), man(rules=rules)], [man(24, 24)], scenario=SCOUTING).given(
        ModelAway("red-2", "ambush")
    )


def test_an_ambush_comes_from_round_2_on_the_leaders_test():
    assert waiting("ambush").play("start", round=1).asks == "paused"
    assert waiting("ambush").play("start", round=2, dice=[4, 4]).asks == "paused"
    t = waiting("ambush").play("start", round=2, dice=[3, 4])
    assert t.allows(Deploy("red-2", 42.5, 24)) and not t.allows(Deploy("red-2", 42.5 - HAIR, 24))
    t = waiting("tunnelling").play("start", round=2, dice=[3, 4])
    assert t.allows(Deploy("red-2", 33, 24)) and not t.allows(Deploy("red-2", 33 - HAIR, 24))


@pytest.mark.parametrize(("rules", "first"), [("scout", "red"), ("", "blue")])
def test_more_scouts_help_to_go_first(rules, first):
    t = Table([man(1, 1, rules=rules)], scenario=SCOUTING)
    assert t.play("first_turn", round=0, dice=[3, 3] if rules else [3, 3, 1, 2]).state.first == first


def test_the_vanguard_walks_before_the_first_turn():
    t = Table([man(10, 10), man(20, 10, rules="vanguard")]).play("prepare", round=0)
    assert t.game.decision.models == ("red-2",) and not t.allows(t.path("red-2", (20, 15), run=True))
    assert t.move("red-2", (20, 14)).asks == "paused"


def test_a_charger_that_is_stunned_by_a_shot_stays_down_and_where_it_is():
    t = charged(man(10, 17, "bow")).do(React((SHOOT,)), dice=[3, 4, 5, 3, 4, 1]).play("moves")
    assert (t.asks, t["red-1"].status) == ("paused", "stunned")


def test_a_model_that_is_to_flee_does_so_from_the_first_charge():
    t = Table([man(10, 10), man(16, 16)], [man(10, 16)])
    t.given(ChargeDeclared("red-1", "blue-1"), ChargeDeclared("red-2", "blue-1")).play("charge_moves")
    assert t.do(React((Reaction("blue-1", "flee", "red-2"),)), dice=[6, 6])["blue-1"].fleeing


def test_the_mindless_do_not_intercept():
    assert not charged(man(10, 17), man(12, 14, rules="mindless")).allows(React((STEP_IN,)))
