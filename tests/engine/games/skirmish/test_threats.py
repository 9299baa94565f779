"""What is shown as a threat is one that the enemy's turn allows. Bases are 1″ across, so a gap is the
distance between centres less one."""

import pytest

from engine.core.threats import few
from engine.games.skirmish.actions import Charge, Move, Shoot, Turn
from engine.games.skirmish.events import GunChanged, HidingChanged, ModelFlagged, WeatherCame
from engine.games.skirmish.planning import MovePlanner, after_moves, plan_group
from engine.games.skirmish.threats import reaches, threats_to
from engine.games.skirmish.wording.moves import cost_lines
from engine.geometry.sweep import length
from tests import warheim
from tests.tables import HAIR, Table, man, piece

BOTH_CORES = pytest.mark.parametrize("core", ["classic", "warheim"])


def moving(red, blue, terrain=(), core="classic", given=()):
    table = (Table if core == "classic" else warheim.Table)(red, blue, terrain)
    return table.given(*given).play("moves")


def ranges(t, model="blue-1"):
    return {reach.name: reach.inches for reach in reaches(t.state, t[model])}


def threats(t, model="red-1"):
    return {(each.harm, each.enemy): each for step in threats_to(t.state, [model]) for each in step}


@BOTH_CORES
@pytest.mark.parametrize(("beyond", "reached"), [(0, True), (HAIR, False)])
def test_a_charge_is_shown_exactly_where_it_would_arrive(core, beyond, reached):
    t = moving([man(10, 10)], [man(19 + beyond, 10)], core=core)
    assert ranges(t) == {"Charge": 8}
    assert (("charge", "blue-1") in threats(t)) == reached
    t.play("charges", "blue")
    if core == "classic":
        assert (t.asks == "charge") == reached
    else:
        assert reaches(t.state, t["blue-1"]) == [] and not threats(t), "nobody measures now"


def test_a_house_in_the_way_keeps_off_a_charge_and_a_shot():
    t = moving([man(10, 20)], [man(17, 20, "bow")], [piece("building", 13.5, 20, 2, 20)])
    assert not threats(t)


@pytest.mark.parametrize(
    ("weapon", "reach", "walks"), [("bow", 18 + 4, True), ("crossbow", 24, False)], ids=["bow", "crossbow"]
)
@pytest.mark.parametrize(("beyond", "shot"), [(0, True), (HAIR, False)])
def test_a_shot_counts_the_walk_unless_the_weapon_is_move_or_shoot(weapon, reach, walks, beyond, shot):
    t = moving([man(5, 10)], [man(6 + reach + beyond, 10, weapon, BS=5)])
    assert list(ranges(t).values()) == [8, reach]
    threat = threats(t).get(("fire", "blue-1"))
    assert bool(threat) == shot
    t.play("moves", "blue")
    if walks:
        t.do(threat.how[0] if threat else Move("blue-1", (t["blue-1"].position, (2 + reach + beyond, 10))))
    t.play("shooting", "blue")
    assert (Shoot("blue-1", "red-1", weapon) in t.game.decision.choices) == shot


def test_a_shooter_that_looks_away_may_turn():
    t = warheim.Table([man(10, 10)], [man(30, 10, "crossbow")]).play("moves", "blue").do(Turn("blue-1", 0))
    assert ("fire", "blue-1") in threats(t.play("moves"))


def test_a_nearer_friend_draws_the_fire():
    t = moving([man(10, 10), man(20, 14)], [man(30, 10, "crossbow")], core="warheim")
    assert not threats(t) and threats(t, "red-2")


def test_fog_shortens_a_shot_and_a_charge_at_one_unseen():
    t = moving([man(10, 10)], [man(28, 10, "bow", M=7)], given=[WeatherCame(0)])
    assert list(ranges(t).values()) == [12, 7 + 12], "the fog's 12″, for a charge of 14″ and a bow of 18″"
    assert set(threats(t)) == {("fire", "blue-1")}


@BOTH_CORES
def test_the_fallen_and_the_engaged_threaten_nothing_and_the_stunned_rise_only_to_shoot(core):
    blue = [
        man(15, 10, "bow", status="knocked_down"),
        man(31, 30, "bow"),
        man(10, 15, "bow", status="stunned"),
    ]
    t = moving([man(10, 10), man(30, 30)], blue, core=core)
    assert ranges(t) == ranges(t, "blue-2") == {} and "Charge" not in ranges(t, "blue-3")
    assert set(threats(t)) == {("fire", "blue-3")}


def test_what_the_enemy_did_last_turn_does_not_count_but_an_empty_gun_does():
    ran, empty = ModelFlagged("blue-1", "ran"), GunChanged("blue-2", "handgun", "empty")
    blue = [warheim.man(20, 10, "bow"), warheim.man(10, 20, "handgun")]
    assert set(threats(moving([man(10, 10)], blue, core="warheim", given=[ran, empty]))) == {
        ("fire", "blue-1")
    }


def test_a_hidden_model_is_safe_and_a_wizards_bolt_is_fire():
    blue = [warheim.wizard(17, 10, "fire_bolt")]
    t = moving([man(10, 10)], blue, core="warheim")
    assert ranges(t) == {"Charge": 8, "Fire bolt": 28}
    assert threats(t)["charge", "blue-1"].how == (Charge("blue-1", "red-1"),) and len(threats(t)) == 2
    assert not threats(moving([man(10, 10)], blue, core="warheim", given=[HidingChanged("red-1", True)]))


def costs(t, goal):
    return cost_lines(t.state, [MovePlanner(t.state, t["red-1"]).to(goal)])


@BOTH_CORES
def test_a_wizard_is_warned_just_when_his_move_becomes_a_run(core):
    t = moving([man(10, 10, traits=("wizard",))], [man(40, 40)], core=core)
    assert costs(t, (14, 10)) == [] and costs(t, (14.3, 10)) == ["No spells or prayers this turn."]


def test_a_move_costs_a_bow_its_aim_a_crossbow_its_shot_and_a_run_both():
    t = moving([man(10, 10, "bow", "crossbow")], [man(40, 40)])
    assert costs(t, (12, 10)) == ["No shot this turn: crossbow.", "−1 to hit: bow."]
    assert costs(t, (16, 10)) == ["No shot this turn: bow and crossbow."]


def test_leaving_cover_ends_hiding_or_the_chance_of_it():
    men = [man(10, 10)], [man(30, 10)], [piece("building", 13, 10, 2, 3)]
    hidden = moving(*men, given=[HidingChanged("red-1", True)])
    assert costs(hidden, (9, 10)) == [] and costs(hidden, (10, 13.9)) == ["No longer hidden."]
    assert (
        not after_moves(hidden.state, [MovePlanner(hidden.state, hidden["red-1"]).to((10, 13.9))])
        .models["red-1"]
        .hidden
    )
    assert costs(moving(*men), (10, 13.9)) == ["No hiding after this move."]


def test_a_group_names_those_that_pay():
    t = moving([man(10, 10, "bow"), man(10, 12), man(10, 14, "bow")], [man(40, 40)])
    plans = plan_group(t.state, ["red-1", "red-2", "red-3"], (2, 0))
    assert cost_lines(t.state, plans) == ["Red 1 and Red 3 – −1 to hit: bow."]
    assert few("abcde") == "a, b, c and 2 more"


@pytest.mark.parametrize(("shift", "runs"), [(3.9, False), (4.6, True)])
def test_a_group_runs_only_for_a_shift_beyond_its_walk(shift, runs):
    """The way round the bystander is longer than 4″."""
    t = moving([man(10, 10), man(10, 14), man(12, 10)], [man(40, 40)])
    plans = plan_group(t.state, ["red-1", "red-2"], (shift, 0))
    assert [plan.move.run for plan in plans] == [runs] * 2 and all(length(p.move.path) > 3.5 for p in plans)


@pytest.mark.parametrize(("enemy", "far"), [((40, 40), 8), ((10, 16), 4)], ids=["runs", "may not run"])
@pytest.mark.parametrize("x", [18.5, 45])
def test_a_goal_out_of_reach_is_approached_as_far_as_is_legal(enemy, far, x):
    t = Table([man(10, 10)], [man(*enemy)]).to("charges").play("moves")
    plan = MovePlanner(t.state, t["red-1"], beyond=4).toward((x, 10), 0.1)
    assert plan.refusal is None and plan.move.path[-1] == pytest.approx((10 + far, 10), abs=0.01)
