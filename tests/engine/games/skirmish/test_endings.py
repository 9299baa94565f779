from math import sqrt

import pytest

from engine.core.decisions import Done
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.wording.endings import verdict_of
from tests.tables import GATE, HAIR, Table, light, man

LINE = 30 - 12.5 * sqrt(2)
"""At x = 30, a base is wholly in the south-east zone from this y down."""


def test_a_round_is_a_turn_of_each_side():
    t, steps = Table(), []
    while t.state.round == 1:
        if t.asks == "paused":
            steps.append((t.state.side, t.state.phase))
        t.done()
    turn = ["start", "charges", "charge_moves", "moves", "magic", "shooting", "combat"]
    assert steps == [(side, phase) for side in ("red", "blue") for phase in turn]


@pytest.mark.parametrize(("y", "result"), [(LINE, ("red", "breakthrough")), (LINE + HAIR, None)])
def test_the_last_base_wholly_through_wins_at_once(y, result):
    t = Table([man(30, 15), man(40, 5), man(1, 40, status="out")], [man(47, 1)], scenario=GATE)
    assert t.play("moves").move("red-1", (30, y)).ending == result


def test_one_straggler_prevents_the_win_until_it_is_put_out():
    t = Table([man(30, 15), man(40, 30)], [man(46, 30, "bow")], scenario=GATE)
    assert t.play("moves").move("red-1", (30, LINE)).ending is None
    t.play("shooting", "blue").do(Shoot("blue-1", "red-2", "bow"), dice=[4, 4, 5])
    assert t.ending == ("red", "breakthrough")


def test_a_side_with_no_models_has_routed():
    t = Table([man(10, 10)], [man(11, 10, status="knocked_down")]).play("combat")
    assert t.ending == ("red", "rout")
    assert t.why_not(Done()) == "The game is over."


def test_when_both_are_wiped_out_both_lose():
    assert Table([man(1, 1, status="out")], [man(9, 9, status="out")]).play("round").ending == (
        None,
        "wiped_out",
    )


@pytest.mark.parametrize(("seat", "cap", "last"), [("human", 8, 8), ("random", 8, 8), ("random", 0, 30)])
def test_time_is_called_after_the_cap(seat, cap, last):
    t = Table(scenario={"time": {"round_cap": cap}}, seat=seat)
    assert t.play("combat", "blue", round=last - 1).ending is None
    assert t.play("combat", "red", round=last).ending is None
    assert t.play("combat", "blue", round=last).ending == (None, "time")
    assert [lines["objective"] for lines in t.game.outcome.score.values()] == [0, 0]


def test_people_play_on_without_a_cap():
    assert Table().play("combat", "blue", round=30).state.round == 31


@pytest.mark.parametrize(("seat", "cap", "last"), [("human", 12, 12), ("random", 0, 30)])
def test_the_shipped_gate_calls_time(seat, cap, last):
    t = Table(
        [man(1, 40)], [man(40, 1)], scenario="battle-at-the-gate", options={"gate.round_cap": cap}, seat=seat
    )
    assert (t.last_turn(last - 1).ending, t.last_turn(last).ending) == (None, (None, "time"))


def test_the_shipped_gate_is_won_by_rout_or_by_getting_through():
    def gate():
        red, blue = [man(30, 15)], [man(47, 1), man(status="out")]
        return Table(red, blue, scenario="battle-at-the-gate", options={"gate.breakthrough_xp": 2})

    assert gate().rout("blue").ending == ("red", "rout")
    t = gate().play("moves").move("red-1", (30, LINE))
    assert t.ending == ("red", "breakthrough") and ("red-1", 2, "breakthrough", "") in t.state.awards


def test_when_both_get_through_at_one_moment_both_lose():
    red, blue = [man(36, 12), man(1, 47)], [man(12, 36), man(47, 1)]
    t = Table(red, blue, scenario=GATE | {"darkness": {}}).given(*light(24)).play("round", dice=[1])
    assert t.ending == (None, "breakthrough")
    assert verdict_of(t.state) == ("Both lose", "Breakthrough: both sides did it at the same moment.")
