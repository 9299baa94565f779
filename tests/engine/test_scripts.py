"""What a script hands to the engine, and what it gets back."""

import builtins
import sys
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import engine
from engine.games import saves
from engine.games.skirmish.events import ModelMoved


def at(kind, scenario="battle-at-the-gate", seed=1):
    game = engine.new_game(scenario, seed=seed)
    while game.decision.kind != kind:
        game.apply(engine.bot("tactician")(game.state.view(game.decision.side), game.decision, Random(1)))
    return game


def a_move(game):
    view = game.view(game.decision.side)
    places = ((name, *view.models[name].position) for name in game.decision.models)
    return next(filter(None, (engine.plan_move(view, name, (x + 1, y + 1)) for name, x, y in places)))


def reopened(game, tmp_path):
    engine.save(game, tmp_path / "game.inchwise")
    return engine.load(tmp_path / "game.inchwise")


@pytest.mark.parametrize(
    "written",
    [{"run": 0}, {"run": np.False_}, {"path": list}, {"path": np.array}, {"facing": np.float32(0)}],
    ids=str,
)
def test_a_value_of_a_like_type_is_converted_and_the_save_opens(written, tmp_path):
    move = a_move(game := at("move"))
    game.apply(replace(move, **{k: v(move.path) if callable(v) else v for k, v in written.items()}))
    assert (again := reopened(game, tmp_path)).events == game.events
    assert again.notice is None


def test_a_whole_float_is_a_number_of_a_piece_and_a_broken_one_is_refused(tmp_path):
    placing = (game := at("terrain")).decision.choices[0]
    assert "piece" in str(game.check(replace(placing, piece=placing.piece + 0.5)))
    game.apply(replace(placing, piece=float(placing.piece)))
    assert reopened(game, tmp_path).events == game.events


@pytest.mark.slow
@pytest.mark.parametrize("far", [1e308, -1e308, float("inf"), float("nan"), 10**400, "north", None, [1]])
def test_a_coordinate_that_cannot_be_measured_is_refused(far):
    move = a_move(game := at("move"))
    assert engine.plan_move(game.view("red"), move.model, (1e308, 1e308)) is None
    for asked, action in (
        (game, replace(move, path=(move.path[0], (far, far)))),
        (game, engine.RefereeMove(move.model, far, far)),
        (engine.new_game(seed=1), engine.PlaceTerrain(0, far, far)),
        (engine.new_game("team-operations", seed=1), engine.PlaceObjective(far, 3)),
    ):
        with pytest.raises(engine.IllegalAction, match="cannot be used"):
            asked.apply(action)


@pytest.mark.parametrize("action", [None, "done", engine.Done, engine.Choose(["a"]), engine.Choose(object())])
def test_what_is_no_action_is_refused(action):
    assert engine.new_game(seed=1).check(action)


@pytest.mark.slow
def test_a_seed_is_a_whole_number(tmp_path):
    for seed in (2.0, np.int64(2)):
        assert reopened(engine.new_game(seed=seed), tmp_path).events == engine.new_game(seed=2).events
    for seed in (1.5, "7", float("nan"), float("inf")):
        with pytest.raises(engine.BadInput, match="seed: a seed is a whole number"):
            engine.new_game(seed=seed)


def test_charts_may_be_named_by_text(tmp_path):
    (path := tmp_path / "x.toml").write_text(
        'format = "charts"\nversion = 1\n[run]\ntimes_move = 3\nenemy_within = 8\n'
    )
    for charts in ([str(path)], str(path), path):
        assert engine.new_game(charts=charts).setup.charts.run.times_move == 3
    with pytest.raises(engine.BadInput, match=r"y\.toml: there is no such file"):
        engine.new_game(charts=["y.toml"])


def test_a_player_is_named_in_any_case_and_a_stranger_gets_no_view():
    game = at("move")
    assert game.view("Red") == game.view("red") != game.view("blue")
    assert game.events_seen_by(" RED ") == game.events_seen_by("red") != game.events_seen_by("blue")
    for stranger in ("green", "red2", "reddish"):
        for ask in (game.view, game.events_seen_by, lambda name: engine.play_out(game, {name: None})):
            with pytest.raises(engine.BadInput, match=f"unknown player “{stranger}”"):
                ask(stranger)
    allied = engine.new_game("team-operations", red=["human", "human"], seed=1)
    assert allied.view("Red2").units == allied.view("red").units


def wreck(value, seen):
    """Empty or spoil all that can be changed."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    fields = getattr(value, "__struct_fields__", ())
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    for item in (*inner, *(getattr(value, name) for name in fields)):
        wreck(item, seen)
    if isinstance(value, dict | list | set):
        value.clear()
    elif fields and not value.__struct_config__.frozen:
        value.round = 99


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "kind"), [("ice-and-fire", "cast"), ("team-operations", "shoot")])
def test_nothing_done_to_a_view_changes_the_game(scenario, kind):
    game, twin = at(kind, scenario), at(kind, scenario)
    before, view = saves.encode(game.setup, game.events), game.view("red")
    view.board.size = 1, 1
    next(iter(view.models.values())).shape.radius = 9
    wreck(view, {})
    assert (view.models, view.forces) == ({}, {})
    assert (game.state, saves.encode(game.setup, game.events)) == (twin.state, before)


@pytest.mark.slow
def test_a_scripts_bot_hands_decisions_to_a_shipped_one_and_cannot_change_the_game():
    def vandal(view, decision, rng):
        action = engine.bot("Tactician")(view, decision, rng)
        wreck(view, {})
        return action

    plain, own = (engine.new_game("gates-of-hell", red="tactician", blue="random", seed=3) for _ in "ab")
    assert engine.play_out(own, {"Red": vandal}) == engine.play_out(plain)
    assert own.events == plain.events
    with pytest.raises(engine.BadInput, match="unknown bot “human”"):
        engine.bot("human")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("gates-of-hell", {}),
        ("ice-and-fire", {}),
        ("battle-at-the-gate", {"gate.round_cap": 4}),
        ("team-operations", {"edition": 7}),
        ("team-operations", {}),
    ],
)
def test_no_game_depends_on_the_sum_that_changed_in_python_3_12(scenario, options, monkeypatch):
    def watched(*arguments):
        total, caller = usual(*arguments), sys._getframe(1)
        if isinstance(total, float) and caller.f_globals["__name__"].startswith("engine"):
            places.add((caller.f_code.co_filename, caller.f_lineno))
        return total

    usual, places = sum, set()
    monkeypatch.setattr(builtins, "sum", watched)
    engine.play_out(engine.new_game(scenario, red="tactician", blue="tactician", seed=3, options=options))
    assert not places, "Add floats with math.fsum."


@pytest.mark.parametrize(("off", "noticed"), [(1e-12, False), (1e-3, True)])
def test_a_save_from_a_machine_that_rounds_otherwise_reopens_with_no_notice(off, noticed):
    game = at("move")
    game.apply(a_move(game))

    def elsewhere(event):
        return replace(event, path=tuple((x + off, y) for x, y in event.path))

    events = [elsewhere(event) if isinstance(event, ModelMoved) else event for event in game.events]
    assert bool(engine.Game(game.setup, events).notice) == noticed


def test_what_is_no_name_is_refused_and_none_means_the_usual():
    for given in ({"charts": [3]}, {"red": engine.bot("random")}, {"red_force": 7}):
        with pytest.raises(engine.BadInput, match="a name or a file is wanted"):
            engine.new_game(**given)
    game = engine.new_game(charts=None, red_force=None, seed=1, options={"gate.round_cap": np.int64(3)})
    assert game.setup == engine.new_game(seed=1, options={"gate.round_cap": 3}).setup
    with pytest.raises(engine.BadInput, match="unknown model"):
        engine.plan_move(game.view("red"), "zz", (5, 5))


def test_the_events_that_a_player_sees_are_copies():
    game = at("move")
    before = saves.encode(game.setup, game.events)
    for event in game.events_seen_by("red"):
        getattr(event, "run_barred", {})["x"] = 1
    assert saves.encode(game.setup, game.events) == before
