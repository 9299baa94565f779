"""Referee mode, in both games."""

from itertools import product
from random import Random

import pytest

import engine
from engine import (
    RefereeAdd,
    RefereeHeal,
    RefereeMark,
    RefereeMove,
    RefereeRemove,
    RefereeRoll,
    RefereeScore,
    RefereeUnmark,
    RefereeWound,
)
from engine.bots.seats import question_for
from engine.core.events import DiceRolled
from engine.core.state import Marker
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.registry import kind_of
from tests.breadth import if_wide

GAMES = pytest.mark.parametrize("scenario", ["battle-at-the-gate", "team-operations"])


def at(scenario, kind="move", seed=2):
    game = engine.new_game(scenario, seed=seed)
    while game.decision.kind != kind:
        game.apply(BOTS["tactician"](*question_for(game)))
    return game


def tough(game):
    able = (m for m in game.state.models.values() if m.on_table and m.wounds == m.profile.wounds > 1)
    return min(able, key=lambda model: model.shape.reach)


def free_spot(game, model):
    moves = (RefereeMove(model, x, y) for x in range(4, 44, 3) for y in (17, 31))
    return next(move for move in moves if not game.check(move))


def said(game):
    return [line.text for line in narrate(game.setup, game.events) if line.text.startswith("Referee")]


@GAMES
def test_a_model_is_wounded_healed_removed_and_brought_back_and_all_is_logged_saved_and_undone(
    scenario, tmp_path
):
    game = at(scenario)
    model, before, asked = tough(game), game.state_after(len(game.events)), game.decision
    full, now = model.profile.wounds, lambda: game.state.models[model.id]
    assert str(game.check(RefereeHeal(model.id))) == f"{model.name} is unhurt."
    game.apply(RefereeWound(model.id))
    assert now().wounds == full - 1
    game.apply(RefereeHeal(model.id, 50))
    assert now().wounds == full
    game.apply(RefereeRemove(model.id))
    assert not now().on_table
    assert "has been removed" in str(game.check(RefereeWound(model.id)))
    game.apply(spot := free_spot(game, model.id))
    assert (now().on_table, now().wounds, now().position) == (True, 1, (spot.x, spot.y))
    assert (game.decision.kind, game.decision.side) == (asked.kind, asked.side)
    assert said(game) == [
        f"Referee: {model.name} is {deed}." for deed in ("wounded", "healed", "removed", "brought back")
    ]
    engine.save(game, tmp_path / "a.inchwise")
    loaded = engine.load(tmp_path / "a.inchwise")
    assert (loaded.events, loaded.decision, loaded.notice) == (game.events, game.decision, None)
    game.undo(4)
    assert (game.state, game.decision) == (before, asked)


@GAMES
def test_a_model_goes_any_distance_keeps_its_own_move_and_lands_on_nobody(scenario):
    game = at(scenario)
    able = getattr(game.decision, "units", None) or game.decision.models
    model = next(m for m in game.state.models.values() if m.on_table and getattr(m, "unit", m.id) in able)
    other = next(m for m in game.state.models.values() if m.on_table and m.side != model.side)
    assert "overlap" in str(game.check(RefereeMove(model.id, *other.position)))
    assert game.check(RefereeMove(model.id, -1, 20))
    assert game.check(RefereeMove(model.id, float("nan"), 20))
    game.apply(free_spot(game, model.id))
    assert (getattr(game.decision, "units", None) or game.decision.models) == able


@GAMES
def test_the_last_wound_removes_a_model_and_the_last_model_ends_the_game(scenario):
    game = at(scenario)
    while game.decision:
        if game.decision.kind in ("wreck", "allocate"):
            game.apply(game.decision.choices[0])
            continue
        model = next(m for m in game.state.models.values() if m.side == "blue" and m.wounds)
        game.apply(RefereeWound(model.id, model.wounds))
    assert not any(model.on_table for model in game.state.models.values() if model.side == "blue")
    assert game.outcome.reason in ("rout", "wiped_out")


@GAMES
def test_dice_and_points_may_come_at_any_step_but_models_wait(scenario):
    game = at(scenario, "deploy")
    asked = game.decision
    assert "Finish this step first" in str(game.check(RefereeRemove(next(iter(game.state.models)))))
    game.dice = engine.ScriptedDice([1] * game.state.dice_used + [6, 2, 5, 4, 3, 1])
    game.apply(RefereeRoll(4, need=5))
    game.apply(RefereeRoll(2, 3))
    assert [event.total for event in game.events if isinstance(event, DiceRolled)][-2:] == [2, 4]
    assert said(game) == ["Referee: 4 rolls, 6 5 4 2; 2 of 5+.", "Referee: 2 rolls, 3 1; total 4."]
    assert game.decision is asked


@pytest.mark.parametrize(
    ("ruling", "allowed"),
    [
        (RefereeRoll(200), True), (RefereeRoll(201), False), (RefereeRoll(0), False),
        (RefereeRoll(1.5), False),
        (RefereeRoll(1, 20, 20), True), (RefereeRoll(1, 21), False), (RefereeRoll(1, 6, 7), False),
        (RefereeScore("red", -1000), True), (RefereeScore("red", 1001), False),
        (RefereeScore("red", 0), False),
        (RefereeScore("green", 1), False), (RefereeWound("nobody"), False),
    ],
)  # fmt: skip
def test_the_limits_of_a_ruling(ruling, allowed):
    assert (engine.new_game(seed=1).check(ruling) is None) == allowed


@pytest.mark.slow
@GAMES
def test_an_adjustment_is_in_the_total_and_on_the_sheet(scenario):
    game = at(scenario)
    game.apply(RefereeScore("red", 300))
    game.apply(RefereeScore("red", -100))
    score = engine.play_out(game, dict.fromkeys(("red", "blue"), BOTS["random"])).score
    assert score["red"]["referee"] == 200
    assert score["red"]["total"] == sum(points for line, points in score["red"].items() if line != "total")
    assert "referee" not in score["blue"]
    lines = next(iter(kind_of(game.setup.scenario).sheet(game, "red").values()))
    assert (lines[-1].name, lines[-1].points, len(lines[-1].events)) == ("Referee", 200, 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "seed"),
    [
        *product(["gates-of-hell", "ice-and-fire", "two-towers"], [1, 2]),
        ("team-operations", 1),
        *if_wide(("team-operations", 2)),
    ],
)
def test_a_game_full_of_rulings_plays_to_its_end_and_loads(scenario, seed, tmp_path):
    game, rng, made = engine.new_game(scenario, seed=seed), Random(seed), 0
    while game.decision:
        model = rng.choice(list(game.state.models))
        spot = RefereeMove(model, rng.uniform(0, 48), rng.uniform(0, 48))
        ruling = rng.choice([spot, spot, RefereeWound(model), RefereeHeal(model), RefereeRemove(model)])
        if rng.random() < 0.4 and not game.check(ruling):
            game.apply(ruling)
            made += 1
        else:
            # A warband that is deployed at random may be lost to the darkness before a ruling is made.
            bot = "tactician" if seed == 1 or game.state.round < 1 else "random"
            game.apply(BOTS[bot](*question_for(game)))
    engine.save(game, tmp_path / "a.inchwise")
    assert made > 3
    assert engine.load(tmp_path / "a.inchwise").outcome == game.outcome


@GAMES
def test_a_marker_is_added_at_any_step_logged_saved_removed_and_undone(scenario, tmp_path):
    game = engine.new_game(scenario, seed=2)
    asked = game.decision
    for wrong in (
        RefereeMark(-1, 5),
        RefereeMark(5, 5, "a\nb"),
        RefereeMark(5, 5, across=99),
        RefereeUnmark(1),
    ):
        assert game.check(wrong)
    for ruling in (RefereeMark(5, 6, "Fire", 3), RefereeMark(7, 8), RefereeUnmark(2)):
        game.apply(ruling)
    assert said(game) == [
        "Referee: “Fire” is put on the table.",
        "Referee: “Marker 2” is put on the table.",
        "Referee: “Marker 2” is taken off the table.",
    ]
    engine.save(game, tmp_path / "a.inchwise")
    loaded = engine.load(tmp_path / "a.inchwise")
    assert (loaded.state.marked, loaded.decision) == ({1: Marker("Fire", 5, 6, 3)}, asked)
    game.undo(3)
    assert game.state.marked == {}


@pytest.mark.slow
@pytest.mark.parametrize("side", ["red", "neutral"])
def test_a_copy_of_a_model_joins_a_skirmish_is_saved_and_can_be_removed(side, tmp_path):
    game = at("battle-at-the-gate")
    leader = next(model for model in game.state.models.values() if model.fighter.rank == "leader")
    assert "overlap" in str(game.check(RefereeAdd(leader.id, side, *leader.position)))
    assert "no model" in str(game.check(RefereeAdd("Dragon", side, 5, 5)))
    rulings = (RefereeAdd(leader.id, side, x, y) for x in range(4, 44, 3) for y in (17, 31))
    game.apply(ruling := next(ruling for ruling in rulings if not game.check(ruling)))
    *_, new = game.state.models.values()
    assert (new.side, new.position, new.profile) == (side, (ruling.x, ruling.y), leader.profile)
    assert new.extra and new.fighter.rank == "hero" and said(game) == ["Referee: a model is added."]
    engine.save(game, tmp_path / "a.inchwise")
    loaded = engine.load(tmp_path / "a.inchwise")
    loaded.apply(RefereeRemove(new.id))
    assert not loaded.state.models[new.id].on_table
    while game.decision and game.state.round < 4:
        game.apply(BOTS["tactician"](*question_for(game)))
    assert game.state.round == 4 or game.outcome


def test_no_model_is_added_to_team_operations():
    game = engine.new_game("team-operations", seed=1)
    assert str(game.check(RefereeAdd("red-1.1", "red", 5, 5))) == "No model can be added to this game."
