"""The strategist's plans for a phase: how it imagines a future, reads the table, and keeps to its choice."""

import tomllib
from math import tanh

import pytest
from msgspec.structs import replace

from assets import ROOT
from engine import new_game
from engine.bots.seats import question_for
from engine.core.decisions import Choose, Done
from engine.core.events import DiceRolled
from engine.core.referee import RefereeAdd
from engine.games.bots import BOTS, advise
from engine.games.skirmish.actions import Charge, Move
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.strategist import SkirmishForesight, planning
from engine.games.skirmish.bots.strategist.daydream import Daydream, with_the_treasure_dealt
from engine.games.skirmish.bots.strategist.planning import plan_for
from engine.games.skirmish.bots.strategist.plans import AIMS
from engine.games.skirmish.bots.strategist.prospects import WEIGHTS, contest_of, lead
from engine.games.skirmish.bots.strategist.signs import signs
from engine.games.skirmish.bots.tactician import follow
from engine.games.skirmish.game import SkirmishGame, SkirmishRules
from tests.engine.games.skirmish.bots.asking import CHAMPION, answer, answer_all
from tests.tables import Table, carrying, crowd, light, man


def dream_of(table, number=0, turns=0, kind=Daydream):
    dream = kind(SkirmishRules(table.setup), table.state, "red", 7, number, turns)
    while dream.decision:
        dream.take(Choose("test") if dream.decision.kind == "rout" else Done())
    return dream


def at(table, phase):
    table.state.begin_phase(phase, "red", 1)
    return table


def sign(table, name, side="red"):
    return sum(figure for each, figure in signs(table.state, side) if each == name)


def choice_in(table):
    return plan_for(SkirmishRules(table.setup), table.state.view("red"), SkirmishForesight.planning_budget)


def first_die(dream, model):
    rolls = (event for event in dream.events if isinstance(event, DiceRolled))
    return next(roll.dice[0] for roll in rolls if (roll.purpose, roll.model) == ("hit", model))


def test_in_six_futures_a_die_shows_each_face_whoever_else_fights():
    def faces(*more):
        t = at(Table(red=[man(10, 10, I=6), *more], blue=[man(11, 10), man(11, 20)]), "combat")
        return [first_die(dream_of(t, number), "red-1") for number in range(6)]

    assert sorted(faces()) == [1, 2, 3, 4, 5, 6]
    assert faces(man(10, 20, I=9)) == faces()


def test_the_treasure_lies_under_each_face_down_marker_in_turn():
    state = replace(Table().state, markers=("miss", "?", "?"))
    assert [with_the_treasure_dealt(state, number).markers.index("hit") for number in range(3)] == [1, 2, 1]
    assert with_the_treasure_dealt(replace(state, markers=("hit", "?")), 1).markers == ("hit", "miss")


@pytest.mark.parametrize(("lost", "stays"), [(0, 1), (1, 21 / 36)])
def test_a_rout_test_is_never_failed_and_counts_by_its_chance(lost, stays):
    # One of four is a quarter, and 21 of 36 throws pass on Leadership 7.
    blue = [*crowd(4 - lost, 47), *crowd(lost, 45, status="out")]
    t = at(Table(red=[man(10, 1)], blue=blue), "combat")
    for number in range(6):
        dream = dream_of(t, number, turns=2)
        assert (dream.outcome, dream.state.round, dream.goes_on) == (None, 2, pytest.approx(stays))
        assert dream.prospects() == pytest.approx(1 - stays + stays * tanh(lead(dream.state, "red")))


def test_a_blow_is_as_lucky_as_it_was_unlikely():
    class Noted(Daydream):
        def note_luck(self, whose, surprise):
            left = sum(figure for name, figure in surprise if name == "left")
            lucks.setdefault((whose, self.state.models["blue-1"].status == "out"), left)

    # Half hit. Of those a third wound and put out one in 3, and a sixth are critical and put out two in 3.
    lucks, t = {}, at(Table(red=[man(10, 10, "axe", I=6)], blue=[man(11, 10), man(40, 40)]), "combat")
    for number in range(60):
        dream_of(t, number, kind=Noted).prospects()
    assert (lucks["blue", True], lucks["blue", False]) == pytest.approx((-8 / 9 / 2, 1 / 9 / 2))


@pytest.mark.parametrize(("away", "exposed"), [(8.4, 1 / 2), (8.6, 0)])
def test_a_model_is_exposed_to_an_enemy_that_is_about_a_charge_away(away, exposed):
    t = Table(red=[man(10, 10), man(40, 40)], blue=[man(10 + away, 10)])
    assert sign(t, "exposed_now") == exposed


@pytest.mark.parametrize(("out", "risk"), [(7.4, 0), (7.6, 1 / 6), (9.6, 3 / 6)])
def test_a_model_is_at_risk_from_the_boundary_after_its_next_walk(out, risk):
    # It walks 4″ and its base reaches 0.5″ farther, and the light shrinks from 10″ to between 9″ and 4″.
    t = Table(red=[man(24 + out, 24)], blue=[man(20, 24)], scenario="gates-of-hell").given(*light(10))
    assert sign(t, "beyond_soon") == pytest.approx(risk)


def test_a_carrier_counts_for_more_the_fewer_turns_it_has_to_go():
    def nearly_there(x):
        t = Table(red=[man(x, 24)], scenario="ice-and-fire").given(*carrying("red-1"))
        return sign(t, "nearly_there_now")

    # The tower's side is at x = 22.
    assert (nearly_there(17.6), nearly_there(17.4)) == pytest.approx((0.6, 0.36))


@pytest.mark.parametrize(
    ("scenario", "contest"),
    [
        ("battle-at-the-gate", "fight"),
        ("gates-of-hell", "boundary"),
        ("ice-and-fire", "tokens"),
        ("two-towers", "prize"),
    ],
)
def test_losses_lower_the_prospects_whatever_the_game_is_about(scenario, contest):
    def prospects(lost):
        red = [*crowd(8 - lost, 40, cost=30), *crowd(lost, 44, status="out", cost=30)]
        t = Table(red=red, blue=crowd(8, 20, cost=30), scenario=scenario)
        assert contest_of(t.state) == contest
        assert lead(t.state, "blue") == -lead(t.state, "red")
        return lead(t.state, "red")

    assert prospects(0) > prospects(1) > prospects(3)


@pytest.mark.slow
def test_the_weights_are_those_of_the_signs_that_games_show():
    weights, shown = tomllib.loads(WEIGHTS.read_text("utf-8")), set()
    for scenario in ("battle-at-the-gate", "gates-of-hell", "ice-and-fire", "two-towers", "occupy"):
        game = new_game(scenario, red="tactician", blue="tactician", seed=3)
        while game.decision:
            if game.state.as_begun:
                shown |= {name for side in ("red", "blue") for name, _ in signs(game.state.as_begun, side)}
            game.apply(BOTS["tactician"](*question_for(game)))
    assert shown == {name for table in weights.values() for name in table}


def test_every_plan_has_words_for_a_hint():
    plans = tomllib.loads((ROOT / "bots" / "skirmish-plans.toml").read_text("utf-8"))
    assert {name for phase in plans.values() for name in phase} == AIMS.keys()


@pytest.mark.parametrize(("habit", "way"), [({"aside": 0.9}, -1), ({"aside": -0.9}, 1)])
def test_a_plan_can_bear_to_either_side_of_the_enemy(habit, way):
    t = Table(red=[man(24, 10)], blue=[man(24, 44)], seed=1).play("moves")
    with doctrine.following(replace(doctrine(), **habit)):
        assert way * (follow(*question_for(t.game)).path[-1][0] - 24) > 2


def bait():
    """Red's leader could charge one that it cannot hurt, and would then be alone before three champions."""
    champions = [man(20 + 2 * n, 22, "sword", cost=30, **CHAMPION) for n in range(3)]
    blue = [*champions, man(22, 16, T=6, M=0, cost=30), *crowd(4, 47, cost=30)]
    return Table(red=[man(22, 8, cost=30), *crowd(7, 1, cost=30, M=0)], blue=blue, seed=1).play("charges")


def test_it_leaves_a_bait_that_the_tactician_takes_and_the_hint_says_so():
    assert answer(bait()) == Charge("red-1", "blue-4")
    advice = advise(*question_for(bait().game))
    assert advice.action == Done()
    assert advice.why.endswith("it pays to charge nobody more this turn.")
    assert advise(*question_for(bait().game), "red-1").action == Done()


def test_it_plays_on_when_the_referee_adds_a_model_in_the_middle_of_a_phase():
    t = Table(red=crowd(3, 10), blue=crowd(3, 25), seed=1).play("moves")
    t.do(RefereeAdd("red-1", "red", 24, 24)).done()
    assert t.allows(BOTS["strategist"](*question_for(t.game)))


def test_it_plans_once_a_phase_even_on_a_scripts_copies(monkeypatch):
    planning._last.clear()
    plans, choose = [], planning._Planner.choose
    monkeypatch.setattr(planning._Planner, "choose", lambda self: plans.append(self) or choose(self))
    t = Table(red=crowd(3, 10), blue=crowd(3, 25), seed=1).play("moves")
    assert sum(isinstance(action, Move) for action in answer_all(t, "move", "strategist")) > 1
    assert len(plans) == 1


@pytest.mark.parametrize(
    ("y", "is_still", "plans"), [(27.9, False, True), (28.1, False, False), (20, True, False)]
)
def test_it_plans_only_against_an_enemy_that_is_near_and_comes_on(y, is_still, plans):
    t = Table(red=[man(24, 10)], blue=[man(24, y)], seed=1).play("moves")
    t.state.as_begun.stood_still = frozenset(["blue"] * is_still)
    assert bool(choice_in(t).futures) == plans


@pytest.mark.slow
def test_a_game_loaded_in_the_middle_of_a_phase_goes_on_by_the_same_plan():
    def plan_in(game):
        planning._last.clear()
        return plan_for(game.rules, game.state.view("red"), SkirmishForesight.planning_budget)

    game = new_game("gates-of-hell", red="strategist", blue="tactician", seed=4)
    while (game.state.round, game.decision.side, game.decision.kind) != (2, "red", "move"):
        game.apply(BOTS["tactician"](*question_for(game)))
    first = plan_in(game)
    for _ in range(2):
        game.apply(BOTS["strategist"](*question_for(game)))
    assert first.futures and game.state.set_out
    assert plan_in(SkirmishGame(game.setup, game.events)) == first


def test_the_table_as_a_phase_began_shows_no_secret():
    game = new_game("ice-and-fire", red="tactician", blue="tactician", seed=1)
    while not game.state.as_begun:
        game.apply(BOTS["tactician"](*question_for(game)))
    assert {task.card for task in game.view("red").as_begun.tasks} == {"?"}
    assert game.state.kept and not (game.view("red").kept or game.view("red").as_begun.kept)


def test_planning_leaves_nothing_of_its_futures_in_the_games_cache():
    planning._last.clear()
    t = Table(red=crowd(3, 10), blue=crowd(3, 25), seed=1).play("moves")
    before = set(t.state.kept)
    assert choice_in(t).futures
    assert set(t.state.kept) == before
