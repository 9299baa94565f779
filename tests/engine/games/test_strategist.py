"""Looking ahead: what it takes to overrule the tactician, and that it sees no more than its view."""

from collections import Counter
from copy import deepcopy
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from engine import new_game
from engine.bots.look_ahead import DeckDice, Plan
from engine.bots.seats import question_for
from engine.core.decisions import SECRET, Choose
from engine.games.bots import BOTS, advise
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.strategist import OperationsForesight
from engine.games.operations.bots.tactician.goals import goal_of, keeps_objective
from engine.games.registry import kind_of
from engine.games.skirmish.actions import Charge
from engine.games.skirmish.bots.doctrine import doctrine as skirmish_doctrine
from engine.games.skirmish.bots.strategist import SkirmishForesight, planning
from engine.games.skirmish.bots.strategist.plans import keen_doctrine
from engine.games.skirmish.bots.tactician import follow
from tests.tables import Table, man


def verdict_in(game):
    return kind_of(game.setup.scenario).foresight(*question_for(game)).verdict()


def played_until(scenario, test, seed=1, **arguments):
    game = new_game(scenario, red="tactician", blue="tactician", seed=seed, **arguments)
    while not test(game):
        game.apply(BOTS["tactician"](*question_for(game)))
    return game


def looks_ahead(game):
    return game.state.round and verdict_in(game).futures


def test_a_deck_of_dice_has_each_face_twice_in_twelve():
    dice = DeckDice(5)
    for start in (0, 12):
        assert Counter(dice.die(start + index, 6) for index in range(12)) == dict.fromkeys(range(1, 7), 2)


class Rigged(OperationsForesight):
    """Each plan is worth the number that it names, in every future."""

    most_futures, doubt = 4, 1.0

    def plans(self):
        return [Plan(Choose(str(value)), "") for value in self.view]

    def _play(self, plan, seed):
        return float(plan.action.option)


@pytest.mark.parametrize(
    ("values", "taken"),
    [((0, 0.25), "0"), ((0, 0.26), "0.26"), ((0, -1), "0"), ((1, 2, 3), "3"), ((5,), "5")],
)
def test_another_plan_must_gain_more_than_the_doubt_over_all_futures(values, taken):
    class Patient(Rigged):
        most_futures, doubt = 2, 0.5

    assert Patient(values, None, Random(1)).verdict().plan.action == Choose(taken)


def test_a_plan_that_falls_behind_costs_no_more_futures():
    assert Rigged((0, -1), None, Random(1)).verdict().futures == 1
    assert Rigged((0, 1), None, Random(1)).verdict().futures == 4


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["ice-and-fire", "team-operations"])
def test_it_answers_the_same_each_time_and_leaves_the_game_alone(scenario):
    games = (played_until(scenario, lambda g: not g.decision or looks_ahead(g), seed) for seed in range(1, 9))
    game = next(game for game in games if game.decision)  # a game that is settled needs no looking ahead
    models, events = deepcopy(game.state.models), len(game.events)
    first = verdict_in(game)
    planning._last.clear()
    second = verdict_in(game)
    assert (first.plan.action, first.gain, first.futures) == (second.plan.action, second.gain, second.futures)
    assert game.check(first.plan.action) is None
    assert (game.state.models, len(game.events)) == (models, events)


@pytest.mark.slow
def test_with_no_budget_it_is_the_tactician_with_other_habits(monkeypatch):
    def looks_far(game):
        """Or is over. A rout can end its future for nothing."""
        return not game.decision or (game.decision.kind != "rout" and looks_ahead(game))

    games = (
        played_until("ice-and-fire", looks_far, seed, options={"core": "classic"}) for seed in range(1, 9)
    )
    game = next(game for game in games if game.decision)
    monkeypatch.setattr(SkirmishForesight, "planning_budget", 0)
    verdict = verdict_in(game)
    with skirmish_doctrine.following(keen_doctrine(game.state, game.decision.side)):
        assert (verdict.plan.action, verdict.futures) == (follow(*question_for(game)), 0)


def test_secrets_are_drawn_afresh_for_each_future():
    game = played_until("two-towers", lambda game: game.state.round)
    view, decision, _ = question_for(game)
    view = replace(view, tasks=tuple(replace(task, card=SECRET) for task in view.tasks))
    futures = [SkirmishForesight(view, decision, Random(0)).imagined(Random(seed)) for seed in range(12)]
    assert {future.markers for future in futures} == {("hit", "miss"), ("miss", "hit")}
    assert len({future.tasks[0].card for future in futures} - {SECRET}) > 3
    assert view.markers == (SECRET, SECRET)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "options"),
    [("gates-of-hell", {}), ("ice-and-fire", {}), ("two-towers", {}), ("team-operations", {"edition": 7})],
)
def test_every_hint_of_a_game_is_legal_and_gives_a_reason(scenario, options, monkeypatch):
    monkeypatch.setattr(SkirmishForesight, "planning_budget", 0)
    monkeypatch.setattr(OperationsForesight, "budget", 0)
    game = new_game(scenario, seed=2, options=options)
    while game.decision:
        advice = advise(*question_for(game))
        assert advice.what
        assert advice.why.endswith(".")
        game.apply(advice.action)


@pytest.mark.slow
def test_it_lets_the_enemy_come_through_the_gate_where_the_tactician_would_go():
    def nearest_to_the_gate(seat):
        game = new_game(red=seat, blue="tactician", red_force="orcs", blue_force="wood-elves", seed=1)
        while game.state.round < 6:
            game.apply(BOTS[game.setup.seats[game.decision.side]](*question_for(game)))
        return min(dist(model.position, (24, 24)) for model in game.state.on_table("red"))

    assert nearest_to_the_gate("tactician") < 6 < nearest_to_the_gate("strategist")


def test_it_lays_its_tokens_toward_one_edge_and_takes_the_zone_beside_them():
    game = new_game("ice-and-fire", red="strategist", blue="strategist", seed=1)
    while game.decision.kind != "deploy":
        game.apply(BOTS["strategist"](*question_for(game)))
        if game.decision.kind == "zone":
            chooser = game.decision.side
    northings = sorted(token.at[1] for token in game.state.tokens.values())
    assert northings[len(northings) // 2] < 20
    assert game.state.zone(chooser).area.hull.centre == pytest.approx((24, 3))


@pytest.mark.slow
def test_a_unit_that_digs_in_leaves_no_objective_for_a_charge():
    def would_leave(game):
        held = (unit for unit in game.state.on_table("red") if keeps_objective(game.state, unit))
        with doctrine.following(replace(doctrine(), digs_in=False)):
            return next((unit for unit in held if goal_of(game.state, unit).why == "charge"), None)

    game = played_until("team-operations", lambda game: game.state.round and would_leave(game))
    unit = would_leave(game)
    with doctrine.following(replace(doctrine(), digs_in=True)):
        goal = goal_of(game.state, unit)
    assert goal.why in ("stay", "objective")


def test_a_devoted_model_steps_in_for_one_that_would_fare_as_well():
    t = Table(red=[man(2, 2), man(15, 20), man(12, 18)], blue=[man(19, 18)], seed=1)
    question = question_for(t.play("charges", "blue").do(Charge("blue-1", "red-3")).play().game)
    for devotion, steps_in in ((0.0, False), (0.15, True)):
        with skirmish_doctrine.following(replace(skirmish_doctrine(), devotion=devotion)):
            assert (follow(*question) == Choose("red-2")) == steps_in
