"""The bot's stores of odds and plans save time, and never change an answer."""

from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine.bots.seats import question_for
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.tactician.known_odds import Known
from engine.games.skirmish.bots.tactician.worth import harm, shot_harm, strike_of
from engine.games.skirmish.shots import aim_at, shot


@pytest.mark.slow
@pytest.mark.parametrize(
    ("red", "blue"), [("reikland", "orcs"), ("ratmen", "undead"), ("dwarfs", "wood-elves")]
)
def test_remembered_attacks_are_those_that_the_rules_work_out(red, blue):
    rng = Random(1)

    def compare(game):
        view = game.state.view(None)
        for model in view.on_table() if view.round else ():
            if rng.random() < 0.3 and (enemies := view.enemies(model)):
                target, charging = rng.choice(enemies), rng.random() < 0.5
                known = strike_of(view, model, target, charging=charging)
                assert known == strike(view, model, target, charging=charging)
                for gun in model.kit.missiles:
                    aim, ran = aim_at(view, model, target.shape, gun), "ran" in target.flags
                    worked_out = harm(view, shot(view, model, target, gun))
                    assert shot_harm(view, model, target, gun, aim, ran) == worked_out

    for seed in (1, 2):
        seats = {"red": "tactician", "blue": "tactician", "red_force": red, "blue_force": blue}
        engine.play_out(engine.new_game("gates-of-hell", seed=seed, **seats), after=compare)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["ice-and-fire", "two-towers", "battle-at-the-gate"])
def test_a_plan_made_afresh_in_the_middle_of_the_moves_gives_the_same_move(scenario):
    game, tactician = engine.new_game(scenario, seed=4), engine.bot("tactician")
    while game.decision and game.state.round < 7:
        action = tactician(*question_for(game))
        if game.decision.kind == "move" and game.state.decisions % 3 == 0:
            assert tactician(game.view(game.decision.side), *question_for(game)[1:]) == action
        game.apply(action)


def test_equal_charts_share_what_is_known_and_others_do_not():
    charts, known = engine.new_game("gates-of-hell", seed=1).state.charts, Known()
    other = replace(charts, charge=replace(charts.charge, times_move=3))
    known.under(charts)["odds"] = 0.5
    assert known.under(other) == {}
    assert known.under(replace(charts)) == known.under(charts) == {"odds": 0.5}
