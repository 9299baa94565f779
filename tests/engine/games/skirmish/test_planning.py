from math import cos, radians, sin
from random import Random

import pytest
import shapely

from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.planning import MovePlanner
from tests.tables import GATE, HAIR, Table, across, man, piece


def planner(t, **settings):
    t.play("start").play("moves")
    return MovePlanner(t.state, t["red-1"], **settings)


def test_it_walks_if_it_can_and_runs_if_it_must():
    plans = planner(Table([man(10, 10)]), beyond=6)
    assert [(plan.move.run, plan.refusal) for plan in map(plans.to, [(14, 10), (14.1, 10), (18, 10)])] == [
        (False, None),
        (True, None),
        (True, None),
    ]
    assert str(plans.to((19, 10)).refusal) == "9″ is 1″ too far; a run is at most 8″."
    assert "in a straight line" in str(plans.to((40, 10)).refusal)


@pytest.mark.parametrize("beyond", [0, 6])
def test_it_says_why_running_is_no_help(beyond):
    refusal = str(planner(Table([man(10, 10)], [man(10, 15)]), beyond=beyond).to((16, 10)).refusal)
    assert "2″ too far" in refusal
    assert "No running: Blue 1" in refusal


def test_it_runs_round_ground_that_a_walk_cannot_pay_for():
    t = Table([man(10, 10)], terrain=[piece("marsh", 12, 10, 2, 2)])
    plan = planner(t).to((14, 10))
    assert plan.move.run and plan.measure.difficult == 0
    assert t.allows(plan.move)


def test_it_climbs_only_a_ruin_that_it_ends_on():
    plans = planner(Table([man(10, 10, M=6)], terrain=[piece("ruin", 12.5, 10, 2, 2)]))
    assert [len(plans.to(goal).measure.climbs) for goal in ((12.5, 10), (15, 10))] == [1, 0]


def test_a_near_miss_is_brought_to_a_legal_spot():
    plans = planner(Table([man(10, 10), man(13, 10)]))
    for point, spot in (((12.2, 10), (12, 10)), ((10, 18.3), (10, 18))):
        plan = plans.near(point, 0.5)
        assert plan.refusal is None
        assert plan.move.path[-1] == pytest.approx(spot, abs=0.03)
    assert plans.near((10, 19), 0.5).refusal


def test_a_model_that_cannot_move_reaches_no_ground():
    t = Table([man(10, 10, M=0), man(1, 1)])
    assert planner(t).region(False).area < 1


# The gate


@pytest.mark.parametrize(("start", "goal"), [(-2.2, 2), (1.5, 1.5), (0.3, -2), (0, 0)])
def test_a_25_mm_base_finds_its_way_through_the_gate_from_an_angle(start, goal):
    t = Table([man(*across(start, 2.6), base="25", M=5)], scenario=GATE)
    plan = planner(t).to(across(goal, -2.6))
    assert plan.refusal is None
    assert t.do(plan.move)["red-1"].position == across(goal, -2.6)


@pytest.mark.parametrize(
    ("base", "width", "passes"),
    [("25.4", 1, True), ("25.5", 1, False), ("28", 1, False), ("28", 1.25, True), ("40", 1.25, False)],
)
def test_a_base_wider_than_the_gate_does_not_pass(base, width, passes):
    scenario = GATE | {"wall": GATE["wall"] | {"gate_width": width}}
    t = Table([man(*across(0, 3), base=base)], scenario=scenario)
    refusal = planner(t).to(across(0, -3)).refusal
    assert (refusal is None) == passes == t.allows(t.path("red-1", across(0, -3), run=True))
    assert passes or "too wide" in str(refusal)


@pytest.mark.parametrize("base", ["25x50", "25x50 oval", "20 square"])
def test_a_long_base_turns_to_fit_the_gate(base):
    t = Table([man(*across(1, 3.3), base=base, M=5)], scenario=GATE)
    plan = planner(t).to(across(0, -3.3))
    assert plan.refusal is None
    assert t.allows(plan.move)


@pytest.mark.parametrize("depth", [-2, 0, 2])
@pytest.mark.parametrize("side", ["red", "blue"])
def test_one_model_in_the_passage_closes_it(side, depth):
    keeper = [man(*across(0, depth), base="25", name="Keeper", status="knocked_down")]
    red = [man(*across(1, 3.2), base="25", M=6), *keeper * (side == "red")]
    t = Table(red, [man(47, 1), *keeper * (side == "blue")], scenario=GATE)
    assert "Keeper is in the way" in str(planner(t, beyond=6).to(across(0, -3.5)).refusal)


@pytest.mark.parametrize("along", [-33, -4.6, 4.6, 33])
def test_the_wall_has_no_crack(along):
    t = Table([man(*across(along + (0.2 if along > 0 else -0.2), 0.62), base="5", M=2)], scenario=GATE)
    assert planner(t).to(across(along + (0.2 if along > 0 else -0.2), -0.62)).refusal


# Regions


def crowded(seed):
    rng = Random(seed)
    kinds = ["rock", "marsh", "hedge", "ruin", "building", "wood"]
    rng.shuffle(kinds)
    terrain = []
    for index, kind in enumerate(kinds):
        x, y = 24 + 4.4 * cos(radians(60 * index)), 24 + 4.4 * sin(radians(60 * index))
        terrain.append(piece(kind, x, y, 3, 0.4 if kind == "hedge" else 2.5, facing=rng.uniform(0, 180)))
    base = ["25", "40", "25x50", "50x25 oval"][seed % 4]
    angle = rng.uniform(0, 7)
    friend = man(24 + 1.8 * cos(angle), 24 + 1.8 * sin(angle), base="25")
    return rng, Table([man(24, 24, base=base, M=5), friend], terrain=terrain)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_shaded_region_agrees_with_the_check(seed):
    rng, t = crowded(seed)
    plans, model = planner(t, facing=0.0), t["red-1"]
    walk, run = plans.region(False), plans.region(True)
    reached = 0
    for _ in range(150):
        goal = rng.uniform(14, 34), rng.uniform(14, 34)
        plan, base = plans.to(goal), model.base_at(goal)
        if plan.refusal is None:
            reached += 1
            assert t.allows(plan.move)
            assert (run if plan.move.run else walk).distance(shapely.Point(goal)) < HAIR
        elif not check_footing(t.state, model, base):
            ground = shapely.Point(goal).buffer(base.reach + 0.15)
            assert not walk.contains(ground) and not run.contains(ground)
    assert reached > 5
