"""Twin games, which differ in one secret and in nothing else."""

from typing import NamedTuple

import pytest
from msgspec.structs import replace

import engine
from engine.bots.seats import question_for
from engine.core.dice import SeededDice
from engine.core.events import LotsDrawn
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.saves import for_onlookers, log_lines
from engine.games.skirmish.files.setups import make_setup
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.state import Battle
from engine.games.skirmish.table_events import MarkerTurned, TaskRevealed
from tests.tables import Table, holding, man

SEED = 3


class Nudged(NamedTuple):
    """The seed's dice, with one of them turned to its next face."""

    index: int

    def die(self, index, faces):
        shown = SeededDice(SEED).die(index, faces)
        return shown % faces + 1 if index == self.index else shown


def setup_of(scenario, core="warheim", **tasks):
    """With two pieces of terrain, to be quick."""
    setup = make_setup(scenario, seed=SEED, options={"core": core})
    plan = setup.scenario
    terrain = replace(plan.terrain, loose=plan.terrain.loose[:2])
    return replace(setup, scenario=replace(plan, terrain=terrain, tasks=replace(plan.tasks, **tasks)))


def step(game, bot="random"):
    game.apply(BOTS[bot](*question_for(game)))


def told(game, side):
    seen = game.events_seen_by(side)
    return game.view(side), seen, list(narrate(game.setup, seen)), list(log_lines(seen))


def assert_alike(a, b, sides):
    """Play on into round 2 or until a secret comes out. Blue is the tactician; Red acts alike in both."""
    assert a.state != b.state or a.events != b.events
    compared = 0
    while a.decision and a.state.round < 2:
        if any(isinstance(e, TaskRevealed | MarkerTurned) for game in (a, b) for e in game.events):
            break
        assert (a.decision.side, a.decision.kind) == (b.decision.side, b.decision.kind)
        assert all(a.view(side) == b.view(side) for side in sides)
        if a.decision.side in sides:
            action = BOTS["tactician"](*question_for(a))
            assert (a.decision, action) == (b.decision, BOTS["tactician"](*question_for(b)))
            compared += 1
        else:
            action = next(choice for choice in reversed(a.decision.choices) if not b.check(choice))
        a.apply(action)
        b.apply(action)
    assert compared > 5
    assert all(told(a, side) == told(b, side) for side in (*sides, None))
    assert for_onlookers(a.events) == for_onlookers(b.events)


def twins_by_draw(setup, nth_draw):
    """Two games just past a draw, whose first lot fell differently."""
    first = SkirmishGame(setup)
    while len(draws := [n for n, e in enumerate(first.events) if isinstance(e, LotsDrawn)]) <= nth_draw:
        step(first)
    second = SkirmishGame(setup, dice=Nudged(first.state_after(draws[nth_draw]).dice_used))
    while second.state.decisions < first.state.decisions:
        step(second)
    return first, second


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["battle-at-the-gate", "ice-and-fire"])
def test_a_drawn_card_stays_secret(scenario):
    dealt = SkirmishGame(setup := setup_of(scenario))
    while not dealt.state.tasks:
        step(dealt)
    red_draws = int(dealt.state.tasks[0].holder != "red")
    a, b = twins_by_draw(setup, red_draws)
    assert a.view("red") != b.view("red")
    assert_alike(a, b, ["blue"])


@pytest.mark.slow
def test_the_tower_markers_stay_secret_from_both():
    a, b = twins_by_draw(setup_of("two-towers"), 0)
    assert a.state.markers == b.state.markers[::-1]
    assert_alike(a, b, ["red", "blue"])


def twins_by_choice(setup, side, kind):
    games = SkirmishGame(setup), SkirmishGame(setup)
    for number, game in enumerate(games):
        while (game.decision.side, game.decision.kind) != (side, kind):
            step(game)
        assert game.decision.secret
        game.apply(game.decision.choices[number])
    return games


def test_a_discarded_card_stays_secret():
    setup = setup_of("two-towers", "classic", secret=True)
    assert_alike(*twins_by_choice(setup, "red", "discard"), ["blue"])


def test_a_passed_card_is_unknown_until_both_have_chosen_and_then_only_to_onlookers():
    game = SkirmishGame(setup := setup_of("ice-and-fire"))
    while game.decision.kind != "pass":
        step(game)
    a, b = twins_by_choice(setup, game.decision.side, "pass")
    second = a.decision.side
    assert second != game.decision.side and told(a, second) == told(b, second)
    assert BOTS["tactician"](*question_for(a)) == BOTS["tactician"](*question_for(b))
    step(a)
    step(b)
    assert a.view(second) != b.view(second) and told(a, None) == told(b, None)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate"])
def test_the_events_that_a_side_sees_fold_into_its_view(scenario):
    game = SkirmishGame(setup := setup_of(scenario))
    folds, folded = {side: Battle.before_play(setup) for side in ("red", "blue", None)}, 0
    while game.decision and game.state.round < 3:
        step(game)
        for side, fold in folds.items():
            for event in game.events_seen_by(side, folded):
                event.apply(fold)
            assert fold == game.view(side)
        folded = len(game.events)
    assert folded > 100


def test_a_card_is_shown_when_completed_and_all_are_at_the_end():
    blue = [man(47, 47), man(11, 10, status="knocked_down")]
    t = Table([man(10, 10)], blue, scenario={"tasks": {"draw": 2}})
    t.given(holding("red", "herald", "first_blood", secret=True)).play("combat")
    assert [task.card for task in t.game.view("blue").tasks] == ["?", "first_blood"]
    assert t.game.undo_would_tell()
    assert [task.card for task in t.rout("blue").game.view("blue").tasks] == ["herald", "first_blood"]
    fold = Battle.before_play(t.setup)
    for event in t.game.events_seen_by("blue"):
        event.apply(fold)
    assert fold == t.game.view("blue")


def test_undoing_tells_only_past_a_roll_or_a_secret():
    t = Table([man(10, 10, "bow"), man(1, 1)], [man(15, 10)]).play("moves").move("red-2", (1, 3))
    assert not t.game.undo_would_tell()
    t.done().play().play().do(engine.Shoot("red-1", "blue-1", "bow"), dice=[1]).play()
    assert (t.game.undo_would_tell(1), t.game.undo_would_tell(2)) == (False, True)
